// The aggregates of the grammar.
#include <algorithm>
#include <array>
#include <numeric>
#include <ranges>

#include "base/numbers.hpp"
#include "commands/discover/grammar.hpp"

namespace whowins::commands::discover {
namespace {

template <class Function>
Int folded(Cells items, Int first, Function function) {
  return std::accumulate(items.begin(), items.end(), first, function);
}

Int total_of(Cells items) { return folded(items, 0, std::plus<>()); }
Int least_of(Cells items) { return items.empty() ? kNoValue : std::ranges::min(items); }
Int greatest_of(Cells items) { return items.empty() ? kNoValue : std::ranges::max(items); }

// As in Python, a negative index counts from the end.
Int item_at(Cells items, Int index) {
  if (index < 0) index += std::ssize(items);
  return index < 0 || index >= std::ssize(items) ? kNoValue : items[static_cast<std::size_t>(index)];
}

// These give the size if there is no such item.
Int place_of(Cells items, Int value) { return std::ranges::find(items, value) - items.begin(); }
Int place_from_the_end(Cells items, Int value) {
  return std::ranges::find(items | std::views::reverse, value) - items.rbegin();
}

Int alternating_sum(Cells items) {
  Int total = 0;
  for (std::size_t k = 0; k < items.size(); ++k) total += k % 2 == 0 ? Int{items[k]} : -Int{items[k]};
  return total;
}

template <Int first>
Int first_missing(Cells items) {
  Int missing = first;
  while (std::ranges::find(items, missing) != items.end()) ++missing;
  return missing;
}

Int cancelled_pairs(Cells items) {
  std::vector<Cell> stack;
  for (const Cell item : items) {
    if (!stack.empty() && stack.back() == item) {
      stack.pop_back();
    } else {
      stack.push_back(item);
    }
  }
  return (std::ssize(items) - std::ssize(stack)) / 2;
}

Int has_equal_ends(Cells items) { return items.empty() ? kNoValue : Int{items.front() == items.back()}; }
Int is_palindrome(Cells items) { return Int{std::equal(items.begin(), items.end(), items.rbegin())}; }

constexpr auto kAggregates = std::to_array<Aggregate>({
    {0, Takes::numbers_or_truths, "sum($)", total_of},
    {0, Takes::numbers, "xor($)", [](Cells a) { return folded(a, 0, std::bit_xor<>()); }},
    {0, Takes::numbers, "min($)", least_of},
    {0, Takes::numbers, "max($)", greatest_of},
    {1, Takes::numbers, "min($, default=0)", [](Cells a) { return a.empty() ? 0 : least_of(a); }},
    {1, Takes::numbers, "max($, default=0)", [](Cells a) { return a.empty() ? 0 : greatest_of(a); }},
    {1, Takes::numbers, "len($)", [](Cells a) -> Int { return std::ssize(a); }},

    {2, Takes::numbers, "$[0]", [](Cells a) { return item_at(a, 0); }},
    {2, Takes::numbers, "$[-1]", [](Cells a) { return item_at(a, -1); }},
    {3, Takes::numbers, "$[1]", [](Cells a) { return item_at(a, 1); }},
    {3, Takes::numbers, "$[-2]", [](Cells a) { return item_at(a, -2); }},
    {3, Takes::numbers, "$[len($) // 2]", [](Cells a) { return item_at(a, std::ssize(a) / 2); }},
    {3, Takes::numbers, "$[(len($) - 1) // 2]", [](Cells a) { return item_at(a, (std::ssize(a) - 1) / 2); }},
    {2, Takes::truths, "$[0]", [](Cells a) { return item_at(a, 0); }, Sort::truth},
    {2, Takes::truths, "$[-1]", [](Cells a) { return item_at(a, -1); }, Sort::truth},
    {4, Takes::truths, "$[len($) // 2]", [](Cells a) { return item_at(a, std::ssize(a) / 2); }, Sort::truth},

    {3, Takes::numbers, "$.index(min($))", [](Cells a) { return a.empty() ? kNoValue : place_of(a, least_of(a)); }},
    {3, Takes::numbers, "$.index(max($))", [](Cells a) { return a.empty() ? kNoValue : place_of(a, greatest_of(a)); }},
    {3, Takes::truths, "($ + [1]).index(1)", [](Cells a) { return place_of(a, 1); }},
    {2, Takes::truths, "($ + [0]).index(0)", [](Cells a) { return place_of(a, 0); }},
    {3, Takes::truths, "($[::-1] + [1]).index(1)", [](Cells a) { return place_from_the_end(a, 1); }},
    {3, Takes::truths, "($[::-1] + [0]).index(0)", [](Cells a) { return place_from_the_end(a, 0); }},

    {3, Takes::numbers_or_truths, "sum($[::2]) - sum($[1::2])", alternating_sum},
    {2, Takes::numbers_or_truths, "2 * sum($[:len($) // 2]) - sum($)",
     [](Cells a) { return 2 * total_of(a.first(a.size() / 2)) - total_of(a); }},
    {4, Takes::numbers, "2 * max($) - sum($)", [](Cells a) { return 2 * greatest_of(a) - total_of(a); }},
    {3, Takes::numbers, "mex($)", first_missing<0>},
    {4, Takes::numbers, "mex([0] + $)", first_missing<1>},
    {3, Takes::numbers, "gcd(*$)", [](Cells a) { return folded(a, 0, [](Int g, Int x) { return std::gcd(g, x); }); }},
    {5, Takes::numbers, "reduce(lambda X, Y: X | Y, $, 0)", [](Cells a) { return folded(a, 0, std::bit_or<>()); }},
    {5, Takes::numbers, "reduce(lambda X, Y: X & Y, $, -1)", [](Cells a) { return folded(a, -1, std::bit_and<>()); }},

    {3, Takes::numbers_or_word, "$[0] == $[-1]", has_equal_ends, Sort::truth},
    {3, Takes::numbers_or_word, "$ == $[::-1]", is_palindrome, Sort::truth},
    {5, Takes::numbers_or_word, "cancelled_pairs($)", cancelled_pairs},
});

}  // namespace

std::span<const Aggregate> aggregates() { return kAggregates; }

}  // namespace whowins::commands::discover
