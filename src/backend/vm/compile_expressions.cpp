// Compiles values and conditions. A condition becomes jumps, and is made a 0 or 1 only where one is needed.
#include <array>
#include <cassert>

#include "backend/vm/compiler.hpp"
#include "backend/vm/natives/natives.hpp"
#include "lang/ir/builder.hpp"

namespace whowins::vm {
namespace {

using ir::Primitive;
using ExprKind = ir::Expr::Kind;

// The jumps that test a comparison. There are none for `>` and `>=` between registers, which swap their operands.
struct ComparisonJumps {
  Primitive comparison;
  Op with_number;
  Op after_number;  // for a number on the left
  Op with_register;
  bool swaps_registers;
};

constexpr std::array kComparisonJumps{
    ComparisonJumps{Primitive::equal, Op::jump_equal_number, Op::jump_equal_number, Op::jump_equal, false},
    ComparisonJumps{Primitive::not_equal, Op::jump_not_equal_number, Op::jump_not_equal_number, Op::jump_not_equal,
                    false},
    ComparisonJumps{Primitive::less, Op::jump_less_number, Op::jump_greater_number, Op::jump_less, false},
    ComparisonJumps{Primitive::less_equal, Op::jump_less_equal_number, Op::jump_greater_equal_number,
                    Op::jump_less_equal, false},
    ComparisonJumps{Primitive::greater, Op::jump_greater_number, Op::jump_less_number, Op::jump_less, true},
    ComparisonJumps{Primitive::greater_equal, Op::jump_greater_equal_number, Op::jump_less_equal_number,
                    Op::jump_less_equal, true},
};

const ComparisonJumps& jumps_for(Primitive comparison) {
  const auto found = std::ranges::find(kComparisonJumps, comparison, &ComparisonJumps::comparison);  // NOLINT(*-auto)
  assert(found != kComparisonJumps.end());
  return *found;
}

}  // namespace

std::optional<std::int32_t> small_number(const ir::Expr& expr) {
  if (!expr.is(ExprKind::integer) || magnitude(expr.number) >= UInt{1} << 31) return std::nullopt;
  return static_cast<std::int32_t>(expr.number);
}

Register FunctionCompiler::value(const ir::Expr& expr) {
  if (expr.is(ExprKind::variable) && !expr.variable.is_global) return mention(expr.variable);
  const Register target = registers_.take();
  compute(expr, target);
  return target;
}

// Gives the first of the registers that hold the values, one after another.
Register FunctionCompiler::in_a_row(std::span<const ir::Expr> exprs) {
  if (exprs.size() == 1) return value(exprs.front());
  const Register first = registers_.top();
  for (const ir::Expr& expr : exprs) compute(expr, registers_.take());
  return first;
}

void FunctionCompiler::constant(lang::Span span, Register target, Int value) {
  emit(span, Op::constant, target, static_cast<std::int32_t>(value), static_cast<std::int32_t>(value >> 32));
}

void FunctionCompiler::literal(const ir::Expr& expr, Register target) {
  code_.literals.push_back(expr);
  emit(expr.span, Op::literal, target, static_cast<std::int32_t>(code_.literals.size() - 1));
}

void FunctionCompiler::compute(const ir::Expr& expr, Register target) {
  const Scope scope(registers_);
  switch (expr.kind) {
    case ExprKind::nothing: return meets_none(*expr.type) ? constant(expr.span, target, 0) : void();
    case ExprKind::none: return constant(expr.span, target, kNone);
    case ExprKind::integer: return constant(expr.span, target, expr.number);
    case ExprKind::text: return literal(expr, target);
    case ExprKind::variable:
      if (!expr.variable.is_global) return emit(expr.span, Op::move, target, mention(expr.variable));
      return emit(expr.span, Op::load_global, target, static_cast<std::int32_t>(expr.variable.index));
    case ExprKind::call: {
      registers_.take(kLinkRegisters);
      const Register frame = registers_.top();
      for (const ir::Expr& argument : expr.operands) compute(argument, registers_.take());
      return emit(expr.span, Op::call, target, frame, static_cast<std::int32_t>(expr.callee));
    }
    case ExprKind::closure: {
      const Register first = registers_.take();
      constant(expr.span, first, static_cast<Int>(expr.callee));
      for (const ir::Expr& held : expr.operands) compute(held, registers_.take());
      return emit(expr.span, Op::make, target, first, registers_.top() - first);
    }
    case ExprKind::primitive: return literals_.includes(expr) ? literal(expr, target) : primitive(expr, target);
    case ExprKind::conditional: return either(expr.operands[0], expr.operands[1], expr.operands[2], target);
    case ExprKind::all_of:
    case ExprKind::any_of: return truth_value(expr, target);
  }
}

void FunctionCompiler::either(const ir::Expr& condition, const ir::Expr& if_true, const ir::Expr& if_false,
                              Register target) {
  const Target otherwise = new_target();
  const Target after = new_target();
  jump_if(condition, false, otherwise);
  compute(if_true, target);
  jump(condition.span, Op::jump, after);
  place(otherwise);
  compute(if_false, target);
  place(after);
}

void FunctionCompiler::truth_value(const ir::Expr& condition, Register target) {
  either(condition, ir::boolean(condition.span, true), ir::boolean(condition.span, false), target);
}

void FunctionCompiler::jump_if(const ir::Expr& condition, bool truth, Target target) {
  const Scope scope(registers_);
  if (condition.is(Primitive::logical_not)) return jump_if(condition.operands.front(), !truth, target);
  if (condition.is(ExprKind::primitive) && ir::opposite(condition.primitive)) {
    return jump_if_compared(condition, truth, target);
  }

  if (condition.is(Primitive::is_none)) {
    const Register tested = value(condition.operands.front());
    const Register none = registers_.take();
    constant(condition.span, none, kNone);
    jump(condition.span, truth ? Op::jump_equal : Op::jump_not_equal, target, tested, none);
  } else if (condition.is(ExprKind::integer)) {
    if ((condition.number != 0) == truth) jump(condition.span, Op::jump, target);
  } else if (condition.is(ExprKind::all_of) || condition.is(ExprKind::any_of)) {
    // One true operand decides `or`, and one false operand decides `and`.
    const bool decisive = condition.is(ExprKind::any_of);
    const Target after = new_target();
    for (const ir::Expr& operand : std::span(condition.operands).first(condition.operands.size() - 1)) {
      jump_if(operand, decisive, decisive == truth ? target : after);
    }
    jump_if(condition.operands.back(), truth, target);
    place(after);
  } else {
    jump(condition.span, truth ? Op::jump_not_equal_number : Op::jump_equal_number, target, value(condition), 0);
  }
}

void FunctionCompiler::jump_if_compared(const ir::Expr& comparison, bool truth, Target target) {
  const lang::Span span = comparison.span;
  const ir::Expr& left = comparison.operands.front();
  const ir::Expr& right = comparison.operands.back();
  const Primitive wanted = truth ? comparison.primitive : ir::opposite(comparison.primitive).value();
  const ComparisonJumps& jumps = jumps_for(wanted);

  if (!left.type->is(TypeKind::number)) {
    // Sequences of different lengths differ at once, so equality has a function of its own.
    const bool is_equality = wanted == Primitive::equal || wanted == Primitive::not_equal;
    const Register order = registers_.take();
    native(is_equality ? natives::differ : natives::order, comparison, order, right.type);
    return jump(span, jumps.with_number, target, order, 0);
  }

  if (const std::optional<std::int32_t> number = small_number(left)) {
    return jump(span, jumps.after_number, target, value(right), *number);
  }
  const Register a = value(left);
  if (const std::optional<std::int32_t> number = small_number(right)) {
    return jump(span, jumps.with_number, target, a, *number);
  }
  if (wanted == Primitive::greater_equal && right.is(Primitive::length)) {
    return jump(span, Op::jump_past_end, target, a, value(right.operands.front()));
  }
  const Register b = value(right);
  if (jumps.swaps_registers) return jump(span, jumps.with_register, target, b, a);
  jump(span, jumps.with_register, target, a, b);
}

}  // namespace whowins::vm
