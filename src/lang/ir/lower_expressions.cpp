// Lowers the expressions that give values, other than comparisons and calls of built-ins.
#include <cassert>

#include "base/slice.hpp"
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
    case not_in: break;
  }
  assert(false && "this operator has a lowering of its own");
  return Primitive::fail;
}

std::optional<Int> constant_bound(const lang::Expr& bound) {
  return bound.is(lang::ExprKind::absent) ? std::nullopt : std::optional(bound.value);
}

}  // namespace

Expr compare(lang::Operator op, Span span, Expr left, Expr right) {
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

Expr field(const Expr& tuple, std::size_t index) {
  return apply(Primitive::field, tuple.span, tuple.type->item(index),
               operands(tuple, integer(tuple.span, static_cast<Int>(index))));
}

Expr item_at(Span span, const Type& type, Expr sequence, Expr index) {
  const bool is_string = sequence.type->is(TypeKind::string);
  Expr item =
      apply(Primitive::element, span, is_string ? int_type() : type, operands(std::move(sequence), std::move(index)));
  if (is_string) return apply(Primitive::character, span, string_type(), operands(std::move(item)));
  return item;
}

Expr length_of(Expr sequence) {
  const Span span = sequence.span;
  return apply(Primitive::length, span, int_type(), operands(std::move(sequence)));
}

Expr text_of(Expr value) {
  if (value.type->is(TypeKind::string)) return value;
  const Span span = value.span;
  return apply(Primitive::text_of, span, string_type(), operands(std::move(value)));
}

Expr Lowering::value(const lang::Expr& expr, Destination destination) {
  // What is left of `+True` or `int(True)` is the operand, but it must print as the whole does.
  Expr lowered = untyped_value(expr, destination);
  lowered.type = expr.type;
  return lowered;
}

Expr Lowering::untyped_value(const lang::Expr& expr, Destination destination) {
  using enum lang::ExprKind;
  switch (expr.kind) {
    case absent: return nothing(expr.span, none_type());
    case integer:
    case boolean: {
      Expr number = ir::integer(expr.span, expr.value);
      if (expr.names_a_player) number.notation = Expr::Notation::player;
      return number;
    }
    case string: return text(expr.span, expr.text);
    case format: return Lowering::format(expr);
    case list: return apply(Primitive::make_list, expr.span, *expr.type, values(expr.args));
    case tuple: return apply(Primitive::make_tuple, expr.span, *expr.type, values(expr.args));
    case unary: return Lowering::unary(expr);
    case binary: return Lowering::binary(expr, value(expr.left()));
    case compare:
    case logical_not: return condition(expr);
    case logical_and:
    case logical_or: return logic(expr, destination);
    case conditional: return Lowering::conditional(expr, destination);
    case index: return element(expr);
    case slice: return Lowering::slice(expr);
    case comprehension:
    case generator: return gather(open_generator(expr), *expr.type, destination);
    case local:
    case global: return load(expr);
    case call: return Lowering::call(expr);
    case builtin: return Lowering::builtin(expr, destination);
    case clause:
    case name:
    case named_call: break;
  }
  assert(false && "a typed function has no such expression where a value is needed");
  return {};
}

std::vector<Expr> Lowering::values(std::span<const lang::Expr> exprs) {
  Operands all(build_);
  for (const lang::Expr& expr : exprs) all.add([&] { return value(expr); });
  return all.take();
}

Variable Lowering::result_local(Destination destination, std::string_view name, const Type& type) {
  return destination ? *destination : build_.new_local(name, type);
}

Expr Lowering::unary(const lang::Expr& expr) {
  Expr operand = value(expr.operand());
  if (expr.op == lang::Operator::plus) return operand;
  return apply(primitive_of(expr.op), expr.span, int_type(), operands(std::move(operand)));
}

Expr Lowering::binary(const lang::Expr& expr, Expr left) {
  Operands both(build_);
  both.add(std::move(left));
  both.add([&] { return value(expr.right()); });
  std::vector<Expr> sides = both.take();
  if (!expr.type->is_sequence()) return apply(primitive_of(expr.op), expr.span, *expr.type, std::move(sides));

  if (!sides.front().type->is_sequence()) std::swap(sides.front(), sides.back());
  if (expr.type->is(TypeKind::tuple)) return tuple_operation(expr, std::move(sides));
  const Primitive primitive = expr.op == lang::Operator::add ? Primitive::concatenate : Primitive::repeat;
  return apply(primitive, expr.span, *expr.type, std::move(sides));
}

// The size of a tuple is part of its type, so the result of `+` or `*` is simply a new one with the right fields.
Expr Lowering::tuple_operation(const lang::Expr& expr, std::vector<Expr> sides) {
  std::vector<Expr> fields;
  for (Expr& side : sides) {
    if (!side.type->is(TypeKind::tuple)) continue;
    const std::size_t size = side.type->items.size();
    for (Expr& part : parts_of(std::move(side), size)) fields.push_back(std::move(part));
  }

  if (expr.op == lang::Operator::multiply) {
    for (Expr& part : fields) part = build_.stable(std::move(part));
    const std::vector<Expr> once = std::exchange(fields, {});
    while (fields.size() < expr.type->items.size()) fields.insert(fields.end(), once.begin(), once.end());
  }
  return apply(Primitive::make_tuple, expr.span, *expr.type, std::move(fields));
}

// `a and b` or `a or b`, which gives one of its operands.
Expr Lowering::logic(const lang::Expr& expr, Destination destination) {
  if (expr.only_truth || expr.type->is_bool() || expr.type->is(TypeKind::none)) return condition(expr);

  const Variable result = result_local(destination, "value", *expr.type);
  build_.assign(result, value(expr.left()));
  Expr is_true = truth(build_.read(expr.span, result));
  build_.when(expr.is(lang::ExprKind::logical_and) ? std::move(is_true) : negation(std::move(is_true)),
              [&] { build_.assign(result, value(expr.right())); });
  return build_.read(expr.span, result);
}

Expr Lowering::conditional(const lang::Expr& expr, Destination destination) {
  Expr test = condition(expr.condition());
  Expr if_true;
  Expr if_false;
  Block then = build_.nested(expr.span, [&] { if_true = value(expr.if_true()); });
  Block otherwise = build_.nested(expr.span, [&] { if_false = value(expr.if_false()); });
  if (then.empty() && otherwise.empty()) {
    return compound(Expr::Kind::conditional, expr.span, *expr.type,
                    operands(std::move(test), std::move(if_true), std::move(if_false)));
  }

  Expr result = nothing(expr.span, *expr.type);
  if (expr.type->is(TypeKind::none)) {
    then.push_back({Evaluate{std::move(if_true)}});
    otherwise.push_back({Evaluate{std::move(if_false)}});
  } else {
    result = build_.read(expr.span, result_local(destination, "value", *expr.type));
    then.push_back({Assign{result.variable, std::move(if_true)}});
    otherwise.push_back({Assign{result.variable, std::move(if_false)}});
  }
  If branch{.otherwise = std::move(otherwise)};
  branch.arms.push_back({std::move(test), std::move(then)});
  build_.emit({std::move(branch)});
  return result;
}

Expr Lowering::element(const lang::Expr& expr) {
  std::vector<Expr> both = values(expr.args);
  const Type& sequence = *expr.sequence().type;
  if (sequence.is(TypeKind::tuple) && expr.subscript().is(lang::ExprKind::integer)) {
    both.back().number = floor_remainder<Int>(expr.subscript().value, std::ssize(sequence.items));
    return apply(Primitive::field, expr.span, *expr.type, std::move(both));
  }

  if (sequence.is(TypeKind::tuple)) both.front() = as_items(std::move(both.front()), expr.type);
  return item_at(expr.span, *expr.type, std::move(both.front()), std::move(both.back()));
}

Expr Lowering::slice(const lang::Expr& expr) {
  if (!expr.type->is(TypeKind::tuple)) {
    Operands all(build_);
    return apply(Primitive::slice, expr.span, *expr.type, slice_operands(expr, all));
  }

  const Expr whole = build_.stable(value(expr.sequence()), "whole");
  const Slice taken(std::ssize(whole.type->items), constant_bound(expr.start()), constant_bound(expr.stop()),
                    constant_bound(expr.step()).value_or(1));
  std::vector<Expr> fields;
  fields.reserve(taken.count);
  for (std::size_t k = 0; k < taken.count; ++k) fields.push_back(field(whole, taken.at(k)));
  return apply(Primitive::make_tuple, expr.span, *expr.type, std::move(fields));
}

// Adds the sequence, start, stop and step of a slice, and gives all the operands. Bounds are clamped to the sequence,
// so one that is left out can be written as the furthest int in its direction.
std::vector<Expr> Lowering::slice_operands(const lang::Expr& expr, Operands& operands) {
  for (const lang::Expr& part : expr.args) operands.add([&] { return value(part); });
  std::vector<Expr> all = operands.take();
  Expr& start = all.end()[-3];
  Expr& stop = all.end()[-2];
  Expr& step = all.end()[-1];
  const Span span = expr.span;
  if (expr.step().is(lang::ExprKind::absent)) step = integer(span, 1);

  const auto by_direction = [&](Int forwards, Int backwards) {
    if (step.is(Expr::Kind::integer)) return integer(span, step.number > 0 ? forwards : backwards);
    step = build_.stable(std::move(step), "step");
    return compound(Expr::Kind::conditional, span, int_type(),
                    ir::operands(compare(lang::Operator::greater, span, step, integer(span, 0)),
                                 integer(span, forwards), integer(span, backwards)));
  };
  if (expr.start().is(lang::ExprKind::absent)) start = by_direction(0, kIntMax);
  if (expr.stop().is(lang::ExprKind::absent)) stop = by_direction(kIntMax, kIntMin);
  return all;
}

Expr Lowering::format(const lang::Expr& expr) {
  if (expr.args.empty()) return text(expr.span, "");

  Operands pieces(build_);
  for (const lang::Expr& part : expr.args) pieces.add([&] { return text_of(value(part)); });
  return fold(Primitive::concatenate, string_type(), pieces.take());
}

Expr Lowering::call(const lang::Expr& expr) {
  std::vector<Expr> as_written = values(expr.args);
  std::vector<Expr> by_parameter(as_written.size());
  for (std::size_t k = 0; k < as_written.size(); ++k) by_parameter[expr.args[k].parameter] = std::move(as_written[k]);
  return invoke(expr, std::move(by_parameter));
}

// Calls the typed function that belongs to a call of a helper, or of a built-in with a definition.
Expr Lowering::invoke(const lang::Expr& expr, std::vector<Expr> arguments) {
  Expr call = compound(Expr::Kind::call, expr.span, *expr.type, std::move(arguments));
  call.callee = expr.callee;
  call.effects |= checked_.functions[expr.callee].effects;
  if (expr.type->is(TypeKind::none)) return as_statement(std::move(call));
  return call;
}

// What has no value is never an operand, so that no back end needs a value for it.
Expr Lowering::as_statement(Expr call) {
  Expr placeholder = nothing(call.span, *call.type);
  build_.evaluate(std::move(call));
  return placeholder;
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

const Type& Lowering::list_of(const Type& item) {
  // Types point to their items as changeable, for the sake of inference. The copy spares the original that.
  Type& own_item = lowered_.types.emplace_back(item);
  return lowered_.types.emplace_back(Type{.kind = TypeKind::list, .items = {&own_item}});
}

}  // namespace whowins::ir
