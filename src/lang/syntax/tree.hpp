// The tree of a rule file. The parser builds it, name resolution rewrites its names and calls, and inference copies
// each function once for each set of argument types and gives every expression its type.
#pragma once

#include <string>
#include <vector>

#include "base/integers.hpp"
#include "lang/check/types.hpp"
#include "lang/ir/builtins.hpp"
#include "lang/syntax/source_file.hpp"

namespace whowins::lang {

enum class Operator : std::uint8_t {
  // clang-format off
  add, subtract, multiply, floor_divide, modulo, power, bit_and, bit_or, bit_xor, shift_left, shift_right,
  negate, plus, invert,
  equal, not_equal, less, less_equal, greater, greater_equal, in, not_in,
  // clang-format on
};

std::string_view spelling(Operator op);

/// The comparison that holds exactly when this one does not.
constexpr Operator opposite(Operator op) {
  using enum Operator;
  switch (op) {
    case equal: return not_equal;
    case not_equal: return equal;
    case less: return greater_equal;
    case less_equal: return greater;
    case greater: return less_equal;
    case greater_equal: return less;
    default: return op == in ? not_in : in;
  }
}

// The comments give what `args` holds.
enum class ExprKind : std::uint8_t {
  absent,  // an argument or a bound that was left out
  integer,
  boolean,
  string,
  format,         // the parts of an f-string
  list,           // the elements
  tuple,          // the elements
  unary,          // the operand
  binary,         // left, right
  compare,        // the operands of a chain, with `comparisons` between them
  logical_and,    // left, right
  logical_or,     // left, right
  logical_not,    // the operand
  conditional,    // condition, then, else
  index,          // sequence, index
  slice,          // sequence, start, stop, step
  comprehension,  // the clauses, then the element
  generator,      // the same
  clause,         // target, iterable, conditions
  // Only before name resolution:
  name,
  named_call,  // the arguments, of which the first is the receiver if the name starts with a dot
  // Only after it:
  local,
  global,
  call,     // the arguments in the order of evaluation, each with its `parameter`
  builtin,  // an argument for each parameter
};

struct Expr {
  ExprKind kind = ExprKind::absent;
  Span span;
  std::vector<Expr> args;
  Int value = 0;
  std::string text;  // a string's contents, or a name
  Operator op = Operator::add;
  std::vector<Operator> comparisons;
  Builtin builtin = Builtin::read;
  /// Of a local's variable, a global, or a call's function: first as it is written, and then as it is typed.
  std::size_t index = 0;

  std::string keyword;        // of an argument
  std::size_t parameter = 0;  // of an argument
  std::size_t height = 1;
  Type* type = nullptr;
  bool bound = false;       // a call's `index` is that of a typed function
  bool iterated = false;    // its elements are taken one by one, right where it stands
  bool only_truth = false;  // of `and` and `or`: the result is a bool, whatever the operands are

  [[nodiscard]] bool is(ExprKind other) const { return kind == other; }
  [[nodiscard]] bool is(Builtin other) const { return kind == ExprKind::builtin && builtin == other; }
  /// Whether it yields elements one at a time rather than holding them.
  [[nodiscard]] bool is_lazy() const {
    return is(ExprKind::generator) || is(Builtin::range) || is(Builtin::enumerate) || is(Builtin::zip) ||
           is(Builtin::reversed);
  }
};

// The comments give what `exprs` holds.
enum class StmtKind : std::uint8_t {
  expression,  // the expression
  assign,      // the value, then one or more targets
  augment,     // the operation, whose left side is the target as it is read; the target as it is written
  remove,      // the targets of `del`
  branch,      // a condition for each of `blocks`, apart from a final `else`
  while_loop,  // the condition; `blocks` has the body and perhaps an `else`
  for_loop,    // the iterable, the target; `blocks` likewise
  break_loop,
  continue_loop,
  return_value,  // the value, unless there is none
  global,        // the names
};

struct Stmt;
using Block = std::vector<Stmt>;

struct Stmt {
  StmtKind kind = StmtKind::expression;
  Span span;
  std::vector<Expr> exprs;
  std::vector<Block> blocks;
};

/// The assignments to a name that reach common uses. One name may be several variables, each with a type of its own.
struct Variable {
  std::string name;
  std::size_t slot = 0;  // the same for all variables of one name in one scope
  bool may_be_unset = false;
  Type* type = nullptr;
};

struct Function {
  std::string name;
  Span span;
  std::vector<Expr> parameters;  // locals; before resolution, names with any default as their argument
  Block body;
  std::vector<Variable> variables;
  std::size_t slots = 0;
  bool returns_values = false;
  bool reaches_its_end = true;
  /// What it returns is the answer, so each `return` gives the printed text of a value of any type.
  bool returns_text = false;
  Type* result = nullptr;
  std::size_t index = 0;  // among the typed functions
};

struct Global {
  std::string name;
  bool of_case = false;  // `start` sets it
  Type* type = nullptr;
};

/// A file as it is written.
struct Module {
  std::string docstring;
  Function constants;  // the statements outside all functions
  std::vector<Function> functions;
  std::vector<Global> globals;
};

/// Calls `visit` on an expression and all inside it, outermost first.
template <class E, class Visit>
  requires std::same_as<std::remove_const_t<E>, Expr>
void walk(E& expr, const Visit& visit) {
  visit(expr);
  for (auto& arg : expr.args) walk(arg, visit);
}

/// Calls `visit` on every statement of a block and of the blocks inside it.
template <class B, class Visit>
void walk_statements(B& block, const Visit& visit) {
  for (auto& stmt : block) {
    visit(stmt);
    for (auto& inner : stmt.blocks) walk_statements(inner, visit);
  }
}

/// Calls `visit` on every expression in a block.
template <class B, class Visit>
  requires std::same_as<std::remove_const_t<B>, Block>
void walk(B& block, const Visit& visit) {
  walk_statements(block, [&](auto& stmt) {
    for (auto& expr : stmt.exprs) walk(expr, visit);
  });
}

}  // namespace whowins::lang
