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

bool Undoing::lies_in_protected(const Expr& list) const {
  return list.is(Primitive::element) ? lies_in_protected(list.operands.front()) : is_protected(list);
}

// The undo evaluates the place again, when all later changes to lists have been undone. Locals are not undone, so an
// index that may have another value by then is saved.
void Undoing::fix_indices(Expr& place, const Block& rest) {
  if (place.is(Expr::Kind::variable)) return;
  fix_indices(place.operands[0], rest);
  if (!is_fixed_index(place.operands[1], rest))
    place.operands[1] = build_->saved(std::move(place.operands[1]), "index");
}

// Whether all that it does is to change the container that is its first operand, which lies in a protected variable.
bool Undoing::changes_one_place(const Expr& expr) const {
  const auto has_effect = [](const Expr& operand) { return operand.effects.any(); };
  return expr.is(Expr::Kind::primitive) && effects_of(expr.primitive).changes_lists && !runs_rules(expr.primitive) &&
         lies_in_protected(expr.operands.front()) && std::ranges::none_of(expr.operands, has_effect);
}

// An undo of one item, or of one inner container, leaves the variable protected against the changes that follow.
void Undoing::prepare_for_first(Block& rest, Block& undos) {
  Stmt& stmt = rest.front();
  Expr* change = whole_value(stmt);
  const bool has_place = change != nullptr && changes_one_place(*change);
  if (has_place && change->is(Primitive::set_element)) {
    for (Stmt& saving : build_->capture([&] { fix_indices(*change, rest); })) undos.push_back(std::move(saving));
    const std::vector<Expr>& parts = change->operands;
    undos.push_back({Evaluate{apply(Primitive::undo_item, change->span, none_type(), {parts[0], parts[1]})}});
  } else if (has_place && change->operands.front().is(Primitive::element)) {
    undos.push_back({Evaluate{apply(Primitive::undo_all, change->span, none_type(), {change->operands.front()})}});
    if (const std::optional<Variable> target = assigned_by(stmt)) made_since_.erase(target->index);
  } else {
    prepare_for(Block{stmt}, undos);
  }

  const auto* assign = stmt.as<Assign>();
  if (assign != nullptr && !assign->target.is_global && makes_container(assign->value)) {
    made_since_.insert(assign->target.index);
  }
}

void Undoing::prepare_for(const Block& block, Block& undos) {
  std::erase_if(made_since_, [&](std::size_t local) { return assigns(block, {local}); });
  walk_statements(
      block, [&](const Stmt& stmt) { for_each_expression(stmt, [&](const Expr& expr) { prepare_for(expr, undos); }); });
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
