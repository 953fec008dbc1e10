// Finds out whether answer() only scales, shifts and compares the value of the game. What it prints then stands for one
// stretch of values, or a few, and never for every value with some remainder.
#include <algorithm>
#include <array>
#include <set>

#include "lang/check/program.hpp"

namespace whowins::lang {
namespace {

// Follows the value through the variables of the function.
class ValueTrace {
 public:
  explicit ValueTrace(const Function& answer) : slots_{answer.parameters.front().slot} {}

  bool is_plain(const Block& block) {
    return std::ranges::all_of(block, [&](const Stmt& stmt) { return is_plain(stmt); });
  }

 private:
  bool is_plain(const Stmt& stmt) {
    const auto uses_it = [&](const Expr& expr) { return uses_value(expr); };
    if (stmt.kind == StmtKind::while_loop || stmt.kind == StmtKind::for_loop) {
      bool is_used = std::ranges::any_of(stmt.exprs, uses_it);
      for (const Block& block : stmt.blocks) walk(block, [&](const Expr& expr) { is_used |= holds_value(expr); });
      return !is_used;
    }
    if (!std::ranges::all_of(stmt.exprs, [&](const Expr& expr) { return is_plain(expr); })) return false;

    if ((stmt.kind == StmtKind::assign || stmt.kind == StmtKind::augment) && uses_value(stmt.value())) {
      for (const Expr& target : std::span(stmt.exprs).subspan(1)) {
        walk(target, [&](const Expr& expr) {
          if (expr.is(ExprKind::local)) slots_.insert(expr.slot);
        });
      }
    }
    return std::ranges::all_of(stmt.blocks, [&](const Block& block) { return is_plain(block); });
  }

  [[nodiscard]] bool is_plain(const Expr& whole) const {
    bool is_plain = true;
    walk(whole, [&](const Expr& expr) { is_plain &= !uses_value(expr) || keeps_order(expr); });
    return is_plain;
  }

  [[nodiscard]] bool keeps_order(const Expr& expr) const {
    using enum ExprKind;
    if (expr.is(binary)) {
      const bool is_linear = expr.op == Operator::add || expr.op == Operator::subtract ||
                             expr.op == Operator::multiply || expr.op == Operator::floor_divide ||
                             expr.op == Operator::shift_right;
      return is_linear && uses_value(expr.left()) != uses_value(expr.right());
    }
    if (expr.is(compare)) {
      const bool has_a_literal = std::ranges::find(expr.args, integer, &Expr::kind) != expr.args.end();
      return std::ranges::all_of(expr.comparisons, [&](const Comparison& link) {
        return !is_membership(link.op) && (!is_equality(link.op) || has_a_literal);
      });
    }
    if (expr.is(builtin))
      return expr.is(Builtin::abs) || expr.is(Builtin::min) || expr.is(Builtin::max) || expr.is(Builtin::to_str);

    static constexpr std::array kHarmless{local,       unary,       format,     list,       tuple,
                                          conditional, logical_and, logical_or, logical_not};
    return std::ranges::find(kHarmless, expr.kind) != kHarmless.end();
  }

  [[nodiscard]] bool holds_value(const Expr& expr) const {
    return expr.is(ExprKind::local) && slots_.contains(expr.slot);
  }
  [[nodiscard]] bool uses_value(const Expr& whole) const {
    bool is_used = false;
    walk(whole, [&](const Expr& expr) { is_used |= holds_value(expr); });
    return is_used;
  }

  std::set<std::size_t> slots_;
};

}  // namespace

bool is_plain_answer(const Function& answer) { return ValueTrace(answer).is_plain(answer.body); }

}  // namespace whowins::lang
