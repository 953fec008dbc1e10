// Lowers the built-ins that turn an iterable into one value, and so need no list of its items.
#include "base/text.hpp"
#include "lang/ir/lowering.hpp"

namespace whowins::ir {

using lang::Builtin;
using lang::Operator;

// `next` is a loop that ends at its first item.
Expr Lowering::next(const lang::Expr& call, Destination destination) {
  const Span span = call.span;
  const bool has_default = !call.args[1].is(lang::ExprKind::absent);
  Iterable items = open(call.args[0], call.type);
  Expr fallback = argument_after(items, call);
  Expr result = build_.read(span, result_local(destination, "first", *call.type));
  build_.assign(result.variable, has_default ? std::move(fallback) : nothing(span, *call.type));

  Labelled search{build_.new_label()};
  const auto take = [&](Expr item) {
    build_.assign(result.variable, std::move(item));
    build_.emit({Break{span, search.label}});
  };
  search.body = build_.nested(span, [&] {
    if (items.kind == Iterable::Kind::table && view_of(*items.values.front().type) == lang::kKeys) {
      // A loop would list all the keys first.
      hold(items);
      build_.when(truth(items.values.front()),
                  [&] { take(apply(Primitive::first_key, span, *call.type, items.values)); });
    } else {
      for_each(std::move(items), build_.new_label(), take);
    }
    if (!has_default) fail(span, "next() finds no more items", "give it a second argument to return instead", result);
  });
  build_.emit({std::move(search)});
  return result;
}

// `any` or `all`, which stop at the first item that decides.
Expr Lowering::quantifier(const lang::Expr& call, Destination destination) {
  const Span span = call.span;
  const bool is_any = call.is(Builtin::any);
  Iterable items = open(call.operand());
  const Variable result = result_local(destination, is_any ? "found" : "all_hold", bool_type());
  const Label label = build_.new_label();

  build_.assign(result, boolean(span, !is_any));
  for_each(std::move(items), label, [&](Expr item) {
    Expr is_true = truth(std::move(item));
    build_.when(is_any ? std::move(is_true) : negation(std::move(is_true)), [&] {
      build_.assign(result, boolean(span, is_any));
      build_.emit({Break{span, label}});
    });
  });
  return build_.read(span, result);
}

// `sum` or `xor`.
Expr Lowering::total(const lang::Expr& call, Destination destination) {
  const Span span = call.span;
  const Type& type = *call.type;
  const bool is_sum = call.is(Builtin::sum);
  const bool joins_lists = type.is(TypeKind::list);
  Iterable items = open(call.args[0]);
  Expr start = is_sum ? checked(argument_after(items, call), lang::kNone) : integer(span, 0);
  items = snapshot(std::move(items));

  const bool is_plain = !items.item->may_be(lang::kSentinels) && !call.args[0].element_type->may_be(lang::kSentinels) &&
                        !start.type->may_be(lang::kSentinels);
  if (items.kind == Iterable::Kind::sequence && !joins_lists && is_plain) {
    Expr all = apply(is_sum ? Primitive::sum : Primitive::xor_of, span, type, std::move(items.values));
    if (start.is_integer(0)) return all;
    return apply(Primitive::add, span, type, operands(std::move(start), std::move(all)));
  }

  Expr result = build_.read(span, result_local(destination, "total", type));
  result.type = &type;
  if (joins_lists) return join_lists(std::move(items), std::move(start), result);
  build_.assign(result.variable, std::move(start));
  for_each(std::move(items), build_.new_label(), [&](Expr item) {
    const Primitive combine = is_sum ? Primitive::add : Primitive::bit_xor;
    build_.assign(result.variable, arithmetic(combine, span, type, result, std::move(item)));
  });
  return result;
}

// `sum(lists, start)`. With no lists that is `start` itself. Python copies at every step, but nobody can see the steps
// between, so only the first one does here.
Expr Lowering::join_lists(Iterable lists, Expr start, const Expr& result) {
  const Span span = result.span;
  const bool is_new = start.is(Primitive::make_list);
  build_.assign(result.variable, std::move(start));
  const Expr is_own = is_new ? boolean(span, true) : build_.saved(boolean(span, false), "is_copy");

  for_each(std::move(lists), build_.new_label(), [&](Expr list) {
    list = as_items(std::move(list), &result.type->item());
    if (!is_new) {
      list = build_.stable(std::move(list), "list");
      build_.when(negation(is_own), [&] {
        build_.assign(result.variable, apply(Primitive::copy, span, *result.type, operands(result)));
        build_.assign(is_own.variable, boolean(span, true));
      });
    }
    build_.evaluate(apply(Primitive::extend, span, none_type(), operands(result, std::move(list))));
  });
  return result;
}

// `min` or `max`.
Expr Lowering::extreme(const lang::Expr& call, Destination destination) {
  const Span span = call.span;
  const Type& type = *call.type;
  const bool is_max = call.is(Builtin::max);
  const auto best_of = [&](Expr items) {
    return apply(is_max ? Primitive::greatest : Primitive::least, span, type, operands(std::move(items)));
  };

  if (!call.picks_from_one_iterable()) {
    std::vector<Expr> rivals = arguments(call);
    for (Expr& rival : rivals) rival = checked(std::move(rival), lang::kNone);
    if (type.is(TypeKind::number))
      return fold(is_max ? Primitive::maximum : Primitive::minimum, type, std::move(rivals));
    return best_of(apply(Primitive::make_list, span, list_of(type), std::move(rivals)));
  }

  Iterable iterable = open(call.args[0], &type);
  Expr fallback = argument_after(iterable, call);
  iterable = snapshot(std::move(iterable));
  if (iterable.kind != Iterable::Kind::sequence) {
    return running_extreme(call, std::move(iterable), std::move(fallback), destination);
  }
  if (call.args[1].is(lang::ExprKind::absent)) return best_of(items_of(std::move(iterable)));

  const Expr items = build_.stable(items_of(std::move(iterable)), "items");
  return compound(Expr::Kind::conditional, span, type,
                  operands(compare(Operator::greater, span, length_of(items), integer(span, 0)), best_of(items),
                           std::move(fallback)));
}

// Keeps only the best item so far. Of equal ones that is the first, as in Python.
Expr Lowering::running_extreme(const lang::Expr& call, Iterable items, Expr fallback, Destination destination) {
  const Span span = call.span;
  const bool has_default = !call.args[1].is(lang::ExprKind::absent);
  Expr best = build_.read(span, result_local(destination, "best", *call.type));
  build_.assign(best.variable, has_default ? std::move(fallback) : nothing(span, *call.type));
  const Expr is_first = build_.saved(boolean(span, true), "is_first");

  for_each(std::move(items), build_.new_label(), [&](Expr item) {
    item = build_.stable(std::move(item), "item");
    Expr is_better = compare(call.is(Builtin::max) ? Operator::greater : Operator::less, span, item, best);
    build_.when(compound(Expr::Kind::any_of, span, bool_type(), operands(is_first, std::move(is_better))),
                [&] { build_.assign(best.variable, item); });
    build_.assign(is_first.variable, boolean(span, false));
  });

  if (!has_default) {
    build_.when(is_first, [&] {
      fail(span, concat(call.builtin->name, "() of an empty sequence"), "give it a 'default='", best);
    });
  }
  return best;
}

}  // namespace whowins::ir
