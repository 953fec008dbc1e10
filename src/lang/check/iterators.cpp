// Generators, zip, enumerate and reversed are no values at run time. They run inside the loop that takes their
// elements. One that is passed to a helper becomes a list first, which is allowed only where nobody could tell the
// difference.
#include <algorithm>

#include "base/text.hpp"
#include "lang/check/program.hpp"

namespace whowins::lang {
namespace {

// Whether a call can change only the lists that it makes itself.
bool changes_no_outer_list(const Program& program, const Expr& call, const Expr& iterator) {
  const Function& callee = program.functions[call.callee];
  if (!callee.effects.changes_lists) return true;

  bool sees_lists = std::ranges::any_of(
      call.args, [&](const Expr& arg) { return holds_lists(&arg == &iterator ? arg.type->item() : *arg.type); });
  for (const Function* reached : program.reachable_from(callee)) {
    walk(reached->body, [&](const Expr& expr) { sees_lists |= expr.is(ExprKind::global) && holds_lists(*expr.type); });
  }
  return !sees_lists;
}

// Counts the passes over a variable's elements. Any other use, or one that may be repeated, counts as several.
class PassCounter {
 public:
  explicit PassCounter(std::size_t variable) : variable_(variable) {}

  [[nodiscard]] int passes_in(const Block& block, bool is_repeated) const {
    int passes = 0;
    for (const Stmt& stmt : block) {
      const bool is_while = stmt.kind == StmtKind::while_loop;
      const bool is_loop = is_while || stmt.kind == StmtKind::for_loop;
      for (const Expr& expr : stmt.exprs) passes += passes_in(expr, is_repeated || is_while);
      for (const Block& inner : stmt.blocks) passes += passes_in(inner, is_repeated || is_loop);
    }
    return passes;
  }

 private:
  static constexpr int kSeveral = 2;

  // Of a comprehension, only the first clause's iterable is evaluated once.
  static bool repeats(const Expr& whole, const Expr& part) {
    if (whole.is(ExprKind::clause)) return &part != &whole.iterable();
    return whole.has_clauses() && &part != &whole.clauses().front();
  }

  [[nodiscard]] int passes_in(const Expr& expr, bool is_repeated) const {
    if (expr.is(ExprKind::local) && expr.variable == variable_) return expr.iterated && !is_repeated ? 1 : kSeveral;

    int passes = 0;
    for (const Expr& arg : expr.args) passes += passes_in(arg, is_repeated || repeats(expr, arg));
    return passes;
  }

  std::size_t variable_;
};

bool may_become_list(const Program& program, const Expr& call, const Expr& iterator) {
  const Function& callee = program.functions[call.callee];
  const PassCounter counter(callee.parameters[iterator.parameter].variable);
  if (counter.passes_in(callee.body, /*is_repeated=*/false) > 1) return false;

  // It must make no difference when, or how far, the arguments are evaluated.
  const auto is_pure = [&](const Expr& arg) { return !program.effects_of(arg).any(); };
  return std::ranges::all_of(call.args, is_pure) && changes_no_outer_list(program, call, iterator);
}

// `call` is the helper's call of which the expression is an argument, if there is one.
void check_iterators_in(const Program& program, const Expr& expr, const Expr* call) {
  // A range cannot be used up, so it may always become a list.
  const bool is_kept = expr.is_lazy() && !expr.iterated && !expr.is(Builtin::range);
  if (is_kept && (call == nullptr || !may_become_list(program, *call, expr))) {
    throw program.file.error(
        expr.span,
        concat(expr.is(ExprKind::generator) ? "a generator" : expr.text + "()",
               call == nullptr ? " cannot be kept for later"
                               : " can be passed only to a helper that loops over it once, with no side effects"),
        "make it a list with list(...)");
  }
  for (const Expr& arg : expr.args) check_iterators_in(program, arg, expr.is(ExprKind::call) ? &expr : nullptr);
}

}  // namespace

void check_iterators(const Program& program) {
  for (const Function& function : program.functions) {
    walk_statements(function.body, [&](const Stmt& stmt) {
      for (const Expr& expr : stmt.exprs) check_iterators_in(program, expr, nullptr);
    });
  }
}

}  // namespace whowins::lang
