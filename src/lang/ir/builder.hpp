// Writes the statements of one lowered function, and keeps expressions in Python's order of evaluation.
#pragma once

#include <string_view>
#include <utility>
#include <vector>

#include "base/callback.hpp"
#include "lang/ir/ir.hpp"

namespace whowins::ir {

// The types that need no owner.
const Type& int_type();
const Type& bool_type();
const Type& string_type();
const Type& none_type();

Expr integer(Span span, Int value);
Expr boolean(Span span, bool value);
Expr text(Span span, std::string_view value);
Expr nothing(Span span, const Type& type);
Expr none(Span span, const Type& type);
/// An expression with operands, whose effects it takes on.
Expr compound(Expr::Kind kind, Span span, const Type& type, std::vector<Expr> operands);
Expr apply(Primitive primitive, Span span, const Type& type, std::vector<Expr> operands);
/// The opposite of a bool, without a `logical_not` where a comparison can be turned round.
Expr negation(Expr condition);
/// An `If` with one arm.
Stmt conditional_statement(Expr condition, Block body, Block otherwise = {});

/// A list of operands that, unlike a braced list, does not copy them.
template <class... Operands>
std::vector<Expr> operands(Operands... each) {
  std::vector<Expr> all;
  all.reserve(sizeof...(each));
  (all.push_back(std::move(each)), ...);
  return all;
}

/// Whether it cannot fail and no other expression can change its value, so that it may be evaluated late or twice. A
/// variable that holds a list stands for the list itself, whatever becomes of its items.
bool is_stable(const Expr& expr);

class Builder {
 public:
  Builder(Function& function, const lang::SourceFile& file) : function_(function), file_(file) {}

  void emit(Stmt stmt) { current_->push_back(std::move(stmt)); }
  void emit(Block statements);
  void assign(Variable target, Expr value) { emit({Assign{target, std::move(value)}}); }
  /// Evaluates it for its effects, or for the error that it may give.
  void evaluate(Expr value);
  /// Emits an `If` with one arm.
  void when(Expr condition, Callback<void()> fill);

  /// The statements that `fill` emits, which the caller then places.
  Block capture(Callback<void()> fill);
  /// The same for statements that will be nested in another. Throws if they nest too deep for the passes that follow.
  Block nested(Span span, Callback<void()> fill);

  Label new_label() { return function_.labels++; }
  Variable new_local(std::string_view name, const Type& type);
  [[nodiscard]] Local& local(Variable variable) { return function_.locals[variable.index]; }
  [[nodiscard]] Expr read(Span span, Variable local) const;

  /// Evaluates it now into a new local, and gives that.
  Expr saved(Expr value, std::string_view name = "value");
  /// The same, unless it is stable already.
  Expr stable(Expr value, std::string_view name = "value");

 private:
  Function& function_;
  const lang::SourceFile& file_;
  Block* current_ = &function_.body;
  std::size_t depth_ = 0;
};

/// Gathers the operands of one operation, which Python evaluates from left to right. An operand moves into a temporary
/// only if it and a later one could notice each other.
class Operands {
 public:
  explicit Operands(Builder& builder) : builder_(builder) {}

  /// Adds the operand that `lower` gives, after any statements that it emits.
  void add(Callback<Expr()> lower);
  void add(Expr value);
  std::vector<Expr> take() { return std::move(values_); }

 private:
  void add(Block statements, Expr value);

  Builder& builder_;
  std::vector<Expr> values_;
  std::size_t settled_ = 0;  // all operands before this index are stable
  bool has_pending_effect_ = false;
};

}  // namespace whowins::ir
