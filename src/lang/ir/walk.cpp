#include "lang/ir/walk.hpp"

#include <algorithm>

namespace whowins::ir {
namespace {

// `Statement` is `Stmt` with or without const, so that one body serves both overloads.
template <class Statement, class Visit>
void visit_expressions(Statement& stmt, const Visit& visit) {
  if (auto* assign = stmt.template as<Assign>()) visit(assign->value);
  if (auto* evaluate = stmt.template as<Evaluate>()) visit(evaluate->value);
  if (auto* yield = stmt.template as<Yield>()) visit(yield->value);
  if (auto* loop = stmt.template as<While>()) visit(loop->condition);
  if (auto* loop = stmt.template as<ForEach>()) visit(loop->sequence);
  if (auto* exit = stmt.template as<Return>(); exit && exit->value) visit(*exit->value);
  if (auto* branch = stmt.template as<If>()) {
    for (auto& arm : branch->arms) visit(arm.condition);
  }
  if (auto* loop = stmt.template as<ForRange>()) {
    visit(loop->start);
    visit(loop->stop);
    visit(loop->step);
  }
}

template <class Statement, class Visit>
void visit_blocks(Statement& stmt, const Visit& visit) {
  if (auto* loop = stmt.template as<While>()) visit(loop->body);
  if (auto* loop = stmt.template as<ForRange>()) visit(loop->body);
  if (auto* loop = stmt.template as<ForEach>()) visit(loop->body);
  if (auto* labelled = stmt.template as<Labelled>()) visit(labelled->body);
  if (auto* branch = stmt.template as<If>()) {
    for (auto& arm : branch->arms) visit(arm.body);
    visit(branch->otherwise);
  }
}

void rewrite(Expr& expr, Callback<void(Expr&)> change) {
  for (Expr& operand : expr.operands) rewrite(operand, change);
  change(expr);
}

static_assert(std::variant_size_v<decltype(Stmt::node)> == 12, "tell this file what the new kind of statement holds");

}  // namespace

void for_each_expression(Stmt& stmt, Callback<void(Expr&)> visit) { visit_expressions(stmt, visit); }
void for_each_expression(const Stmt& stmt, Callback<void(const Expr&)> visit) { visit_expressions(stmt, visit); }
void for_each_block(Stmt& stmt, Callback<void(Block&)> visit) { visit_blocks(stmt, visit); }
void for_each_block(const Stmt& stmt, Callback<void(const Block&)> visit) { visit_blocks(stmt, visit); }

void walk(const Expr& expr, Callback<void(const Expr&)> visit) {
  visit(expr);
  for (const Expr& operand : expr.operands) walk(operand, visit);
}

void walk(const Block& block, Callback<void(const Expr&)> visit) {
  walk_statements(block,
                  [&](const Stmt& stmt) { for_each_expression(stmt, [&](const Expr& expr) { walk(expr, visit); }); });
}

void rewrite(Block& block, Callback<void(Expr&)> change) {
  for (Stmt& stmt : block) {
    for_each_expression(stmt, [&](Expr& expr) { rewrite(expr, change); });
    for_each_block(stmt, [&](Block& inner) { rewrite(inner, change); });
  }
}

void walk_statements(const Block& block, Callback<void(const Stmt&)> visit) {
  for (const Stmt& stmt : block) {
    visit(stmt);
    for_each_block(stmt, [&](const Block& inner) { walk_statements(inner, visit); });
  }
}

const Loop* as_loop(const Stmt& stmt) {
  if (const auto* loop = stmt.as<While>()) return loop;
  if (const auto* loop = stmt.as<ForRange>()) return loop;
  return stmt.as<ForEach>();
}

std::optional<Variable> assigned_by(const Stmt& stmt) {
  if (const auto* assign = stmt.as<Assign>()) return assign->target;
  if (const auto* loop = stmt.as<While>()) return loop->counter;
  if (const auto* loop = stmt.as<ForRange>()) return loop->variable;
  if (const auto* loop = stmt.as<ForEach>()) return loop->variable;
  return std::nullopt;
}

std::span<const std::size_t> functions_run_by(const Expr& expr) {
  if (expr.is(Expr::Kind::call)) return {&expr.callee, 1};
  if (expr.is(Expr::Kind::primitive) && runs_rules(expr.primitive)) return expr.operands.front().type->callees;
  return {};
}

bool has_any(const Expr& expr, Callback<bool(const Expr&)> is_wanted) {
  return is_wanted(expr) ||
         std::ranges::any_of(expr.operands, [&](const Expr& operand) { return has_any(operand, is_wanted); });
}

bool has_any(const Stmt& stmt, Callback<bool(const Expr&)> is_wanted) {
  bool found = false;
  for_each_expression(stmt, [&](const Expr& expr) { found = found || has_any(expr, is_wanted); });
  for_each_block(stmt, [&](const Block& inner) { found = found || has_any(inner, is_wanted); });
  return found;
}

bool has_any(const Block& block, Callback<bool(const Expr&)> is_wanted) {
  return std::ranges::any_of(block, [&](const Stmt& stmt) { return has_any(stmt, is_wanted); });
}

bool mentions(const Expr& expr, Variable variable) {
  return has_any(expr, [&](const Expr& part) { return part.is(variable); });
}

bool assigns(const Block& block, Variable variable) {
  bool found = false;
  walk_statements(block, [&](const Stmt& stmt) { found |= assigned_by(stmt) == variable; });
  return found;
}

Effects effects_of(const Block& block) {
  Effects effects;
  walk_statements(
      block, [&](const Stmt& stmt) { for_each_expression(stmt, [&](const Expr& expr) { effects |= expr.effects; }); });
  return effects;
}

Effects own_effects(const Program& program, const Expr& expr) {
  Effects effects = expr.is(Expr::Kind::primitive) ? effects_of(expr.primitive) : Effects();
  for (const std::size_t callee : functions_run_by(expr)) effects |= program.functions[callee].effects;
  return effects;
}

}  // namespace whowins::ir
