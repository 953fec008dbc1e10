// What the passes that reshape a lowered function have in common. Its locals must not have been declared yet.
#pragma once

#include <span>
#include <vector>

#include "base/callback.hpp"
#include "lang/ir/ir.hpp"

namespace whowins::ir {

/// Lets `change` replace each local that the statements read or assign, at any depth.
void rename_locals(std::span<Stmt> statements, Callback<void(Variable&)> change);
/// Gives each loop and labelled block a new label of the function, so that a copy can stand beside its original.
void relabel(Block& block, Function& function);
/// Replaces each statement, at any depth and innermost first, by those that `replace` gives for it.
void replace_statements(Block& block, Callback<Block(Stmt)> replace);
/// Makes the effects of every expression, and those of the function, true again after an edit.
void refresh_effects(const Program& program, Function& function);

/// The value of an `Assign` or an `Evaluate`. Null for any other statement.
Expr* whole_value(Stmt& stmt);
const Expr* whole_value(const Stmt& stmt);
inline bool is_choice(const Expr& expr) { return expr.is_any({Primitive::choose_item, Primitive::choose_number}); }
/// Whether the statement only evaluates this primitive.
bool evaluates(const Stmt& stmt, Primitive primitive);
/// The statement `require(False)`.
Stmt rejection(Span span);
/// The number of statements, at any depth.
std::size_t size_of(const Block& block);
/// A type of tuple that the program owns.
Type* add_tuple_type(Program& program, std::vector<Type*> items);

}  // namespace whowins::ir
