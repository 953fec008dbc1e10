// Lowers calls of built-ins. Most are a primitive in their table, and need nothing here.
#include <cassert>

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
    case Builtin::new_cell:
    case Builtin::new_dict:
    case Builtin::remember:
    case Builtin::sort:
    case Builtin::value_of: return plain_builtin(call);
    case Builtin::win:
    case Builtin::lose: {
      Expr payoff = apply(Primitive::turn, call.span, int_type(), {});
      if (call.is(Builtin::lose)) payoff = apply(Primitive::negate, call.span, int_type(), operands(std::move(payoff)));
      return as_statement(apply(Primitive::finish, call.span, *call.type, operands(std::move(payoff))));
    }
    case Builtin::show_as: return none(call.span, *call.type);
    case Builtin::choose: return choose(call);
    case Builtin::require: require(call.span, call.operand()); return none(call.span, *call.type);
    case Builtin::extend: extend(value(args[0]), args[1]); return none(call.span, *call.type);
    case Builtin::clear: return as_statement(clear(call));
    case Builtin::copy:
      return apply(call.type->is_table() ? Primitive::copy_table : Primitive::copy, call.span, *call.type,
                   operands(value(args[0])));
    case Builtin::spread: return spread(call);

    case Builtin::to_set: return set_from(call);
    case Builtin::to_dict: return dict_from(call, destination);
    case Builtin::get: return get(call);
    case Builtin::view: return value(call.operand());

    case Builtin::range:
    case Builtin::iter:
    case Builtin::reversed:
    case Builtin::enumerate:
    case Builtin::zip: return gather(open(call), *call.type, destination);
    case Builtin::to_list:
      if (is_absent(call.operand())) return apply(Primitive::make_list, call.span, *call.type, {});
      return gather(open(call.operand(), &call.type->item()), *call.type, destination);
    case Builtin::sorted: return sorted(call);

    case Builtin::next: return next(call, destination);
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

    case Builtin::abs:
      return apply(Primitive::abs, call.span, *call.type, operands(checked(any_value(call.operand()), lang::kNone)));
    case Builtin::pow: return primitive_call(is_absent(args[2]) ? Primitive::power : Primitive::modular_power, call);
    case Builtin::gcd:
      if (args.size() == 1) return primitive_call(Primitive::abs, call);
      return fold(Primitive::gcd, int_type(), arguments(call));

    case Builtin::to_bool: return condition(call.operand());
    case Builtin::to_str: return is_absent(call.operand()) ? text(call.span, "") : text_of(any_value(call.operand()));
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
  Expr result = primitive_call(info.primitive.value(), call);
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
  assert(std::ranges::count(as_written, 0U) <= 1 && "each argument has a place of its own");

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
  if (is_absent(arg)) return any_value(arg);
  if (accepts == Accepts::truth) return condition(arg);
  if (is_iterated(accepts)) {
    Expr items = as_items(any_value(arg), arg.element_type);
    if (!arg.element_type->may_be(lang::kSentinels)) return items;
    return with_items_checked(std::move(items), *arg.element_type,
                              [](Expr item) { return checked(std::move(item), lang::kSentinels); });
  }

  const bool is_only_stored_or_compared = accepts == Accepts::anything || accepts == Accepts::new_item ||
                                          accepts == Accepts::comparable_item || accepts == Accepts::key;
  return is_only_stored_or_compared ? any_value(arg) : value(arg);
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
  if (iterable.kind == Iterable::Kind::sequence) return as_items(std::move(iterable.values.front()), iterable.item);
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
    return unreserved(apply(Primitive::choose_number, call.span, *call.type, std::move(options.values)), *call.type);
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
  if (all[0].type->is(TypeKind::string)) {
    all[1] = checked(std::move(all[1]), lang::kNone);
    return apply(in_string, call.span, int_type(), std::move(all));
  }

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
    all[1] = checked(field(affixes, k), lang::kNone);
    return apply(primitive, call.span, bool_type(), all);
  });
}

Expr Lowering::to_int(const lang::Expr& call) {
  std::vector<Expr> all = arguments(call);
  all.front() = checked(std::move(all.front()), lang::kSentinels);
  if (!all.front().type->is(TypeKind::string)) return std::move(all.front());

  if (all.size() == 1) all.push_back(integer(call.span, 10));
  return apply(Primitive::parse_int, call.span, int_type(), std::move(all));
}

Expr Lowering::clear(const lang::Expr& call) {
  const Span span = call.span;
  Expr container = value(call.operand());
  if (container.type->is_table())
    return apply(Primitive::clear_table, span, *call.type, operands(std::move(container)));
  return apply(Primitive::erase_slice, span, *call.type,
               operands(std::move(container), integer(span, 0), integer(span, kIntMax), integer(span, 1)));
}

// Gives the sequence behind a `*`, after checking that it has as many items as there are parameters for them.
Expr Lowering::spread(const lang::Expr& call) {
  const Span span = call.span;
  const Int least = call.args[1].value;
  const Int most = call.args[2].value;

  Expr sequence = build_.stable(value(call.operand()), "arguments");
  const auto refuse = [&] { fail(span, "this has too many or too few values for what takes them", "", sequence); };
  if (sequence.type->is(TypeKind::tuple)) {
    if (const Int size = std::ssize(sequence.type->items); size < least || size > most) refuse();
  } else {
    Expr is_wrong = compound(Expr::Kind::any_of, span, bool_type(),
                             operands(compare(Operator::less, span, length_of(sequence), integer(span, least)),
                                      compare(Operator::greater, span, length_of(sequence), integer(span, most))));
    build_.when(std::move(is_wrong), refuse);
  }
  return sequence;
}

}  // namespace whowins::ir
