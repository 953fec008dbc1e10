#include "input/spelling.hpp"

#include <algorithm>
#include <string>

#include "base/text.hpp"

namespace whowins::input {
namespace {

// Stands for any magnitude that no Int has.
constexpr UInt kHuge = ~UInt{0};

bool eat(std::string_view& text, std::string_view start) {
  const bool found = text.starts_with(start);
  if (found) text.remove_prefix(start.size());
  return found;
}

bool eat_sign(std::string_view& text) {
  if (eat(text, "-") || eat(text, "\u2212") || eat(text, "\u2013")) return true;
  eat(text, "+");
  return false;
}

std::string_view eat_digits(std::string_view& text) {
  const std::string_view digits(text.begin(), std::ranges::find_if_not(text, is_digit));
  text.remove_prefix(digits.size());
  return digits;
}

UInt times_plus(UInt value, UInt factor, UInt addend) {
  return __builtin_mul_overflow(value, factor, &value) || __builtin_add_overflow(value, addend, &value) ? kHuge : value;
}

UInt digits_value(std::string_view digits) {
  UInt value = 0;
  for (const char c : digits) value = times_plus(value, 10, static_cast<UInt>(c - '0'));
  return value;
}

UInt times_power(UInt value, UInt base, UInt exponent) {
  for (exponent = std::min<UInt>(exponent, 64); exponent > 0; --exponent) value = times_plus(value, base, 0);
  return value;
}

Spelled with_sign(bool negative, UInt size) {
  if (size > (negative ? magnitude(kIntMin) : magnitude(kIntMax))) return {Spelling::too_large};
  return {Spelling::whole, static_cast<Int>(negative ? 0 - size : size)};
}

// `1.000` is a thousand in half the world and one in the other half.
bool is_grouped(std::string_view lead, std::string_view rest) {
  if (lead.size() > 3 || lead[0] == '0') return false;
  const bool one_point = rest.size() == 4 && rest[0] == '.';
  if (one_point && rest != ".000") return false;
  while (eat(rest, ".") || eat(rest, "_")) {
    if (eat_digits(rest).size() != 3) return false;
    if (rest.empty()) return true;
  }
  return false;
}

Spelled read_decimal(bool negative, std::string_view whole, std::string_view rest) {
  const bool has_point = eat(rest, ".");
  const std::string_view decimals = eat_digits(rest);
  if (has_point && decimals.empty()) return {};
  Int exponent = 0;
  if (eat(rest, "e") || eat(rest, "E")) {
    const bool down = eat_sign(rest);
    const std::string_view digits = eat_digits(rest);
    if (digits.empty()) return {};
    constexpr UInt kPastAnyToken = 1'000'000;
    exponent = static_cast<Int>(std::min(digits_value(digits), kPastAnyToken)) * (down ? -1 : 1);
  }
  if (!rest.empty()) return {};
  std::string digits = concat(whole, decimals);
  exponent -= std::ssize(decimals);
  for (; exponent < 0 && !digits.empty(); ++exponent, digits.pop_back()) {
    if (digits.back() != '0') return {Spelling::fraction};
  }
  return with_sign(negative, times_power(digits_value(digits), 10, static_cast<UInt>(std::max<Int>(exponent, 0))));
}

}  // namespace

Spelled read_spelling(std::string_view token) {
  const bool negative = eat_sign(token);
  const std::string_view lead = eat_digits(token);
  if (lead.empty()) return token.starts_with('.') ? read_decimal(negative, lead, token) : Spelled{};
  if (token.empty()) return with_sign(negative, digits_value(lead));
  if (is_grouped(lead, token)) return {Spelling::thousands};
  if (eat(token, "^")) {
    const std::string_view exponent = eat_digits(token);
    if (exponent.empty() || !token.empty()) return {};
    return with_sign(negative, times_power(1, digits_value(lead), digits_value(exponent)));
  }
  if (eat(token, "/")) return {!eat_digits(token).empty() && token.empty() ? Spelling::fraction : Spelling::no_number};
  return read_decimal(negative, lead, token);
}

std::size_t grouped_number_length(std::string_view text, std::string_view separator) {
  constexpr std::size_t kMostGroups = 7;
  std::string_view rest = text;
  eat_sign(rest);
  const std::string_view lead = eat_digits(rest);
  if (lead.empty() || lead.size() > 3 || lead[0] == '0') return 0;

  std::size_t groups = 1;
  for (std::string_view after = rest; eat(after, separator); rest = after) {
    const std::size_t digits = eat_digits(after).size();
    if (digits == 0) break;
    if (digits != 3 || ++groups > kMostGroups) return 0;
  }
  return groups == 1 ? 0 : text.size() - rest.size();
}

}  // namespace whowins::input
