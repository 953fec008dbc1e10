// What the translation must know about a function before it writes any of it.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "lang/check/program.hpp"

namespace whowins::emit {

using lang::Block;
using lang::Builtin;
using lang::Expr;
using lang::ExprKind;
using lang::Function;
using lang::Operator;
using lang::Stmt;
using lang::StmtKind;
using lang::Type;
using lang::TypeKind;

/// Types by their `shape`.
using Shapes = std::set<std::string>;

/// A text that two types share if they are one type in C++. It has the shape of each item in it.
std::string shape(const Type& type);
bool holds_lists(const Type& type);
bool is_variable(const Expr& expr);
bool is_unpacking(const Expr& target);
/// The variable of which `expr` is the whole or an element, or null.
const Expr* root_of(const Expr& expr);

struct Facts {
  /// For each variable of the tree, the one that stands for it in C++. `x += 1` makes no new one there.
  std::vector<std::size_t> group;
  // By group:
  std::vector<int> occurrences;
  std::vector<int> assignments;  // a parameter starts with one; changing a list in place is none
  std::vector<bool> may_be_negative;
  // Of the function and all that it calls:
  Shapes changed;
  Shapes resized;
  bool has_outer_effects = false;  // it reads, or sets the turn

  [[nodiscard]] bool is_reassigned(const Expr& variable) const;
  [[nodiscard]] bool is_natural(const Expr& expr) const;
  /// Whether a list that holds a value of this type may change.
  [[nodiscard]] bool changes_around(const Type& type) const;
  /// Whether that, the value itself or a list in it may change.
  [[nodiscard]] bool disturbs(const Type& type) const;
  /// Whether a loop over it may keep a reference to it.
  [[nodiscard]] bool stays_in_place(const Expr& sequence) const;
};

/// For each typed function.
std::vector<Facts> find_facts(const lang::Program& program);

}  // namespace whowins::emit
