// None and infinity are stored as ints that are set aside for them. This file adds the checks which keep that from
// showing. Code whose types can hold neither gets none.
#include "lang/ir/lowering.hpp"

namespace whowins::ir {
namespace {

Expr check(Primitive primitive, Expr value, lang::Classes sentinels) {
  const Span span = value.span;
  const Type& type = *value.type;
  return apply(primitive, span, type, operands(std::move(value), integer(span, sentinels)));
}

// Those for which a new int must not pass. One that may be infinite has been checked for that by the operation itself.
lang::Classes reserved_against(const Expr& number, const Type& place) {
  if (number.type->is_bool()) return 0;
  if (number.is(Expr::Kind::integer) && number.number > kNoInt && number.number < kInfinite) return 0;
  return place.reserves & ~(number.type->classes & lang::kInfinity);
}

Expr with_room_for_infinity(Expr number) {
  const lang::Classes sentinels = reserved_against(number, {.reserves = lang::kInfinity});
  return sentinels == 0 ? number : check(Primitive::unreserved, std::move(number), sentinels);
}

}  // namespace

Expr checked(Expr value, lang::Classes sentinels) {
  sentinels &= value.type->classes;
  if (value.is(Primitive::checked)) sentinels &= ~static_cast<lang::Classes>(value.operands.back().number);
  const bool is_plain_literal = value.is(Expr::Kind::text) || value.is(Primitive::character) ||
                                (value.is(Expr::Kind::integer) && value.notation != Expr::Notation::infinity);
  if (sentinels == 0 || is_plain_literal) return value;
  return check(Primitive::checked, std::move(value), sentinels);
}

Expr unreserved(Expr number, const Type& place) {
  const lang::Classes sentinels = reserved_against(number, place);
  return sentinels == 0 ? number : check(Primitive::unreserved, std::move(number), sentinels);
}

Expr arithmetic(Primitive primitive, Span span, const Type& type, Expr left, Expr right) {
  if (!type.may_be(lang::kInfinity)) {
    return apply(primitive, span, type,
                 operands(checked(std::move(left), lang::kSentinels), checked(std::move(right), lang::kSentinels)));
  }

  left = with_room_for_infinity(checked(std::move(left), lang::kNone));
  right = with_room_for_infinity(checked(std::move(right), lang::kNone));
  if (primitive == Primitive::subtract) right = apply(Primitive::negate, span, type, operands(std::move(right)));
  const Primitive extended = primitive == Primitive::multiply ? Primitive::extended_multiply : Primitive::extended_add;
  return apply(extended, span, type, operands(std::move(left), std::move(right)));
}

// Only an expression that makes ints needs the check. All others pass on what has had it.
Expr Lowering::with_reserves_checked(const lang::Expr& source, Expr lowered) {
  using enum lang::ExprKind;
  const Type& type = *source.type;
  const lang::Returns returns = source.is(builtin) ? source.builtin->returns : lang::Returns::inferred;
  if (returns == lang::Returns::integers && !source.is(lang::Builtin::range) && type.item().reserves != 0) {
    return with_items_checked(std::move(lowered), int_type(),
                              [&](Expr item) { return unreserved(std::move(item), type.item()); });
  }

  const bool computes = source.is(integer) || source.is(unary) || source.is(binary) || source.is(lang::Builtin::sum) ||
                        (returns == lang::Returns::integer && !source.is(lang::Builtin::len));
  return computes && type.is(TypeKind::number) ? unreserved(std::move(lowered), type) : lowered;
}

// Gives the list or tuple again, after a loop that evaluates what `check` makes of each item.
Expr Lowering::with_items_checked(Expr sequence, const Type& item, Callback<Expr(Expr)> check) {
  sequence = build_.stable(std::move(sequence), "items");
  Iterable items{.span = sequence.span, .item = &item, .values = operands(sequence)};
  for_each(std::move(items), build_.new_label(), [&](Expr each) { build_.evaluate(check(std::move(each))); });
  return sequence;
}

}  // namespace whowins::ir
