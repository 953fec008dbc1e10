#include "render/export.hpp"

#include "render/json.hpp"

namespace whowins::render {
namespace {

Json json_of_origin(ExportedFrom origin) {
  switch (origin) {
    case ExportedFrom::claim: return "claim";
    case ExportedFrom::period: return "period";
    case ExportedFrom::search: return "search";
  }
  return nullptr;
}

}  // namespace

std::string export_json(const ExportedProgram& program) {
  return json_line({{"made_from", json_of_origin(program.made_from)},
                    {"preperiod", json_of(program.preperiod)},
                    {"period", json_of(program.period)},
                    {"source", program.source}});
}

}  // namespace whowins::render
