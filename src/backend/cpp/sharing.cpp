#include "backend/cpp/sharing.hpp"

#include <algorithm>

#include "lang/check/names.hpp"

namespace whowins::emit {

Sharing::Sharing(const lang::Program& program) : program_(program), facts_(find_facts(program)) {
  for (const Function& function : program.functions) {
    walk(function.body, [&](const Expr& call) {
      for (const Expr& arg : call.args) {
        if (call.is(ExprKind::call) && !is_variable(arg)) gets_other_than_variables_.emplace(call.index, arg.parameter);
      }
    });
  }
  // No stage can change the lists of an earlier one.
  for (const Function* stage : {program.constants, program.start, program.claim}) {
    aliased_.clear();
    for (const Function* function : program.reachable_from(*stage)) {
      walk_statements(function->body, [&](const Stmt& stmt) { visit(*function, stmt); });
      walk(function->body, [&](const Expr& expr) { visit(*function, expr); });
    }
    for (const std::string& list : facts(*stage).changed) {
      if (aliased_.contains(list)) shared_.insert(list);
    }
  }
}

bool Sharing::holds_shared(const Type& type) const {
  return is_shared(type) || std::ranges::any_of(type.items, [&](const Type* item) { return holds_shared(*item); });
}

Passing Sharing::passing(const Function& function, std::size_t parameter) const {
  const Expr& name = function.parameters[parameter];
  const Type& type = *function.variables[name.index].type;
  if (!type.is_sequence() || facts(function).is_reassigned(name)) return Passing::by_value;
  if (!facts(function).disturbs(type)) return Passing::by_constant_reference;
  const bool gets_variables = !gets_other_than_variables_.contains({function.index, parameter});
  return gets_variables && holds_lists(type) ? Passing::by_reference : Passing::by_value;
}

Effects Sharing::effects(const Expr& whole) const {
  Effects found;
  walk(whole, [&](const Expr& expr) {
    if (expr.is(ExprKind::call)) {
      found.any |= facts_[expr.index].has_outer_effects;
      found.on_lists |= !facts_[expr.index].changed.empty();
    } else if (expr.is(ExprKind::builtin)) {
      found.any |= reads_input(expr.builtin) || expr.is(Builtin::set_turn) || expr.is(Builtin::stop);
      found.on_lists |= changes_its_list(expr.builtin);
    }
  });
  found.any |= found.on_lists;
  return found;
}

void Sharing::alias(const Type& type) {
  aliased_.insert(shape(type));
  alias_items(type);
}

void Sharing::alias_items(const Type& type) {
  for (const Type* item : type.items) alias(*item);
}

// The value gets a further name. One that is neither a variable nor an element is new.
void Sharing::keep(const Expr& value) {
  if (is_variable(value) || value.is(ExprKind::index)) alias(*value.type);
}

void Sharing::walk_over(const Function& function, const Expr& iterable) {
  alias_items(*iterable.type);
  if (!facts(function).stays_in_place(iterable)) keep(iterable);
}

void Sharing::visit_call(const Expr& expr) {
  for (const Expr& arg : expr.args) {
    const Function& callee = program_.functions[expr.index];
    const auto changes_lists = [&](const Expr& other) { return effects(other).on_lists; };
    const bool may_change = facts(callee).disturbs(*arg.type) || std::ranges::any_of(expr.args, changes_lists);
    if (passing(callee, arg.parameter) == Passing::by_value && may_change) keep(arg);
  }
}

void Sharing::visit_builtin(const Function& function, const Expr& expr) {
  if (expr.is(Builtin::append) || expr.is(Builtin::insert)) return keep(expr.args.back());
  if (expr.is(Builtin::min) || expr.is(Builtin::max)) alias(*expr.type);
  if (expr.is(Builtin::copy)) alias_items(*expr.type);
  for (std::size_t k = 0; k < expr.args.size(); ++k) {
    if (!info(expr.builtin).takes_iterable(k) || expr.args[k].is(ExprKind::absent)) continue;
    expr.is_lazy() ? walk_over(function, expr.args[k]) : alias_items(*expr.args[k].type);
  }
}

void Sharing::visit(const Function& function, const Expr& expr) {
  // An operand waits in a temporary while a later one changes lists.
  for (std::size_t k = 0; k + 1 < expr.args.size(); ++k) {
    if (expr.args[k].is(ExprKind::index) && effects(expr).on_lists) keep(expr.args[k]);
  }
  switch (expr.kind) {
    case ExprKind::list:
    case ExprKind::tuple:
    case ExprKind::logical_and:
    case ExprKind::logical_or:
      if (expr.type == nullptr || !holds_lists(*expr.type)) return;
      for (const Expr& arg : expr.args) keep(arg);
      return;
    case ExprKind::conditional: keep(expr.args[1]); return keep(expr.args[2]);
    case ExprKind::comprehension:
    case ExprKind::generator: return keep(expr.args.back());
    case ExprKind::clause: return walk_over(function, expr.args[1]);
    case ExprKind::index:
      if (expr.args[0].type->is(TypeKind::tuple) && root_of(expr) == nullptr) alias_items(*expr.args[0].type);
      return;
    case ExprKind::binary:
    case ExprKind::slice: return expr.type == nullptr ? void() : alias_items(*expr.type);
    case ExprKind::call: return visit_call(expr);
    case ExprKind::builtin: return visit_builtin(function, expr);
    default: return;
  }
}

void Sharing::visit(const Function& function, const Stmt& stmt) {
  if (stmt.kind == StmtKind::for_loop) walk_over(function, stmt.exprs[0]);
  if (stmt.kind == StmtKind::assign) {
    const Expr& value = stmt.exprs[0];
    stmt.exprs.size() > 2 ? alias(*value.type) : keep(value);
  }
  if (stmt.kind == StmtKind::augment && effects(stmt.exprs[0]).on_lists) {
    const Expr& left = stmt.exprs[0].args[0];
    if (!is_variable(left) && !is_variable(left.args[0])) keep(left.args[0]);
  }
  if (stmt.kind == StmtKind::return_value && !stmt.exprs.empty() && !function.returns_text &&
      &function != program_.start) {
    // A function's own variable ends with it.
    const Expr& value = stmt.exprs[0];
    const std::vector<std::size_t>& group = facts(function).group;
    const auto is_value = [&](const Expr& parameter) { return group[parameter.index] == group[value.index]; };
    if (!value.is(ExprKind::local) || std::ranges::any_of(function.parameters, is_value)) keep(value);
  }
}

}  // namespace whowins::emit
