// Lowers what makes, reads or walks a set or a dict. Their other methods and their operators are in the prelude.
#include "lang/ir/lowering.hpp"

namespace whowins::ir {

lang::Classes view_of(const Type& table) {
  const lang::Classes view = table.classes & (lang::kValues | lang::kItems);
  return view == 0 ? lang::kKeys : view;
}

// Where the class of the dict is in doubt, a missing key is an error unless the dict has a factory.
Expr Lowering::entry(Span span, const Type& type, std::vector<Expr> dict_and_key) {
  const Type& dict = *dict_and_key.front().type;
  if (dict.may_be(lang::kDefaultdict)) return run_rules(Primitive::lookup_or_make, span, type, std::move(dict_and_key));
  if (dict.own_classes() != lang::kCounter) return apply(Primitive::lookup, span, type, std::move(dict_and_key));

  dict_and_key.push_back(integer(span, 0));
  return apply(Primitive::lookup_or, span, type, std::move(dict_and_key));
}

// Only a Counter lets a missing key pass.
void Lowering::remove_entry(Span span, std::vector<Expr> dict_and_key) {
  if (const Type& dict = *dict_and_key.front().type; dict.own_classes() != lang::kCounter) {
    for (Expr& operand : dict_and_key) operand = build_.stable(std::move(operand));
    build_.evaluate(apply(Primitive::lookup, span, dict.mapped(), dict_and_key));
  }
  build_.evaluate(apply(Primitive::erase_key, span, none_type(), std::move(dict_and_key)));
}

Expr Lowering::set_from(const lang::Expr& call) {
  const lang::Expr& source = call.operand();
  if (source.is(lang::ExprKind::absent) || call.builtin->returns == lang::Returns::same) {
    build_.evaluate(any_value(source));
    return apply(Primitive::make_set, call.span, *call.type, {});
  }
  if (source.type->is(TypeKind::set))
    return apply(Primitive::copy_table, call.span, *call.type, operands(value(source)));
  return apply(Primitive::make_set, call.span, *call.type, operands(items_of(open(source, &call.type->item()))));
}

Expr Lowering::dict_from(const lang::Expr& call, Destination destination) {
  const Span span = call.span;
  const lang::Expr& source = call.operand();
  Expr empty = apply(Primitive::make_dict, span, *call.type, {});
  if (source.is(lang::ExprKind::absent) || (source.is_display() && source.args.empty())) return empty;

  Expr dict = build_.read(span, result_local(destination, "result", *call.type));
  build_.assign(dict.variable, std::move(empty));
  const auto add = [&](Expr key, Expr mapped) {
    build_.evaluate(apply(Primitive::set_entry, span, none_type(), operands(dict, std::move(key), std::move(mapped))));
  };
  const auto add_pair = [&](Expr pair) {
    std::vector<Expr> parts = parts_of(std::move(pair), 2);
    add(std::move(parts.front()), std::move(parts.back()));
  };

  if (source.type->may_be(lang::kMappings)) {
    const Expr other = build_.stable(value(source), "other");
    for_each(snapshot(open(other, nullptr)), build_.new_label(), [&](const Expr& key) {
      add(key, apply(Primitive::lookup, span, other.type->mapped(), operands(other, key)));
    });
  } else if (source.is_display() && !source.has_starred()) {
    for (const lang::Expr& pair : source.args) add_pair(any_value(pair));
  } else {
    for_each(open(source), build_.new_label(), add_pair);
  }
  return dict;
}

Expr Lowering::get(const lang::Expr& call) {
  std::vector<Expr> all = arguments(call);
  if (call.args.back().is(lang::ExprKind::absent)) all.push_back(none(call.span, *call.type));
  return apply(Primitive::lookup_or, call.span, *call.type, std::move(all));
}

// Turns the keys or the values of a table into a list, which is right if nothing changes the table while that is
// walked.
Lowering::Iterable Lowering::snapshot(Iterable iterable) {
  if (iterable.kind != Iterable::Kind::table) return iterable;
  const lang::Classes view = view_of(*iterable.values.front().type);
  if (view == lang::kItems) return iterable;

  const Primitive primitive = view == lang::kKeys ? Primitive::keys : Primitive::values;
  Expr list = apply(primitive, iterable.span, list_of(*iterable.item), std::move(iterable.values));
  return {.span = iterable.span, .item = iterable.item, .values = operands(std::move(list))};
}

// As in Python, a loop sees new values, and fails if the size of its table changes.
Expr Lowering::pull_from_table(const Iterable& table, const Expr& index, Callback<void()> on_exhausted) {
  const Span span = table.span;
  const Expr& whole = table.values.front();
  if (source_.effects.changes_lists) {
    build_.when(compare(lang::Operator::not_equal, span, length_of(whole), length_of(table.keys)), [&] {
      fail(span, "this changed its size while a loop went through it", "go through a copy, as in list(...)", whole);
    });
  }
  build_.when(compare(lang::Operator::greater_equal, span, index, length_of(table.keys)), on_exhausted);

  const lang::Classes view = view_of(*whole.type);
  Expr key = item_at(span, whole.type->item(), table.keys, index);
  if (view == lang::kKeys) return key;

  if (view == lang::kItems) key = build_.saved(std::move(key), "key");
  Expr mapped = apply(Primitive::lookup, span, whole.type->mapped(), operands(whole, key));
  if (view == lang::kValues) return mapped;
  return sequence_of(span, *table.item, operands(std::move(key), std::move(mapped)));
}

}  // namespace whowins::ir
