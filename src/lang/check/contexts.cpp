// Checks where the built-ins of the game are used, and draws from them what the search may assume.
#include <array>
#include <set>
#include <span>

#include "base/text.hpp"
#include "lang/check/program.hpp"

namespace whowins::lang {
namespace {

using ir::Primitive;

struct EntryPoint {
  Context context;
  Function* Program::* function;
  std::string_view name;
};

constexpr std::array kEntryPoints{
    EntryPoint{Context::constants, &Program::constants, "a constant"},
    EntryPoint{Context::start, &Program::start, "start()"},
    EntryPoint{Context::move, &Program::move, "move()"},
    EntryPoint{Context::result, &Program::result, "result()"},
    EntryPoint{Context::canonical, &Program::canonical, "canonical()"},
    EntryPoint{Context::answer, &Program::answer, "answer()"},
    EntryPoint{Context::claim, &Program::claim, "claim()"},
    EntryPoint{Context::drawing, &Program::drawing, "a drawing"},
};

std::string context_names(Contexts contexts) {
  std::vector<std::string> names;
  for (const EntryPoint& entry : kEntryPoints) {
    if (contexts.contains(entry.context)) names.emplace_back(entry.name);
  }
  return listed(names, "or");
}

// An answer or a claim may call move() as a helper, and so whatever that may.
std::set<const Function*> reached_through_move(const Program& program, std::span<const Function* const> reached) {
  std::set<const Function*> found;
  for (const Function* function : reached) {
    if (function->written != program.move->written) continue;
    for (const Function* part : program.reachable_from(*function)) found.insert(part);
  }
  return found;
}

void check_context(const Program& program, const Function& root, Context context, ErrorList& errors) {
  const std::vector<const Function*> reached = program.reachable_from(root);
  std::set<const Function*> borrowed;
  if (context == Context::answer || context == Context::claim) borrowed = reached_through_move(program, reached);

  for (const Function* function : reached) {
    walk(function->body, [&](const Expr& expr) {
      if (expr.builtin == nullptr || expr.builtin->contexts.contains(context)) return;
      if (borrowed.contains(function) && expr.builtin->contexts.contains(Context::move)) return;
      // A claim may call answer(), and so whatever that may.
      if (context == Context::claim && expr.is(Builtin::value_of) && program.answer != nullptr && function != &root)
        return;

      const std::string place = context == Context::constants ? "a constant" : root.name + "()";
      const bool is_named = function != &root && !function->is_builtin && !function->is_lambda;
      const std::string route = is_named ? concat(", which calls ", function->name, "()") : "";
      errors.add(program.file.error(expr.span, concat(expr.text, "() cannot be used in ", place, route),
                                    concat("it belongs in ", context_names(expr.builtin->contexts))));
    });
  }
}

// A second call would skip what the first one did, or get a result that was meant for another mover or case.
void check_cached(const Program& program, const Function& cached, ErrorList& errors) {
  for (const Function* function : program.reachable_from(cached)) {
    walk(function->body, [&](const Expr& expr) {
      if (expr.builtin == nullptr || expr.builtin->contexts.has_all()) return;
      if (expr.is(Builtin::require) || expr.is(Builtin::value_of)) return;
      errors.add(program.file.error(expr.span,
                                    concat(expr.text, "() cannot be used in ", cached.name, "(), which is cached"),
                                    "remove the decorator; the search remembers positions by itself"));
    });
  }
}

// Visits the expressions of the file as it is written, and those of the calls that only inference could bind.
void walk_all(const Module& module, const Program& program, Callback<void(const Expr&)> visit) {
  for (const Function& function : module.functions) walk(function.body, visit);
  for (const Function& function : program.functions) walk(function.body, visit);
}

void check_sum(const Module& module, const Program& program, ErrorList& errors) {
  const auto refuse = [&](Span span, std::string_view name) {
    errors.add(program.file.error(span, concat(name, "() cannot be used with part_move()"),
                                  "parts are impartial, and who cannot move loses; for any other game write move()"));
  };
  for (const Function* function : {program.result, program.canonical}) {
    if (function != nullptr) refuse(function->span, function->name);
  }
  walk_all(module, program, [&](const Expr& expr) {
    if (expr.builtin != nullptr && expr.builtin->is_barred_from_sums) refuse(expr.span, expr.text);
  });
}

bool is_negation(const Expr& expr) { return expr.is(ExprKind::unary) && expr.op == Operator::negate; }

// Whether a payoff is certainly -1, 0 or 1.
bool is_unit(const Expr& payoff) {
  if (payoff.is(ExprKind::conditional)) return is_unit(payoff.if_true()) && is_unit(payoff.if_false());
  if (is_negation(payoff)) return is_unit(payoff.operand());
  return payoff.is(Primitive::turn) || (payoff.is(ExprKind::integer) && magnitude(payoff.value) <= 1);
}

bool is_turn_or_opponent(const Expr& expr) {
  return expr.is(Primitive::turn) || (is_negation(expr) && expr.operand().is(Primitive::turn));
}

// Both traits let the search store less. Each is assumed until some built-in is seen that could break it.
void find_traits_of_search(Program& program) {
  program.unit_values = !program.scores;
  program.symmetric = true;
  for (const Function* function : program.reachable_from(*program.move)) {
    walk(function->body, [&](const Expr& expr) {
      if (expr.is(Builtin::win) || expr.is(Builtin::lose)) return;
      if (expr.is(Primitive::turn) || expr.is(Primitive::set_turn) || expr.is(Primitive::finish))
        program.symmetric = false;
      if (expr.is(Primitive::finish) && !is_unit(expr.operand())) program.unit_values = false;
    });
  }
  for (const Function* function : program.reachable_from(*program.start)) {
    walk(function->body, [&](const Expr& expr) {
      if (!expr.is(Primitive::endless)) return;
      program.sets_endless = true;
      program.symmetric = false;
      program.unit_values &= is_unit(expr.operand());
    });
  }
  if (program.result == nullptr) return;

  const Block& body = program.result->body;
  walk_statements(body, [&](const Stmt& stmt) {
    const bool returns_value = stmt.kind == StmtKind::return_value && !stmt.exprs.empty();
    if (returns_value && !is_unit(stmt.value())) program.unit_values = false;
  });
  const bool is_one_return = body.size() == 1 && body.front().kind == StmtKind::return_value;
  program.symmetric &= is_one_return && is_turn_or_opponent(body.front().value());
}

bool mentions_first_parameter(const Function& function) {
  bool found = false;
  walk(function.body,
       [&](const Expr& expr) { found |= expr.is(ExprKind::local) && expr.slot == function.parameters.front().slot; });
  return found;
}

}  // namespace

void check_contexts(const Module& module, const Program& program, ErrorList& errors) {
  for (const EntryPoint& entry : kEntryPoints) {
    if (const Function* root = program.*entry.function) check_context(program, *root, entry.context, errors);
  }
  for (const Function& function : program.functions) {
    if (function.is_cached) check_cached(program, function, errors);
  }
  if (program.is_sum) check_sum(module, program, errors);
}

void find_traits(const Module& module, Program& program) {
  walk_all(module, program, [&](const Expr& expr) {
    program.scores |= expr.is(Primitive::score);
    program.ends_its_lines |= expr.is(Primitive::end_line);
    program.reads_words |= expr.is(Primitive::read_word) || expr.is(Primitive::read_choice);
  });
  find_traits_of_search(program);
  program.needs_first_value = program.answer == nullptr || mentions_first_parameter(*program.answer);
}

}  // namespace whowins::lang
