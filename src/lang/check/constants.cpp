#include "lang/check/constants.hpp"

#include <optional>

#include "base/text.hpp"

namespace whowins::lang {
namespace {

// Leaves room for any one operation on two such values to be checked.
constexpr Wide kWideLimit = Wide{1} << 120;

Wide literal_value(const SourceFile& file, const Expr& literal) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string_view text = literal.text;
  const std::size_t base = text.starts_with("0x") ? 16 : text.starts_with("0o") ? 8 : text.starts_with("0b") ? 2 : 10;
  if (base != 10) text.remove_prefix(2);
  bool valid = !text.empty() && !text.ends_with('_') && text.find("__") == std::string_view::npos;
  Wide value = 0;
  for (const char c : text) {
    if (c == '_') continue;
    valid &= kDigits.find(c) < base;
    if (valid) value = std::min(value * static_cast<Wide>(base) + static_cast<Wide>(kDigits.find(c)), kWideLimit);
  }
  if (!valid) throw file.error(literal.span, concat(in_quotes(literal.text), " is not a number"));
  if (base == 10 && value != 0 && text[0] == '0') throw file.error(literal.span, "a number cannot have a leading zero");
  return value;
}

std::optional<Wide> wide_product(Wide a, Wide b) {
  Wide product = 0;
  return __builtin_mul_overflow(a, b, &product) ? std::nullopt : std::optional(product);
}

std::optional<Wide> wide_power(Wide base, Wide exponent) {
  std::optional<Wide> result = exponent >= 0 && exponent < 128 ? std::optional<Wide>(1) : std::nullopt;
  for (; result && exponent > 0; --exponent) result = wide_product(*result, base);
  return result;
}

// Nothing for what fails, which is then left to fail when it runs.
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
    case shift_left: return b < 0 || b > 120 ? std::nullopt : wide_product(a, Wide{1} << b);
    case shift_right: return b < 0 || b > 120 ? std::nullopt : std::optional(a >> b);
    case negate: return -a;
    case invert: return ~a;
    default: return a;
  }
}

void become(const SourceFile& file, Expr& expr, std::optional<Wide> value) {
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
  if (expr.is(ExprKind::unary) || expr.is(ExprKind::binary)) {
    const auto small = [](std::optional<Wide> v) { return v && *v < kWideLimit && *v > -kWideLimit; };
    if (small(values.front()) && small(values.back())) {
      if (auto result = apply_wide(expr.op, values.front().value_or(0), values.back().value_or(0))) return result;
    }
  }
  for (std::size_t k = 0; k < values.size(); ++k) become(file, expr.args[k], values[k]);
  return std::nullopt;
}

}  // namespace

void fold_constants(const SourceFile& file, Expr& expr) { become(file, expr, fold_inside(file, expr)); }

}  // namespace whowins::lang
