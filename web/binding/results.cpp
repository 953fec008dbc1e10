#include "results.hpp"

#include <algorithm>
#include <cmath>

#include <whowins/whowins.hpp>

#include "render/discover.hpp"
#include "render/table_parts.hpp"
#include "render/text.hpp"
#include "render/wording.hpp"

namespace whowins::web {
namespace {

using render::Json;
using render::json_of;

// A page that showed more would be slow to draw.
constexpr std::size_t kMostAnswers = 1000;
constexpr std::size_t kLongestText = 20'000;
constexpr std::size_t kMostTableCells = 10'000;
constexpr std::int64_t kMostPlottedHeaps = 2000;

std::string cut_short(std::string_view text) {
  return text.size() <= kLongestText ? std::string(text) : std::string(text.substr(0, kLongestText)) + " ...";
}

TableRequest table_request(const Json& ranges) {
  // A grid of this size fits beside the editor.
  TableRequest request{.grid_side = 30};
  for (const auto& [name, text] : ranges.items()) {
    const std::optional<TableRequest::Range> range = render::parse_range(text.get<std::string>());
    if (!range) {
      throw Error({.kind = ErrorKind::usage,
                   .cause = "the range of " + render::in_quotes(name) + " cannot be read",
                   .hint = "write one value, or the least and the greatest as in 1..20"});
    }
    request.ranges[name] = *range;
  }
  return request;
}

// A cell of a strip or a grid has the index of its value on each axis.
Json cell_json(const OutcomeTable::Cell& cell, const std::vector<std::vector<std::int64_t>>& axes) {
  Json place = Json::array();
  for (std::size_t k = 0; k < axes.size(); ++k) {
    place.push_back(std::ranges::lower_bound(axes[k], cell.coordinates[k]) - axes[k].begin());
  }
  return {{"input", cell.input},
          {"label", render::input_label(cell)},
          {"place", std::move(place)},
          {"winner", json_of(cell.winner)},
          {"answer", render::answer_text(cell.answer)}};
}

// If a group has every list of some values, rows of a multiple of their number show the pattern in columns.
std::optional<std::size_t> columns_for(const OutcomeTable::Group& group) {
  constexpr std::size_t kMostColumns = 36;
  if (group.length < 2) return std::nullopt;

  const auto count = static_cast<double>(group.cells.size());
  const auto length = static_cast<double>(group.length);
  const double values = std::round(std::pow(count, 1 / length));
  if (std::round(std::pow(values, length)) != count || values < 2 || values > kMostColumns) return std::nullopt;

  const auto side = static_cast<std::size_t>(values);
  if (group.length == 2) return side;
  std::size_t columns = side;
  while (columns * side <= kMostColumns) columns *= side;
  return kMostColumns / columns * columns;
}

Json variables_of(const OutcomeTable& table) {
  Json names = Json::array();
  for (const OutcomeTable::Reading& reading : table.groups.back().cells.back().readings) {
    if (!reading.name.empty() && std::ranges::find(names, Json(reading.name)) == names.end()) {
      names.push_back(reading.name);
    }
  }
  return names;
}

Json notes_on(const OutcomeTable& table) {
  Json notes = Json::array();
  if (const auto& period = table.apparent_period) {
    notes.push_back("Apparent period, not proved: " + std::to_string(period->length) + ", from " + table.axes.front() +
                    " = " + std::to_string(period->start) + '.');
  }
  if (table.merges_equal_inputs) notes.push_back("Inputs that canonical() makes equal are listed once.");
  if (table.too_hard > 0)
    notes.push_back("The search could not finish " + render::counted(table.too_hard, "input") + '.');
  if (table.first_overflow) notes.push_back(render::overflows_text(table.overflowed, table.first_overflow->location));
  return notes;
}

}  // namespace

Json answers_json(const Game& game, Input input, const Options& options) {
  const Answers answers = solve(game, std::move(input), options);

  Json first = Json::array();
  for (std::size_t k = 0; k < std::min(answers.size(), kMostAnswers); ++k) {
    first.push_back({{"winner", json_of(answers.winner(k))}, {"text", cut_short(answers.text(k))}});
  }
  std::string output;
  answers.print([&](std::string_view piece) { output += piece; });
  return {{"count", answers.size()}, {"first", std::move(first)}, {"output", std::move(output)}};
}

Json table_json(const Game& game, const Json& ranges, const Options& options) {
  const OutcomeTable table = tabulate(game, table_request(ranges), options);

  std::vector<std::vector<std::int64_t>> values;
  Json axes = Json::array();
  for (const std::string& name : table.axes) {
    Json texts = Json::array();
    for (const std::int64_t value : values.emplace_back(render::axis_values(table, axes.size()))) {
      texts.push_back(std::to_string(value));
    }
    axes.push_back({{"name", name}, {"values", std::move(texts)}});
  }

  Json groups = Json::array();
  std::size_t count = 0;
  for (const OutcomeTable::Group& group : table.groups) {
    count += group.cells.size();
    if (count > kMostTableCells) {
      throw Error({.kind = ErrorKind::limit,
                   .cause = "the page shows tables of up to " + render::counted(kMostTableCells, "cell"),
                   .hint = "narrow a range"});
    }
    Json cells = Json::array();
    for (const OutcomeTable::Cell& cell : group.cells) cells.push_back(cell_json(cell, values));
    groups.push_back({{"title", render::group_title(table, group)},
                      {"columns", json_of(columns_for(group))},
                      {"cells", std::move(cells)}});
  }

  return {{"axes", std::move(axes)},          {"groups", std::move(groups)},
          {"variables", variables_of(table)}, {"hasOwnAnswers", table.has_own_answers},
          {"hasUnknown", table.too_hard > 0}, {"notes", notes_on(table)}};
}

Json grundy_json(const Game& game, const Options& options) {
  // Fewer heaps would leave the plot all but empty.
  constexpr std::int64_t kFewestPlottedHeaps = 60;
  constexpr std::int64_t kPeriodsToPlot = 4;

  std::optional<GrundyValues> values;
  try {
    values = grundy(game, std::nullopt, options);
  } catch (const Error& error) {
    if (error.kind() == ErrorKind::usage) return nullptr;
    if (error.kind() != ErrorKind::limit) throw;
    values = grundy(game, kFewestPlottedHeaps, options);
  }

  const std::int64_t wanted =
      values->period() ? std::max(*values->preperiod() + kPeriodsToPlot * *values->period(), kFewestPlottedHeaps)
                       : values->last_heap();
  Json plotted = Json::array();
  for (std::int64_t heap = 0; heap <= std::min(wanted, kMostPlottedHeaps); ++heap) plotted.push_back(values->at(heap));

  return {{"values", std::move(plotted)},
          {"lastHeap", values->last_heap()},
          {"preperiod", json_of(values->preperiod())},
          {"period", json_of(values->period())}};
}

Json check_json(const Game& game, const Options& options) {
  const CheckReport report = check(game, options);
  return {
      {"counterexample", json_of(report.counterexample)}, {"coverage", report.coverage}, {"warning", report.warning}};
}

Json discovery_json(const Game& game, const Options& options) {
  const Discovery discovery = discover(game, options);
  const bool is_found = discovery.end == DiscoveryEnd::found;
  return {{"claim", is_found ? Json(discovery.claim) : Json()},
          {"comment", is_found ? render::discovery_comment(discovery) : ""},
          {"summary", render::discovery_summary(discovery)}};
}

Json export_json(const Game& game, Options options) {
  try {
    const ExportedProgram program = export_cpp(game, options);
    return {{"method", program.made_from == ExportedFrom::search ? "search" : "claim"}, {"source", program.source}};
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::usage || options.method != Method::usual) throw;
  }
  options.method = Method::search;
  return export_json(game, options);
}

}  // namespace whowins::web
