#include "lang/ir/prune.hpp"

#include <algorithm>
#include <utility>

#include "lang/ir/changes.hpp"
#include "lang/ir/walk.hpp"

namespace whowins::ir {
namespace {

// Everything is taken to be dead until something that is live needs it, so even a sum that only feeds itself goes.
class Pruner {
 public:
  Pruner(Program& program, std::size_t globals, const Needs& needs)
      : program_(program), needs_(needs), changes_(program), globals_(globals) {
    for (const Function& function : program.functions) {
      functions_.push_back({.locals = Marks(function.locals.size()), .labels = Marks(function.labels)});
    }
  }

  void run() {
    for (const std::size_t entry : needs_.entry_points) set(functions_[entry].called);
    while (std::exchange(has_changed_, false)) {
      for (current_ = 0; current_ < functions_.size(); ++current_) {
        if (functions_[current_].called.is_live) mark(program_.functions[current_].body);
      }
    }

    for (current_ = 0; current_ < functions_.size(); ++current_) {
      if (functions_[current_].called.is_live) sweep(program_.functions[current_].body);
    }
  }

 private:
  struct Mark {
    bool is_live = false;
  };
  using Marks = std::vector<Mark>;

  struct FunctionMarks {
    Mark called;
    Marks locals;
    Marks labels;
  };

  Mark& mark_of(Variable variable) {
    return (variable.is_global ? globals_ : functions_[current_].locals)[variable.index];
  }
  Mark& mark_of(Label label) { return functions_[current_].labels[label]; }
  void set(Mark& mark) { has_changed_ |= !std::exchange(mark.is_live, true); }

  // Going backwards, most uses are seen before their assignments. Says whether any statement is needed.
  bool mark(const Block& block) {
    bool is_any_needed = false;
    for (std::size_t k = block.size(); k-- > 0;) is_any_needed |= mark(block[k]);
    return is_any_needed;
  }

  bool mark(const Stmt& stmt) {
    if (const Expr* unused = unused_value(stmt)) {
      bool is_needed = false;
      for_each_needed_part(*unused, [&](const Expr& part) {
        mark(part);
        is_needed = true;
      });
      return is_needed;
    }

    bool is_needed = matters_itself(stmt);
    for_each_block(stmt, [&](const Block& inner) { is_needed |= mark(inner); });
    if (!is_needed) return false;

    if (const Loop* loop = as_loop(stmt)) set(mark_of(loop->label));
    if (const auto* labelled = stmt.as<Labelled>()) set(mark_of(labelled->label));
    for_each_expression(stmt, [&](const Expr& whole) { mark(whole); });
    return true;
  }

  void mark(const Expr& whole) {
    const std::size_t families_before = seen_.size();
    walk(whole, [&](const Expr& expr) {
      if (expr.is(Expr::Kind::variable)) set(mark_of(expr.variable));
      if (expr.has_callee()) set(functions_[expr.callee].called);
      add_families(*expr.type, seen_);
    });
    has_changed_ |= seen_.size() > families_before;
  }

  bool matters_itself(const Stmt& stmt) {
    if (const auto* exit = stmt.as<Break>()) return mark_of(exit->label).is_live;
    if (const auto* exit = stmt.as<Continue>()) return mark_of(exit->label).is_live;
    if (stmt.as<Return>() != nullptr || stmt.as<Yield>() != nullptr || stmt.as<Evaluate>() != nullptr) return true;

    const std::optional<Variable> assigned = assigned_by(stmt);
    bool matters = assigned && mark_of(*assigned).is_live;
    for_each_expression(stmt, [&](const Expr& expr) { matters |= has_needed_effect(expr); });
    return matters;
  }

  // The value of a statement that only evaluates it, or assigns it to a dead variable. Null for any other statement.
  const Expr* unused_value(const Stmt& stmt) {
    if (const auto* assign = stmt.as<Assign>()) return mark_of(assign->target).is_live ? nullptr : &assign->value;
    const auto* evaluate = stmt.as<Evaluate>();
    return evaluate == nullptr || is_needed_check(evaluate->value) ? nullptr : &evaluate->value;
  }

  // A check of values that nothing else needs goes with them.
  bool is_needed_check(const Expr& expr) {
    using enum Primitive;
    if (!needs_.checks || !expr.is_any({fail, check_length, checked, unreserved, lookup})) return false;

    // The cause and the hint of a failure are not what it is about.
    bool are_all_live = true;
    for (const Expr& operand : std::span(expr.operands).subspan(expr.is(fail) ? 2 : 0)) {
      walk(operand,
           [&](const Expr& part) { are_all_live &= !part.is(Expr::Kind::variable) || mark_of(part.variable).is_live; });
    }
    return are_all_live;
  }

  [[nodiscard]] bool has_needed_effect_itself(const Expr& expr) const {
    return own_effects(program_, expr).overlap(needs_.effects) || changes_.touches(expr, seen_);
  }

  [[nodiscard]] bool has_needed_effect(const Expr& expr) const {
    return has_needed_effect_itself(expr) ||
           std::ranges::any_of(expr.operands, [&](const Expr& operand) { return has_needed_effect(operand); });
  }

  // Of `factorial(read(1, 99))`, only the read is needed if the value is not.
  void for_each_needed_part(const Expr& expr, Callback<void(const Expr&)> visit) const {
    const bool skips_operands =
        expr.is(Expr::Kind::conditional) || expr.is(Expr::Kind::all_of) || expr.is(Expr::Kind::any_of);
    if (skips_operands ? has_needed_effect(expr) : has_needed_effect_itself(expr)) return visit(expr);
    for (const Expr& operand : expr.operands) for_each_needed_part(operand, visit);
  }

  void sweep(Block& block) {
    Block kept;
    for (Stmt& stmt : block) {
      if (const Expr* unused = unused_value(stmt)) {
        for_each_needed_part(*unused, [&](const Expr& part) { kept.push_back({Evaluate{part}}); });
      } else if (mark(stmt)) {
        for_each_block(stmt, [&](Block& inner) { sweep(inner); });
        kept.push_back(std::move(stmt));
      }
    }
    block = std::move(kept);
  }

  Program& program_;
  const Needs& needs_;
  const Changes changes_;
  std::vector<FunctionMarks> functions_;
  Marks globals_;
  Families seen_;  // those of the containers that live code uses
  std::size_t current_ = 0;
  bool has_changed_ = false;
};

}  // namespace

void prune(Program& program, std::size_t globals, const Needs& needs) { Pruner(program, globals, needs).run(); }

}  // namespace whowins::ir
