#include "lang/check/constants.hpp"

#include <algorithm>
#include <optional>

#include "base/text.hpp"

namespace whowins::lang {
namespace {

// An operand is folded only below this size, so that a sum or difference of two cannot overflow 128 bits.
constexpr int kOperandBits = 120;
constexpr Wide kWideLimit = Wide{1} << kOperandBits;
// From here on the power of any base but 0, 1 and -1 overflows, and those three would keep the loop going.
constexpr Wide kExponentLimit = 128;

std::size_t base_of(std::string_view literal) {
  if (literal.starts_with("0x")) return 16;
  if (literal.starts_with("0o")) return 8;
  if (literal.starts_with("0b")) return 2;
  return 10;
}

// A literal that is too large gives `kWideLimit`, which is refused later as an overflow.
Wide literal_value(const SourceFile& file, const Expr& literal) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string_view text = literal.text;
  const std::size_t base = base_of(text);
  if (base != 10) text.remove_prefix(2);

  bool is_valid = !text.empty() && !text.ends_with('_') && text.find("__") == std::string_view::npos;
  Wide value = 0;
  for (const char c : text) {
    if (c == '_') continue;
    const std::size_t digit = kDigits.find(c);
    is_valid &= digit < base;
    if (is_valid) value = std::min(value * static_cast<Wide>(base) + static_cast<Wide>(digit), kWideLimit);
  }

  if (!is_valid) throw file.error(literal.span, concat(in_quotes(literal.text), " is not a number"));
  if (base == 10 && value != 0 && text[0] == '0') throw file.error(literal.span, "a number cannot have a leading zero");
  return value;
}

std::optional<Wide> wide_product(Wide a, Wide b) {
  Wide product = 0;
  return __builtin_mul_overflow(a, b, &product) ? std::nullopt : std::optional(product);
}

std::optional<Wide> wide_power(Wide base, Wide exponent) {
  if (exponent < 0 || exponent >= kExponentLimit) return std::nullopt;

  std::optional<Wide> result = 1;
  for (; result && exponent > 0; --exponent) result = wide_product(*result, base);
  return result;
}

// Returns nothing for an operation that fails, which is then left to fail when it runs. A unary one ignores `b`.
std::optional<Wide> apply_wide(Operator op, Wide a, Wide b) {
  using enum Operator;
  switch (op) {
    case add: return a + b;
    case subtract: return a - b;
    case multiply: return wide_product(a, b);
    case floor_divide: return b == 0 ? std::nullopt : std::optional(floor_quotient(a, b));
    case modulo: return b == 0 ? std::nullopt : std::optional(floor_remainder(a, b));
    case power: return wide_power(a, b);
    case bit_and: return a & b;
    case bit_or: return a | b;
    case bit_xor: return a ^ b;
    case shift_left: return b < 0 || b > kOperandBits ? std::nullopt : wide_product(a, Wide{1} << b);
    case shift_right: return b < 0 || b > kOperandBits ? std::nullopt : std::optional(a >> b);
    case negate: return -a;
    case plus: return a;
    case invert: return ~a;

    // A comparison is an expression of another kind, and is not folded.
    // clang-format off
    case equal: case not_equal: case less: case less_equal: case greater: case greater_equal: case in:
    case not_in: case is: case is_not: break;
      // clang-format on
  }
  return std::nullopt;
}

bool is_foldable(std::optional<Wide> value) { return value && *value < kWideLimit && *value > -kWideLimit; }

// Leaves the expression as it is if it has no constant value.
void replace_by_value(const SourceFile& file, Expr& expr, std::optional<Wide> value) {
  if (!value) return;
  if (*value < kIntMin || *value > kIntMax) {
    throw file.error(expr.span, "overflow: this number does not fit in 64 bits", "ints reach about 9 * 10**18");
  }
  expr.kind = ExprKind::integer;
  expr.value = static_cast<Int>(*value);
  expr.text.clear();
  expr.args.clear();
}

// Returns the value of a constant without storing it, as its parent may be constant too.
std::optional<Wide> fold_inside(const SourceFile& file, Expr& expr) {
  if (expr.is(ExprKind::integer)) return expr.text.empty() ? expr.value : literal_value(file, expr);

  std::vector<std::optional<Wide>> values;
  values.reserve(expr.args.size());
  for (Expr& arg : expr.args) values.push_back(fold_inside(file, arg));

  if ((expr.is(ExprKind::unary) || expr.is(ExprKind::binary)) && std::ranges::all_of(values, is_foldable)) {
    if (const std::optional<Wide> result = apply_wide(expr.op, *values.front(), *values.back())) return result;
  }

  for (std::size_t k = 0; k < values.size(); ++k) replace_by_value(file, expr.args[k], values[k]);
  return std::nullopt;
}

}  // namespace

void fold_constants(const SourceFile& file, Expr& expr) { replace_by_value(file, expr, fold_inside(file, expr)); }

}  // namespace whowins::lang
