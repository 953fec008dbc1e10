// The arithmetic of formulas.
//
// This and the grammar repeat the meaning of a part of the rule language, for speed. A slip can only lose a formula,
// because each is compiled and tested as rules before it is reported.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "commands/discover/columns.hpp"

namespace whowins::commands::discover {

/// Text that knows how tightly it binds, so that it gets brackets only where it needs them.
struct Phrase {
  /// Python's levels of precedence. A higher one binds more tightly.
  enum Binding { loosest, bitwise, sum, product, atom };

  std::string text;
  Binding binding = atom;

  /// The text, in brackets unless it binds at least this tightly.
  [[nodiscard]] std::string at_least(Binding wanted) const { return binding >= wanted ? text : '(' + text + ')'; }
};

struct Operation {
  enum Arity { unary, ordered, commutative };

  /// It says how far-fetched the operation is. A number of the input costs 1.
  int cost;
  Arity arity;
  /// L and R are the operands.
  std::string_view pattern;
  Phrase::Binding binding;
  /// An operand that binds less tightly than this gets brackets.
  Phrase::Binding left;
  Phrase::Binding right;
  /// What a whole column takes.
  UInt steps;

  struct Meaning {
    Int (*on_cells)(Cell left, Cell right);
    /// Returns false if the operation has no value on some row.
    bool (*on_columns)(const Column& left, const Column& right, Column& result);
  } meaning;
};

std::span<const Operation> operations();

/// The operations that fitting asks for by name. They come first among the `operations`, in this order.
enum class Basic : std::size_t { add, subtract, multiply, divide, least, greatest, distance };
inline const Operation& operation(Basic basic) { return operations()[static_cast<std::size_t>(basic)]; }

// Each of these gives `kNoValue` where the rule language has an error, or a meaning that no formula needs.

inline Int quotient(Cell a, Cell b) { return b <= 0 ? kNoValue : floor_quotient(a, b); }
inline Int remainder(Cell a, Cell b) { return b <= 0 ? kNoValue : floor_remainder(a, b); }
inline Int bit_count(Int n) { return std::popcount(magnitude(n)); }
inline Int bit_length(Int n) { return static_cast<Int>(std::bit_width(magnitude(n))); }
Int digit_sum(Int n);
/// Counts prime factors with their repeats.
Int factor_count(Int n);

}  // namespace whowins::commands::discover
