#pragma once

#include <string>

#include <whowins/export.hpp>

namespace whowins::render {

/// Gives one line of JSON, with a key for each member.
std::string export_json(const ExportedProgram& program);

}  // namespace whowins::render
