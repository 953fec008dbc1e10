#include "backend/cpp/prune.hpp"

#include <algorithm>

#include "lang/ir/builder.hpp"
#include "lang/ir/walk.hpp"

namespace whowins::cpp {
namespace {

using ir::Expr;
using ir::Primitive;

bool has_visible_effect(const Expr& expr) {
  ir::Effects effects = expr.effects;
  effects.guides_search = false;
  return effects.any();
}

// The operand of a read that says how many values follow.
const Expr* size_of_read(const Expr& read) {
  if (read.is(Primitive::read_edges)) return &read.operands.back();
  const bool has_size =
      read.is(Primitive::read_list) || read.is(Primitive::read_permutation) || read.is(Primitive::read_tree);
  return has_size ? &read.operands.front() : nullptr;
}

// A bound that is a literal stays, because it costs nothing and may tell the sign of what is read.
void drop_bounds_of_read(Expr& read) {
  for (Expr& operand : read.operands) {
    if (&operand != size_of_read(read) && !operand.is(Expr::Kind::integer)) {
      operand = {.span = operand.span, .type = &ir::int_type()};
    }
  }
}

void drop_checks(Expr& expr) {
  if (expr.is(Expr::Kind::primitive) && ir::effects_of(expr.primitive).reads_input) drop_bounds_of_read(expr);
  if (expr.is(Primitive::checked) || expr.is(Primitive::unreserved)) {
    Expr value = std::move(expr.operands.front());
    value.type = expr.type;
    expr = std::move(value);
  }
}

bool makes_new_container(const Expr& expr) {
  using enum Primitive;
  return expr.is_any({make_list, repeat, concatenate, range_list, copy, sorted, make_set, make_dict, copy_table, keys,
                      values, make_cache, make_cell});
}

// Everything is taken to be dead until something that is live needs it, so even a sum that only feeds itself goes.
class Pruner {
 public:
  Pruner(ir::Program& program, std::size_t globals)
      : program_(program), functions_(program.functions.size()), globals_(globals) {
    for (current_ = 0; current_ < functions_.size(); ++current_) survey(program.functions[current_]);
  }

  void run(std::span<const std::size_t> entry_points) {
    for (const std::size_t entry : entry_points) set(functions_[entry].is_called);
    while (std::exchange(has_changed_, false)) {
      for (current_ = 0; current_ < functions_.size(); ++current_) {
        if (functions_[current_].is_called) mark(program_.functions[current_].body);
      }
    }

    for (current_ = 0; current_ < functions_.size(); ++current_) {
      if (functions_[current_].is_called) sweep(program_.functions[current_].body);
    }
  }

 private:
  struct VariableMarks {
    bool is_live = false;
    // It may hold a list that was not made for it, so a change through it may show elsewhere.
    bool may_borrow = false;
  };

  struct LabelMarks {
    bool is_live = false;
  };

  struct FunctionMarks {
    bool is_called = false;
    std::vector<VariableMarks> locals;
    std::vector<LabelMarks> labels;
  };

  VariableMarks& marks_of(ir::Variable variable) {
    return (variable.is_global ? globals_ : functions_[current_].locals)[variable.index];
  }

  void set(bool& mark) { has_changed_ |= !std::exchange(mark, true); }

  void survey(ir::Function& function) {
    ir::rewrite(function.body, [](Expr& expr) { drop_checks(expr); });
    functions_[current_].locals.resize(function.locals.size());
    functions_[current_].labels.resize(function.labels);
    for (std::size_t parameter = 0; parameter < function.parameters; ++parameter)
      marks_of({parameter}).may_borrow = true;
    ir::walk_statements(function.body, [&](const ir::Stmt& stmt) {
      const auto* assign = stmt.as<ir::Assign>();
      const std::optional<ir::Variable> assigned = ir::assigned_by(stmt);
      if (assigned && (assign == nullptr || !makes_new_container(assign->value))) marks_of(*assigned).may_borrow = true;
    });
  }

  // Going backwards, most uses are seen before their assignments. Says whether any statement is needed.
  bool mark(const ir::Block& block) {
    bool is_any_needed = false;
    for (std::size_t k = block.size(); k-- > 0;) is_any_needed |= mark(block[k]);
    return is_any_needed;
  }

  bool mark(const ir::Stmt& stmt) {
    bool is_needed = matters_itself(stmt);
    for_each_block(stmt, [&](const ir::Block& inner) { is_needed |= mark(inner); });
    const std::optional<ir::Variable> assigned = ir::assigned_by(stmt);
    is_needed |= assigned && marks_of(*assigned).is_live;
    if (!is_needed) return false;

    if (const ir::Loop* loop = ir::as_loop(stmt)) set(functions_[current_].labels[loop->label].is_live);
    if (const auto* labelled = stmt.as<ir::Labelled>()) set(functions_[current_].labels[labelled->label].is_live);
    for_each_expression(stmt, [&](const Expr& whole) {
      ir::walk(whole, [&](const Expr& expr) {
        if (expr.is(Expr::Kind::variable)) set(marks_of(expr.variable).is_live);
        if (expr.has_callee()) set(functions_[expr.callee].is_called);
      });
    });
    return true;
  }

  bool matters_itself(const ir::Stmt& stmt) {
    if (const auto* exit = stmt.as<ir::Break>()) return functions_[current_].labels[exit->label].is_live;
    if (const auto* exit = stmt.as<ir::Continue>()) return functions_[current_].labels[exit->label].is_live;
    if (const auto* evaluate = stmt.as<ir::Evaluate>(); evaluate != nullptr && is_list_change(evaluate->value)) {
      return may_be_seen(evaluate->value);
    }

    bool matters = stmt.as<ir::Return>() != nullptr || stmt.as<ir::Yield>() != nullptr;
    for_each_expression(stmt, [&](const Expr& expr) { matters |= has_visible_effect(expr); });
    return matters;
  }

  static bool is_list_change(const Expr& expr) {
    return expr.is(Primitive::collect) ||
           (expr.is(Expr::Kind::primitive) && ir::effects_of(expr.primitive).changes_lists &&
            !ir::runs_rules(expr.primitive));
  }

  bool may_be_seen(const Expr& change) {
    const Expr& list = change.operands.front();
    if (!list.is(Expr::Kind::variable) || std::ranges::any_of(change.operands, has_visible_effect)) return true;
    return marks_of(list.variable).is_live || marks_of(list.variable).may_borrow;
  }

  void sweep(ir::Block& block) {
    std::erase_if(block, [&](const ir::Stmt& stmt) { return !mark(stmt); });
    for (ir::Stmt& stmt : block) {
      for_each_block(stmt, [&](ir::Block& inner) { sweep(inner); });
      if (auto* assign = stmt.as<ir::Assign>(); assign != nullptr && !marks_of(assign->target).is_live) {
        Expr value = std::move(assign->value);
        stmt.node = ir::Evaluate{std::move(value)};
      }
    }
  }

  ir::Program& program_;
  std::vector<FunctionMarks> functions_;
  std::vector<VariableMarks> globals_;
  std::size_t current_ = 0;
  bool has_changed_ = false;
};

}  // namespace

void prune(ir::Program& program, std::size_t globals, std::span<const std::size_t> entry_points) {
  Pruner(program, globals).run(entry_points);
}

}  // namespace whowins::cpp
