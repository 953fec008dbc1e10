#pragma once

#include <string>
#include <vector>

#include "backend/cpp/code.hpp"
#include "backend/cpp/helpers.hpp"
#include "backend/cpp/names.hpp"
#include "backend/cpp/nones.hpp"
#include "backend/cpp/representation.hpp"
#include "backend/cpp/signs.hpp"

namespace whowins::cpp {

/// The part of a lowered program that a submission needs.
struct Submitted {
  /// The program must have a claim.
  explicit Submitted(const lang::Program& checked);

  ir::Program program;
  /// The functions that may run, each after those that it calls unless they call it back.
  std::vector<std::size_t> functions;
  /// Those that are called before they are defined, by another function.
  std::vector<std::size_t> declared_ahead;
  bool recurses = false;
  /// A string may hold characters beyond ASCII, so that a byte is too small for one.
  bool has_wide_text = false;
};

/// What the functions of one exported file have in common.
struct Unit {
  explicit Unit(const lang::Program& source);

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

  /// Empty for a global that the submission does not mention.
  std::vector<std::string> global_names;
};

}  // namespace whowins::cpp
