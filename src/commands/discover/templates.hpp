// The kinds of measure, as patterns of text in the rule language. In a pattern, $ is the subject, @ is a second
// operand, and X, Y and I are loop variables. Every measure takes linear time, or that of a sort, so that a formula
// serves at a judge's limits.
//
// A cost says how far-fetched a measure is: 1 or 2 for those that most solutions use, and 5 for those that few do. Of
// the formulas that fit, the cheapest is taken, so the costs matter only by their order.
#pragma once

#include <array>
#include <string_view>

namespace whowins::commands::discover {

struct Template {
  int cost;
  std::string_view text;
  /// If this is set, the text is a condition, and this is its opposite.
  std::string_view negation;
  /// If this is set, the text is statements that give a value to a new variable, which they call @ and which gets this
  /// name.
  std::string_view defines;
};

/// A list that is made from another list, and is then measured by `kOfViews`.
struct View {
  int cost;
  std::string_view text;
  /// If this is set, the view is kept in a variable of this name.
  std::string_view name;
};

inline constexpr auto kOfLists = std::to_array<Template>({
    {1, "len($)"},
    {2, "sum($)"},
    {2, "xor($)"},
    {2, "min($)"},
    {2, "max($)"},
    {3, "$[0]"},
    {3, "$[-1]"},
    {4, "$[len($) // 2]"},
    {4, "mex($)"},
    {3, "(2 * sum($[:len($) // 2]) - sum($))"},
    {3, "(sum($[::2]) - sum($[1::2]))"},
    {4, "(2 * max($) - sum($))"},
    {3, "$.count(0)"},
    {2, "$.count(1)"},
    {4, "$.count(2)"},
    {3, "$.count(min($))"},
    {3, "$.count(max($))"},
    {3, "$.index(min($))"},
    {3, "$.index(max($))"},
    {4, "$[::-1].index(min($))"},
    {4, "$[::-1].index(max($))"},
    {4, "min(sorted($)[-2:])"},
    {4, "max(sorted($)[:2])"},
    {4, "sorted($)[len($) // 2]"},
    {2, "sum(X % 2 for X in $)"},
    {3, "sum(X % 2 == 0 for X in $)"},
    {3, "sum(X % 3 == 0 for X in $)"},
    {3, "sum(X % 3 == 1 for X in $)"},
    {3, "sum(X % 3 == 2 for X in $)"},
    {5, "sum(X % 4 == 0 for X in $)"},
    {5, "sum(X % 4 == 1 for X in $)"},
    {5, "sum(X % 4 == 2 for X in $)"},
    {5, "sum(X % 4 == 3 for X in $)"},
    {3, "sum(X > 0 for X in $)"},
    {3, "sum(X > 1 for X in $)"},
    {4, "sum(X < 0 for X in $)"},
    {5, "sum(is_prime(X) for X in $)"},
    {4, "sum(X // 2 for X in $)"},
    {4, "sum(abs(X) for X in $)"},
    {5, "sum(X.bit_count() for X in $)"},
    {5, "sum(X.bit_length() for X in $)"},
    {5, "sum((X & -X).bit_length() - 1 for X in $)"},
    {5, "sum(I * X for I, X in enumerate($))"},
    {5, "sum(X == I + 1 for I, X in enumerate($))"},
    {5, "xor(X - 1 for X in $)"},
    {4, "xor(X % 3 for X in $)"},
    {4, "xor(X % 4 for X in $)"},
    {5, "xor(I for I, X in enumerate($) if X % 2)"},
    {5, "xor(I + 1 for I, X in enumerate($) if X % 2)"},
    {4, "sum(X != Y for X, Y in zip($, $[1:]))"},
    {4, "sum(X > Y for X, Y in zip($, $[1:]))"},
    {4, "sum(X != Y for X, Y in zip(sorted($), sorted($)[1:]))"},
    {4, "($[:-1] + [0] + $[-1:]).index(0)"},
    {4, "([X == 1 for X in $] + [False]).index(False)"},
    {5, "([X == 1 for X in sorted($)] + [False]).index(False)"},
    {5, "([X == $[0] for X in $] + [False]).index(False)"},
    {4, "xor($) in $", "xor($) not in $"},
    {4, "$ == sorted($)", "$ != sorted($)"},
    {4, "$ == $[::-1]", "$ != $[::-1]"},
    {4, "sorted($)[::2] == sorted($)[1::2]", "sorted($)[::2] != sorted($)[1::2]"},
    {3, "@ = 0\nfor X in $:\n    @ = gcd(@, X)", "", "common"},
    {5, "@ = 0\nfor X in $:\n    @ = gcd(@, X - $[0])", "", "spacing"},
    {4, "@ = 0\nfor X in $:\n    @ |= X", "", "any_bits"},
    {5, "@ = -1\nfor X in $:\n    @ &= X", "", "all_bits"},
    {5, "@ = 1 << xor($).bit_length() >> 1\n@ = sum(X & @ != 0 for X in $)", "", "with_top_bit"},
    {5,
     "@ = 0\n"
     "for X in $:\n"
     "    Y = 2\n"
     "    while Y * Y <= X:\n"
     "        while X % Y == 0:\n"
     "            X //= Y\n"
     "            @ += 1\n"
     "        Y += 1\n"
     "    @ += X > 1",
     "", "prime_factors"},
});

inline constexpr auto kViews = std::to_array<View>({
    {1, "$[::2]"},
    {1, "$[1::2]"},
    {2, "$[::-2]"},
    {2, "$[-2::-2]"},
    {2, "sorted($)[::-2]"},
    {2, "sorted($)[-2::-2]"},
    {2, "[Y - X for X, Y in zip([0] + $, $)]", "steps"},
    {3, "[Y - X for X, Y in zip([0] + $, $)][::-2]", "alternate_steps"},
    {3, "[Y - X - 1 for X, Y in zip([0] + sorted($), sorted($))][::-2]", "alternate_gaps"},
    {3, "[Y - X for X, Y in zip([0] + sorted($), sorted($))]", "sorted_steps"},
});

inline constexpr auto kOfViews = std::to_array<Template>({
    {2, "sum($)"},
    {2, "xor($)"},
    {3, "max($, default=0)"},
    {3, "min($, default=0)"},
    {2, "sum(X % 2 for X in $)"},
    {2, "sum(X % 2 == 0 for X in $)"},
    {4, "([X <= 1 for X in $] + [False]).index(False)"},
});

inline constexpr auto kOfListsAndANumber = std::to_array<Template>({
    {3, "$.count(@)"},
    {3, "sum(X % @ == 0 for X in $)"},
    {4, "sum(X > @ for X in $)"},
    {4, "sum(X >= @ for X in $)"},
    {4, "sum(X // @ for X in $)"},
    {5, "sum(X % @ for X in $)"},
    {5, "xor(X % @ for X in $)"},
    {5, "xor(X // @ for X in $)"},
    {4, "xor(X % (@ + 1) for X in $)"},
});

inline constexpr auto kOfListsAndAHelper = std::to_array<Template>({
    {3, "sum(@(X) for X in $)"},
    {3, "xor(@(X) for X in $)"},
});

inline constexpr auto kOfPairs = std::to_array<Template>({
    {4, "sum(X * Y for X, Y in $)"},
    {4, "sum(X // Y for X, Y in $)"},
    {4, "sum(Y // X for X, Y in $)"},
    {4, "sum(X == Y for X, Y in $)"},
    {4, "sum(X > Y for X, Y in $)"},
    {4, "xor(X + Y for X, Y in $)"},
    {4, "xor(abs(X - Y) for X, Y in $)"},
    {5, "xor(abs(X - Y) - 1 for X, Y in $)"},
});

inline constexpr auto kOfStrings = std::to_array<Template>({
    {1, "len($)"},
    {3, "$[0] == $[-1]", "$[0] != $[-1]"},
    {3, "$ == $[::-1]", "$ != $[::-1]"},
    {4, "list($) == sorted($)", "list($) != sorted($)"},
    {3, "sum(X != Y for X, Y in zip($, $[1:]))"},
    {4, "sum(X == Y for X, Y in zip($, $[1:]))"},
    {4, "sum(X != Y for X, Y in zip($, $[::-1]))"},
    {4, "sum(X != Y for X, Y in zip(sorted($), sorted($)[1:]))"},
    {4, "sum($.count(chr(X)) % 2 for X in range(128))"},
    {5, "max($.count(chr(X)) for X in range(128))"},
    {4, "len($.lstrip($[0]))"},
    {4, "len($.rstrip($[-1]))"},
    {5,
     "@ = []\n"
     "for X in $:\n"
     "    if @ and @[-1] == X:\n"
     "        @.pop()\n"
     "    else:\n"
     "        @.append(X)\n"
     "@ = (len($) - len(@)) // 2",
     "", "cancelled_pairs"},
});

inline constexpr auto kOfStringsAndALetter = std::to_array<Template>({
    {2, "$.count(@)"},
    {3, "$[0] == @", "$[0] != @"},
    {3, "$[-1] == @", "$[-1] != @"},
    {4, "$[len($) // 2] == @", "$[len($) // 2] != @"},
    {4, "$.find(@)"},
    {3, "(2 * $[:len($) // 2].count(@) - $.count(@))"},
    {4, "$[::-1].find(@)"},
    {4, "$[::2].count(@)"},
    {4, "$[1::2].count(@)"},
    {4, "$[:len($) // 2].count(@)"},
    {4, "$[len($) // 2:].count(@)"},
    {4, "sum(X == @ and Y == @ for X, Y in zip($, $[1:]))"},
    {4, "sum($[I:I + 3] == @ * 3 for I in range(len($)))"},
    {4, "max(len(X) for X in $.split(@))"},
    {4, "sum(len(X) > 0 for X in $.split(@))"},
    {5, "sum(len(X) % 2 for X in $.split(@))"},
    {5, "xor(len(X) for X in $.split(@))"},
    {5, "sum(sorted(len(X) for X in $.split(@))[::-2])"},
    {5, "xor(I + 1 for I, X in enumerate($) if X == @)"},
});

inline constexpr auto kOfStringsAndAString = std::to_array<Template>({
    {3, "sum(X in @ for X in $)"},
    {3, "$.count(@)"},
    {4, "sum($.startswith(@, I) for I in range(len($)))"},
});

}  // namespace whowins::commands::discover
