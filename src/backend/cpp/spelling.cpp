#include "backend/cpp/spelling.hpp"

#include <algorithm>

#include "backend/cpp/runtime.hpp"
#include "base/text.hpp"

namespace whowins::emit {
namespace {

constexpr std::string_view kReserved =
    " alignas alignof and_eq asm auto bitand bitor bool case catch char char8_t char16_t char32_t co_await co_return"
    " co_yield compl concept const const_cast consteval constexpr constinit decltype default delete do double"
    " dynamic_cast enum explicit export extern false float friend goto inline int long mutable namespace new noexcept"
    " not_eq nullptr operator or_eq private protected public register reinterpret_cast requires short signed sizeof"
    " static static_assert static_cast struct switch template this thread_local throw true typedef typeid typename"
    " typeof union unsigned using virtual void volatile wchar_t xor xor_eq"
    " alloca errno i386 linux offsetof stderr stdin stdout unix BUFSIZ NFDBITS NULL WCONTINUED WEOF WEXITED WNOHANG"
    " WNOWAIT WSTOPPED WUNTRACED"
    " Int std string tuple vector get input_buffer input_next input_end run_cases set_constants cases_left "
    "first_position outcome outcome_words ";

// Argument-dependent lookup would find these beside a user's function.
constexpr std::string_view kLibraryFunctions =
    " addressof advance any_of all_of apply as_const begin cbegin cend clamp copy count cref data distance empty end"
    " equal exchange fill find forward gcd invoke lcm make_pair make_tuple max merge min minmax move next partition"
    " prev rbegin reduce ref remove rend replace reverse rotate search size sort stoi swap tie to_string transform"
    " unique accumulate iota includes lower_bound upper_bound binary_search count_if find_if generate sample shuffle ";

// The library's macros in capitals are too many to list, and differ between systems.
bool looks_like_macro(std::string_view name) {
  const auto is_capital = [](char c) { return c >= 'A' && c <= 'Z'; };
  if (name.size() < 3 || !is_capital(name[0])) return false;
  return name.find('_') != std::string_view::npos || (name[0] == 'E' && is_capital(name[2]));
}

}  // namespace

std::string safe_name(std::string_view name, bool is_function) {
  std::string safe(name);
  std::ranges::replace_if(safe, [](char c) { return !is_name_character(c); }, 'x');
  if (safe.size() > 1 && safe[0] == '_') safe.insert(0, "v");
  const auto is_in = [&](std::string_view list) { return list.find(concat(' ', safe, ' ')) != std::string_view::npos; };
  const bool clashes =
      is_in(kReserved) || (is_function && is_in(kLibraryFunctions)) || is_helper(safe) || looks_like_macro(safe);
  return clashes ? safe + '_' : safe;
}

std::string literal(std::string_view text, char quote) {
  std::string result(1, quote);
  for (const char c : text) {
    const int code = static_cast<unsigned char>(c);
    if (c == '\n') {
      result += "\\n";
    } else if (code < ' ' || code > '~') {
      result += concat('\\', code / 64, code / 8 % 8, code % 8);
    } else {
      // Two question marks could start a trigraph.
      if (c == quote || c == '\\' || (c == '?' && result.back() == '?')) result += '\\';
      result += c;
    }
  }
  return result + quote;
}

Code number(Int value) {
  if (value < -kIntMax) return {concat(-kIntMax, "LL - 1"), Level::sum};
  // Sums of small literals cannot overflow an int.
  const bool is_small = magnitude(value) <= 10'000;
  return {concat(value, is_small ? "" : "LL"), value < 0 ? Level::prefix : Level::atom, is_small};
}

std::string indented(std::string_view lines) {
  std::string result;
  std::size_t depth = 0;
  for (const std::string_view line : split(trimmed(lines), '\n')) {
    if (line.starts_with('}')) --depth;
    result += concat(std::string(line.empty() ? 0 : 2 * depth, ' '), line, '\n');
    if (line.ends_with('{')) ++depth;
  }
  return result;
}

}  // namespace whowins::emit
