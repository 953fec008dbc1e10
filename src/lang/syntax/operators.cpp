#include "lang/syntax/operators.hpp"

#include <initializer_list>

namespace whowins::lang {
namespace {

std::optional<Operator> operator_among(std::string_view text, std::initializer_list<Operator> operators) {
  for (const Operator op : operators) {
    if (spelling(op) == text) return op;
  }
  return std::nullopt;
}

}  // namespace

std::string_view spelling(Operator op) {
  using enum Operator;
  switch (op) {
    case add:
    case plus: return "+";
    case subtract:
    case negate: return "-";
    case multiply: return "*";
    case floor_divide: return "//";
    case modulo: return "%";
    case power: return "**";
    case bit_and: return "&";
    case bit_or: return "|";
    case bit_xor: return "^";
    case shift_left: return "<<";
    case shift_right: return ">>";
    case invert: return "~";
    case equal: return "==";
    case not_equal: return "!=";
    case less: return "<";
    case less_equal: return "<=";
    case greater: return ">";
    case greater_equal: return ">=";
    case in: return "in";
    case not_in: return "not in";
    case is: return "is";
    case is_not: return "is not";
  }
  __builtin_unreachable();
}

std::optional<Operator> binary_operator(std::string_view text) {
  using enum Operator;
  return operator_among(
      text, {add, subtract, multiply, floor_divide, modulo, power, bit_and, bit_or, bit_xor, shift_left, shift_right});
}

std::optional<Operator> prefix_operator(std::string_view text) {
  using enum Operator;
  return operator_among(text, {negate, plus, invert});
}

std::optional<Operator> comparison_operator(std::string_view text) {
  using enum Operator;
  return operator_among(text, {equal, not_equal, less, less_equal, greater, greater_equal, in, is});
}

int precedence(Operator op) {
  using enum Operator;
  switch (op) {
    case equal:
    case not_equal:
    case less:
    case less_equal:
    case greater:
    case greater_equal:
    case in:
    case not_in:
    case is:
    case is_not: return 0;
    case bit_or: return kLowestPrecedence;
    case bit_xor: return 2;
    case bit_and: return 3;
    case shift_left:
    case shift_right: return 4;
    case add:
    case subtract: return 5;
    case multiply:
    case floor_divide:
    case modulo: return 6;
    case negate:
    case plus:
    case invert: return 7;
    case power: return 8;
  }
  __builtin_unreachable();
}

}  // namespace whowins::lang
