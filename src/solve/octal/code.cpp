#include "solve/octal/code.hpp"

#include <algorithm>

#include <whowins/error.hpp>

#include "base/text.hpp"

namespace whowins::octal {
namespace {

Error not_a_code(std::string_view text, std::string_view cause) {
  return Error({.kind = ErrorKind::usage,
                .cause = concat(in_quotes(text), " is not an octal code: ", cause),
                .hint = "a code looks like 0.77, .137 or 4.3"});
}

std::string moves_in_words(const HeapRules& rules) {
  std::string text;
  const auto add = [&](const std::vector<std::size_t>& amounts, std::string_view rest) {
    std::vector<std::string> numbers(amounts.size());
    std::ranges::transform(amounts, numbers.begin(), [](std::size_t taken) { return concat(taken); });
    if (!numbers.empty()) text += concat("- take ", listed(numbers, "or"), rest, '\n');
  };
  add(rules.leaving_none, ", if that is the whole heap");
  add(rules.leaving_one, ", and leave the rest as one heap");
  add(rules.leaving_two, ", and split the rest into two heaps");
  return text.empty() ? "There are no moves.\n" : "A move picks one heap, and leaves no empty heap behind:\n" + text;
}

}  // namespace

HeapRules parse_code(std::string_view text) {
  const std::size_t point = text.find('.');
  if (point == std::string_view::npos) throw not_a_code(text, "it has no point");
  const std::string_view whole = text.substr(0, point);
  const std::string_view digits = text.substr(point + 1);
  if (text == ".") throw not_a_code(text, "it has no digits");
  if (!whole.empty() && whole != "0" && whole != "4") throw not_a_code(text, "only 0 or 4 may stand before the point");
  if (const std::size_t bad = digits.find_first_not_of("01234567"); bad != std::string_view::npos) {
    throw not_a_code(text, concat("place ", bad + 1, " after the point is not a digit from 0 to 7"));
  }
  if (digits.size() > kMostDigits) {
    throw not_a_code(text, concat("up to ", kMostDigits, " digits may follow the point"));
  }

  HeapRules rules;
  if (whole == "4") rules.leaving_two.push_back(0);
  for (std::size_t taken = 1; taken <= digits.size(); ++taken) {
    const int digit = digits[taken - 1] - '0';
    if ((digit & 1) != 0) rules.leaving_none.push_back(taken);
    if ((digit & 2) != 0) rules.leaving_one.push_back(taken);
    if ((digit & 4) != 0) rules.leaving_two.push_back(taken);
  }
  return rules;
}

bool looks_like_code(std::string_view name) { return !name.empty() && (is_digit(name[0]) || name[0] == '.'); }

std::string rule_file(const HeapRules& rules) {
  std::string name = concat(rules.digit(0), '.');
  std::string digits = concat(rules.digit(0));
  for (std::size_t taken = 1; taken <= std::max<std::size_t>(rules.most_taken(), 1); ++taken) {
    name += concat(rules.digit(taken));
    digits += concat(", ", rules.digit(taken));
  }

  return concat(R"("""The octal game )", name, ": take tokens from a heap, and perhaps split it.\n\n",
                moves_in_words(rules), R"(A player who cannot move loses.

Input: N, then the N heap sizes.
"""

# What may be left after taking 0, 1, 2... tokens: add 1 for nothing, 2 for one heap and 4 for two.
DIGITS = [)",
                digits, R"(]

def start():
    n = read(1, 100_000)
    return read_list(n, 0, 10**18)

def part_move(heap):
    taken = choose(range(min(heap + 1, len(DIGITS))))
    rest = heap - taken
    if rest == 0:
        require(DIGITS[taken] & 1)
        return []
    smaller = choose(range(rest // 2 + 1 if DIGITS[taken] & 4 else 1))
    if smaller == 0:
        require(DIGITS[taken] & 2)
        return [rest]
    return [smaller, rest - smaller]
)");
}

}  // namespace whowins::octal
