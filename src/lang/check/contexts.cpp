// Checks where the built-ins of the game are used, and draws from them what the search may assume.
#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "lang/check/program.hpp"

namespace whowins::lang {
namespace {

std::string context_names(int contexts) {
  std::vector<std::string> names;
  for (const auto& [context, name] : {std::pair{kInStart, "start()"},
                                      {kInMove, "move()"},
                                      {kInResult, "result()"},
                                      {kInAnswer, "answer()"},
                                      {kInClaim, "claim()"}}) {
    if ((contexts & context) != 0) names.emplace_back(name);
  }
  return listed(names, "or");
}

bool is_barred_from_sums(Builtin builtin) {
  using enum Builtin;
  return builtin == score || builtin == turn || builtin == set_turn || builtin == win || builtin == lose ||
         builtin == finish;
}

void check_context(const Program& program, const Function& root, int context) {
  for (const Function* function : program.reachable_from(root)) {
    walk(function->body, [&](const Expr& expr) {
      if (!expr.is(ExprKind::builtin) || (info(expr.builtin).contexts & context) != 0) return;
      if (context == kInClaim && expr.is(Builtin::value_of) && program.answer != nullptr && function != &root) {
        return;  // a claim may call answer(), and so what that may
      }
      const std::string place = &root == program.constants ? "a constant" : root.name + "()";
      throw program.file.error(expr.span,
                               concat(expr.text, "() cannot be used in ", place,
                                      function == &root ? "" : concat(", which calls ", function->name, "()")),
                               concat("it belongs in ", context_names(info(expr.builtin).contexts)));
    });
  }
}

void check_sum(const Program& program, const Module& module) {
  constexpr std::string_view kAdvice =
      "parts are impartial, and who cannot move loses; for any other game write move()";
  for (const Function& function : module.functions) {
    if (function.name == "result" || function.name == "canonical") {
      throw program.file.error(function.span, concat(function.name, "() cannot be used with part_move()"), kAdvice);
    }
    walk(function.body, [&](const Expr& expr) {
      if (!expr.is(ExprKind::builtin) || !is_barred_from_sums(expr.builtin)) return;
      throw program.file.error(expr.span, concat(expr.text, "() cannot be used with part_move()"), kAdvice);
    });
  }
}

// A payoff that is certainly -1, 0 or 1.
bool is_unit(const Expr& payoff) {
  if (payoff.is(ExprKind::conditional)) return is_unit(payoff.args[1]) && is_unit(payoff.args[2]);
  if (payoff.is(ExprKind::unary)) return payoff.op == Operator::negate && is_unit(payoff.args[0]);
  return payoff.is(Builtin::turn) || (payoff.is(ExprKind::integer) && magnitude(payoff.value) <= 1);
}

bool is_turn_or_opponent(const Expr& expr) {
  return expr.is(Builtin::turn) ||
         (expr.is(ExprKind::unary) && expr.op == Operator::negate && expr.args[0].is(Builtin::turn));
}

void find_traits(Program& program) {
  program.unit_values = !program.scores;
  program.symmetric = true;
  for (const Function* function : program.reachable_from(*program.move)) {
    walk(function->body, [&](const Expr& expr) {
      if (expr.is(Builtin::turn) || expr.is(Builtin::set_turn) || expr.is(Builtin::finish)) program.symmetric = false;
      if (expr.is(Builtin::finish) && !is_unit(expr.args[0])) program.unit_values = false;
    });
  }
  if (program.result == nullptr) return;
  const Block& body = program.result->body;
  walk_statements(body, [&](const Stmt& stmt) {
    if (stmt.kind == StmtKind::return_value && !stmt.exprs.empty() && !is_unit(stmt.exprs[0]))
      program.unit_values = false;
  });
  const bool is_one_return = body.size() == 1 && body[0].kind == StmtKind::return_value;
  program.symmetric &= is_one_return && is_turn_or_opponent(body[0].exprs[0]);
}

void find_readers(Program& program) {
  program.function_reads.resize(program.functions.size());
  for (bool again = true; again;) {
    again = false;
    for (std::size_t k = program.functions.size(); k-- > 0;) {
      if (program.function_reads[k] || !program.reads(program.functions[k].body)) continue;
      program.function_reads[k] = again = true;
    }
  }
}

}  // namespace

void check_contexts(const Module& module, Program& program) {
  for (const auto& [root, context] : {std::pair{program.constants, kInConstants},
                                      {program.start, kInStart},
                                      {program.move, kInMove},
                                      {program.result, kInResult},
                                      {program.canonical, kInCanonical},
                                      {program.answer, kInAnswer},
                                      {program.claim, kInClaim}}) {
    if (root != nullptr) check_context(program, *root, context);
  }
  if (program.is_sum) check_sum(program, module);
  for (const Function& function : module.functions) {
    walk(function.body, [&](const Expr& expr) {
      program.scores |= expr.is(Builtin::score);
      program.ends_its_lines |= expr.is(Builtin::end_line);
      program.reads_words |= expr.is(Builtin::read_word) || expr.is(Builtin::read_choice);
    });
  }
  find_traits(program);
  find_readers(program);
}

}  // namespace whowins::lang
