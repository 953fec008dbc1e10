// Ways to look through the lowered form without naming each kind of statement.
#pragma once

#include <optional>
#include <span>

#include "base/callback.hpp"
#include "lang/ir/ir.hpp"

namespace whowins::ir {

/// Visits the expressions that belong to the statement itself, and not those of its blocks.
void for_each_expression(Stmt& stmt, Callback<void(Expr&)> visit);
void for_each_expression(const Stmt& stmt, Callback<void(const Expr&)> visit);

/// Visits the blocks directly inside the statement.
void for_each_block(Stmt& stmt, Callback<void(Block&)> visit);
void for_each_block(const Stmt& stmt, Callback<void(const Block&)> visit);

/// Visits an expression and all inside it, outermost first.
void walk(const Expr& expr, Callback<void(const Expr&)> visit);
/// Visits every expression in a block, at any depth.
void walk(const Block& block, Callback<void(const Expr&)> visit);
/// Lets `change` replace every expression in a block, innermost first.
void rewrite(Block& block, Callback<void(Expr&)> change);
/// Visits every statement in a block, at any depth and outermost first.
void walk_statements(const Block& block, Callback<void(const Stmt&)> visit);

/// Null unless the statement is a loop.
const Loop* as_loop(const Stmt& stmt);
/// The variable to which the statement itself assigns: the target of an `Assign`, or the variable of a loop.
std::optional<Variable> assigned_by(const Stmt& stmt);

/// The functions that a call or a primitive may itself run.
std::span<const std::size_t> functions_run_by(const Expr& expr);

/// Whether the test holds for the expression or any inside it.
bool has_any(const Expr& expr, Callback<bool(const Expr&)> is_wanted);
bool has_any(const Stmt& stmt, Callback<bool(const Expr&)> is_wanted);
bool has_any(const Block& block, Callback<bool(const Expr&)> is_wanted);

bool mentions(const Expr& expr, Variable variable);
bool assigns(const Block& block, Variable variable);
Effects effects_of(const Block& block);
/// What a call or a primitive may itself do, apart from its operands.
Effects own_effects(const Program& program, const Expr& expr);

}  // namespace whowins::ir
