#include "lang/ir/changes.hpp"

#include <algorithm>

#include "lang/ir/walk.hpp"

namespace whowins::ir {
namespace {

// Null for a type whose values never change.
const Type* family_of(const Type& type) {
  const bool can_change = !type.items.empty() && !type.is(TypeKind::tuple) && !type.is(TypeKind::function);
  return can_change ? type.items.back() : nullptr;
}

// Null unless it is a primitive that changes its first operand.
const Type* family_changed_by(const Expr& expr) {
  const bool changes =
      expr.is(Primitive::collect) || (expr.is(Expr::Kind::primitive) && effects_of(expr.primitive).changes_lists);
  return changes ? family_of(*expr.operands.front().type) : nullptr;
}

}  // namespace

void add_families(const Type& type, Families& families) {
  if (const Type* family = family_of(type)) families.insert(family);
  for (const Type* item : type.items) add_families(*item, families);
}

Changes::Changes(const Program& program) : by_function_(program.functions.size()) {
  // A callee mostly comes after its caller, so going backwards settles all but recursion in one pass.
  for (bool has_grown = true; has_grown;) {
    has_grown = false;
    for (std::size_t index = by_function_.size(); index-- > 0;) {
      Families found;
      walk(program.functions[index].body, [&](const Expr& expr) {
        if (const Type* family = family_changed_by(expr)) found.insert(family);
        for (const std::size_t callee : functions_run_by(expr))
          found.insert(by_function_[callee].begin(), by_function_[callee].end());
      });
      has_grown |= found.size() > by_function_[index].size();
      by_function_[index] = std::move(found);
    }
  }
}

bool Changes::touches(const Expr& expr, const Families& families) const {
  return families.contains(family_changed_by(expr)) ||
         std::ranges::any_of(functions_run_by(expr), [&](std::size_t callee) { return touches(callee, families); });
}

bool Changes::touches(std::size_t function, const Families& families) const {
  return std::ranges::any_of(by_function_[function], [&](const Type* family) { return families.contains(family); });
}

}  // namespace whowins::ir
