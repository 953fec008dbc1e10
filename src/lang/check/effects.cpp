// Finds what each function may do that other code could notice. The checks and the lowering both rely on it.
#include <algorithm>

#include "lang/check/names.hpp"
#include "lang/check/program.hpp"

namespace whowins::lang {
namespace {

// Whether assigning to the target, or deleting it, changes a list.
bool is_in_a_list(const Expr& target) {
  bool found = false;
  walk(target, [&](const Expr& part) { found |= part.is(ExprKind::index) || part.is(ExprKind::slice); });
  return found;
}

bool changes_a_list_itself(const Stmt& stmt) {
  if (stmt.kind == StmtKind::augment) {
    const Expr& target = stmt.value().left();
    return !target.is_variable() || target.type->is(TypeKind::list);
  }
  return std::ranges::any_of(targets_of(stmt), is_in_a_list);
}

}  // namespace

ir::Effects Program::effects_of(const Expr& whole) const {
  ir::Effects effects;
  walk(whole, [&](const Expr& expr) {
    if (expr.has_typed_callee) effects |= functions[expr.callee].effects;
    if (expr.builtin != nullptr && expr.builtin->primitive) effects |= ir::effects_of(*expr.builtin->primitive);
    if (expr.is(ExprKind::clause)) effects.changes_lists |= is_in_a_list(expr.target());
  });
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
