#include "render/table_parts.hpp"

#include <algorithm>
#include <tuple>

#include <fmt/format.h>

#include <whowins/input.hpp>

#include "base/text.hpp"
#include "game/value.hpp"

namespace whowins::render {
namespace {

// Without `answer` in the rules, all cells with one winner have the game's word for that as their answer.
std::string_view word_for(const OutcomeTable& table, Winner winner) {
  for (const Group& group : table.groups) {
    const auto cell = std::ranges::find(group.cells, Outcome(winner), &Cell::winner);
    if (cell != group.cells.end()) return cell->answer;
  }
  return to_string(winner);
}

// Puts the values that a loop reads into one list, and drops sizes, which say nothing that the lists do not.
std::vector<Reading> merge_readings(const Cell& cell) {
  std::vector<Reading> all;
  for (const Reading& reading : cell.readings) {
    if (reading.is_size) continue;

    auto same = std::ranges::find_if(all, [&](const Reading& other) {
      return other.name == reading.name && (!other.name.empty() || other.field == reading.field);
    });
    if (same == all.end()) same = all.insert(same, {reading.field, reading.name, {.kind = Value::Kind::list}});
    same->value.items.push_back(reading.value);
  }

  for (Reading& reading : all) {
    if (reading.value.items.size() == 1) reading.value = Value(reading.value.items[0]);
  }
  return all.empty() ? cell.readings : all;
}

}  // namespace

std::optional<TableRequest::Range> parse_range(std::string_view text) {
  const std::size_t dots = text.find("..");
  const std::optional<Int> least = parse_whole_number(whowins::trimmed(text.substr(0, dots)));
  const std::optional<Int> most =
      dots == std::string_view::npos ? least : parse_whole_number(whowins::trimmed(text.substr(dots + 2)));
  if (!least || !most || *least > *most) return std::nullopt;
  return TableRequest::Range{*least, *most};
}

std::vector<Int> axis_values(const OutcomeTable& table, std::size_t axis) {
  std::vector<Int> values;
  for (const Cell& cell : table.groups[0].cells) values.push_back(cell.coordinates[axis]);

  std::ranges::sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());  // NOLINT(*-use-ranges): needs no subrange
  return values;
}

std::size_t widest(std::span<const Int> values) {
  return std::max(std::to_string(values.front()).size(), std::to_string(values.back()).size());
}

std::size_t count_of(const Group& group, Outcome outcome) {
  return static_cast<std::size_t>(std::ranges::count(group.cells, outcome, &Cell::winner));
}

std::vector<Outcome> outcomes_by_rarity(const Group& group) {
  std::vector<Outcome> outcomes(kOutcomes.begin(), kOutcomes.end());
  std::erase_if(outcomes, [&](Outcome outcome) { return count_of(group, outcome) == 0; });
  std::ranges::sort(outcomes, {}, [&](Outcome outcome) {
    return std::tuple(!outcome, count_of(group, outcome), std::ranges::find(kOutcomes, outcome));
  });
  return outcomes;
}

std::string outcome_name(const OutcomeTable& table, Outcome outcome) {
  if (!outcome) return "unknown";
  std::string name = outcome == Winner::draw ? "draw" : fmt::format("{} wins", to_string(*outcome));
  if (table.has_own_answers) return name;

  const std::string_view word = word_for(table, *outcome);
  return word == to_string(*outcome) ? name : fmt::format("{} ({})", name, on_one_line(word));
}

std::string input_label(const Cell& cell) {
  const std::vector<Reading> readings = merge_readings(cell);
  std::vector<std::string> values;
  for (const Reading& reading : readings) {
    std::string value =
        reading.value.kind == Value::Kind::text ? printable(reading.value.text) : game::repr(reading.value);
    if (game::has_items(reading.value)) {
      for (std::size_t at = 0; (at = value.find(", ", at)) != std::string::npos;) value.erase(++at, 1);
    }
    values.push_back(readings.size() > 1 && !reading.name.empty() ? concat(reading.name, '=', value) : value);
  }
  return joined(values, " ");
}

std::string group_title(const OutcomeTable& table, const Group& group) {
  std::vector<std::string> parts;
  if (group.length > 0 || table.groups.size() > 1) parts.push_back(fmt::format("length {}", group.length));
  if (group.magnitude) {
    parts.push_back(table.counts_letters ? "from " + counted(*group.magnitude, "letter")
                                         : fmt::format("numbers up to {}", *group.magnitude));
  }
  if (group.is_cut_short) parts.emplace_back("the first inputs only");
  if (parts.empty()) parts.emplace_back("all inputs");

  return fmt::format("{}: {}", joined(parts, ", "), counted(group.cells.size(), "input"));
}

}  // namespace whowins::render
