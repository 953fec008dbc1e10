#include <algorithm>

#include "base/text.hpp"
#include "render/layout.hpp"
#include "render/style.hpp"
#include "render/wording.hpp"
#include "render/table_formats.hpp"

namespace whowins::cli {
namespace {

using analysis::Cell;
using analysis::Group;
using analysis::Table;
using render::answer_text;
using render::coloured;
using render::kPageWidth;
using render::padded_left;
using render::shown_width;
using render::Style;
using render::styled;
using render::wrapped;

// What stands in the cells of a strip or a grid: short answers, or else a mark for the winner. The commonest winner
// gets a dot, so that the pattern of the others shows without colour.
class Marks {
 public:
  Marks(const Table& table, std::size_t longest_answer) : table_(table) {
    const Group& group = table.groups[0];
    const auto is_short = [&](const Cell& cell) { return !cell.answer || cell.answer->text.size() <= longest_answer; };
    shows_answers_ = table.traits.has_answer && std::ranges::all_of(group.cells, is_short);
    for (const std::optional<Winner> winner : outcomes_by_rarity(group)) commonest_ = winner ? winner : commonest_;
    for (const Cell& cell : group.cells) width_ = std::max(width_, shown_width(of(cell)));
  }

  [[nodiscard]] std::string of(const Cell& cell) const {
    return shows_answers_ && cell.answer ? coloured(cell.winner(), on_one_line(cell.answer->text))
                                         : mark(cell.winner());
  }
  [[nodiscard]] std::size_t width() const { return width_; }

  [[nodiscard]] std::string legend() const {
    std::vector<std::string> entries;
    if (shows_answers_) entries.emplace_back("Each cell is the answer");
    for (const std::optional<Winner> winner : outcomes_by_rarity(table_.groups[0])) {
      if (!shows_answers_ || !winner) entries.push_back(concat(mark(winner), ' ', outcome_name(table_, winner)));
    }
    return joined(entries, "   ") + '\n';
  }

 private:
  [[nodiscard]] std::string mark(std::optional<Winner> winner) const {
    return coloured(winner, !winner ? "?" : winner == commonest_ ? "." : to_string(*winner).substr(0, 1));
  }

  const Table& table_;
  bool shows_answers_ = false;
  std::optional<Winner> commonest_;
  std::size_t width_ = 1;
};

std::string strip_summary(const Table& table) {
  constexpr std::size_t kMostListed = 200;
  const std::vector<Cell>& cells = table.groups[0].cells;
  std::vector<std::string> losing;
  for (const Cell& cell : cells) {
    if (cell.winner() == winner_of(-cell.entered.first.mover)) losing.push_back(std::to_string(cell.coordinates[0]));
  }
  if (losing.size() > kMostListed) {
    losing[kMostListed] = concat("and ", grouped(losing.size() - kMostListed), " more");
    losing.resize(kMostListed + 1);
  }
  const std::string_view lead =
      count_of(table.groups[0], std::nullopt) > 0 ? "Of those known, the first player" : "The first player";
  std::string text = losing.empty() ? concat(lead, " loses at none.\n")
                                    : wrapped(concat(lead, " loses at ", table.axes[0], " = "), losing, ", ", 2);
  if (const auto repeat = apparent_period(cells)) {
    const Int start = cells[repeat->first].coordinates[0];
    text += concat(
        "Apparent period, not proved: ", wide_text(Wide{cells[repeat->first + repeat->second].coordinates[0]} - start),
        ", from ", table.axes[0], " = ", start, ".\n");
  }
  return text;
}

std::string strip_text(const Table& table) {
  const Marks marks(table, 6);
  const std::vector<Cell>& cells = table.groups[0].cells;
  const std::size_t label_width = widest(axis_values(table, 0));
  const std::size_t width = std::max(marks.width(), label_width) + 1;
  const std::size_t in_a_row = width <= 4 ? 20 : width <= 7 ? 10 : 5;
  std::string text;
  for (std::size_t first = 0; first < cells.size(); first += in_a_row) {
    std::string labels;
    std::string outcomes;
    for (const Cell& cell : std::span(cells).subspan(first, std::min(in_a_row, cells.size() - first))) {
      labels += padded_left(std::to_string(cell.coordinates[0]), width);
      outcomes += padded_left(marks.of(cell), width);
    }
    text += concat(styled(Style::faint, labels), '\n', outcomes, '\n');
  }
  return concat(table.axes[0], " above its outcome:   ", marks.legend(), '\n', text, '\n', strip_summary(table));
}

std::string grid_text(const Table& table) {
  const Marks marks(table, 3);
  const std::vector<Int> rows = axis_values(table, 0);
  const std::vector<Int> across = axis_values(table, 1);
  const std::size_t margin = widest(rows) + 1;
  const std::size_t width = marks.width() + 1;
  std::string text = concat(table.axes[0], " down, ", table.axes[1], " across:   ", marks.legend(), '\n');
  // The numbers across are written downwards, a digit a line.
  for (std::size_t digit = 0, digits = widest(across); digit < digits; ++digit) {
    std::string line(margin, ' ');
    for (const Int value : across)
      line += padded_left(padded_left(std::to_string(value), digits).substr(digit, 1), width);
    text += styled(Style::faint, line) + '\n';
  }
  auto cell = table.groups[0].cells.begin();
  for (const Int row : rows) {
    text += styled(Style::faint, padded_left(concat(row, ' '), margin));
    for (auto column = across.begin(); cell != table.groups[0].cells.end() && cell->coordinates[0] == row; ++column) {
      text += padded_left(cell->coordinates[1] == *column ? marks.of(*cell++) : "", width);
    }
    text += '\n';
  }
  return text;
}

// The values of a field that is read in a loop stand together. Sizes say nothing that the lists do not.
std::vector<analysis::Reading> gathered_readings(const Cell& cell) {
  std::vector<analysis::Reading> all;
  for (const analysis::Reading& reading : cell.readings) {
    const auto is_same = [&](const analysis::Reading& other) {
      return other.name == reading.name && (!other.name.empty() || other.field == reading.field);
    };
    if (reading.is_size) continue;
    if (std::ranges::none_of(all, is_same)) all.push_back({reading.field, reading.name, {.kind = Value::Kind::list}});
    std::ranges::find_if(all, is_same)->value.items.push_back(reading.value);
  }
  for (analysis::Reading& reading : all) {
    if (reading.value.items.size() == 1) reading.value = Value(reading.value.items[0]);
  }
  return all.empty() ? cell.readings : all;
}

std::string input_text(const Table& table, const Cell& cell) {
  std::vector<std::string> values;
  const std::vector<analysis::Reading> readings = gathered_readings(cell);
  for (const analysis::Reading& reading : readings) {
    std::string value =
        reading.value.kind == Value::Kind::text ? printable(reading.value.text) : game::repr(reading.value);
    if (game::is_sequence(reading.value)) std::erase(value, ' ');
    values.push_back(readings.size() > 1 && !reading.name.empty() ? concat(reading.name, '=', value) : value);
  }
  const bool shows_answer = table.traits.has_answer && cell.answer;
  return concat(joined(values, " "), shows_answer ? " -> " + answer_text(cell.answer->text) : "");
}

std::string groups_text(const Table& table, bool lists_all) {
  std::string text;
  for (const Group& group : table.groups) {
    std::string title = concat(group_title(table, group), ": ", counted(group.cells.size(), "input"));
    title[0] = static_cast<char>(title[0] - 'a' + 'A');
    text += concat(text.empty() ? "" : "\n", styled(Style::bold, title), '\n');
    const std::vector<std::optional<Winner>> outcomes = outcomes_by_rarity(group);
    for (const std::optional<Winner> winner : outcomes) {
      const std::size_t count = count_of(group, winner);
      const bool is_rarer = winner && (winner != outcomes.back() || table.traits.has_answer);
      std::vector<std::string> inputs;
      std::size_t room = is_rarer ? 6 * kPageWidth : kPageWidth;
      for (const Cell& cell : group.cells) {
        if (cell.winner() != winner || (room == 0 && !(lists_all && is_rarer))) continue;
        room -= std::min(room, inputs.emplace_back(input_text(table, cell)).size() + 3);
      }
      if (inputs.size() < count) inputs.push_back(concat("and ", grouped(count - inputs.size()), " more"));
      text += wrapped(concat("  ", coloured(winner, outcome_name(table, winner)), ", ", grouped(count), ":  "), inputs,
                      "   ", 4);
    }
  }
  return table.traits.has_canonical ? text + "\nInputs that canonical() makes equal are listed once.\n" : text;
}

}  // namespace

std::string table_as_text(const Table& table) {
  return table.axes.size() == 1   ? strip_text(table)
         : table.axes.size() == 2 ? grid_text(table)
                                  : groups_text(table, table.groups.size() == 1);
}

}  // namespace whowins::cli
