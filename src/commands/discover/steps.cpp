// The steps of the grammar.
#include <algorithm>
#include <array>
#include <numeric>

#include "base/numbers.hpp"
#include "commands/discover/grammar.hpp"
#include "commands/discover/operations.hpp"

namespace whowins::commands::discover {
namespace {

using Form = Step::Form;
using Apply = Int* (*)(Cells, Cells, Int*);

// These three make a step of a function without state, which is then inlined in its loop.

template <class Function>
constexpr Apply each_item(Function /*of an item and the argument*/) {
  return [](Cells items, Cells argument, Int* out) {
    const Cell operand = argument.empty() ? 0 : argument[0];
    for (const Cell item : items) *out++ = Function()(item, operand);
    return out;
  };
}

template <class Function>
constexpr Apply each_pair(Function /*of two items*/) {
  return [](Cells items, Cells others, Int* out) {
    for (std::size_t k = 0; k < std::min(items.size(), others.size()); ++k) *out++ = Function()(items[k], others[k]);
    return out;
  };
}

// As in Python, a negative bound counts from the end.
struct Stride {
  Int start = 0;
  Int stop = 0;
  Int step = 1;
};

Int* copy_stride(Cells items, Stride stride, Int* out) {
  const Int size = std::ssize(items);
  const Int before_all = stride.step < 0 ? -1 : 0;
  const auto place = [&](Int bound) {
    return std::clamp(bound < 0 ? bound + size : bound, before_all, size + before_all);
  };
  for (Int k = place(stride.start); (place(stride.stop) - k) * stride.step > 0; k += stride.step)
    *out++ = items[static_cast<std::size_t>(k)];
  return out;
}

template <class Function>
constexpr Apply sliced(Function /*of the size and the argument*/) {
  return [](Cells items, Cells argument, Int* out) {
    return copy_stride(items, Function()(std::ssize(items), argument.empty() ? 0 : argument[0]), out);
  };
}

Int* sorted_items(Cells items, Cells /*argument*/, Int* out) {
  Int* end = std::ranges::copy(items, out).out;
  std::sort(out, end);
  return end;
}

Int* distinct_items(Cells items, Cells argument, Int* out) {
  return std::unique(out, sorted_items(items, argument, out));
}

// Replaces each run of equal values by its length.
Int* measure_runs(Int* begin, const Int* end) {
  Int* out = begin;
  for (const Int* run = begin; run != end;) {
    const Int* next = std::find_if(run, end, [&](Int value) { return value != *run; });
    *out++ = next - run;
    run = next;
  }
  return out;
}

Int* run_lengths(Cells items, Cells /*argument*/, Int* out) {
  return measure_runs(out, std::ranges::copy(items, out).out);
}

Int* value_counts(Cells items, Cells argument, Int* out) {
  return measure_runs(out, sorted_items(items, argument, out));
}

Int* lengths_between(Cells items, Cells separator, Int* out) {
  *out = 0;
  for (const Cell item : items) {
    if (item == separator[0]) {
      *++out = 0;
    } else {
      ++*out;
    }
  }
  return out + 1;
}

Int* true_stretches(Cells items, Cells /*argument*/, Int* out) {
  constexpr std::array<Cell, 1> kFalse{0};
  return std::remove(out, lengths_between(items, kFalse, out), 0);
}

template <Int first>
Int* true_places(Cells items, Cells /*argument*/, Int* out) {
  for (std::size_t k = 0; k < items.size(); ++k) {
    if (items[k] != 0) *out++ = static_cast<Int>(k) + first;
  }
  return out;
}

template <Int first>
Int* all_places(Cells items, Cells /*argument*/, Int* out) {
  std::iota(out, out + items.size(), first);
  return out + items.size();
}

template <Int less>
Int* rises(Cells items, Cells /*argument*/, Int* out) {
  for (Int before = 0; const Cell item : items) *out++ = item - std::exchange(before, item) - less;
  return out;
}

template <class Function>
constexpr Apply accumulated(Function /*of the total and an item*/) {
  return [](Cells items, Cells /*argument*/, Int* out) {
    return std::partial_sum(out, std::ranges::copy(items, out).out, out, Function());
  };
}

Int* occurrences(Cells items, Cells text, Int* out) {
  for (std::size_t k = 0; k < items.size(); ++k)
    *out++ = text.size() <= items.size() - k && std::ranges::equal(items.subspan(k, text.size()), text) ? 1 : 0;
  return out;
}

Int* memberships(Cells items, Cells text, Int* out) {
  for (const Cell item : items) *out++ = std::ranges::find(text, item) != text.end() ? 1 : 0;
  return out;
}

Int* kept_items(Cells items, Cells truths, Int* out) {
  for (std::size_t k = 0; k < std::min(items.size(), truths.size()); ++k) {
    if (truths[k] != 0) *out++ = items[k];
  }
  return out;
}

constexpr Sort kSame = Sort::nothing;
constexpr Sort kAlone = Sort::nothing;

constexpr Step slice(int cost, std::string_view pattern, Apply apply, Partner partner = Partner::never) {
  const Sort argument = pattern.find('@') == std::string_view::npos ? kAlone : Sort::operand;
  return {cost, Form::slice, Takes::numbers_or_word, kSame, argument, pattern, apply, partner};
}

constexpr Step reshape(int cost, Takes takes, std::string_view pattern, Apply apply, Partner partner = Partner::never) {
  return {cost, Form::whole, takes, Sort::numbers, kAlone, pattern, apply, partner};
}

template <class Function>
constexpr Step map_to(Sort gives, int cost, std::string_view pattern, Function function) {
  const Sort argument = pattern.find('@') == std::string_view::npos ? kAlone : Sort::operand;
  return {cost, Form::map, Takes::numbers, gives, argument, pattern, each_item(function)};
}

template <class Function>
constexpr Step zip_to(Sort gives, int cost, Takes takes, std::string_view pattern, Function function) {
  return {cost, Form::zip, takes, gives, kAlone, pattern, each_pair(function)};
}

constexpr Sort kTruths = Sort::truths;
constexpr Sort kNumbers = Sort::numbers;

// clang-format off
constexpr auto kSteps = std::to_array<Step>({
    slice(2, "$[::2]", sliced([](Int n, Int) { return Stride{0, n, 2}; })),
    slice(2, "$[1::2]", sliced([](Int n, Int) { return Stride{1, n, 2}; })),
    slice(2, "$[::-2]", sliced([](Int n, Int) { return Stride{-1, -n - 1, -2}; })),
    slice(3, "$[-2::-2]", sliced([](Int n, Int) { return Stride{-2, -n - 1, -2}; })),
    slice(2, "$[1:]", sliced([](Int n, Int) { return Stride{1, n}; }), Partner::also),
    slice(3, "$[:-1]", sliced([](Int, Int) { return Stride{0, -1}; })),
    slice(4, "$[1:-1]", sliced([](Int, Int) { return Stride{1, -1}; })),
    slice(3, "$[:len($) // 2]", sliced([](Int n, Int) { return Stride{0, n / 2}; })),
    slice(3, "$[len($) // 2:]", sliced([](Int n, Int) { return Stride{n / 2, n}; }), Partner::also),
    slice(5, "$[len($) // 3::2]", sliced([](Int n, Int) { return Stride{n / 3, n, 2}; })),
    slice(4, "$[:2]", sliced([](Int, Int) { return Stride{0, 2}; })),
    slice(4, "$[-2:]", sliced([](Int n, Int) { return Stride{-2, n}; })),
    slice(3, "$[:@]", sliced([](Int, Int k) { return Stride{0, k}; })),
    slice(3, "$[@:]", sliced([](Int n, Int k) { return Stride{k, n}; })),
    slice(3, "$[:-@]", sliced([](Int, Int k) { return Stride{0, -k}; })),
    slice(3, "$[-@:]", sliced([](Int n, Int k) { return Stride{-k, n}; })),
    {2, Form::whole, Takes::numbers_or_word, kSame, kAlone, "$[::-1]",
     sliced([](Int n, Int) { return Stride{-1, -n - 1, -1}; }), Partner::also},

    reshape(2, Takes::numbers, "sorted($)", sorted_items, Partner::also),
    {3, Form::whole, Takes::word, kSame, kAlone, "''.join(sorted($))", sorted_items, Partner::also},
    reshape(3, Takes::numbers, "sorted(set($))", distinct_items),
    reshape(3, Takes::numbers_or_word, "[len(list(Y)) for X, Y in groupby($)]", run_lengths),
    reshape(2, Takes::numbers_or_word, "[len(list(Y)) for X, Y in groupby(sorted($))]", value_counts),
    reshape(3, Takes::numbers, "[Y - X for X, Y in zip([0] + $, $)]", rises<0>),
    reshape(4, Takes::numbers, "[Y - X - 1 for X, Y in zip([0] + $, $)]", rises<1>),
    reshape(4, Takes::numbers, "list(accumulate($))", accumulated([](Int a, Int b) { return a + b; })),
    reshape(3, Takes::numbers, "list(accumulate($, max))",
            accumulated([](Int a, Int b) { return std::max(a, b); }), Partner::also),
    reshape(4, Takes::numbers, "list(accumulate($, min))",
            accumulated([](Int a, Int b) { return std::min(a, b); }), Partner::also),
    reshape(2, Takes::numbers, "range(1, len($) + 1)", all_places<1>, Partner::only),
    reshape(3, Takes::numbers, "range(len($))", all_places<0>, Partner::only),
    reshape(2, Takes::truths, "[len(list(Y)) for X, Y in groupby($) if X]", true_stretches),
    reshape(3, Takes::truths, "[I for I, X in enumerate($) if X]", true_places<0>),
    reshape(3, Takes::truths, "[I + 1 for I, X in enumerate($) if X]", true_places<1>),
    {2, Form::filter, Takes::numbers, kSame, kAlone, "X", kept_items},

    {1, Form::map, Takes::word, kTruths, Sort::letter, "X == @", each_item([](Int x, Int c) { return x == c; })},
    {2, Form::map, Takes::word, kTruths, Sort::text, "X in @", memberships},
    {2, Form::whole, Takes::word, kTruths, Sort::text, "[$.startswith(@, I) for I in range(len($))]", occurrences},
    {2, Form::whole, Takes::word, kNumbers, Sort::letter, "[len(X) for X in $.split(@)]", lengths_between},

    map_to(kTruths, 1, "X % 2", [](Int x, Int) { return x & 1; }),
    map_to(kTruths, 2, "X % 2 == 0", [](Int x, Int) { return (x & 1) == 0; }),
    map_to(kTruths, 2, "X == 0", [](Int x, Int) { return x == 0; }),
    map_to(kTruths, 1, "X == 1", [](Int x, Int) { return x == 1; }),
    map_to(kTruths, 4, "X == 2", [](Int x, Int) { return x == 2; }),
    map_to(kTruths, 3, "X > 0", [](Int x, Int) { return x > 0; }),
    map_to(kTruths, 3, "X > 1", [](Int x, Int) { return x > 1; }),
    map_to(kTruths, 4, "X < 0", [](Int x, Int) { return x < 0; }),
    map_to(kTruths, 3, "X % 3 == 0", [](Int x, Int) { return x % 3 == 0; }),
    map_to(kTruths, 3, "X % 3 == 1", [](Cell x, Cell) { return remainder(x, 3) == 1; }),
    map_to(kTruths, 3, "X % 3 == 2", [](Cell x, Cell) { return remainder(x, 3) == 2; }),
    map_to(kTruths, 5, "is_prime(X)", [](Int x, Int) { return is_prime(x); }),
    map_to(kTruths, 3, "X == @", [](Int x, Int k) { return x == k; }),
    map_to(kTruths, 3, "X > @", [](Int x, Int k) { return x > k; }),
    map_to(kTruths, 3, "X >= @", [](Int x, Int k) { return x >= k; }),
    map_to(kTruths, 3, "X <= @", [](Int x, Int k) { return x <= k; }),
    map_to(kTruths, 4, "X < @", [](Int x, Int k) { return x < k; }),
    map_to(kTruths, 3, "X % @ == 0", [](Cell x, Cell k) { return k <= 0 ? kNoValue : Int{x % k == 0}; }),
    map_to(kTruths, 4, "X & @ != 0", [](Int x, Int k) { return (x & k) != 0; }),

    map_to(kNumbers, 4, "X - 1", [](Int x, Int) { return x - 1; }),
    map_to(kNumbers, 5, "X + 1", [](Int x, Int) { return x + 1; }),
    map_to(kNumbers, 4, "X // 2", [](Int x, Int) { return x >> 1; }),
    map_to(kNumbers, 4, "X % 3", [](Cell x, Cell) { return remainder(x, 3); }),
    map_to(kNumbers, 4, "X % 4", [](Int x, Int) { return x & 3; }),
    map_to(kNumbers, 4, "abs(X)", [](Int x, Int) { return std::abs(x); }),
    map_to(kNumbers, 5, "X.bit_count()", [](Int x, Int) { return bit_count(x); }),
    map_to(kNumbers, 5, "X.bit_length()", [](Int x, Int) { return bit_length(x); }),
    map_to(kNumbers, 5, "(X & -X).bit_length() - 1", [](Int x, Int) { return bit_length(x & -x) - 1; }),
    map_to(kNumbers, 5, "factor_count(X)", [](Int x, Int) { return factor_count(x); }),
    map_to(kNumbers, 6, "sum(map(int, str(X)))", [](Int x, Int) { return digit_sum(x); }),
    map_to(kNumbers, 3, "X % @", [](Cell x, Cell k) { return remainder(x, k); }),
    map_to(kNumbers, 4, "X // @", [](Cell x, Cell k) { return quotient(x, k); }),
    map_to(kNumbers, 6, "min(X, @)", [](Int x, Int k) { return std::min(x, k); }),
    map_to(kNumbers, 5, "abs(X - @)", [](Int x, Int k) { return std::abs(x - k); }),

    zip_to(kNumbers, 2, Takes::numbers, "X + Y", [](Int x, Int y) { return x + y; }),
    zip_to(kNumbers, 2, Takes::numbers, "Y - X", [](Int x, Int y) { return y - x; }),
    zip_to(kNumbers, 2, Takes::numbers, "abs(X - Y)", [](Int x, Int y) { return std::abs(x - y); }),
    zip_to(kNumbers, 3, Takes::numbers, "X * Y", [](Int x, Int y) { return x * y; }),
    zip_to(kNumbers, 3, Takes::numbers, "X // Y", [](Cell x, Cell y) { return quotient(x, y); }),
    zip_to(kNumbers, 4, Takes::numbers, "X % Y", [](Cell x, Cell y) { return remainder(x, y); }),
    zip_to(kNumbers, 3, Takes::numbers, "min(X, Y)", [](Int x, Int y) { return std::min(x, y); }),
    zip_to(kNumbers, 3, Takes::numbers, "max(X, Y)", [](Int x, Int y) { return std::max(x, y); }),
    zip_to(kNumbers, 4, Takes::numbers, "X ^ Y", [](Int x, Int y) { return x ^ y; }),
    zip_to(kTruths, 1, Takes::numbers_or_word, "X != Y", [](Int x, Int y) { return x != y; }),
    zip_to(kTruths, 2, Takes::numbers_or_word, "X == Y", [](Int x, Int y) { return x == y; }),
    zip_to(kTruths, 2, Takes::numbers_or_word, "X > Y", [](Int x, Int y) { return x > y; }),
    zip_to(kTruths, 2, Takes::numbers_or_word, "X < Y", [](Int x, Int y) { return x < y; }),
    zip_to(kTruths, 1, Takes::truths, "X & Y", [](Int x, Int y) { return x & y; }),
    zip_to(kTruths, 2, Takes::truths, "X > Y", [](Int x, Int y) { return x > y; }),
});
// clang-format on

}  // namespace

std::span<const Step> steps() { return kSteps; }

}  // namespace whowins::commands::discover
