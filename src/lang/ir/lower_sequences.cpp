// Lowers what makes, joins, indexes or slices a list, a tuple or a string.
#include "base/slice.hpp"
#include "lang/ir/lowering.hpp"

namespace whowins::ir {
namespace {

std::optional<Int> constant_bound(const lang::Expr& bound) {
  return bound.is(lang::ExprKind::absent) ? std::nullopt : std::optional(bound.value);
}

}  // namespace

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

Expr sequence_of(Span span, const Type& type, std::vector<Expr> items) {
  return apply(type.is(TypeKind::tuple) ? Primitive::make_tuple : Primitive::make_list, span, type, std::move(items));
}

Expr length_of(Expr container) {
  const Span span = container.span;
  const Primitive primitive = container.type->is_table() ? Primitive::table_size : Primitive::length;
  return apply(primitive, span, int_type(), operands(std::move(container)));
}

Expr Lowering::display(const lang::Expr& expr) {
  if (expr.has_starred() && expr.type->is(TypeKind::list)) return list_with_stars(expr);

  // In a tuple of fixed size, each star stands before another.
  Operands items(build_);
  for (const lang::Expr& item : expr.args) {
    if (!item.is(lang::ExprKind::starred)) {
      items.add([&] { return any_value(item); });
      continue;
    }
    Expr whole;
    Block preparation = build_.capture([&] { whole = build_.stable(value(item.operand()), "whole"); });
    const std::size_t size = whole.type->items.size();
    for (std::size_t k = 0; k < size; ++k) {
      items.add([&] {
        build_.emit(std::exchange(preparation, {}));
        return field(whole, k);
      });
    }
    build_.emit(std::move(preparation));
  }
  return sequence_of(expr.span, *expr.type, items.take());
}

Expr Lowering::list_with_stars(const lang::Expr& expr) {
  Expr list = build_.saved(sequence_of(expr.span, *expr.type, {}), "result");
  for (const lang::Expr& item : expr.args) {
    if (item.is(lang::ExprKind::starred)) {
      extend(list, item.operand());
    } else {
      build_.evaluate(apply(Primitive::collect, item.span, none_type(), operands(list, any_value(item))));
    }
  }
  return list;
}

// `+` or `*`. Where the size of a tuple is part of its type, the result is simply a new one with the right fields.
Expr Lowering::sequence_operation(const lang::Expr& expr, std::vector<Expr> sides) {
  const bool is_repeat = expr.op == lang::Operator::multiply;
  for (Expr& side : sides) side = checked(std::move(side), lang::kSentinels);
  if (!sides.front().type->is_sequence()) std::swap(sides.front(), sides.back());
  if (!sides.front().type->is(TypeKind::tuple)) {
    return apply(is_repeat ? Primitive::repeat : Primitive::concatenate, expr.span, *expr.type, std::move(sides));
  }

  const Int times = is_repeat ? sides.back().number : 1;
  std::vector<Expr> once;
  for (Expr& side : std::span(sides).first(is_repeat ? 1 : 2)) {
    const std::size_t size = side.type->items.size();
    for (Expr& part : parts_of(std::move(side), size))
      once.push_back(is_repeat ? build_.stable(std::move(part)) : std::move(part));
  }

  std::vector<Expr> fields;
  for (Int k = 0; k < times; ++k) fields.insert(fields.end(), once.begin(), once.end());
  return sequence_of(expr.span, *expr.type, std::move(fields));
}

Expr Lowering::element(const lang::Expr& expr) {
  Operands all(build_);
  std::vector<Expr> both = place_of(expr, all);
  const Type& container = *expr.sequence().type;
  if (container.is(TypeKind::dict)) return entry(expr.span, *expr.type, std::move(both));

  if (container.is(TypeKind::tuple) && expr.subscript().is(lang::ExprKind::integer)) {
    both.back().number = floor_remainder<Int>(expr.subscript().value, std::ssize(container.items));
    return apply(Primitive::field, expr.span, *expr.type, std::move(both));
  }

  if (container.is(TypeKind::tuple)) both.front() = as_items(std::move(both.front()), expr.type);
  return item_at(expr.span, *expr.type, std::move(both.front()), std::move(both.back()));
}

Expr Lowering::slice(const lang::Expr& expr) {
  if (!expr.sequence().type->is(TypeKind::tuple)) {
    Operands all(build_);
    return apply(Primitive::slice, expr.span, *expr.type, slice_operands(expr, all));
  }

  const Expr whole = build_.stable(value(expr.sequence()), "whole");
  const Slice taken(std::ssize(whole.type->items), constant_bound(expr.start()), constant_bound(expr.stop()),
                    constant_bound(expr.step()).value_or(1));
  std::vector<Expr> fields;
  fields.reserve(taken.count);
  for (std::size_t k = 0; k < taken.count; ++k) fields.push_back(field(whole, taken.at(k)));
  return sequence_of(expr.span, *expr.type, std::move(fields));
}

// Adds the sequence, start, stop and step of a slice, and gives all the operands. Bounds are clamped to the sequence,
// so one that is left out or None can be written as the furthest int in its direction.
std::vector<Expr> Lowering::slice_operands(const lang::Expr& expr, Operands& operands) {
  operands.add([&] { return value(expr.sequence()); });
  for (const lang::Expr& bound : expr.indices())
    operands.add([&] { return checked(any_value(bound), lang::kInfinity); });
  std::vector<Expr> all = operands.take();
  const Span span = expr.span;

  const auto fill_in = [&](Expr& bound, const lang::Expr& written, const auto& fallback) {
    if (written.is(lang::ExprKind::absent) || written.is(lang::ExprKind::none)) {
      bound = fallback();
    } else if (written.type->may_be(lang::kNone)) {
      for (Expr& operand : all) operand = build_.stable(std::move(operand));
      bound =
          compound(Expr::Kind::conditional, span, int_type(), ir::operands(test_for_none(bound), fallback(), bound));
    }
  };
  Expr& step = all.back();
  const auto by_direction = [&](Int forwards, Int backwards) {
    if (step.is(Expr::Kind::integer)) return integer(span, step.number > 0 ? forwards : backwards);
    step = build_.stable(std::move(step), "step");
    return compound(Expr::Kind::conditional, span, int_type(),
                    ir::operands(compare(lang::Operator::greater, span, step, integer(span, 0)),
                                 integer(span, forwards), integer(span, backwards)));
  };
  fill_in(step, expr.step(), [&] { return integer(span, 1); });
  fill_in(all.end()[-3], expr.start(), [&] { return by_direction(0, kIntMax); });
  fill_in(all.end()[-2], expr.stop(), [&] { return by_direction(kIntMax, kIntMin); });
  return all;
}

const Type& Lowering::list_of(const Type& item) {
  // Types point to their items as changeable, for the sake of inference. The copy spares the original that.
  Type& own_item = lowered_.types.emplace_back(item);
  return lowered_.types.emplace_back(Type{.kind = TypeKind::list, .classes = lang::kList, .items = {&own_item}});
}

}  // namespace whowins::ir
