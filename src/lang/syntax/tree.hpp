// The tree of a rule file. The parser builds it, name resolution rewrites its names and calls, and inference copies
// each function once for each set of argument types and gives every expression its type. Back ends never see it: they
// take the lowered form of lang/ir.
#pragma once

#include <algorithm>
#include <concepts>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <span>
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
  equal, not_equal, less, less_equal, greater, greater_equal, in, not_in, is, is_not,
  // clang-format on
};

std::string_view spelling(Operator op);

constexpr bool is_membership(Operator op) { return op == Operator::in || op == Operator::not_in; }
constexpr bool is_identity(Operator op) { return op == Operator::is || op == Operator::is_not; }
constexpr bool is_equality(Operator op) { return op == Operator::equal || op == Operator::not_equal; }

/// One link of a chain of comparisons.
struct Comparison {
  Operator op = Operator::equal;
  /// The typed function of the prelude that defines it for its operands, if they need one.
  std::optional<std::size_t> callee;
};

// The comments give what `args` holds.
enum class ExprKind : std::uint8_t {
  absent,  // an argument or a bound that was left out
  error,   // what has been reported as wrong, so that the rest of the file can still be checked
  none,
  infinity,
  integer,
  boolean,
  string,
  format,         // the parts of an f-string
  list,           // the elements
  tuple,          // the elements
  starred,        // the operand of a `*` among elements, targets or arguments
  unary,          // the operand
  binary,         // left, right
  compare,        // the operands of a chain, with `comparisons` between them
  logical_and,    // left, right
  logical_or,     // left, right
  logical_not,    // the operand
  conditional,    // the condition, the value if true, the value if false
  index,          // sequence, subscript
  slice,          // sequence, start, stop, step
  comprehension,  // the clauses, then the element
  generator,      // the same
  clause,         // target, iterable, conditions
  assignment,     // the target of `:=`, the value
  value_call,     // a function, the arguments
  // Only before name resolution:
  name,
  attribute,   // what stands before the dot
  definition,  // a `def` or a lambda, which is the `callee`
  // Only until the arguments are bound, which may need their types:
  named_call,  // the arguments, of which the first is the receiver if the name starts with a dot
  // Only after name resolution:
  local,
  global,
  cell,     // the local that holds the cell of a shared variable
  closure,  // a function as a value. It names it as a `named_call` does, and has the arguments that are fixed already
  call,     // the arguments in the order of evaluation, each with its `parameter`
  builtin,  // an argument for each parameter, each with its `written_at`
};

struct Expr {
  // What the parser sets.
  ExprKind kind = ExprKind::absent;
  Span span;
  std::vector<Expr> args;
  Int value = 0;
  std::string text;  // a string's contents, or a name
  Operator op = Operator::add;
  std::vector<Comparison> comparisons;
  std::string keyword;  // of an argument
  std::size_t height = 1;
  bool is_library = false;  // it is a call that the author did not write, and that no name of the file can capture

  // What name resolution sets.
  const BuiltinInfo* builtin = nullptr;
  std::size_t slot = 0;      // of a local's name
  std::size_t variable = 0;  // which of its function's `variables` a local is
  std::size_t global = 0;    // which of the `globals` a global is
  /// A `named_call` or a closure runs this built-in if that fits its arguments, and else the first of these written
  /// functions that does.
  const BuiltinInfo* candidate = nullptr;
  std::vector<std::size_t> overloads;
  /// Which typed function a call or a closure runs, or an operator that the prelude defines.
  std::size_t callee = 0;
  std::size_t parameter = 0;    // the one that an argument is for
  std::size_t written_at = 0;   // how many arguments of the call are evaluated before this one
  bool is_default = false;      // it is an argument that the call left out
  bool names_a_player = false;  // it is an integer that is written as ALICE, BOB or DRAW
  bool iterated = false;        // its elements are taken one by one, right where it stands
  bool is_transient = false;    // it is a closure or a generator that is used up before its statement ends

  // What inference sets.
  Type* type = nullptr;
  Type* element_type = nullptr;  // of an iterable, if a rule has asked
  bool has_typed_callee = false;
  bool only_truth = false;  // the result of this `and` or `or` is a bool, whatever the operands are

  [[nodiscard]] bool is(ExprKind other) const { return kind == other; }
  [[nodiscard]] bool is(Builtin form) const { return builtin != nullptr && builtin->form == form; }
  [[nodiscard]] bool is(ir::Primitive primitive) const { return builtin != nullptr && builtin->primitive == primitive; }
  [[nodiscard]] bool is_variable() const { return is(ExprKind::local) || is(ExprKind::global); }
  /// Whether it is written as a list or a tuple. As a target, it then unpacks.
  [[nodiscard]] bool is_display() const { return is(ExprKind::list) || is(ExprKind::tuple); }
  [[nodiscard]] bool has_starred() const {
    return std::ranges::find(args, ExprKind::starred, &Expr::kind) != args.end();
  }
  /// Whether it is a comprehension or a generator, and so has `clauses` and an `element`.
  [[nodiscard]] bool has_clauses() const { return is(ExprKind::comprehension) || is(ExprKind::generator); }
  /// Whether it has the form `guard and a or b`, which never gives the guard, so that this may have any type.
  [[nodiscard]] bool is_guarded_or() const { return is(ExprKind::logical_or) && left().is(ExprKind::logical_and); }
  /// Whether it is a call that is written with a dot. The first argument is then the receiver.
  [[nodiscard]] bool is_method_call() const { return text.starts_with('.'); }
  /// The name of a variable or a called function, without the dot of a method.
  [[nodiscard]] std::string plain_name() const { return text.substr(is_method_call() ? 1 : 0); }
  /// Whether it yields elements one at a time rather than holding them.
  [[nodiscard]] bool is_lazy() const {
    return is(ExprKind::generator) || is(Builtin::range) || is(Builtin::enumerate) || is(Builtin::zip) ||
           is(Builtin::reversed) || is(Builtin::iter);
  }
  /// Whether it is a call of one of the `read` built-ins.
  [[nodiscard]] bool is_read() const {
    return builtin != nullptr && builtin->primitive && ir::effects_of(*builtin->primitive).reads_input;
  }
  [[nodiscard]] bool never_returns() const { return builtin != nullptr && builtin->returns == Returns::never; }
  /// Whether it is `min` or `max` of one iterable, rather than of several values. The last argument is `default=`.
  [[nodiscard]] bool picks_from_one_iterable() const {
    return (is(Builtin::min) || is(Builtin::max)) && args.size() == 2;
  }

  /// Replaces it by another, which takes over its place among the arguments of a call.
  void become(Expr other) {
    other.keyword = std::move(keyword);
    other.parameter = parameter;
    other.written_at = written_at;
    other.is_default = is_default;
    *this = std::move(other);
  }

  // The members of `args`, by the names that `ExprKind` gives them.
#define WHOWINS_ARGUMENT(name, position)                            \
  [[nodiscard]] const Expr& name() const { return args[position]; } \
  [[nodiscard]] Expr& name() { return args[position]; }
  WHOWINS_ARGUMENT(operand, 0)
  WHOWINS_ARGUMENT(left, 0)
  WHOWINS_ARGUMENT(right, 1)
  WHOWINS_ARGUMENT(condition, 0)
  WHOWINS_ARGUMENT(if_true, 1)
  WHOWINS_ARGUMENT(if_false, 2)
  WHOWINS_ARGUMENT(sequence, 0)
  WHOWINS_ARGUMENT(subscript, 1)
  WHOWINS_ARGUMENT(start, 1)
  WHOWINS_ARGUMENT(stop, 2)
  WHOWINS_ARGUMENT(step, 3)
  WHOWINS_ARGUMENT(target, 0)
  WHOWINS_ARGUMENT(iterable, 1)
  WHOWINS_ARGUMENT(assigned, 1)
  WHOWINS_ARGUMENT(element, args.size() - 1)
#undef WHOWINS_ARGUMENT
  /// The subscript of an element, or the three bounds of a slice.
  [[nodiscard]] std::span<const Expr> indices() const { return std::span(args).subspan(1); }
  [[nodiscard]] std::span<Expr> indices() { return std::span(args).subspan(1); }
  [[nodiscard]] std::span<const Expr> clauses() const { return std::span(args).first(args.size() - 1); }
  [[nodiscard]] std::span<Expr> clauses() { return std::span(args).first(args.size() - 1); }
  [[nodiscard]] std::span<const Expr> conditions() const { return std::span(args).subspan(2); }
  [[nodiscard]] std::span<Expr> conditions() { return std::span(args).subspan(2); }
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
  return_value,  // the value, unless there is none; in `start`, then a tuple of any variables that the claim names
  yield_value,   // the value
  global,        // the names
  nonlocal,      // the names
};

struct Stmt;
using Block = std::vector<Stmt>;

struct Stmt {
  StmtKind kind = StmtKind::expression;
  Span span;
  std::vector<Expr> exprs;
  std::vector<Block> blocks;
  /// An error has been reported in it, so inference passes it by.
  bool has_failed = false;

  [[nodiscard]] bool returns_a_value() const { return kind == StmtKind::return_value && !exprs.empty(); }
  [[nodiscard]] bool returns_variables() const { return kind == StmtKind::return_value && exprs.size() > 1; }
  /// What the statement evaluates first: its value, operation, condition or iterable.
  [[nodiscard]] const Expr& value() const { return exprs[0]; }
  [[nodiscard]] Expr& value() { return exprs[0]; }
  /// The first target of an assignment, or that of a loop.
  [[nodiscard]] const Expr& target() const { return exprs[1]; }
  [[nodiscard]] Expr& target() { return exprs[1]; }
};

/// The assignments to a name that reach common uses. One name may be several variables, each with a type of its own.
struct Variable {
  std::string name;
  std::size_t slot = 0;  // the same for all variables of one name in one scope
  bool may_be_unset = false;
  Type* type = nullptr;
};

/// A parameter as a call sees it.
struct Parameter {
  std::string name;
  Span span;
  /// After name resolution it is a literal, or the name of the variable in which the definition has left the value.
  std::optional<Expr> fallback;
  bool is_keyword_only = false;
  bool takes_the_rest = false;
  /// The function does nothing with it but take its items, so a generator that it is given ends with the call.
  bool is_only_walked = false;
  /// Only the prelude goes by annotations, to tell its overloads apart.
  std::string annotation;
};

/// One name that an `import` brings in.
struct Import {
  Span span;
  std::string module;
  /// It is empty for the module itself, and "*" for all its names.
  std::string name;
  std::string alias;
};

struct Function {
  // What the parser sets.
  std::string name;
  Span span;
  std::vector<Parameter> signature;
  std::vector<Expr> decorators;
  std::vector<Import> imports;
  std::string result_annotation;
  Block body;
  bool is_lambda = false;
  bool is_generator = false;
  /// A statement of it could not be parsed, so little can be said of the others.
  bool is_spoiled = false;

  // What name resolution sets.
  /// A local for each entry of the signature. The variables that it captures from the functions around it come last.
  std::vector<Expr> parameters;
  std::vector<Variable> variables;
  std::size_t slots = 0;
  bool returns_values = false;
  bool reaches_its_end = true;
  /// It belongs to the prelude or stands in for a built-in, and is no function of the file.
  bool is_builtin = false;
  /// It can be called by its name from anywhere in the file.
  bool is_top_level = false;
  /// It remembers its results.
  bool is_cached = false;

  // What inference sets.
  std::size_t index = 0;    // among the typed functions
  std::size_t written = 0;  // the function of the module of which it is a copy
  /// What it returns is the answer, so each `return` gives the printed text of a value of any type.
  bool returns_text = false;
  /// Some closure runs it, so it needs a result even if that is always None.
  bool is_closure = false;
  Type* result = nullptr;
  /// Those of the functions that it calls are included.
  ir::Effects effects;

  /// Whether it has parameters, and all of them follow a `*`. A claim then names variables of `start`.
  [[nodiscard]] bool takes_only_keywords() const {
    return !signature.empty() && std::ranges::all_of(signature, &Parameter::is_keyword_only);
  }
};

struct Global {
  std::string name;
  bool of_case = false;   // `start` sets it
  bool is_cache = false;  // it holds the results of a cached function, and is the one kind that changes during play
  Type* type = nullptr;
};

/// A file as it is written.
struct Module {
  std::string docstring;
  /// The first is made of the statements outside all functions. Then come all that the file defines anywhere, and those
  /// of the prelude that it needs.
  std::deque<Function> functions{1};
  std::map<std::string, std::size_t, std::less<>> top_level_functions;
  /// The name of the one among them that is given to `show_as`, or "".
  std::string drawing;
  std::vector<Global> globals;
  /// The names in statements that could not be parsed. Any of them may have been defined there.
  std::set<std::string, std::less<>> spoiled_names;

  static constexpr std::size_t kConstants = 0;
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
