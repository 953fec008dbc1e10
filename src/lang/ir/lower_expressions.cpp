// Sends each expression to its lowering, and has those of literals and operators.
#include <cassert>

#include "lang/ir/lowering.hpp"

namespace whowins::ir {
namespace {

Primitive primitive_of(lang::Operator op) {
  using enum lang::Operator;
  switch (op) {
    case add: return Primitive::add;
    case subtract: return Primitive::subtract;
    case multiply: return Primitive::multiply;
    case floor_divide: return Primitive::floor_divide;
    case modulo: return Primitive::modulo;
    case power: return Primitive::power;
    case bit_and: return Primitive::bit_and;
    case bit_or: return Primitive::bit_or;
    case bit_xor: return Primitive::bit_xor;
    case shift_left: return Primitive::shift_left;
    case shift_right: return Primitive::shift_right;
    case negate: return Primitive::negate;
    case invert: return Primitive::invert;
    case equal: return Primitive::equal;
    case not_equal: return Primitive::not_equal;
    case less: return Primitive::less;
    case less_equal: return Primitive::less_equal;
    case greater: return Primitive::greater;
    case greater_equal: return Primitive::greater_equal;
    case plus:
    case in:
    case not_in:
    case is:
    case is_not: break;
  }
  assert(false && "this operator has a lowering of its own");
  return Primitive::fail;
}

}  // namespace

Expr compare(lang::Operator op, Span span, Expr left, Expr right) {
  if (!is_equality(op)) {
    left = checked(std::move(left), lang::kNone);
    right = checked(std::move(right), lang::kNone);
  }
  if (std::optional<Expr> left_code = code_of(left)) {
    if (std::optional<Expr> right_code = code_of(right)) {
      left = std::move(*left_code);
      right = std::move(*right_code);
    }
  }
  return apply(primitive_of(op), span, bool_type(), operands(std::move(left), std::move(right)));
}

std::optional<Expr> code_of(const Expr& string) {
  if (string.is(Primitive::character)) return string.operands.front();
  if (!string.is(Expr::Kind::text) || string.text.size() != 1) return std::nullopt;

  Expr code = integer(string.span, string.text.front());
  code.notation = Expr::Notation::character;
  return code;
}

Expr text_of(Expr value) {
  if (value.type->is(TypeKind::string) && !value.type->may_be(lang::kNone)) return value;
  const Span span = value.span;
  return apply(Primitive::text_of, span, string_type(), operands(std::move(value)));
}

Expr Lowering::any_value(const lang::Expr& expr, Destination destination) {
  // What is left of `+True` or `int(True)` is the operand, but it must print as the whole does.
  Expr lowered = untyped_value(expr, destination);
  lowered.type = expr.type;
  return with_reserves_checked(expr, std::move(lowered));
}

Expr Lowering::untyped_value(const lang::Expr& expr, Destination destination) {
  using enum lang::ExprKind;
  switch (expr.kind) {
    case absent: return nothing(expr.span, none_type());
    case none: return ir::none(expr.span, *expr.type);
    case infinity: {
      Expr number = ir::integer(expr.span, expr.value * kInfinite);
      number.notation = Expr::Notation::infinity;
      return number;
    }
    case integer:
    case boolean: {
      Expr number = ir::integer(expr.span, expr.value);
      if (expr.names_a_player) number.notation = Expr::Notation::player;
      return number;
    }
    case string: return text(expr.span, expr.text);
    case format: return Lowering::format(expr);
    case list:
    case tuple: return display(expr);
    case unary: return Lowering::unary(expr);
    case binary: return Lowering::binary(expr, any_value(expr.left()));
    case compare:
    case logical_not: return condition(expr);
    case logical_and:
    case logical_or: return logic(expr, destination);
    case conditional: return Lowering::conditional(expr, destination);
    case index: return element(expr);
    case slice: return Lowering::slice(expr);
    case comprehension:
    case generator: return gather(open_generator(expr), *expr.type, destination);
    case assignment: {
      Expr assigned = build_.stable(any_value(expr.assigned()), expr.target().text);
      store(expr.target(), assigned);
      return assigned;
    }
    case local:
    case global:
    case cell: return load(expr);
    case closure: return Lowering::closure(expr);
    case value_call: return Lowering::value_call(expr);
    case call: return Lowering::call(expr);
    case builtin: return Lowering::builtin(expr, destination);
    case error:
    case starred:
    case clause:
    case name:
    case attribute:
    case definition:
    case named_call: break;
  }
  assert(false && "a typed function has no such expression where a value is needed");
  return {};
}

std::vector<Expr> Lowering::any_values(std::span<const lang::Expr> exprs) {
  Operands all(build_);
  for (const lang::Expr& expr : exprs) all.add([&] { return any_value(expr); });
  return all.take();
}

Variable Lowering::result_local(Destination destination, std::string_view name, const Type& type) {
  return destination ? *destination : build_.new_local(name, type);
}

Expr Lowering::unary(const lang::Expr& expr) {
  if (expr.has_typed_callee) return invoke(expr.callee, expr.span, *expr.type, any_values(expr.args));

  // Infinity is stored so that `-` needs no case for it.
  Expr operand = checked(any_value(expr.operand()), expr.op == lang::Operator::invert ? lang::kSentinels : lang::kNone);
  if (expr.op == lang::Operator::plus) return operand;
  return apply(primitive_of(expr.op), expr.span, *expr.type, operands(std::move(operand)));
}

Expr Lowering::binary(const lang::Expr& expr, Expr left) {
  Operands both(build_);
  both.add(std::move(left));
  both.add([&] { return any_value(expr.right()); });
  std::vector<Expr> sides = both.take();

  if (expr.has_typed_callee) return invoke(expr.callee, expr.span, *expr.type, std::move(sides));
  if (expr.type->is_sequence()) return sequence_operation(expr, std::move(sides));
  return arithmetic(primitive_of(expr.op), expr.span, *expr.type, std::move(sides.front()), std::move(sides.back()));
}

// `a and b` or `a or b`, which gives one of its operands.
Expr Lowering::logic(const lang::Expr& expr, Destination destination) {
  if (expr.only_truth || expr.type->is_bool()) return condition(expr);

  const Variable result = result_local(destination, "value", *expr.type);
  const auto keep_and_test = [&](const lang::Expr& side) {
    build_.assign(result, any_value(side));
    // The result of `or` is None only if its right side is, so its type does not say all that this side may be.
    Expr kept = build_.read(expr.span, result);
    kept.type = side.type;
    return truth(std::move(kept));
  };
  const auto guard_then_value = [&](std::size_t k) {
    return k == 0 ? condition(expr.left().left()) : keep_and_test(expr.left().right());
  };

  Expr is_true =
      expr.is_guarded_or() ? short_circuit(Expr::Kind::all_of, 2, guard_then_value) : keep_and_test(expr.left());
  build_.when(expr.is(lang::ExprKind::logical_and) ? std::move(is_true) : negation(std::move(is_true)),
              [&] { build_.assign(result, any_value(expr.right())); });
  return build_.read(expr.span, result);
}

Expr Lowering::conditional(const lang::Expr& expr, Destination destination) {
  Expr test = condition(expr.condition());
  Expr if_true;
  Expr if_false;
  Block then = build_.nested(expr.span, [&] { if_true = any_value(expr.if_true()); });
  Block otherwise = build_.nested(expr.span, [&] { if_false = any_value(expr.if_false()); });
  if (then.empty() && otherwise.empty()) {
    return compound(Expr::Kind::conditional, expr.span, *expr.type,
                    operands(std::move(test), std::move(if_true), std::move(if_false)));
  }

  Expr result = none(expr.span, *expr.type);
  if (expr.type->is_always_none()) {
    if (!is_stable(if_true)) then.push_back({Evaluate{std::move(if_true)}});
    if (!is_stable(if_false)) otherwise.push_back({Evaluate{std::move(if_false)}});
  } else {
    result = build_.read(expr.span, result_local(destination, "value", *expr.type));
    then.push_back({Assign{result.variable, std::move(if_true)}});
    otherwise.push_back({Assign{result.variable, std::move(if_false)}});
  }
  build_.emit(conditional_statement(std::move(test), std::move(then), std::move(otherwise)));
  return result;
}

Expr Lowering::format(const lang::Expr& expr) {
  if (expr.args.empty()) return text(expr.span, "");

  Operands pieces(build_);
  for (const lang::Expr& part : expr.args) pieces.add([&] { return text_of(any_value(part)); });
  return fold(Primitive::concatenate, string_type(), pieces.take());
}

// Combines one or more operands from the left.
Expr Lowering::fold(Primitive primitive, const Type& type, std::vector<Expr> parts) {
  // Passes over an expression recurse, so a long run is cut into several statements.
  constexpr std::size_t kLongestRun = 32;
  Expr result = std::move(parts.front());
  for (std::size_t k = 1; k < parts.size(); ++k) {
    if (k % kLongestRun == 0) result = build_.saved(std::move(result));
    const Span span{result.span.begin, std::max(result.span.end, parts[k].span.end)};
    result = apply(primitive, span, type, operands(std::move(result), std::move(parts[k])));
  }
  return result;
}

}  // namespace whowins::ir
