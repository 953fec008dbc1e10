#include "backend/vm/literals.hpp"

#include <algorithm>

#include "backend/vm/values.hpp"
#include "lang/ir/walk.hpp"

namespace whowins::vm {
namespace {

bool is_constant_data(const ir::Expr& expr) {
  if (expr.is(ir::Primitive::make_tuple)) return std::ranges::all_of(expr.operands, is_constant_data);
  return expr.is(ir::Expr::Kind::integer) || expr.is(ir::Expr::Kind::text);
}

// Visits each expression whose value is looked at, and is then neither changed nor kept.
void for_each_mere_read(const ir::Block& body, Callback<void(const ir::Expr&)> visit) {
  using enum ir::Primitive;
  ir::walk(body, [&](const ir::Expr& expr) {
    if (expr.is_any({choose_item, contains, element, length})) visit(expr.operands.front());
  });
  ir::walk_statements(body, [&](const ir::Stmt& stmt) {
    if (const auto* loop = stmt.as<ir::ForEach>()) visit(loop->sequence);
  });
}

}  // namespace

Literals::Literals(const ir::Function& function) {
  const auto add_if_constant_list = [&](const ir::Expr& expr) {
    if (expr.is(ir::Primitive::make_list) && std::ranges::all_of(expr.operands, is_constant_data)) lists_.insert(&expr);
  };
  const auto is_local = [](const ir::Expr& expr) {
    return expr.is(ir::Expr::Kind::variable) && !expr.variable.is_global;
  };

  std::vector<int> other_uses(function.locals.size());
  ir::walk(function.body, [&](const ir::Expr& expr) {
    if (is_local(expr)) ++other_uses[expr.variable.index];
  });
  for_each_mere_read(function.body, [&](const ir::Expr& expr) {
    if (is_local(expr)) --other_uses[expr.variable.index];
    add_if_constant_list(expr);
  });

  ir::walk_statements(function.body, [&](const ir::Stmt& stmt) {
    const auto* assign = stmt.as<ir::Assign>();
    if (assign != nullptr && !assign->target.is_global && other_uses[assign->target.index] == 0) {
      add_if_constant_list(assign->value);
    }
  });
}

bool Literals::includes(const ir::Expr& expr) const {
  return (is_constant_data(expr) && !expr.is(ir::Expr::Kind::integer)) || lists_.contains(&expr);
}

Int make_literal(const ir::Expr& expr, Heap& heap) {
  if (expr.is(ir::Expr::Kind::integer)) return expr.number;
  if (expr.is(ir::Expr::Kind::text)) {
    return expr.text.size() == 1 ? character(expr.text.front(), heap) : make_string(expr.text, heap);
  }

  const Sequence& object = heap.make(expr.operands.size());
  for (std::size_t k = 0; k < object.size; ++k) object.items[k] = make_literal(expr.operands[k], heap);
  return address(object);
}

}  // namespace whowins::vm
