// Finds what each function may do that other code could notice. The checks and the lowering both rely on it.
#include <algorithm>

#include "lang/check/names.hpp"
#include "lang/check/program.hpp"

namespace whowins::lang {
namespace {

// Whether assigning to the target, or deleting it, changes a list, a dict or a cell.
bool is_in_a_list(const Expr& target) {
  bool found = false;
  walk(target, [&](const Expr& part) {
    found |= part.is(ExprKind::index) || part.is(ExprKind::slice) || part.is(ExprKind::cell);
  });
  return found;
}

bool changes_a_list_itself(const Stmt& stmt) {
  if (stmt.kind == StmtKind::augment) {
    const Expr& target = stmt.value().left();
    return !target.is_variable() || target.type->may_be(kList | kDeque | kRange);
  }
  // Any other code may run while a generator waits.
  if (stmt.kind == StmtKind::yield_value) return true;
  return std::ranges::any_of(targets_of(stmt), is_in_a_list);
}

}  // namespace

ir::Effects Program::effects_of(const Expr& whole) const {
  ir::Effects effects;
  walk(whole, [&](const Expr& expr) {
    for_each_callee(expr, [&](std::size_t callee) { effects |= functions[callee].effects; });
    if (expr.builtin != nullptr && expr.builtin->primitive) effects |= ir::effects_of(*expr.builtin->primitive);
    if (expr.is(ExprKind::clause) || expr.is(ExprKind::assignment))
      effects.changes_lists |= is_in_a_list(expr.target());
    if (expr.is(ExprKind::index)) effects.changes_lists |= expr.sequence().type->may_be(kDefaultdict);
  });
  return effects;
}

ir::Effects Program::effects_of(const Type& type) const {
  ir::Effects effects;
  for (const std::size_t callee : type.callees) effects |= functions[callee].effects;
  return effects;
}

ir::Effects Program::effects_of(const Block& block) const {
  ir::Effects effects;
  walk_statements(block, [&](const Stmt& stmt) {
    for (const Expr& expr : stmt.exprs) effects |= effects_of(expr);
    effects.changes_lists |= changes_a_list_itself(stmt);
  });
  return effects;
}

void find_effects(Program& program) {
  // A callee mostly comes after its caller, so going backwards settles all but recursion in one pass.
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    for (std::size_t k = program.functions.size(); k-- > 0;) {
      Function& function = program.functions[k];
      const ir::Effects effects = program.effects_of(function.body);
      has_changed |= effects != function.effects;
      function.effects = effects;
    }
  }
}

}  // namespace whowins::lang
