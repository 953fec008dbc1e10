// Lowers calls of the file's functions and the prelude's, and functions as values.
#include "lang/ir/lowering.hpp"

namespace whowins::ir {

// Most helpers that give only None are called for what they do, and read better without a result.
bool Lowering::gives_no_value(const lang::Function& function) const {
  if (function.is_closure || function.is_generator || checked_.is_entry_point(function)) return false;
  return !function.returns_values || function.result->is_always_none();
}

Expr Lowering::call(const lang::Expr& expr) {
  std::vector<Expr> as_written = any_values(expr.args);
  std::vector<Expr> by_parameter(as_written.size());
  for (std::size_t k = 0; k < as_written.size(); ++k) by_parameter[expr.args[k].parameter] = std::move(as_written[k]);
  return invoke(expr.callee, expr.span, *expr.type, std::move(by_parameter));
}

Expr Lowering::invoke(std::size_t callee, Span span, const Type& type, std::vector<Expr> arguments) {
  const lang::Function& function = checked_.functions[callee];
  Expr call = compound(Expr::Kind::call, span, type, std::move(arguments));
  call.callee = callee;
  call.effects |= function.effects;
  if (gives_no_value(function)) return as_statement(std::move(call));
  return call;
}

Expr Lowering::closure(const lang::Expr& expr) {
  std::vector<Expr> held = any_values(expr.args);
  if (!expr.has_typed_callee) {
    // Nothing ever calls it.
    for (Expr& argument : held) build_.evaluate(std::move(argument));
    return nothing(expr.span, *expr.type);
  }

  Expr made = compound(Expr::Kind::closure, expr.span, *expr.type, std::move(held));
  made.callee = expr.callee;
  return made;
}

Expr Lowering::value_call(const lang::Expr& expr) {
  std::vector<Expr> all = any_values(expr.args);
  all.front() = checked(std::move(all.front()), lang::kNone);
  return run_rules(Primitive::call_value, expr.span, *expr.type, std::move(all));
}

// Applies a primitive that may run any of the functions behind its first operand.
Expr Lowering::run_rules(Primitive primitive, Span span, const Type& type, std::vector<Expr> operands) const {
  Expr applied = apply(primitive, span, type, std::move(operands));
  applied.effects |= checked_.effects_of(*applied.operands.front().type);
  return applied;
}

// What has no value is never an operand, so that no back end needs a value for it.
Expr Lowering::as_statement(Expr call) {
  Expr result = call.type->may_be(lang::kNone) ? none(call.span, *call.type) : nothing(call.span, *call.type);
  call.type = &none_type();
  build_.evaluate(std::move(call));
  return result;
}

}  // namespace whowins::ir
