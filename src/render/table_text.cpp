#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "render/layout.hpp"
#include "render/style.hpp"
#include "render/table.hpp"
#include "render/table_parts.hpp"
#include "render/wording.hpp"

namespace whowins::render {
namespace {

// Decides what stands in the cells of a strip or a grid: short answers, or else a mark for the winner. The commonest
// winner gets a dot, so that the pattern of the others shows without colour.
class CellMarks {
 public:
  CellMarks(const OutcomeTable& table, std::size_t longest_answer) : table_(table) {
    const Group& group = table.groups[0];
    const auto is_short = [&](const Cell& cell) { return cell.answer.size() <= longest_answer; };
    shows_answers_ = table.has_own_answers && std::ranges::all_of(group.cells, is_short);

    for (const Outcome outcome : outcomes_by_rarity(group)) {
      if (outcome) commonest_ = outcome;
    }
    for (const Cell& cell : group.cells) width_ = std::max(width_, shown_width(of(cell)));
  }

  [[nodiscard]] std::string of(const Cell& cell) const {
    return shows_answers_ && cell.winner ? coloured(cell.winner, on_one_line(cell.answer)) : mark(cell.winner);
  }

  [[nodiscard]] std::size_t width() const { return width_; }

  [[nodiscard]] std::string legend() const {
    std::vector<std::string> entries;
    if (shows_answers_) entries.emplace_back("Each cell is the answer");
    for (const Outcome outcome : outcomes_by_rarity(table_.groups[0])) {
      if (!shows_answers_ || !outcome) entries.push_back(concat(mark(outcome), ' ', outcome_name(table_, outcome)));
    }
    return joined(entries, "   ");
  }

 private:
  [[nodiscard]] std::string mark(Outcome outcome) const {
    if (!outcome) return coloured(outcome, "?");
    return coloured(outcome, outcome == commonest_ ? "." : to_string(*outcome).substr(0, 1));
  }

  const OutcomeTable& table_;
  bool shows_answers_ = false;
  Outcome commonest_;
  std::size_t width_ = 1;
};

std::string losing_values_text(const OutcomeTable& table) {
  // So many are enough to guess a pattern from, or to look the sequence up.
  constexpr std::size_t kMostListed = 200;

  std::vector<std::string> values;
  std::size_t count = 0;
  for (const Cell& cell : table.groups[0].cells) {
    const bool is_lost = cell.winner && cell.winner != Winner::draw && cell.winner != cell.first_player;
    if (is_lost && ++count <= kMostListed) values.push_back(std::to_string(cell.coordinates[0]));
  }
  if (count > kMostListed) values.push_back(fmt::format("and {} more", grouped(count - kMostListed)));

  const bool knows_all = count_of(table.groups[0], std::nullopt) == 0;
  const std::string_view subject = knows_all ? "The first player" : "Of those known, the first player";
  if (values.empty()) return fmt::format("{} loses at none.\n", subject);
  return wrapped(fmt::format("{} loses at {} = ", subject, table.axes[0]), values, ", ", 2);
}

// Returns a round number of cells, so that a row of them fits on the page where it can.
std::size_t cells_in_a_row(std::size_t cell_width) {
  if (20 * cell_width <= kPageWidth) return 20;
  if (10 * cell_width < kPageWidth) return 10;
  return 5;
}

std::string strip_text(const OutcomeTable& table) {
  // With longer answers a row could not hold ten cells.
  constexpr std::size_t kLongestAnswer = 6;

  const CellMarks marks(table, kLongestAnswer);
  const std::span<const Cell> cells = table.groups[0].cells;
  const std::size_t width = std::max(marks.width(), widest(axis_values(table, 0))) + 1;
  const std::size_t in_a_row = cells_in_a_row(width);

  std::string text = fmt::format("{} above its outcome:   {}\n\n", table.axes[0], marks.legend());
  for (std::size_t first = 0; first < cells.size(); first += in_a_row) {
    std::string labels;
    std::string outcomes;
    for (const Cell& cell : cells.subspan(first, std::min(in_a_row, cells.size() - first))) {
      labels += padded_left(std::to_string(cell.coordinates[0]), width);
      outcomes += padded_left(marks.of(cell), width);
    }
    text += concat(styled(Style::faint, labels), '\n', outcomes, '\n');
  }

  text += '\n' + losing_values_text(table);
  if (const auto& period = table.apparent_period) {
    text +=
        fmt::format("Apparent period, not proved: {}, from {} = {}.\n", period->length, table.axes[0], period->start);
  }
  return text;
}

// The numbers across a grid are written downwards, a digit a line, so that its columns stay narrow.
std::string grid_heading(std::span<const Int> across, std::size_t margin, std::size_t cell_width) {
  const std::size_t digits = widest(across);
  std::string text;
  for (std::size_t digit = 0; digit < digits; ++digit) {
    std::string line(margin, ' ');
    for (const Int value : across) {
      line += padded_left(padded_left(std::to_string(value), digits).substr(digit, 1), cell_width);
    }
    text += styled(Style::faint, line) + '\n';
  }
  return text;
}

std::string grid_text(const OutcomeTable& table) {
  // Longer answers would spread the columns too far for a pattern to show.
  constexpr std::size_t kLongestAnswer = 3;

  const CellMarks marks(table, kLongestAnswer);
  const std::vector<Int> down = axis_values(table, 0);
  const std::vector<Int> across = axis_values(table, 1);
  const std::size_t margin = widest(down) + 1;
  const std::size_t width = marks.width() + 1;

  std::string text = fmt::format("{} down, {} across:   {}\n\n", table.axes[0], table.axes[1], marks.legend());
  text += grid_heading(across, margin, width);

  // A row has a gap wherever the rules accept no input.
  const std::vector<Cell>& cells = table.groups[0].cells;
  auto cell = cells.begin();
  for (const Int row : down) {
    text += styled(Style::faint, padded_left(concat(row, ' '), margin));
    for (auto column = across.begin(); cell != cells.end() && cell->coordinates[0] == row; ++column) {
      if (cell->coordinates[1] == *column) {
        text += padded_left(marks.of(*cell), width);
        ++cell;
      } else {
        text.append(width, ' ');
      }
    }
    text += '\n';
  }
  return text;
}

// Lists the inputs of a group that have one outcome, until they have filled `room` characters.
std::string outcome_list(const OutcomeTable& table, const Group& group, Outcome outcome, std::size_t room) {
  constexpr std::string_view kGap = "   ";

  std::vector<std::string> inputs;
  std::size_t used = 0;
  for (const Cell& cell : group.cells) {
    if (used >= room) break;
    if (cell.winner != outcome) continue;
    inputs.push_back(input_label(cell));
    if (table.has_own_answers && cell.winner) inputs.back() += " -> " + answer_text(cell.answer);
    used += inputs.back().size() + kGap.size();
  }

  const std::size_t count = count_of(group, outcome);
  if (inputs.size() < count) inputs.push_back(fmt::format("and {} more", grouped(count - inputs.size())));
  const std::string head = fmt::format("  {}, {}:  ", coloured(outcome, outcome_name(table, outcome)), grouped(count));
  return wrapped(head, inputs, kGap, 4);
}

std::string group_text(const OutcomeTable& table, const Group& group) {
  // The pattern is in the rarer outcomes, so they get more room than the rest, and all they need in a group alone.
  const std::size_t room_for_rarer = table.groups.size() == 1 ? std::string::npos : 6 * kPageWidth;

  std::string title = group_title(table, group);
  title[0] = static_cast<char>(title[0] - 'a' + 'A');
  std::string text = styled(Style::bold, title) + '\n';

  const std::vector<Outcome> outcomes = outcomes_by_rarity(group);
  for (const Outcome outcome : outcomes) {
    const bool is_rarer = outcome && (outcome != outcomes.back() || table.has_own_answers);
    text += outcome_list(table, group, outcome, is_rarer ? room_for_rarer : kPageWidth);
  }
  return text;
}

}  // namespace

std::string table_text(const OutcomeTable& table) {
  if (table.axes.size() == 1) return strip_text(table);
  if (table.axes.size() == 2) return grid_text(table);

  std::vector<std::string> paragraphs;
  paragraphs.reserve(table.groups.size() + 1);
  for (const Group& group : table.groups) paragraphs.push_back(group_text(table, group));
  if (table.merges_equal_inputs) paragraphs.emplace_back("Inputs that canonical() makes equal are listed once.\n");
  return joined(paragraphs, "\n");
}

}  // namespace whowins::render
