// Lowers iteration. A range, a sequence or a generator *pushes* its items: its loops go round the code of its consumer.
// The other iterables are pulled, which lower_pulling.cpp does.
#include <algorithm>
#include <cassert>

#include "lang/check/names.hpp"
#include "lang/ir/lowering.hpp"

namespace whowins::ir {
namespace {

using lang::Builtin;

// `wanted` is the type of what receives the items, if that is known. A tuple has no single type of item to offer, and a
// dict none for its pairs.
const Type* item_type(const Type& container, const Type* wanted) {
  if (container.is(TypeKind::string)) return &string_type();
  if (container.is_table() && view_of(container) == lang::kValues) return &container.mapped();
  if (container.is_table() && view_of(container) == lang::kItems) return wanted;
  if (!container.is(TypeKind::tuple)) return &container.item();
  if (wanted != nullptr) return wanted;
  return container.items.empty() || container.item().is_bool() ? &int_type() : &container.item();
}

}  // namespace

// `item` is the type of what receives the items, if that is known.
Lowering::Iterable Lowering::open(const lang::Expr& expr, const Type* item) {
  if (item == nullptr) item = expr.element_type;
  if (expr.is(Builtin::iter)) return open(expr.operand(), &expr.type->item());
  if (expr.is(Builtin::reversed)) return open_reversed(expr);
  if (expr.is(Builtin::enumerate)) return open_enumerate(expr);
  if (expr.is(lang::ExprKind::generator)) return open_generator(expr);
  if (!expr.is_lazy()) return open(any_value(expr), item);

  Iterable opened{.kind = Iterable::Kind::range, .span = expr.span, .item = &expr.type->item()};
  if (expr.is(Builtin::range)) {
    opened.values = arguments(expr);
    return opened;
  }

  opened.kind = Iterable::Kind::zip;
  for (std::size_t k = 0; k < expr.args.size(); ++k) {
    opened.sources.push_back(open(expr.args[k], &opened.item->item(k)));
    hold(opened.sources.back());
  }
  return opened;
}

Lowering::Iterable Lowering::open(Expr container, const Type* item) {
  const Type& type = *container.type;
  Iterable opened{.span = container.span, .item = item_type(type, item)};
  if (opened.item == nullptr) {
    opened.item =
        &lowered_.types.emplace_back(Type{.kind = TypeKind::tuple, .classes = lang::kTuple, .items = type.items});
  }

  if (type.is_table()) opened.kind = Iterable::Kind::table;
  if (type.is(TypeKind::iterator)) opened.kind = Iterable::Kind::iterator;
  opened.values = operands(type.is(TypeKind::tuple) ? as_items(std::move(container), opened.item)
                                                    : checked(std::move(container), lang::kNone));
  return opened;
}

// Python evaluates the iterable of the first clause at once, and all else as items are asked for.
Lowering::Iterable Lowering::open_generator(const lang::Expr& generator) {
  const lang::Expr& first = generator.clauses().front();
  Iterable opened{.kind = Iterable::Kind::generator, .span = generator.span, .item = &generator.type->item()};
  opened.generator = &generator;
  opened.sources.push_back(open(first.iterable(), first.target().type));
  return opened;
}

Lowering::Iterable Lowering::open_enumerate(const lang::Expr& call) {
  const lang::Expr& iterable = call.args[0];
  const lang::Expr& start = call.args[1];
  Iterable opened{.kind = Iterable::Kind::enumerate, .span = call.span, .item = &call.type->item()};
  const auto evaluate_start = [&] {
    opened.values = operands(value(start));
    hold(opened.values.front(), "first");
  };

  const bool is_start_written_first = start.span.begin < iterable.span.begin;
  if (is_start_written_first) evaluate_start();
  opened.sources.push_back(open(iterable, &opened.item->item(1)));
  hold(opened.sources.back());
  if (!is_start_written_first) evaluate_start();
  return opened;
}

// Evaluates what is left of the iterable's arguments, so that other code may run before its loop and between its
// passes.
void Lowering::hold(Iterable& iterable) {
  if (iterable.kind == Iterable::Kind::generator) return hold(iterable.sources.front());
  if (iterable.is_held) return;
  iterable.is_held = true;
  for (Expr& value : iterable.values) hold(value, iterable.kind == Iterable::Kind::range ? "bound" : "items");
}

void Lowering::hold(Expr& value, std::string_view name) {
  bool is_assigned_by_loop =
      std::ranges::any_of(reassigned_by_clauses_, [&](Variable local) { return value.is(local); });
  const auto look_at = [&](const lang::Stmt& stmt) {
    const auto note = [&](const lang::Expr& target) {
      lang::for_each_assigned(
          target, [&](const lang::Expr& assigned) { is_assigned_by_loop |= value.is(variable_of(assigned)); });
    };
    std::ranges::for_each(targets_of(stmt), note);
    for_each_named_target(stmt, note);
  };
  if (opening_ != nullptr && value.is(Expr::Kind::variable)) {
    look_at(*opening_);
    walk_statements(opening_->blocks.front(), look_at);
  }

  const bool stays = value.is(Expr::Kind::integer) || (value.is(Expr::Kind::variable) && !is_assigned_by_loop);
  if (stays) return;
  const Variable temporary = build_.new_local(name, *value.type);
  const Span span = value.span;
  build_.assign(temporary, std::move(value));
  value = build_.read(span, temporary);
}

// Emits one loop with the label, which may have others inside it. `target` is what the consumer assigns each item to,
// if the loop may use that as its own variable.
void Lowering::for_each(Iterable iterable, const lang::Expr* target, Label label, Consumer consume) {
  const Span span = iterable.span;
  switch (iterable.kind) {
    case Iterable::Kind::range: {
      std::vector<Expr>& bounds = iterable.values;
      ForRange loop{{{span, label}, loop_variable(target, int_type(), false)},
                    std::move(bounds[0]),
                    std::move(bounds[1]),
                    std::move(bounds[2])};
      loop.body = build_.nested(span, [&] {
        Expr number = build_.read(span, loop.variable);
        number.type = &int_type();
        build_.evaluate(unreserved(number, *iterable.item));
        consume(std::move(number), label);
      });
      return build_.emit({std::move(loop)});
    }
    case Iterable::Kind::sequence: {
      hold(iterable);
      const bool is_string = iterable.values.front().type->is(TypeKind::string);
      ForEach loop{{{span, label}, loop_variable(target, *iterable.item, is_string)},
                   std::move(iterable.values.front())};
      Expr item = build_.read(span, loop.variable);
      if (is_string) item = apply(Primitive::character, span, string_type(), operands(std::move(item)));
      loop.body = build_.nested(span, [&] { consume(std::move(item), label); });
      return build_.emit({std::move(loop)});
    }
    case Iterable::Kind::generator:
      if (target != nullptr && hides_its_loops(*iterable.generator)) break;
      return push_clauses(*iterable.generator, 0, std::move(iterable.sources.front()), label, consume);
    case Iterable::Kind::enumerate:
      if (iterable.sources.front().kind == Iterable::Kind::generator)
        return count_items(std::move(iterable), label, consume);
      break;
    case Iterable::Kind::table:
      if (!source_.effects.changes_lists) iterable = snapshot(std::move(iterable));
      if (iterable.kind == Iterable::Kind::sequence) return for_each(std::move(iterable), target, label, consume);
      break;
    case Iterable::Kind::iterator:
    case Iterable::Kind::reversed:
    case Iterable::Kind::zip: break;
  }
  hold(iterable);
  pulling_loop(std::move(iterable), target, label, consume);
}

// The loops around a read decide the lines and brackets of an input. Those of a generator that does not read must not
// count among them, so there its items are pulled by a single loop.
bool Lowering::hides_its_loops(const lang::Expr& generator) const {
  return source_.effects.reads_input && generator.clauses().size() > 1 && !checked_.effects_of(generator).reads_input;
}

// `enumerate` of a generator, which keeps the generator's own loops.
void Lowering::count_items(Iterable enumerate, Label label, Consumer consume) {
  const Span span = enumerate.span;
  Expr start = std::move(enumerate.values.front());
  start.type = &int_type();
  const Expr counter = build_.saved(std::move(start), "counter");

  Iterable& generator = enumerate.sources.front();
  const auto count = [&](Expr item, Label innermost) {
    Expr index = build_.saved(unreserved(counter, enumerate.item->item(0)), "index");
    build_.assign(counter.variable, apply(Primitive::add, span, int_type(), operands(counter, integer(span, 1))));
    consume(sequence_of(span, *enumerate.item, operands(std::move(index), std::move(item))), innermost);
  };
  if (hides_its_loops(*generator.generator)) return pulling_loop(std::move(generator), nullptr, label, count);
  for_each(std::move(generator), nullptr, label, count);
}

void Lowering::for_each(Iterable iterable, Label label, Callback<void(Expr item)> consume) {
  for_each(std::move(iterable), nullptr, label, [&](Expr item, Label /*innermost*/) { consume(std::move(item)); });
}

// Emits the loop of one clause, whose opened iterable is `items`, and those of the later clauses inside it.
void Lowering::push_clauses(const lang::Expr& generator, std::size_t index, Iterable items, Label label,
                            Consumer consume) {
  const std::span<const lang::Expr> clauses = generator.clauses();
  const lang::Expr& clause = clauses[index];
  for_each(std::move(items), &clause.target(), label, [&](Expr item, Label innermost) {
    const auto go_on = [&] {
      if (index + 1 == clauses.size()) return consume(any_value(generator.element()), innermost);
      const lang::Expr& next = clauses[index + 1];
      push_clauses(generator, index + 1, open(next.iterable(), next.target().type), build_.new_label(), consume);
    };

    assign(clause.target(), std::move(item));
    if (clause.conditions().empty()) return go_on();
    build_.when(clause_condition(clause), go_on);
  });
}

Expr Lowering::clause_condition(const lang::Expr& clause) {
  const std::span<const lang::Expr> conditions = clause.conditions();
  return short_circuit(Expr::Kind::all_of, conditions.size(), [&](std::size_t k) { return condition(conditions[k]); });
}

// A loop over a string gives codes. Only a variable that nothing else assigns to can hold one for its string.
Variable Lowering::loop_variable(const lang::Expr* target, const Type& item, bool holds_code) {
  if (target != nullptr && target->is(lang::ExprKind::local) &&
      (!holds_code || bindings_[target->variable].is_set_once)) {
    return variable_of(*target);
  }
  return holds_code ? build_.new_local("code", int_type()) : build_.new_local("item", item);
}

// Always makes a new list.
Expr Lowering::gather(Iterable iterable, const Type& list_type, Destination destination) {
  const Span span = iterable.span;
  if (iterable.kind == Iterable::Kind::range && iterable.item->reserves == 0) {
    return apply(Primitive::range_list, span, list_type, std::move(iterable.values));
  }
  if (iterable.kind == Iterable::Kind::table) {
    iterable = snapshot(std::move(iterable));
    if (iterable.kind == Iterable::Kind::sequence) return std::move(iterable.values.front());
  }
  if (iterable.kind == Iterable::Kind::sequence) {
    const bool is_string = iterable.values.front().type->is(TypeKind::string);
    return apply(is_string ? Primitive::characters : Primitive::copy, span, list_type, std::move(iterable.values));
  }

  Expr list = build_.read(span, result_local(destination, "result", list_type));
  build_.assign(list.variable, apply(Primitive::make_list, span, list_type, {}));
  for_each(std::move(iterable), build_.new_label(), [&](Expr item) {
    build_.evaluate(apply(Primitive::collect, span, none_type(), operands(list, std::move(item))));
  });
  return list;
}

// A list or tuple with the items of any iterable, for reading only. `item` is the type that they are needed as.
Expr Lowering::as_items(Expr container, const Type* item) {
  const Span span = container.span;
  const Type& type = *container.type;
  if (!type.is_sequence()) return items_of(open(std::move(container), item));

  container = checked(std::move(container), lang::kNone);
  if (type.is(TypeKind::string)) {
    const Type& letter = item != nullptr && item->is(TypeKind::string) ? *item : string_type();
    return apply(Primitive::characters, span, list_of(letter), operands(std::move(container)));
  }
  if (!type.items.empty()) return container;

  // An empty tuple has no type of item, so an empty list takes its place.
  assert(type.is(TypeKind::tuple));
  build_.evaluate(std::move(container));
  return apply(Primitive::make_list, span, list_of(*item_type(type, item)), {});
}

void Lowering::extend(Expr list, const lang::Expr& iterable) {
  const Span span = iterable.span;
  const Type& item = list.type->item();
  if (!iterable.is_lazy() && !iterable.type->is(TypeKind::iterator)) {
    Operands both(build_);
    both.add(std::move(list));
    both.add([&] { return as_items(any_value(iterable), &item); });
    return build_.evaluate(apply(Primitive::extend, span, none_type(), both.take()));
  }

  // Each item is appended as soon as it exists, and a generator that reads the list sees that.
  list = build_.stable(std::move(list), "list");
  for_each(open(iterable, &item), build_.new_label(), [&](Expr next) {
    build_.evaluate(apply(Primitive::append, span, none_type(), operands(list, std::move(next))));
  });
}

}  // namespace whowins::ir
