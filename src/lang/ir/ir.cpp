#include "lang/ir/ir.hpp"

#include <algorithm>
#include <utility>

namespace whowins::ir {

std::optional<Primitive> opposite(Primitive comparison) {
  using enum Primitive;
  for (const auto& [one, other] : {std::pair{equal, not_equal}, {less, greater_equal}, {greater, less_equal}}) {
    if (comparison == one) return other;
    if (comparison == other) return one;
  }
  return std::nullopt;
}

bool is_same(const Expr& a, const Expr& b) {
  return a.kind == b.kind && a.primitive == b.primitive && a.number == b.number && a.text == b.text &&
         a.variable == b.variable && a.callee == b.callee && std::ranges::equal(a.operands, b.operands, is_same);
}

}  // namespace whowins::ir
