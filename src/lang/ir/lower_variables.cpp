// Gives the variables of a typed function their locals, and makes the check for an unassigned one explicit.
#include <algorithm>

#include "base/disjoint_sets.hpp"
#include "lang/check/names.hpp"
#include "lang/ir/lowering.hpp"

namespace whowins::ir {
namespace {

bool is_same_type(const Type& a, const Type& b) {
  const auto is_same_item = [](const Type* left, const Type* right) { return is_same_type(*left, *right); };
  return a.kind == b.kind && a.is_bool() == b.is_bool() && a.reserves == b.reserves &&
         a.may_be(lang::kNone) == b.may_be(lang::kNone) && std::ranges::equal(a.items, b.items, is_same_item);
}

// The checker starts a new variable at `x = x + 1` wherever it can. A person would see only one, so this joins them.
DisjointSets join_updates(const lang::Function& function) {
  DisjointSets groups(function.variables.size());
  walk_statements(function.body, [&](const lang::Stmt& stmt) {
    const bool is_augmented = stmt.kind == lang::StmtKind::augment;
    if ((!is_augmented && stmt.kind != lang::StmtKind::assign) || !stmt.target().is(lang::ExprKind::local)) return;

    const std::size_t target = stmt.target().variable;
    const lang::Variable& assigned = function.variables[target];
    // A new list stays apart from the old one, which a back end can then pass by reference.
    if (!is_augmented && holds_lists(*assigned.type)) return;
    walk(stmt.value(), [&](const lang::Expr& expr) {
      if (!expr.is(lang::ExprKind::local)) return;
      const lang::Variable& used = function.variables[expr.variable];
      if (used.slot == assigned.slot && is_same_type(*used.type, *assigned.type)) groups.join(expr.variable, target);
    });
  });
  return groups;
}

void for_each_assignment(const lang::Function& function, Callback<void(std::size_t variable)> visit) {
  const auto visit_target = [&](const lang::Expr& target) {
    lang::for_each_assigned(target, [&](const lang::Expr& name) {
      if (name.is(lang::ExprKind::local)) visit(name.variable);
    });
  };
  for (const lang::Expr& parameter : function.parameters) visit(parameter.variable);
  walk_statements(function.body, [&](const lang::Stmt& stmt) {
    for (const lang::Expr& target : targets_of(stmt)) visit_target(target);
  });
  walk(function.body, [&](const lang::Expr& expr) {
    if (expr.is(lang::ExprKind::clause) || expr.is(lang::ExprKind::assignment)) visit_target(expr.target());
  });
}

}  // namespace

void Lowering::bind_variables() {
  const std::vector<lang::Variable>& variables = source_.variables;
  DisjointSets groups = join_updates(source_);
  std::vector<std::size_t> assignments(variables.size());
  for_each_assignment(source_, [&](std::size_t variable) { ++assignments[groups.find(variable)]; });

  std::vector<std::optional<Variable>> locals(variables.size());
  const auto local_for = [&](std::size_t variable) {
    std::optional<Variable>& local = locals[groups.find(variable)];
    if (!local) local = build_.new_local(variables[variable].name, *variables[variable].type);
    return *local;
  };
  for (const lang::Expr& parameter : source_.parameters) local_for(parameter.variable);
  for (std::size_t index = 0; index < variables.size(); ++index) {
    const bool is_set_once = assignments[groups.find(index)] == 1 && !variables[index].may_be_unset;
    bindings_.push_back({local_for(index), is_set_once});
  }

  walk(source_.body, [&](const lang::Expr& expr) {
    if (!expr.is(lang::ExprKind::clause)) return;
    lang::for_each_assigned(expr.target(), [&](const lang::Expr& name) {
      if (!bindings_[name.variable].is_set_once) reassigned_by_clauses_.push_back(variable_of(name));
    });
  });

  set_flags_.resize(source_.slots);
  for (std::size_t index = 0; index < variables.size(); ++index) {
    const lang::Variable& variable = variables[index];
    if (!variable.may_be_unset) continue;
    build_.local(bindings_[index].local).outlives_passes = true;

    std::optional<Variable>& flag = set_flags_[variable.slot];
    if (flag) continue;
    flag = build_.new_local("is_set", bool_type());
    const bool is_parameter = std::ranges::count(source_.parameters, variable.slot, &lang::Expr::slot) > 0;
    build_.assign(*flag, boolean(source_.span, is_parameter));
  }
}

Variable Lowering::variable_of(const lang::Expr& name) const {
  return name.is(lang::ExprKind::global) ? Variable{name.global, true} : bindings_[name.variable].local;
}

Expr Lowering::load(const lang::Expr& name) {
  if (name.is(lang::ExprKind::cell))
    return apply(Primitive::load_cell, name.span, *name.type, operands(load(name.operand())));

  Expr loaded{.kind = Expr::Kind::variable, .span = name.span, .type = name.type, .variable = variable_of(name)};
  const bool may_change = std::ranges::count(assigned_in_expressions_, loaded.variable) > 0;
  if (name.is(lang::ExprKind::local)) {
    if (const lang::Variable& variable = source_.variables[name.variable]; variable.may_be_unset) {
      build_.when(negation(build_.read(name.span, set_flags_[variable.slot].value())),
                  [&] { fail(name.span, "this is used before it is assigned", "", loaded); });
    }
    loaded = build_.read(name.span, loaded.variable);
    if (bindings_[name.variable].holds_code) {
      loaded = apply(Primitive::character, name.span, string_type(), operands(std::move(loaded)));
    }
  }
  if (may_change) return build_.saved(std::move(loaded), name.text);
  return loaded;
}

void Lowering::store(const lang::Expr& name, Expr value) {
  if (name.is(lang::ExprKind::cell)) {
    return build_.evaluate(
        apply(Primitive::store_cell, name.span, none_type(), operands(load(name.operand()), std::move(value))));
  }

  const Variable target = variable_of(name);
  // Most characters are only compared, which is quicker and plainer on their codes.
  if (!target.is_global && bindings_[name.variable].is_set_once && value.is(Primitive::character)) {
    bindings_[name.variable].holds_code = true;
    build_.local(target).type = &int_type();
    value = Expr(std::move(value.operands.front()));
  }

  if (!value.is(target)) build_.assign(target, std::move(value));
  if (!target.is_global) mark_as_set(name, true);
}

void Lowering::mark_as_set(const lang::Expr& name, bool is_set) {
  if (const std::optional<Variable>& flag = set_flags_[source_.variables[name.variable].slot]) {
    build_.assign(*flag, boolean(name.span, is_set));
  }
}

// Whether evaluating the expression may read the variable. Any helper may read a global.
bool Lowering::may_read(const lang::Expr& expr, const lang::Expr& name) const {
  bool found = false;
  walk(expr, [&](const lang::Expr& part) {
    found |= part.is_variable() && variable_of(part) == variable_of(name);
    lang::for_each_callee(part, [&](std::size_t /*callee*/) { found |= name.is(lang::ExprKind::global); });
  });
  return found;
}

}  // namespace whowins::ir
