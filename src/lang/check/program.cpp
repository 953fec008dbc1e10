#include "lang/check/program.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "lang/check/names.hpp"
#include "lang/check/prelude.hpp"
#include "lang/syntax/parser.hpp"

namespace whowins::lang {

const Global* Program::find_global(std::string_view name) const {
  const auto found = std::ranges::find(globals, name, &Global::name);
  return found == globals.end() ? nullptr : &*found;
}

bool Program::is_entry_point(const Function& function) const {
  return std::ranges::count(std::array{start, move, result, canonical, answer, claim, drawing}, &function) > 0;
}

void for_each_callee(const Expr& expr, Callback<void(std::size_t)> visit) {
  const auto visit_those_of = [&](const Expr& value) {
    if (value.type != nullptr) std::ranges::for_each(TypeSolver::find(value.type)->callees, visit);
  };

  if (expr.has_typed_callee && !expr.is(ExprKind::closure)) visit(expr.callee);
  for (const Comparison& comparison : expr.comparisons) {
    if (comparison.callee) visit(*comparison.callee);
  }
  if (expr.is(ExprKind::value_call) || expr.is(ExprKind::index)) visit_those_of(expr.operand());
  // There are many ways to advance an iterator, so any mention of one counts as that.
  if (expr.type != nullptr && TypeSolver::find(expr.type)->is(TypeKind::iterator)) visit_those_of(expr);
}

std::vector<const Function*> Program::reachable_from(const Function& root) const {
  std::vector<const Function*> found{&root};
  std::set<const Function*> seen{&root};
  for (std::size_t k = 0; k < found.size(); ++k) {
    walk(found[k]->body, [&](const Expr& expr) {
      for_each_callee(expr, [&](std::size_t callee) {
        if (seen.insert(&functions[callee]).second) found.push_back(&functions[callee]);
      });
    });
  }
  return found;
}

bool Program::reaches(const Function& root, ir::Primitive primitive) const {
  bool found = false;
  for (const Function* function : reachable_from(root)) {
    walk(function->body, [&](const Expr& expr) { found |= expr.is(primitive); });
  }
  return found;
}

std::unique_ptr<const Program> compile(std::string name, std::string_view text) {
  auto program = std::make_unique<Program>(SourceFile(std::move(name), text));
  Module module;
  Prelude prelude(module);
  ErrorList errors;
  parse(program->file, module, module.functions[Module::kConstants], errors);
  resolve_names(program->file, module, prelude, errors);
  program->docstring = module.docstring;
  program->globals = module.globals;

  infer_types(module, prelude, *program, errors);
  check_contexts(module, *program, errors);
  errors.throw_if_any();

  find_effects(*program);
  find_traits(module, *program);
  name_sites(*program);
  find_sizes(*program);
  find_links_between_cases(*program);
  return program;
}

}  // namespace whowins::lang
