// The lowering has made the order of operands irrelevant, so one can move in front of its statement. Only an operand
// that is not always evaluated needs a branch around it.
#include "lang/ir/hoist.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "lang/ir/builder.hpp"
#include "lang/ir/edit.hpp"
#include "lang/ir/walk.hpp"

namespace whowins::ir {
namespace {

class Hoister {
 public:
  Hoister(Function& function, const lang::SourceFile& file, Callback<bool(const Expr&)> is_wanted)
      : build_(function, file), is_wanted_(is_wanted) {}

  void block(Block& statements) {
    Block old = std::move(statements);
    statements = build_.capture([&] {
      for (Stmt& stmt : old) statement(std::move(stmt));
    });
  }

 private:
  [[nodiscard]] bool holds_wanted(const Expr& expr) const { return has_any(expr, is_wanted_); }

  void statement(Stmt stmt) {
    if (auto* branch = stmt.as<If>()) split_arms(*branch);
    if (auto* loop = stmt.as<While>(); loop != nullptr && holds_wanted(loop->condition)) test_inside(*loop);

    if (Expr* whole = whole_value(stmt); whole != nullptr && is_wanted_(*whole)) {
      for (Expr& operand : whole->operands) lift(operand);
    } else {
      for_each_expression(stmt, [&](Expr& expr) { lift(expr); });
    }
    for_each_block(stmt, [&](Block& inner) { block(inner); });
    build_.emit(std::move(stmt));
  }

  // An `elif` whose condition needs statements becomes an `if` inside the `else`.
  void split_arms(If& branch) const {
    const auto later = std::find_if(branch.arms.begin() + 1, branch.arms.end(),
                                    [&](const If::Arm& arm) { return holds_wanted(arm.condition); });
    if (later == branch.arms.end()) return;

    If inner{{std::move_iterator(later), std::move_iterator(branch.arms.end())}, std::move(branch.otherwise)};
    branch.arms.erase(later, branch.arms.end());
    branch.otherwise = {{std::move(inner)}};
  }

  static void test_inside(While& loop) {
    Expr stops = negation(std::exchange(loop.condition, boolean(loop.span, true)));
    loop.body.insert(loop.body.begin(), conditional_statement(std::move(stops), {{Break{loop.span, loop.label}}}));
  }

  void lift(Expr& expr) {
    const bool skips_operands =
        expr.is(Expr::Kind::conditional) || expr.is(Expr::Kind::all_of) || expr.is(Expr::Kind::any_of);
    if (skips_operands && std::any_of(expr.operands.begin() + 1, expr.operands.end(),
                                      [&](const Expr& operand) { return holds_wanted(operand); })) {
      expr = by_branches(std::move(expr));
      return;
    }

    for (Expr& operand : expr.operands) lift(operand);
    if (!is_wanted_(expr)) return;
    const std::string_view name = is_choice(expr) ? "choice" : "value";
    expr = build_.saved(std::move(expr), name);
  }

  // Emits statements that compute a conditional or a junction, and gives the variable that has its value.
  Expr by_branches(Expr expr) {
    const Expr result = build_.read(expr.span, build_.new_local("value", *expr.type));
    const auto assignment = [&](std::size_t operand) {
      return Stmt{Assign{result.variable, std::move(expr.operands[operand])}};
    };

    if (expr.is(Expr::Kind::conditional)) {
      statement(conditional_statement(std::move(expr.operands[0]), {assignment(1)}, {assignment(2)}));
      return result;
    }
    statement(assignment(0));
    for (std::size_t k = 1; k < expr.operands.size(); ++k) {
      statement(conditional_statement(expr.is(Expr::Kind::all_of) ? result : negation(result), {assignment(k)}));
    }
    return result;
  }

  Builder build_;
  Callback<bool(const Expr&)> is_wanted_;
};

}  // namespace

void hoist(Function& function, const lang::SourceFile& file, Callback<bool(const Expr&)> is_wanted) {
  Hoister(function, file, is_wanted).block(function.body);
}

}  // namespace whowins::ir
