#include "backend/cpp/nones.hpp"

#include <algorithm>

#include "backend/cpp/unit.hpp"
#include "base/text.hpp"

namespace whowins::cpp {
namespace {

// A test for None is a comparison, which C++ lacks for functions.
bool can_be_marked(const ir::Type& type) {
  const bool is_empty_tuple = type.is(ir::TypeKind::tuple) && type.items.empty();
  return !is_pointer(type) && !is_empty_tuple &&
         std::ranges::all_of(type.items, [](const ir::Type* item) { return can_be_marked(*item); });
}

std::string marked(Unit& unit, const ir::Type& type, int depth) {
  // No character has this code.
  if (type.is(ir::TypeKind::string)) return concat(unit.helpers.use("Chars"), '(', depth + 1, ", -1)");
  if (type.items.empty()) return concat(unit.helpers.use("None"), " + ", depth);

  const std::string first = marked(unit, type.item(), depth + 1);
  if (type.is(ir::TypeKind::dict)) return concat(unit.type(type), "::of(", first, ')');
  std::string items = first;
  if (type.is(ir::TypeKind::tuple)) {
    for (const ir::Type* other : std::span(type.items).subspan(1)) items += concat(", ", unit.type(*other), "()");
  }
  return concat(unit.type(type), '{', items, '}');
}

}  // namespace

std::string Nones::name(Unit& unit, const ir::Type& type, ir::Span span) {
  if (is_pointer(type)) return concat(unit.type(type), "()");

  const std::string cpp_type = unit.type(type);
  if (cpp_type == "Int") return std::string(unit.helpers.use("None"));
  if (!can_be_marked(type)) {
    throw unit.checked.file.error(span, concat("a value of the type ", type_name(type), " cannot be exported"),
                                  "write a bool beside it instead of None");
  }

  // `Names` gives out no name that starts with this.
  const auto [entry, is_new] = names_.emplace(cpp_type, concat(kPrefixOfNones, names_.size() + 1));
  if (is_new) definitions_ += concat("const ", cpp_type, ' ', entry->second, " = ", marked(unit, type, 0), ";\n");
  return entry->second;
}

}  // namespace whowins::cpp
