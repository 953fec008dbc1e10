// None needs no type of its own in an exported program, because each type has a value that is set aside for it. Among
// ints that is the machine's. A container holds, as its first or only item, the int after that for each level of depth.
#pragma once

#include <map>
#include <string>

#include "lang/ir/ir.hpp"

namespace whowins::cpp {

struct Unit;

class Nones {
 public:
  /// The name of the constant for this type. Throws an `Error` at `span` if the type has no value to spare.
  std::string name(Unit& unit, const ir::Type& type, ir::Span span);
  [[nodiscard]] const std::string& definitions() const { return definitions_; }

 private:
  std::map<std::string, std::string> names_;  // by C++ type
  std::string definitions_;
};

}  // namespace whowins::cpp
