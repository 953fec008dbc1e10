// Lowers calls of built-ins. Most are a primitive or a definition in their table, and need nothing here.
#include "base/text.hpp"
#include "lang/ir/lowering.hpp"

namespace whowins::ir {
namespace {

using lang::Accepts;
using lang::Builtin;
using lang::Operator;

bool is_absent(const lang::Expr& argument) { return argument.is(lang::ExprKind::absent); }

}  // namespace

Expr Lowering::builtin(const lang::Expr& call, Destination destination) {
  const std::vector<lang::Expr>& args = call.args;
  switch (call.builtin->form) {
    case Builtin::plain:
    case Builtin::value_of: return plain_builtin(call);
    case Builtin::choose: return choose(call);
    case Builtin::require: require(call.span, call.operand()); return nothing(call.span, none_type());
    case Builtin::extend: extend(value(args[0]), args[1]); return nothing(call.span, none_type());

    case Builtin::range:
    case Builtin::reversed:
    case Builtin::enumerate:
    case Builtin::zip: return gather(open(call), *call.type, destination);
    case Builtin::to_list:
      if (is_absent(call.operand())) return apply(Primitive::make_list, call.span, *call.type, {});
      return gather(open(call.operand(), &call.type->item()), *call.type, destination);
    case Builtin::sorted: return sorted(call);

    case Builtin::all:
    case Builtin::any: return quantifier(call, destination);
    case Builtin::sum:
    case Builtin::xor_of: return total(call, destination);
    case Builtin::min:
    case Builtin::max: return extreme(call, destination);

    case Builtin::len: return length(call);
    case Builtin::count: return search(call, Primitive::count, Primitive::count_parts);
    case Builtin::index: return search(call, Primitive::index, Primitive::index_of_part);
    case Builtin::startswith: return has_affix(call, Primitive::starts_with);
    case Builtin::endswith: return has_affix(call, Primitive::ends_with);
    case Builtin::split: return primitive_call(is_absent(args[1]) ? Primitive::split_words : Primitive::split_at, call);

    case Builtin::pow: return primitive_call(is_absent(args[2]) ? Primitive::power : Primitive::modular_power, call);
    case Builtin::gcd:
      if (args.size() == 1) return primitive_call(Primitive::abs, call);
      return fold(Primitive::gcd, int_type(), arguments(call));

    case Builtin::to_bool: return condition(call.operand());
    case Builtin::to_str: return is_absent(call.operand()) ? text(call.span, "") : text_of(value(call.operand()));
    case Builtin::to_int: return to_int(call);
    case Builtin::ord: {
      Expr string = value(call.operand());
      if (std::optional<Expr> code = code_of(string)) return std::move(*code);
      return apply(Primitive::ord, call.span, int_type(), operands(std::move(string)));
    }
  }
  return {};
}

Expr Lowering::plain_builtin(const lang::Expr& call) {
  const lang::BuiltinInfo& info = *call.builtin;
  Expr result = info.primitive ? primitive_call(*info.primitive, call) : invoke(call, arguments(call));
  if (info.returns == lang::Returns::nothing || info.returns == lang::Returns::never) {
    return as_statement(std::move(result));
  }
  return result;
}

Expr Lowering::primitive_call(Primitive primitive, const lang::Expr& call) {
  std::vector<Expr> all = arguments(call);
  // A back end that trusts its input drops the bounds of a read, so they must have no effects of their own.
  if (effects_of(primitive).reads_input) {
    for (Expr& bound : all) {
      if (bound.effects.any()) bound = build_.saved(std::move(bound), "size");
    }
  }
  return apply(primitive, call.span, *call.type, std::move(all));
}

// The arguments in the order of the parameters, without those that are absent. Keywords may write them in another
// order, which is then the order of evaluation.
std::vector<Expr> Lowering::arguments(const lang::Expr& call) {
  std::vector<std::size_t> as_written(call.args.size());
  for (std::size_t k = 0; k < call.args.size(); ++k) as_written[call.args[k].written_at] = k;

  Operands all(build_);
  for (const std::size_t index : as_written) all.add([&] { return argument(call, index); });
  std::vector<Expr> evaluated = all.take();

  std::vector<Expr> by_parameter;
  for (const lang::Expr& arg : call.args) {
    if (!is_absent(arg)) by_parameter.push_back(std::move(evaluated[arg.written_at]));
  }
  return by_parameter;
}

Expr Lowering::argument(const lang::Expr& call, std::size_t index) {
  const lang::Expr& arg = call.args[index];
  const Accepts accepts = call.builtin->accepts(index, call.args.size());
  if (accepts == Accepts::truth) return condition(arg);
  if (is_iterated(accepts)) return as_items(value(arg), accepts == Accepts::strings ? &string_type() : nullptr);
  return value(arg);
}

// Evaluates the argument that follows an iterable. Python does that before it takes the first item.
Expr Lowering::argument_after(Iterable& iterable, const lang::Expr& call) {
  Expr later;
  Block statements = build_.capture([&] { later = argument(call, 1); });
  const bool is_empty_list = later.is(Primitive::make_list) && later.operands.empty();
  if (statements.empty() && (is_stable(later) || is_empty_list)) return later;

  hold(iterable);
  build_.emit(std::move(statements));
  return build_.stable(std::move(later));
}

// A list or tuple with the items, for reading only.
Expr Lowering::items_of(Iterable iterable) {
  if (iterable.kind == Iterable::Kind::sequence) return as_items(std::move(iterable.values.front()));
  const Type& list_type = list_of(*iterable.item);
  return gather(std::move(iterable), list_type);
}

void Lowering::require(Span span, const lang::Expr& demand) {
  if (demand.is(lang::ExprKind::logical_and)) {
    for (const lang::Expr& side : demand.args) require(span, side);
    return;
  }
  build_.when(negation(condition(demand)), [&] { build_.evaluate(apply(Primitive::reject, span, none_type(), {})); });
}

Expr Lowering::choose(const lang::Expr& call) {
  Iterable options = open(call.operand(), call.type);
  if (options.kind == Iterable::Kind::range) {
    return apply(Primitive::choose_number, call.span, *call.type, std::move(options.values));
  }
  return apply(Primitive::choose_item, call.span, *call.type, operands(items_of(std::move(options))));
}

Expr Lowering::sorted(const lang::Expr& call) {
  Iterable iterable = open(call.args[0], &call.type->item());
  Expr descending = argument_after(iterable, call);
  Expr items = items_of(std::move(iterable));
  return apply(Primitive::sorted, call.span, *call.type, operands(std::move(items), std::move(descending)));
}

Expr Lowering::length(const lang::Expr& call) {
  const lang::Expr& sequence = call.operand();
  if (sequence.is(Builtin::range)) return apply(Primitive::range_size, call.span, int_type(), arguments(sequence));
  if (!sequence.type->is(TypeKind::tuple)) return length_of(value(sequence));

  build_.evaluate(value(sequence));
  return integer(call.span, std::ssize(sequence.type->items));
}

Expr Lowering::search(const lang::Expr& call, Primitive in_items, Primitive in_string) {
  std::vector<Expr> all = arguments(call);
  if (all[0].type->is(TypeKind::string)) return apply(in_string, call.span, int_type(), std::move(all));

  all[0] = as_items(std::move(all[0]), all[1].type);
  // Only a string is counted between bounds.
  if (in_items == Primitive::count) all.resize(2);
  return apply(in_items, call.span, int_type(), std::move(all));
}

Expr Lowering::has_affix(const lang::Expr& call, Primitive primitive) {
  std::vector<Expr> all = arguments(call);
  if (all[1].type->is(TypeKind::string)) return apply(primitive, call.span, bool_type(), std::move(all));

  // Any one of a tuple will do.
  for (Expr& operand : all) operand = build_.stable(std::move(operand));
  const Expr affixes = all[1];
  if (affixes.type->items.empty()) return boolean(call.span, false);
  return short_circuit(Expr::Kind::any_of, affixes.type->items.size(), [&](std::size_t k) {
    all[1] = field(affixes, k);
    return apply(primitive, call.span, bool_type(), all);
  });
}

Expr Lowering::to_int(const lang::Expr& call) {
  std::vector<Expr> all = arguments(call);
  if (!all.front().type->is(TypeKind::string)) return std::move(all.front());

  if (all.size() == 1) all.push_back(integer(call.span, 10));
  return apply(Primitive::parse_int, call.span, int_type(), std::move(all));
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
  Iterable items = open(call.args[0], &type);
  Expr start = is_sum ? argument_after(items, call) : integer(span, 0);

  if (items.kind == Iterable::Kind::sequence && !joins_lists) {
    Expr all = apply(is_sum ? Primitive::sum : Primitive::xor_of, span, type, std::move(items.values));
    if (start.is_integer(0)) return all;
    return apply(Primitive::add, span, type, operands(std::move(start), std::move(all)));
  }

  Expr result = build_.read(span, result_local(destination, "total", type));
  if (joins_lists) return join_lists(std::move(items), std::move(start), result);
  build_.assign(result.variable, std::move(start));
  for_each(std::move(items), build_.new_label(), [&](Expr item) {
    const Primitive combine = is_sum ? Primitive::add : Primitive::bit_xor;
    build_.assign(result.variable, apply(combine, span, type, operands(result, std::move(item))));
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
    if (type.is(TypeKind::number))
      return fold(is_max ? Primitive::maximum : Primitive::minimum, type, std::move(rivals));
    return best_of(apply(Primitive::make_list, span, list_of(type), std::move(rivals)));
  }

  Iterable iterable = open(call.args[0], &type);
  Expr fallback = argument_after(iterable, call);
  if (iterable.kind != Iterable::Kind::sequence) {
    return running_extreme(call, std::move(iterable), std::move(fallback), destination);
  }
  if (is_absent(call.args[1])) return best_of(items_of(std::move(iterable)));

  const Expr items = build_.stable(items_of(std::move(iterable)), "items");
  return compound(Expr::Kind::conditional, span, type,
                  operands(compare(Operator::greater, span, length_of(items), integer(span, 0)), best_of(items),
                           std::move(fallback)));
}

// Keeps only the best item so far. Of equal ones that is the first, as in Python.
Expr Lowering::running_extreme(const lang::Expr& call, Iterable items, Expr fallback, Destination destination) {
  const Span span = call.span;
  const bool has_default = !is_absent(call.args[1]);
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
    build_.when(is_first,
                [&] { fail(span, concat(call.builtin->name, "() of an empty sequence"), "give it a 'default='"); });
  }
  return best;
}

}  // namespace whowins::ir
