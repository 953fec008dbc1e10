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
      if (expr.is(ExprKind::call) && seen.insert(&functions[expr.callee]).second) {
        found.push_back(&functions[expr.callee]);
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
  find_effects(*program);
  check_contexts(module, *program);
  check_iterators(*program);

  name_sites(*program);
  find_sizes(*program);
  find_links_between_cases(*program);
  return program;
}

}  // namespace whowins::lang
