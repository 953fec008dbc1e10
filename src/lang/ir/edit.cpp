#include "lang/ir/edit.hpp"

#include <map>
#include <utility>

#include "lang/ir/builder.hpp"
#include "lang/ir/walk.hpp"

namespace whowins::ir {
namespace {

void rename_in(Expr& expr, Callback<void(Variable&)> change) {
  if (expr.is(Expr::Kind::variable) && !expr.variable.is_global) change(expr.variable);
  for (Expr& operand : expr.operands) rename_in(operand, change);
}

// Null unless the statement itself assigns to a variable.
Variable* target_in(Stmt& stmt) {
  if (auto* assign = stmt.as<Assign>()) return &assign->target;
  if (auto* loop = stmt.as<ForRange>()) return &loop->variable;
  if (auto* loop = stmt.as<ForEach>()) return &loop->variable;
  if (auto* loop = stmt.as<While>(); loop != nullptr && loop->counter) return &*loop->counter;
  return nullptr;
}

// Null unless a jump may leave the statement by its label.
Label* label_of(Stmt& stmt) {
  if (auto* loop = stmt.as<While>()) return &loop->label;
  if (auto* loop = stmt.as<ForRange>()) return &loop->label;
  if (auto* loop = stmt.as<ForEach>()) return &loop->label;
  if (auto* labelled = stmt.as<Labelled>()) return &labelled->label;
  return nullptr;
}

void relabel(Block& block, Function& function, std::map<Label, Label>& new_labels) {
  const auto redirect = [&](Label& label) {
    if (const auto found = new_labels.find(label); found != new_labels.end()) label = found->second;
  };
  for (Stmt& stmt : block) {
    if (Label* label = label_of(stmt)) {
      new_labels[*label] = function.labels++;
      redirect(*label);
    }
    if (auto* exit = stmt.as<Break>()) redirect(exit->label);
    if (auto* exit = stmt.as<Continue>()) redirect(exit->label);
    for_each_block(stmt, [&](Block& inner) { relabel(inner, function, new_labels); });
  }
}

}  // namespace

void rename_locals(std::span<Stmt> statements, Callback<void(Variable&)> change) {
  for (Stmt& stmt : statements) {
    for_each_expression(stmt, [&](Expr& expr) { rename_in(expr, change); });
    if (Variable* target = target_in(stmt); target != nullptr && !target->is_global) change(*target);
    for_each_block(stmt, [&](Block& inner) { rename_locals(inner, change); });
  }
}

void relabel(Block& block, Function& function) {
  std::map<Label, Label> new_labels;
  relabel(block, function, new_labels);
}

void replace_statements(Block& block, Callback<Block(Stmt)> replace) {
  for (Stmt& stmt : std::exchange(block, {})) {
    for_each_block(stmt, [&](Block& inner) { replace_statements(inner, replace); });
    for (Stmt& replacement : replace(std::move(stmt))) block.push_back(std::move(replacement));
  }
}

void refresh_effects(const Program& program, Function& function) {
  rewrite(function.body, [&](Expr& expr) {
    expr.effects = own_effects(program, expr);
    for (const Expr& operand : expr.operands) expr.effects |= operand.effects;
  });
  function.effects = effects_of(function.body);
}

Expr* whole_value(Stmt& stmt) {
  if (auto* assign = stmt.as<Assign>()) return &assign->value;
  auto* evaluate = stmt.as<Evaluate>();
  return evaluate != nullptr ? &evaluate->value : nullptr;
}

const Expr* whole_value(const Stmt& stmt) {
  if (const auto* assign = stmt.as<Assign>()) return &assign->value;
  const auto* evaluate = stmt.as<Evaluate>();
  return evaluate != nullptr ? &evaluate->value : nullptr;
}

bool evaluates(const Stmt& stmt, Primitive primitive) {
  const auto* evaluate = stmt.as<Evaluate>();
  return evaluate != nullptr && evaluate->value.is(primitive);
}

Stmt rejection(Span span) { return {Evaluate{apply(Primitive::reject, span, none_type(), {})}}; }

std::size_t size_of(const Block& block) {
  std::size_t size = 0;
  walk_statements(block, [&](const Stmt& /*stmt*/) { ++size; });
  return size;
}

Type* add_tuple_type(Program& program, std::vector<Type*> items) {
  return &program.types.emplace_back(Type{.kind = TypeKind::tuple, .classes = lang::kTuple, .items = std::move(items)});
}

}  // namespace whowins::ir
