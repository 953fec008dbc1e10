#pragma once

#include <string>
#include <vector>

#include "backend/cpp/code.hpp"
#include "backend/cpp/helpers.hpp"
#include "backend/cpp/names.hpp"
#include "backend/cpp/nones.hpp"
#include "backend/cpp/representation.hpp"
#include "backend/cpp/signs.hpp"
#include "backend/cpp/submitted.hpp"

namespace whowins::cpp {

/// What the functions of one exported file have in common.
struct Unit {
  Unit(const lang::Program& source, Approach approach);

  /// The C++ type, in which a bool is an Int.
  std::string type(const ir::Type& type);
  /// The same for several, with commas between them.
  std::string types(std::span<ir::Type* const> several);
  /// The same, but a bool stays one. Inside lists and tuples it never does.
  std::string variable_type(const ir::Type& type);
  Code text_literal(std::string_view utf8);

  const lang::Program& checked;
  const Submitted submitted;
  const Representation representation;
  const Signs signs;
  Helpers helpers;
  Names names{helpers};
  Nones nones;
  std::vector<std::string> function_names;
  /// The name of the function that asks the search, if there is one.
  std::string value_of;

  /// Empty for a global that the submission does not mention.
  std::vector<std::string> global_names;
};

}  // namespace whowins::cpp
