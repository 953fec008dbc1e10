#include "render/json.hpp"
#include "render/table.hpp"
#include "render/table_parts.hpp"

namespace whowins::render {
namespace {

Json table_summary_json(const OutcomeTable& table) {
  std::size_t cells = 0;
  for (const Group& group : table.groups) cells += group.cells.size();

  Json period = nullptr;
  if (const auto& found = table.apparent_period) period = {{"start", found->start}, {"length", found->length}};

  return {{"axes", table.axes},
          {"cells", cells},
          {"apparent_period", std::move(period)},
          {"too_hard", table.too_hard},
          {"overflowed", table.overflowed},
          {"first_overflow", json_of(table.first_overflow)}};
}

Json cell_json(const Cell& cell) {
  Json readings = Json::array();
  for (const Reading& reading : cell.readings) {
    readings.push_back({{"name", reading.name}, {"value", json_of(reading.value)}});
  }

  return {{"input", cell.input},
          {"readings", std::move(readings)},
          {"coordinates", cell.coordinates},
          {"winner", json_of(cell.winner)},
          {"answer", cell.winner ? Json(cell.answer) : Json(nullptr)}};
}

}  // namespace

std::string table_json(const OutcomeTable& table) {
  std::string text = json_line(table_summary_json(table));
  for (const Group& group : table.groups) {
    for (const Cell& cell : group.cells) text += json_line(cell_json(cell));
  }
  return text;
}

}  // namespace whowins::render
