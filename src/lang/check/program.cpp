#include "lang/check/program.hpp"

#include <algorithm>
#include <set>

#include "lang/check/names.hpp"
#include "lang/syntax/parser.hpp"

namespace whowins::lang {

const Global* Program::find_global(std::string_view name) const {
  const auto found = std::ranges::find(globals, name, &Global::name);
  return found == globals.end() ? nullptr : &*found;
}

std::vector<const Function*> Program::reachable_from(const Function& root) const {
  std::vector<const Function*> found{&root};
  std::set<const Function*> seen{&root};
  for (std::size_t k = 0; k < found.size(); ++k) {
    walk(found[k]->body, [&](const Expr& expr) {
      if (expr.is(ExprKind::call) && seen.insert(&functions[expr.index]).second)
        found.push_back(&functions[expr.index]);
    });
  }
  return found;
}

bool Program::reads(const Expr& expr) const {
  return (expr.is(ExprKind::builtin) && reads_input(expr.builtin)) ||
         (expr.is(ExprKind::call) && function_reads[expr.index]) ||
         std::ranges::any_of(expr.args, [&](const Expr& arg) { return reads(arg); });
}

bool Program::reads(const Block& block) const {
  bool found = false;
  walk_statements(block, [&](const Stmt& stmt) {
    found = found || std::ranges::any_of(stmt.exprs, [&](const Expr& expr) { return reads(expr); });
  });
  return found;
}

bool Program::changes_lists(const Function& function) const {
  bool found = false;
  for (const Function* reached : reachable_from(function)) {
    walk(reached->body,
         [&](const Expr& expr) { found |= expr.is(ExprKind::builtin) && changes_its_list(expr.builtin); });
    walk_statements(reached->body, [&](const Stmt& stmt) {
      found |= stmt.kind == StmtKind::augment &&
               (stmt.exprs[1].is(ExprKind::absent) || stmt.exprs[0].type->is(TypeKind::list));
      for (const Expr& target : targets_of(stmt)) {
        walk(target, [&](const Expr& part) { found |= part.is(ExprKind::index) || part.is(ExprKind::slice); });
      }
    });
  }
  return found;
}

std::unique_ptr<const Program> compile(std::string name, std::string_view text) {
  auto program = std::make_unique<Program>(SourceFile(std::move(name), text));
  Module module = parse(program->file);
  resolve_names(program->file, module);
  program->docstring = module.docstring;
  program->globals = module.globals;
  infer_types(module, *program);
  check_contexts(module, *program);
  check_iterators(*program);
  name_sites(*program);
  find_sizes(*program);
  find_links_between_cases(*program);
  return program;
}

}  // namespace whowins::lang
