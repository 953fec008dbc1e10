#include "backend/cpp/submitted.hpp"

#include <algorithm>

#include "backend/cpp/copies.hpp"
#include "backend/cpp/resumable.hpp"
#include "backend/cpp/trust.hpp"
#include "lang/ir/choices.hpp"
#include "lang/ir/inlining.hpp"
#include "lang/ir/lower.hpp"
#include "lang/ir/offers.hpp"
#include "lang/ir/scopes.hpp"
#include "lang/ir/walk.hpp"

namespace whowins::cpp {
namespace {

bool is_wide_literal(const ir::Expr& expr) {
  return std::ranges::any_of(expr.text, [](char byte) { return static_cast<unsigned char>(byte) > 0x7F; });
}

// Lists the functions depth first. It keeps its own stack, because a chain of calls may be as long as the file.
void order_functions(Submitted& submitted) {
  const std::vector<std::size_t>& entry_points = submitted.entry_points;
  enum class State : std::uint8_t { unseen, begun, declared, listed };
  struct Visit {
    std::size_t function;
    std::vector<std::size_t> callees_left;
  };
  std::vector<State> states(submitted.program.functions.size());
  std::vector<Visit> path{{states.size(), {entry_points.rbegin(), entry_points.rend()}}};

  while (path.size() > 1 || !path.back().callees_left.empty()) {
    Visit& visit = path.back();
    if (visit.callees_left.empty()) {
      states[visit.function] = State::listed;
      submitted.functions.push_back(visit.function);
      path.pop_back();
      continue;
    }

    const std::size_t callee = visit.callees_left.back();
    visit.callees_left.pop_back();
    submitted.recurses |= states[callee] == State::begun;
    if (states[callee] == State::begun && callee != visit.function) {
      states[callee] = State::declared;
      submitted.declared_ahead.push_back(callee);
    } else if (states[callee] == State::unseen) {
      states[callee] = State::begun;
      std::vector<std::size_t>& callees = path.emplace_back(Visit{callee}).callees_left;
      ir::walk(submitted.program.functions[callee].body, [&](const ir::Expr& expr) {
        if (expr.has_callee()) callees.push_back(expr.callee);
        // It may call anything, and so its own caller.
        submitted.recurses |= expr.is(ir::Expr::Kind::primitive) && ir::runs_rules(expr.primitive);
      });
      std::ranges::reverse(callees);
    }
  }
}

// Gives the function that returns what the first way through an answer or a claim does.
std::size_t with_choices_unfolded(const lang::Program& checked, ir::Program& program, const lang::Function& source) {
  if (!source.effects.chooses) return source.index;

  // Only a claim may change the constants of its case.
  std::vector<ir::Expr> globals;
  for (std::size_t k = 0; k < checked.globals.size() && &source == checked.claim; ++k) {
    const lang::Global& global = checked.globals[k];
    if (global.of_case)
      globals.push_back({.kind = ir::Expr::Kind::variable, .type = global.type, .variable = {k, true}});
  }

  ir::Function function = ir::with_play_inlined(program, source.index, checked.file);
  ir::ignore_play(function);
  ir::unfold_choices(program, function, checked.file, globals);
  program.functions.push_back(std::move(function));
  return program.functions.size() - 1;
}

}  // namespace

Submitted::Submitted(const lang::Program& checked, Approach approach)
    : program(ir::lower(checked, approach == Approach::claim ? ir::Purpose::claim_alone : ir::Purpose::search_alone)),
      entry_points{checked.constants->index, checked.start->index} {
  const auto any_function = [&](Callback<bool(const ir::Expr&)> is_wanted) {
    return std::ranges::any_of(program.functions,
                               [&](const ir::Function& function) { return has_any(function.body, is_wanted); });
  };
  // The words of a choice are among the bounds that pruning drops.
  has_wide_text = any_function([](const ir::Expr& expr) { return expr.is(ir::Primitive::read_choice); }) &&
                  any_function([](const ir::Expr& expr) { return is_wide_literal(expr); });

  drop_checks(program);
  if (approach == Approach::search) {
    search = plan_search(checked, program);
    entry_points.insert(entry_points.end(), search->rules.begin(), search->rules.end());
  }
  if (const lang::Function* source = search ? checked.answer : checked.claim) {
    answer = with_choices_unfolded(checked, program, *source);
    entry_points.push_back(*answer);
  }

  remove_needless_work(checked, program, entry_points, /*searches=*/search.has_value());
  merge_copies(checked, program);
  order_functions(*this);

  for (const std::size_t index : functions) {
    ir::Function& function = program.functions[index];
    if (function.is_generator) {
      make_resumable(function, checked.file);
    } else {
      ir::declare_locals(function);
    }
    has_wide_text |= has_any(function.body,
                             [](const ir::Expr& expr) { return is_wide_literal(expr) || expr.is(ir::Primitive::chr); });
  }
}

}  // namespace whowins::cpp
