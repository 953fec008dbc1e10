#include "input/spelling.hpp"

#include <algorithm>
#include <string>

#include "base/text.hpp"

namespace whowins::input {
namespace {

// This stands for any magnitude that no Int has.
constexpr UInt kTooLarge = ~UInt{0};

bool take_prefix(std::string_view& text, std::string_view start) {
  const bool found = text.starts_with(start);
  if (found) text.remove_prefix(start.size());
  return found;
}

// Returns true for a minus sign, which may also be the typographic one or an en dash.
bool take_sign(std::string_view& text) {
  if (take_prefix(text, "-") || take_prefix(text, "\u2212") || take_prefix(text, "\u2013")) return true;
  take_prefix(text, "+");
  return false;
}

std::string_view take_digits(std::string_view& text) {
  const std::string_view digits(text.begin(), std::ranges::find_if_not(text, is_digit));
  text.remove_prefix(digits.size());
  return digits;
}

// These three give `kTooLarge` where they would overflow.
UInt times_plus(UInt value, UInt factor, UInt addend) {
  return __builtin_mul_overflow(value, factor, &value) || __builtin_add_overflow(value, addend, &value) ? kTooLarge
                                                                                                        : value;
}

UInt digits_value(std::string_view digits) {
  UInt value = 0;
  for (const char c : digits) value = times_plus(value, 10, static_cast<UInt>(c - '0'));
  return value;
}

UInt times_power(UInt value, UInt base, UInt exponent) {
  // After this many factors, a product that can grow at all is too large.
  constexpr UInt kMostFactors = 64;
  for (exponent = std::min(exponent, kMostFactors); exponent > 0; --exponent) value = times_plus(value, base, 0);
  return value;
}

Spelled with_sign(bool negative, UInt size) {
  if (size > (negative ? magnitude(kIntMin) : magnitude(kIntMax))) return {Spelling::too_large};
  return {Spelling::whole, static_cast<Int>(negative ? 0 - size : size)};
}

// Says whether points or underscores may group the digits. `1.000` is a thousand in half the world and one in the
// other half, while `1.500` is refused anyway, as a fraction.
bool is_grouped(std::string_view lead, std::string_view rest) {
  if (lead.size() > 3 || lead[0] == '0') return false;
  const bool one_point = rest.size() == 4 && rest[0] == '.';
  if (one_point && rest != ".000") return false;
  while (take_prefix(rest, ".") || take_prefix(rest, "_")) {
    if (take_digits(rest).size() != 3) return false;
    if (rest.empty()) return true;
  }
  return false;
}

Spelled read_decimal(bool negative, std::string_view whole, std::string_view rest) {
  const bool has_point = take_prefix(rest, ".");
  const std::string_view decimals = take_digits(rest);
  if (has_point && decimals.empty()) return {};

  Int exponent = 0;
  if (take_prefix(rest, "e") || take_prefix(rest, "E")) {
    const bool is_negative = take_sign(rest);
    const std::string_view digits = take_digits(rest);
    if (digits.empty()) return {};
    // A larger exponent means no more than this one, since no token has as many digits.
    constexpr UInt kPastAnyToken = 1'000'000;
    exponent = static_cast<Int>(std::min(digits_value(digits), kPastAnyToken)) * (is_negative ? -1 : 1);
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
  const bool negative = take_sign(token);
  const std::string_view lead = take_digits(token);
  if (lead.empty()) return token.starts_with('.') ? read_decimal(negative, lead, token) : Spelled{};
  if (token.empty()) return with_sign(negative, digits_value(lead));
  if (is_grouped(lead, token)) return {Spelling::thousands};

  if (take_prefix(token, "^")) {
    const std::string_view exponent = take_digits(token);
    if (exponent.empty() || !token.empty()) return {};
    return with_sign(negative, times_power(1, digits_value(lead), digits_value(exponent)));
  }
  if (take_prefix(token, "/"))
    return {!take_digits(token).empty() && token.empty() ? Spelling::fraction : Spelling::no_number};
  return read_decimal(negative, lead, token);
}

std::size_t grouped_number_length(std::string_view text, std::string_view separator) {
  // An `Int` has up to 19 digits.
  constexpr std::size_t kMostGroups = 7;

  std::string_view rest = text;
  take_sign(rest);
  const std::string_view lead = take_digits(rest);
  if (lead.empty() || lead.size() > 3 || lead[0] == '0') return 0;

  std::size_t groups = 1;
  for (std::string_view after = rest; take_prefix(after, separator); rest = after) {
    const std::size_t digits = take_digits(after).size();
    if (digits == 0) break;
    if (digits != 3 || ++groups > kMostGroups) return 0;
  }
  return groups == 1 ? 0 : text.size() - rest.size();
}

}  // namespace whowins::input
