#include "commands/discover/survey.hpp"

#include <algorithm>

namespace whowins::commands::discover {
namespace {

using lang::Expr;
using lang::ExprKind;
using lang::Stmt;
using lang::StmtKind;

bool can_measure(const lang::Function& helper) {
  return helper.is_top_level && helper.parameters.size() == 1 && !helper.result->may_be(lang::kSentinels) &&
         helper.result->is(lang::TypeKind::number) && !helper.effects.changes_lists;
}

void note_literal(const Expr& expr, Survey& survey) {
  constexpr std::size_t kMost = 6;
  // Smaller numbers are always tried, and the examples have no larger ones.
  constexpr Int kSmallest = 5;
  constexpr Int kLargest = 100'000'000;

  const bool is_useful_number = expr.is(ExprKind::integer) && expr.value >= kSmallest && expr.value <= kLargest;
  if (is_useful_number && survey.numbers.size() < kMost) survey.numbers.insert(expr.value);
  if (expr.is(ExprKind::string) && !expr.text.empty() && survey.strings.size() < kMost)
    survey.strings.insert(expr.text);
}

// An empty list counts too, since a loop is about to fill it.
bool gives_input(const lang::Program& program, const Expr& value) {
  return program.effects_of(value).reads_input || (value.is(ExprKind::list) && value.args.empty());
}

void collect_locals(const Expr& target, std::vector<std::string>& names) {
  if (target.is(ExprKind::local) && target.text != "_" && std::ranges::count(names, target.text) == 0)
    names.push_back(target.text);
  if (!target.is_display()) return;
  for (const Expr& item : target.args) collect_locals(item, names);
}

// The values of the position in the last statement of `start`, which has none if that is no `return`.
std::span<const Expr> returned_values(const lang::Program& program) {
  const Stmt& last = program.start->body.back();
  if (!last.returns_a_value()) return {};
  return last.value().is(ExprKind::tuple) ? std::span(last.value().args) : std::span(&last.value(), 1);
}

}  // namespace

Survey survey_of(const lang::Program& program) {
  Survey survey;
  std::set<std::size_t> used_globals;
  for (const lang::Function* root : {program.move, program.result}) {
    if (root == nullptr) continue;
    for (const lang::Function* function : program.reachable_from(*root)) {
      if (function->is_builtin) continue;
      if (function != root && can_measure(*function)) survey.helpers.push_back(function);
      walk(function->body, [&](const Expr& expr) {
        note_literal(expr, survey);
        if (expr.is(ExprKind::global)) used_globals.insert(expr.global);
      });
    }
  }

  for (const Stmt& stmt : program.constants->body) {
    if (stmt.kind == StmtKind::assign && stmt.target().is(ExprKind::global) &&
        used_globals.contains(stmt.target().global)) {
      walk(stmt.value(), [&](const Expr& expr) { note_literal(expr, survey); });
    }
  }

  walk(program.start->body, [&](const Expr& call) {
    if (!call.is(ir::Primitive::read_choice)) return;
    walk(call, [&](const Expr& word) {
      if (word.is(ExprKind::string)) survey.choices.push_back(word.text);
    });
  });
  return survey;
}

bool answer_follows_from_value(const lang::Program& program) {
  return program.answer == nullptr ||
         (program.needs_first_value && !program.reaches(*program.answer, ir::Primitive::value_of));
}

std::vector<std::string> variables_beside_position(const lang::Program& program) {
  std::vector<std::string> names;
  for (const Stmt& stmt : program.start->body) {
    bool may_return = stmt.kind == StmtKind::return_value;
    for (const lang::Block& block : stmt.blocks)
      walk_statements(block, [&](const Stmt& inner) { may_return |= inner.kind == StmtKind::return_value; });
    if (may_return) break;

    if (stmt.kind == StmtKind::assign && gives_input(program, stmt.value())) collect_locals(stmt.target(), names);
  }

  const auto is_in_position = [&](const std::string& name) {
    const auto is_its_size = [&](const auto& site) { return site.second.name == name && site.second.is_size; };
    const auto is_it = [&](const Expr& value) { return value.is(ExprKind::local) && value.text == name; };
    return std::ranges::any_of(program.read_sites, is_its_size) || std::ranges::any_of(returned_values(program), is_it);
  };
  if (std::ranges::all_of(names, is_in_position)) names.clear();
  return names;
}

bool position_repeats_variables(const lang::Program& program) {
  const auto adds_nothing = [&](const Expr& value) {
    if (!value.is(ExprKind::local)) return value.args.empty();
    return std::ranges::count(program.claim->signature, value.text, &lang::Parameter::name) > 0;
  };
  return !returned_values(program).empty() && std::ranges::all_of(returned_values(program), adds_nothing);
}

}  // namespace whowins::commands::discover
