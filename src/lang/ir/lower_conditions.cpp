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

}  // namespace

Expr Lowering::condition(const lang::Expr& expr) {
  if (expr.is(lang::ExprKind::logical_not)) return negation(condition(expr.operand()));
  if (expr.is(lang::ExprKind::compare)) return comparison_chain(expr);
  if (expr.is(lang::ExprKind::logical_and) || expr.is(lang::ExprKind::logical_or)) {
    const Expr::Kind kind = expr.is(lang::ExprKind::logical_and) ? Expr::Kind::all_of : Expr::Kind::any_of;
    return short_circuit(kind, expr.args.size(), [&](std::size_t k) { return condition(expr.args[k]); });
  }
  return truth(value(expr));
}

Expr Lowering::truth(Expr value) {
  const Span span = value.span;
  const Type& type = *value.type;
  if (value.is(Expr::Kind::integer)) return boolean(span, value.number != 0);
  if (type.is_bool()) return value;
  if (type.is(TypeKind::none) || type.is(TypeKind::tuple)) {
    build_.evaluate(std::move(value));
    return boolean(span, !type.items.empty());
  }

  if (type.is_sequence()) value = length_of(std::move(value));
  return compare(lang::Operator::not_equal, span, std::move(value), integer(span, 0));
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
  Expr left = value(chain.args.front());
  const auto link = [&](std::size_t k) {
    const lang::Operator op = chain.comparisons[k];
    const lang::Expr& right = chain.args[k + 1];
    const bool is_last = k + 1 == chain.comparisons.size();
    const auto as_asked = [&](Expr is_in) { return op == lang::Operator::in ? is_in : negation(std::move(is_in)); };
    if (is_membership(op) && is_last && right.is_lazy()) return as_asked(is_member(std::move(left), right));

    Operands both(build_);
    both.add(std::move(left));
    both.add([&] {
      // An operand in the middle is evaluated once, and serves the next link too.
      Expr operand = value(right);
      if (!is_last && !may_repeat(operand)) return build_.saved(std::move(operand));
      return operand;
    });
    std::vector<Expr> sides = both.take();
    if (!is_last) left = sides.back();

    if (is_membership(op)) return as_asked(is_member(std::move(sides.front()), std::move(sides.back())));
    return compare(op, chain.span, std::move(sides.front()), std::move(sides.back()));
  };
  return short_circuit(Expr::Kind::all_of, chain.comparisons.size(), link);
}

// For a container that is never built.
Expr Lowering::is_member(Expr wanted, const lang::Expr& container) {
  const Span span = container.span;
  if (container.is(lang::Builtin::range)) {
    Operands all(build_);
    all.add(std::move(wanted));
    for (const lang::Expr& bound : container.args) all.add([&] { return value(bound); });
    return apply(Primitive::range_contains, span, bool_type(), all.take());
  }

  wanted = build_.stable(std::move(wanted), "wanted");
  Iterable items = open(container);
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
  if (container.type->is(TypeKind::string)) {
    return apply(Primitive::has_part, span, bool_type(), operands(std::move(container), std::move(wanted)));
  }
  Expr items = as_items(std::move(container), wanted.type);
  return apply(Primitive::contains, span, bool_type(), operands(std::move(items), std::move(wanted)));
}

}  // namespace whowins::ir
