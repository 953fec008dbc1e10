// This pass finds out whether a case can depend on those before it.
#include <span>

#include "lang/check/names.hpp"
#include "lang/check/program.hpp"

namespace whowins::lang {
namespace {

// Says whether running the expression may touch this global.
bool touches(const Program& program, const Expr& root, std::size_t global) {
  const auto is_it = [&](const Expr& expr) { return expr.is(ExprKind::global) && expr.global == global; };
  bool found = false;
  walk(root, [&](const Expr& expr) {
    found |= is_it(expr);
    for_each_callee(expr, [&](std::size_t callee) {
      for (const Function* helper : program.reachable_from(program.functions[callee])) {
        walk(helper->body, [&](const Expr& inner) { found |= is_it(inner); });
      }
    });
  });
  return found;
}

bool assigns_global(const Stmt& stmt, std::size_t global) {
  if (stmt.kind != StmtKind::assign) return false;
  bool found = false;
  for (const Expr& target : targets_of(stmt)) {
    for_each_assigned(target, [&](const Expr& name) { found |= name.is(ExprKind::global) && name.global == global; });
  }
  return found;
}

// The statements inside this one count too.
bool may_touch_or_return(const Program& program, const Stmt& stmt, std::size_t global) {
  bool found = false;
  const std::span<const Stmt> alone(&stmt, 1);
  walk_statements(alone, [&](const Stmt& inner) {
    found |= inner.kind == StmtKind::return_value;
    for (const Expr& expr : inner.exprs) found |= touches(program, expr, global);
  });
  return found;
}

// Returns true only if every case assigns the global before it can use it or return.
bool is_set_afresh(const Program& program, std::size_t global) {
  for (const Stmt& stmt : program.start->body) {
    if (stmt.kind == StmtKind::global) continue;
    if (assigns_global(stmt, global)) return !touches(program, stmt.value(), global);
    if (may_touch_or_return(program, stmt, global)) return false;
  }
  return false;
}

}  // namespace

bool Program::depends_on_case(const Function& root) const {
  bool found = false;
  for (const Function* function : reachable_from(root)) {
    walk(function->body, [&](const Expr& expr) {
      found |= (expr.is(ExprKind::global) && globals[expr.global].of_case) || expr.is(Builtin::value_of);
    });
  }
  return found;
}

void find_links_between_cases(Program& program) {
  for (std::size_t k = 0; k < program.globals.size(); ++k) {
    program.carries_constants |= program.globals[k].of_case && !is_set_afresh(program, k);
  }
  for (const Function& function : program.functions) {
    if (function.is_cached && function.is_top_level) program.caches_depend_on_case |= program.depends_on_case(function);
    walk(function.body, [&](const Expr& expr) { program.numbers_its_cases |= expr.is(ir::Primitive::case_number); });
  }
}

}  // namespace whowins::lang
