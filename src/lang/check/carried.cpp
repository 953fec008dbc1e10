// Finds out whether a case can depend on those before it.
#include <algorithm>

#include "lang/check/names.hpp"
#include "lang/check/program.hpp"

namespace whowins::lang {
namespace {

// Whether running the expression may touch this global.
bool touches(const Program& program, const Expr& root, std::size_t global) {
  const auto is_it = [&](const Expr& expr) { return expr.is(ExprKind::global) && expr.index == global; };
  bool found = false;
  walk(root, [&](const Expr& expr) {
    found |= is_it(expr);
    if (!expr.is(ExprKind::call)) return;
    for (const Function* helper : program.reachable_from(program.functions[expr.index])) {
      walk(helper->body, [&](const Expr& inner) { found |= is_it(inner); });
    }
  });
  return found;
}

// True only if every case assigns the global before it can use it or return.
bool is_set_afresh(const Program& program, std::size_t global) {
  for (const Stmt& stmt : program.start->body) {
    if (stmt.kind == StmtKind::global) continue;
    bool assigns = false;
    for (const Expr& target : stmt.kind == StmtKind::assign ? targets_of(stmt) : std::span<const Expr>()) {
      for_each_assigned(target,
                        [&](const Expr& name) { assigns |= name.is(ExprKind::global) && name.index == global; });
    }
    if (assigns) return !touches(program, stmt.exprs[0], global);

    bool is_too_late = false;
    const std::span<const Stmt> one(&stmt, 1);
    walk_statements(one, [&](const Stmt& inner) {
      is_too_late |= inner.kind == StmtKind::return_value;
      for (const Expr& expr : inner.exprs) is_too_late |= touches(program, expr, global);
    });
    if (is_too_late) return false;
  }
  return false;
}

}  // namespace

void find_links_between_cases(Program& program) {
  for (std::size_t k = 0; k < program.globals.size(); ++k) {
    program.carries_constants |= program.globals[k].of_case && !is_set_afresh(program, k);
  }
  for (const Function& function : program.functions) {
    walk(function.body, [&](const Expr& expr) { program.numbers_its_cases |= expr.is(Builtin::case_number); });
  }
}

}  // namespace whowins::lang
