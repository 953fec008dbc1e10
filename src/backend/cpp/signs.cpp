#include "backend/cpp/signs.hpp"

#include <algorithm>

#include "lang/ir/walk.hpp"

namespace whowins::cpp {

// Each variable is taken to be natural until one of its assignments may not be. Nothing is known of parameters.
Signs::Signs(const ir::Program& program, std::size_t globals, std::span<const std::size_t> functions)
    : globals_(globals), locals_(program.functions.size()) {
  for (const std::size_t function : functions) {
    locals_[function].assign(program.functions[function].parameters, true);
    locals_[function].resize(program.functions[function].locals.size());
  }

  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    for (const std::size_t function : functions) {
      ir::walk_statements(program.functions[function].body, [&](const ir::Stmt& stmt) {
        const std::optional<ir::Variable> target = ir::assigned_by(stmt);
        if (!target) return;
        std::vector<bool>& may_be_negative = target->is_global ? globals_ : locals_[function];
        if (may_be_negative[target->index] || assigns_natural(function, stmt)) return;
        may_be_negative[target->index] = true;
        has_changed = true;
      });
    }
  }
}

bool Signs::assigns_natural(std::size_t function, const ir::Stmt& stmt) const {
  if (const auto* assign = stmt.as<ir::Assign>()) return is_natural(function, assign->value);
  if (const auto* loop = stmt.as<ir::ForEach>()) return loop->sequence.type->is(ir::TypeKind::string);
  if (const auto* loop = stmt.as<ir::ForRange>()) {
    const bool rises = is_natural(function, loop->step);
    const bool stays_above_stop = loop->step.is(ir::Expr::Kind::integer) && loop->step.number < 0;
    if (rises) return is_natural(function, loop->start);
    return stays_above_stop && (loop->stop.is_integer(-1) || is_natural(function, loop->stop));
  }
  return stmt.as<ir::While>() != nullptr;
}

bool Signs::is_natural(std::size_t function, const ir::Expr& expr) const {
  using Kind = ir::Expr::Kind;
  if (expr.type->is_bool()) return true;
  switch (expr.kind) {
    case Kind::integer: return expr.number >= 0;
    case Kind::variable: return !(expr.variable.is_global ? globals_ : locals_[function])[expr.variable.index];
    case Kind::conditional: return is_natural(function, expr.operands[1]) && is_natural(function, expr.operands[2]);
    case Kind::primitive: return has_natural_result(function, expr);
    case Kind::nothing:
    case Kind::none:
    case Kind::closure:
    case Kind::text:
    case Kind::call:
    case Kind::all_of:
    case Kind::any_of: break;
  }
  return false;
}

// A primitive that is not named here counts as unknown, which costs only a call of a helper.
bool Signs::has_natural_result(std::size_t function, const ir::Expr& primitive) const {
  using enum ir::Primitive;
  const auto natural = [&](const ir::Expr& operand) { return is_natural(function, operand); };
  const std::vector<ir::Expr>& operands = primitive.operands;

  if (primitive.is_any({add, multiply, floor_divide, bit_or, bit_xor, minimum}))
    return std::ranges::all_of(operands, natural);
  if (primitive.is_any({bit_and, maximum})) return std::ranges::any_of(operands, natural);
  if (primitive.is_any({power, shift_left, shift_right, read})) return natural(operands.front());
  if (primitive.is_any({modulo, modular_power})) return natural(operands.back());
  if (primitive.is(element)) return operands.front().type->is(ir::TypeKind::string);
  return primitive.is_any({abs, gcd, isqrt, bit_count, bit_length, range_size, length, table_size, count, index, mex,
                           ord, count_parts, index_of_part, case_number});
}

}  // namespace whowins::cpp
