#include "lang/ir/undoing.hpp"

#include <algorithm>

#include "lang/ir/builder.hpp"
#include "lang/ir/edit.hpp"
#include "lang/ir/walk.hpp"

namespace whowins::ir {
namespace {

bool makes_container(const Expr& expr) {
  using enum Primitive;
  return expr.is_any({make_list, copy, slice, sorted, repeat, concatenate, characters, range_list, make_set, make_dict,
                      copy_table, keys, values, make_cell});
}

// Whether an index has the same value after these statements as before them.
bool is_fixed_index(const Expr& expr, const Block& rest) {
  using enum Primitive;
  if (expr.is(Expr::Kind::variable)) return !assigns(rest, expr.variable);
  return (expr.is(Expr::Kind::integer) || expr.is_any({add, subtract, multiply, floor_divide, modulo})) &&
         std::ranges::all_of(expr.operands, [&](const Expr& operand) { return is_fixed_index(operand, rest); });
}

}  // namespace

void Undoing::protect(const Expr& variable) {
  if (holds_lists(*variable.type) && !is_protected(variable)) protected_.push_back(variable);
}

bool Undoing::is_protected(const Expr& expr) const {
  return std::ranges::any_of(protected_, [&](const Expr& one) { return expr.is(one.variable); });
}

// Whether the expression names the same list again once all later changes have been undone.
bool Undoing::is_fixed_list(const Expr& list, const Block& rest) const {
  if (!list.is(Primitive::element)) return is_protected(list);
  return is_fixed_list(list.operands.front(), rest) && is_fixed_index(list.operands.back(), rest);
}

void Undoing::prepare_for(std::span<const Stmt> rest, Block& undos) {
  const Stmt& stmt = rest.front();
  if (evaluates(stmt, Primitive::set_element)) {
    const Expr& change = *whole_value(stmt);
    const std::vector<Expr>& parts = change.operands;
    const Block later(rest.begin(), rest.end());
    if (is_fixed_list(parts[0], later) && is_fixed_index(parts[1], later) && !parts[2].effects.changes_lists) {
      undos.push_back({Evaluate{apply(Primitive::undo_item, change.span, none_type(), {parts[0], parts[1]})}});
      return;
    }
  }

  prepare_for(Block{stmt}, undos);
  const auto* assign = stmt.as<Assign>();
  if (assign != nullptr && !assign->target.is_global && makes_container(assign->value)) {
    made_since_.insert(assign->target.index);
  }
}

void Undoing::prepare_for(const Block& block, Block& undos) {
  std::erase_if(made_since_, [&](std::size_t local) { return assigns(block, {local}); });
  walk_statements(block, [&](const Stmt& stmt) {
    for_each_expression(stmt, [&](const Expr& expr) { prepare_for(expr, undos); });
  });
}

void Undoing::prepare_for(const Expr& expr, Block& undos) {
  std::vector<Expr> untouched;
  for (const Expr& variable : protected_) {
    Families families;
    add_families(*variable.type, families);
    if (has_any(expr, [&](const Expr& part) { return may_change(part, families); })) {
      undos.push_back({Evaluate{apply(Primitive::undo_all, expr.span, none_type(), {variable})}});
    } else {
      untouched.push_back(variable);
    }
  }
  protected_ = std::move(untouched);
}

bool Undoing::may_change(const Expr& expr, const Families& families) const {
  if (!changes_->touches(expr, families)) return false;
  if (!functions_run_by(expr).empty()) return own_effects(*program_, expr).changes_lists;

  // A list that is still being built has no other name.
  const Expr& changed = expr.operands.front();
  if (!changed.is(Expr::Kind::variable) || changed.variable.is_global) return true;
  return expr.is(Primitive::collect) ? is_protected(changed) : !made_since_.contains(changed.variable.index);
}

}  // namespace whowins::ir
