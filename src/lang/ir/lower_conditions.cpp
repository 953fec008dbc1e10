// Lowers truth, `and`, `or`, comparisons with their chains, and `in`. Each gives a bool.
#include <algorithm>

#include "lang/ir/lowering.hpp"

namespace whowins::ir {
namespace {

// Whether it costs less to evaluate it twice than to keep it, as in `0 <= x + dx < n`.
bool may_repeat(const Expr& expr) {
  const bool is_sum = expr.is(Primitive::add) || expr.is(Primitive::subtract);
  return is_stable(expr) || (is_sum && std::ranges::all_of(expr.operands, is_stable));
}

Expr joined(Expr::Kind kind, std::vector<Expr> conditions) {
  if (conditions.size() == 1) return std::move(conditions.front());
  const Span span{conditions.front().span.begin, conditions.back().span.end};
  return compound(kind, span, bool_type(), std::move(conditions));
}

// The right operand of a link. In `x in {1, 2, 3}`, looking through the items is quicker than making the set.
const lang::Expr& without_needless_set(const lang::Expr& chain, std::size_t link) {
  const lang::Expr& right = chain.args[link + 1];
  const bool is_only_searched = is_membership(chain.comparisons[link].op) && link + 1 == chain.comparisons.size();
  return is_only_searched && right.is(lang::Builtin::to_set) && right.operand().is(lang::ExprKind::list)
             ? right.operand()
             : right;
}

}  // namespace

Expr Lowering::condition(const lang::Expr& expr) {
  if (expr.is(lang::ExprKind::logical_not)) return negation(condition(expr.operand()));
  if (expr.is(lang::ExprKind::compare)) return comparison_chain(expr);
  if (expr.is(lang::ExprKind::logical_and) || expr.is(lang::ExprKind::logical_or)) {
    const Expr::Kind kind = expr.is(lang::ExprKind::logical_and) ? Expr::Kind::all_of : Expr::Kind::any_of;
    return short_circuit(kind, expr.args.size(), [&](std::size_t k) { return condition(expr.args[k]); });
  }
  return truth(any_value(expr));
}

Expr Lowering::truth(Expr value) {
  const Span span = value.span;
  const Type& type = *value.type;
  if (value.is(Expr::Kind::integer)) return boolean(span, value.number != 0);
  if (type.is_bool()) return value;

  const bool may_be_none = type.may_be(lang::kNone);
  const bool has_size = type.is(TypeKind::string) || type.is(TypeKind::list) || type.is_table();
  if (type.is_always_none() || (type.is(TypeKind::tuple) && type.items.empty())) {
    build_.evaluate(std::move(value));
    return boolean(span, false);
  }
  if (!has_size && !type.is(TypeKind::number)) return negation(test_for_none(std::move(value)));

  if (may_be_none) value = build_.stable(std::move(value));
  Expr is_true = compare(lang::Operator::not_equal, span, has_size ? length_of(value) : value, integer(span, 0));
  if (!may_be_none) return is_true;
  return joined(Expr::Kind::all_of, operands(negation(test_for_none(std::move(value))), std::move(is_true)));
}

Expr Lowering::test_for_none(Expr value) {
  const Span span = value.span;
  const Type& type = *value.type;
  if (type.may_be(lang::kNone) && !type.is_always_none()) {
    return apply(Primitive::is_none, span, bool_type(), operands(std::move(value)));
  }
  build_.evaluate(std::move(value));
  return boolean(span, type.is_always_none());
}

// Joins `count` conditions by `and` or `or`. If a later one needs statements, a flag keeps them from running too soon.
Expr Lowering::short_circuit(Expr::Kind kind, std::size_t count, Callback<Expr(std::size_t)> part) {
  std::vector<Expr> run = operands(part(0));
  std::optional<Variable> flag;
  for (std::size_t k = 1; k < count; ++k) {
    const Span span = run.back().span;
    Expr next;
    Block preparation = build_.nested(span, [&] { next = part(k); });
    if (preparation.empty()) {
      run.push_back(std::move(next));
      continue;
    }

    if (!flag) flag = build_.new_local("holds", bool_type());
    const Expr so_far = build_.read(span, *flag);
    if (Expr before = joined(kind, std::move(run)); !before.is(*flag)) build_.assign(*flag, std::move(before));
    build_.when(kind == Expr::Kind::all_of ? so_far : negation(so_far), [&] {
      build_.emit(std::move(preparation));
      build_.assign(*flag, std::move(next));
    });
    run = operands(so_far);
  }
  return joined(kind, std::move(run));
}

Expr Lowering::comparison_chain(const lang::Expr& chain) {
  Expr left = any_value(chain.args.front());
  const auto link = [&](std::size_t k) {
    const lang::Operator op = chain.comparisons[k].op;
    const lang::Expr& right = without_needless_set(chain, k);
    const bool is_last = k + 1 == chain.comparisons.size();
    if (is_membership(op) && is_last && right.is_lazy()) {
      Expr is_in = is_member(std::move(left), right);
      return op == lang::Operator::in ? is_in : negation(std::move(is_in));
    }

    Operands both(build_);
    both.add(std::move(left));
    both.add([&] {
      // An operand in the middle is evaluated once, and serves the next link too.
      Expr operand = any_value(right);
      if (!is_last && !may_repeat(operand)) return build_.saved(std::move(operand));
      return operand;
    });
    std::vector<Expr> sides = both.take();
    if (!is_last) left = sides.back();
    return comparison(chain.comparisons[k], chain.span, std::move(sides.front()), std::move(sides.back()));
  };
  return short_circuit(Expr::Kind::all_of, chain.comparisons.size(), link);
}

Expr Lowering::comparison(const lang::Comparison& link, Span span, Expr left, Expr right) {
  using enum lang::Operator;
  const lang::Operator op = link.op;
  if (link.callee) return invoke(*link.callee, span, bool_type(), operands(std::move(left), std::move(right)));

  const auto as_asked = [&](Expr holds) {
    return op == in || op == is || op == equal ? holds : negation(std::move(holds));
  };
  if (is_membership(op)) return as_asked(is_member(std::move(left), std::move(right)));
  if (!is_identity(op) && !is_equality(op)) return compare(op, span, std::move(left), std::move(right));

  if (left.is(Expr::Kind::none)) return as_asked(test_for_none(std::move(right)));
  if (right.is(Expr::Kind::none)) return as_asked(test_for_none(std::move(left)));
  return as_asked(compare(equal, span, std::move(left), std::move(right)));
}

// For a container that is never built.
Expr Lowering::is_member(Expr wanted, const lang::Expr& container) {
  if (container.is(lang::Builtin::range) && !wanted.type->may_be(lang::kSentinels)) {
    Operands all(build_);
    all.add(std::move(wanted));
    for (const lang::Expr& bound : container.args) all.add([&] { return value(bound); });
    return apply(Primitive::range_contains, container.span, bool_type(), all.take());
  }

  wanted = build_.stable(std::move(wanted), "wanted");
  return is_member(std::move(wanted), open(container));
}

// What is wanted must be stable.
Expr Lowering::is_member(Expr wanted, Iterable items) {
  const Span span = items.span;
  const Variable found = build_.new_local("found", bool_type());
  const Label label = build_.new_label();
  build_.assign(found, boolean(span, false));
  for_each(std::move(items), label, [&](Expr item) {
    build_.when(compare(lang::Operator::equal, span, std::move(item), wanted), [&] {
      build_.assign(found, boolean(span, true));
      build_.emit({Break{span, label}});
    });
  });
  return build_.read(span, found);
}

Expr Lowering::is_member(Expr wanted, Expr container) {
  const Span span = container.span;
  const Type& type = *container.type;
  container = checked(std::move(container), lang::kNone);
  if (type.is(TypeKind::string)) {
    return apply(Primitive::has_part, span, bool_type(),
                 operands(std::move(container), checked(std::move(wanted), lang::kNone)));
  }
  if (type.is_table() && view_of(type) == lang::kKeys) {
    return apply(Primitive::has_key, span, bool_type(), operands(std::move(container), std::move(wanted)));
  }
  if (!type.is_sequence()) {
    wanted = build_.stable(std::move(wanted), "wanted");
    const Type* item = wanted.type;
    return is_member(std::move(wanted), open(std::move(container), item));
  }

  Expr items = as_items(std::move(container), wanted.type);
  return apply(Primitive::contains, span, bool_type(), operands(std::move(items), std::move(wanted)));
}

}  // namespace whowins::ir
