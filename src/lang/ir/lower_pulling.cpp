// `zip` cannot be inside several loops at once, so it *pulls* its items: one loop counts the passes, and each pass asks
// every source for the item with that index. `enumerate` and `reversed` need that index too, and are pulled as well, as
// are tables and iterators.
#include "lang/ir/lowering.hpp"
#include "lang/ir/walk.hpp"

namespace whowins::ir {
namespace {

using lang::Operator;

Expr sum(Expr a, Expr b) {
  if (a.is_integer(0)) return b;
  const Span span = a.span;
  return apply(Primitive::add, span, int_type(), operands(std::move(a), std::move(b)));
}

Expr difference(Expr a, Expr b) {
  const Span span = a.span;
  Int known = 0;
  if (a.is(Expr::Kind::integer) && b.is(Expr::Kind::integer) && !__builtin_sub_overflow(a.number, b.number, &known)) {
    return integer(span, known);
  }
  return apply(Primitive::subtract, span, int_type(), operands(std::move(a), std::move(b)));
}

// Makes the tests that end the loop at the start of a pass its condition, as a person would.
void fold_exits_into_condition(While& loop) {
  std::vector<Expr> conditions;
  for (Stmt& stmt : loop.body) {
    If* test = stmt.as<If>();
    if (test == nullptr || test->arms.size() != 1 || !test->otherwise.empty()) break;
    If::Arm& arm = test->arms.front();
    const Break* exit = arm.body.size() == 1 ? arm.body.front().as<Break>() : nullptr;
    if (exit == nullptr || exit->label != loop.label) break;
    conditions.push_back(negation(std::move(arm.condition)));
  }

  loop.body.erase(loop.body.begin(), loop.body.begin() + std::ssize(conditions));
  if (conditions.size() == 1) {
    loop.condition = std::move(conditions.front());
  } else if (!conditions.empty()) {
    loop.condition = compound(Expr::Kind::all_of, loop.span, bool_type(), std::move(conditions));
  }
}

}  // namespace

Lowering::Iterable Lowering::open_reversed(const lang::Expr& call) {
  const Type& item = call.type->item();
  Iterable source = open(call.operand(), &item);
  if (source.kind == Iterable::Kind::table && !source_.effects.changes_lists) {
    source = open(items_of(std::move(source)), &item);
  }

  const bool is_range = source.kind == Iterable::Kind::range;
  if (is_range && source.values[0].is(Expr::Kind::integer) && source.values[2].is_integer(1)) {
    const Expr one = integer(call.span, 1);
    source.values =
        operands(difference(source.values[1], one), difference(source.values[0], one), integer(call.span, -1));
    return source;
  }

  // The last index is fixed when `reversed` is called, whatever then happens to the list.
  hold(source);
  prepare_to_pull(source);
  Iterable opened{.kind = Iterable::Kind::reversed, .span = call.span, .item = &item};
  opened.size = is_range ? source.size : build_.saved(length_of(source.values.front()), "size");
  opened.sources.push_back(std::move(source));
  return opened;
}

void Lowering::pulling_loop(Iterable iterable, const lang::Expr* target, Label label, Consumer consume) {
  const Span span = iterable.span;
  prepare_to_pull(iterable);

  // In `for i, x in enumerate(a)` the counter is `i` itself.
  While loop{{span, label}, boolean(span, true)};
  const bool counts_from_zero = iterable.kind == Iterable::Kind::enumerate && iterable.values.front().is_integer(0);
  const lang::Expr* index =
      counts_from_zero && target != nullptr && target->is_display() ? target->args.data() : nullptr;
  if (index != nullptr && index->is(lang::ExprKind::local) && bindings_[index->variable].is_set_once) {
    loop.counter = variable_of(*index);
  } else {
    loop.counter = build_.new_local("k", int_type());
  }

  loop.body = build_.nested(span, [&] {
    Expr item = pull(iterable, build_.read(span, *loop.counter), [&] { build_.emit({Break{span, label}}); });
    consume(std::move(item), label);
  });
  fold_exits_into_condition(loop);
  build_.emit({std::move(loop)});
}

// The iterable must be held.
void Lowering::prepare_to_pull(Iterable& iterable) {
  const Span span = iterable.span;
  switch (iterable.kind) {
    case Iterable::Kind::sequence:
    case Iterable::Kind::iterator:
    case Iterable::Kind::reversed: return;
    case Iterable::Kind::table: {
      const Type& keys = list_of(iterable.values.front().type->item());
      iterable.keys = build_.saved(apply(Primitive::keys, span, keys, iterable.values), "keys");
      return;
    }
    case Iterable::Kind::range: {
      const std::vector<Expr>& bounds = iterable.values;
      const bool is_its_own_size = bounds[0].is_integer(0) && bounds[2].is_integer(1);
      iterable.size =
          is_its_own_size ? bounds[1] : build_.saved(apply(Primitive::range_size, span, int_type(), bounds), "size");
      return;
    }
    case Iterable::Kind::generator:
      iterable.taken = build_.saved(integer(span, 0), "taken").variable;
      if (iterable.generator->clauses().size() > 1) {
        iterable.active_clause = build_.saved(integer(span, 0), "clause").variable;
      }
      [[fallthrough]];
    case Iterable::Kind::enumerate:
    case Iterable::Kind::zip:
      for (Iterable& source : iterable.sources) prepare_to_pull(source);
      return;
  }
}

// Gives the next item, of which `index` have come before. If there is none, it runs the jump that `on_exhausted` emits.
Expr Lowering::pull(const Iterable& iterable, const Expr& index, Callback<void()> on_exhausted) {
  const Span span = iterable.span;
  const auto stop_unless_below = [&](Expr place, Expr end) {
    build_.when(compare(Operator::greater_equal, span, std::move(place), std::move(end)), on_exhausted);
  };
  const auto item_of = [&](const Iterable& source, Expr place) {
    const std::vector<Expr>& values = source.values;
    if (source.kind == Iterable::Kind::sequence) return item_at(span, *source.item, values.front(), std::move(place));
    if (values[2].is_integer(1)) return unreserved(sum(values[0], std::move(place)), *source.item);
    return unreserved(apply(Primitive::range_item, span, int_type(), operands(values[0], std::move(place), values[2])),
                      *source.item);
  };

  switch (iterable.kind) {
    case Iterable::Kind::range: stop_unless_below(index, iterable.size); return item_of(iterable, index);
    case Iterable::Kind::sequence:
      stop_unless_below(index, length_of(iterable.values.front()));
      return item_of(iterable, index);
    case Iterable::Kind::table: return pull_from_table(iterable, index, on_exhausted);
    case Iterable::Kind::iterator:
      build_.when(negation(run_rules(Primitive::advance, span, bool_type(), iterable.values)), on_exhausted);
      return build_.saved(apply(Primitive::current, span, *iterable.item, iterable.values), "item");
    case Iterable::Kind::reversed: {
      const Iterable& source = iterable.sources.front();
      stop_unless_below(index, iterable.size);
      Expr place = difference(difference(iterable.size, integer(span, 1)), index);
      if (source.kind == Iterable::Kind::table)
        return pull_from_table(source, build_.saved(std::move(place), "index"), on_exhausted);
      if (source.values.front().type->is(TypeKind::list) && source_.effects.changes_lists) {
        place = build_.saved(std::move(place), "index");
        stop_unless_below(place, length_of(source.values.front()));
      }
      return item_of(source, std::move(place));
    }
    case Iterable::Kind::enumerate: {
      Expr item = pull(iterable.sources.front(), index, on_exhausted);
      Expr number = unreserved(sum(iterable.values.front(), index), iterable.item->item(0));
      return sequence_of(span, *iterable.item, operands(std::move(number), std::move(item)));
    }
    case Iterable::Kind::zip: {
      Operands items(build_);
      for (const Iterable& source : iterable.sources) items.add([&] { return pull(source, index, on_exhausted); });
      return sequence_of(span, *iterable.item, items.take());
    }
    case Iterable::Kind::generator: return pull_generator(iterable, on_exhausted);
  }
  return {};
}

Expr Lowering::pull_generator(const Iterable& generator, Callback<void()> on_exhausted) {
  const Span span = generator.span;
  const std::span<const lang::Expr> clauses = generator.generator->clauses();
  if (clauses.size() == 1 && clauses.front().conditions().empty()) {
    pull_clause(clauses.front(), generator.sources.front(), generator.taken, on_exhausted);
  } else {
    While search{{span, build_.new_label()}, boolean(span, true)};
    search.body = build_.nested(span, [&] { pull_clauses(generator, search.label, on_exhausted); });

    // The later clauses go on from where they were when the last item was found.
    walk_statements(search.body, [&](const Stmt& stmt) {
      const std::optional<Variable> assigned = assigned_by(stmt);
      if (assigned && clauses.size() > 1) build_.local(*assigned).outlives_passes = true;
    });
    build_.emit({std::move(search)});
  }
  return build_.stable(any_value(generator.generator->element()), "item");
}

// The body of a loop that ends when every clause has an item that meets its conditions. Each pass advances the active
// clause. One that has no more items hands back to the clause before it, and one that has an item opens the next.
void Lowering::pull_clauses(const Iterable& generator, Label search, Callback<void()> on_exhausted) {
  const Span span = generator.span;
  const std::span<const lang::Expr> clauses = generator.generator->clauses();
  const auto activate = [&](std::size_t clause) {
    build_.assign(generator.active_clause, integer(span, static_cast<Int>(clause)));
  };

  Iterable items = generator.sources.front();
  Variable taken = generator.taken;
  for (std::size_t k = 0; k < clauses.size(); ++k) {
    const auto advance = [&] {
      pull_clause(clauses[k], items, taken, [&] {
        if (k == 0) return on_exhausted();
        activate(k - 1);
        build_.emit({Continue{span, search}});
      });
      if (clauses[k].conditions().empty()) return;
      build_.when(negation(clause_condition(clauses[k])), [&] { build_.emit({Continue{span, search}}); });
    };
    if (k + 1 == clauses.size()) {
      advance();
      break;
    }

    const Expr active = build_.read(span, generator.active_clause);
    build_.when(compare(Operator::equal, span, active, integer(span, static_cast<Int>(k))), [&] {
      advance();
      items = open(clauses[k + 1].iterable(), clauses[k + 1].target().type);
      hold(items);
      prepare_to_pull(items);
      taken = build_.saved(integer(span, 0), "taken").variable;
      activate(k + 1);
    });
  }
  build_.emit({Break{span, search}});
}

// Assigns the next of `items` to the clause's target, and counts it in `taken`.
void Lowering::pull_clause(const lang::Expr& clause, const Iterable& items, Variable taken,
                           Callback<void()> on_exhausted) {
  const Expr index = build_.read(clause.span, taken);
  assign(clause.target(), pull(items, index, on_exhausted));
  build_.assign(taken, sum(index, integer(clause.span, 1)));
}

}  // namespace whowins::ir
