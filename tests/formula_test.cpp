// Each formula against a search that knows only the rules.
#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include <gtest/gtest.h>
#include <whowins/whowins.hpp>

#include "solve/formulas/buckets.hpp"
#include "solve/formulas/chocolate.hpp"
#include "solve/formulas/multiples.hpp"
#include "support/random.hpp"

namespace whowins::test {
namespace {

using Numbers = std::vector<Int>;

// All lists of up to `longest` values from `lo` to `hi`, the empty one first.
std::vector<Numbers> all_lists(std::size_t longest, Int lo, Int hi) {
  std::vector<Numbers> lists(1);
  for (std::size_t k = 0; lists[k].size() < longest; ++k) {
    for (Int value = lo; value <= hi; ++value) {
      Numbers longer = lists[k];
      longer.push_back(value);
      lists.push_back(std::move(longer));
    }
  }
  return lists;
}

TEST(Formula, ChocolateMatchesPlayingItOut) {
  for (const Numbers& stacks : all_lists(6, 0, 4)) {
    if (stacks.empty()) continue;
    Numbers left = stacks;
    std::size_t moves = 0;
    while (left[moves % left.size()]-- > 0) ++moves;
    const ChocolateResult result = chocolate(stacks);
    ASSERT_EQ(result.winner, moves % 2 == 1 ? Winner::alice : Winner::bob) << testing::PrintToString(stacks);
    ASSERT_EQ(result.laps, moves / stacks.size());
    ASSERT_EQ(result.stop, moves % stacks.size());
  }
}

// How far ahead the mover ends.
Int best_lead(Numbers sizes, std::map<Numbers, Int>& known) {
  std::erase(sizes, 0);
  std::ranges::sort(sizes);
  if (sizes.empty()) return 0;
  if (const auto found = known.find(sizes); found != known.end()) return found->second;
  Int best = kIntMin;
  for (Int& size : sizes) {
    --size;
    best = std::max(best, (size == 0 ? 1 : 0) - best_lead(sizes, known));
    ++size;
  }
  return known[sizes] = best;
}

TEST(Formula, BucketsMatchesMinimax) {
  std::map<Numbers, Int> known;
  for (const Numbers& sizes : all_lists(6, 0, 5)) {
    const Int lead = best_lead(sizes, known);
    const BucketsResult result = buckets(sizes);
    ASSERT_EQ(result.alice_score - result.bob_score, lead) << testing::PrintToString(sizes);
    ASSERT_EQ(result.alice_score + result.bob_score, std::ssize(sizes) - std::ranges::count(sizes, 0));
    ASSERT_EQ(result.winner, lead > 0 ? Winner::alice : lead < 0 ? Winner::bob : Winner::draw);
  }
}

bool is_multiple(Int element, Int of) { return of == 0 ? element == 0 : of == -1 || element % of == 0; }

unsigned multiples_mask(const Numbers& elements, Int of) {
  unsigned mask = 0;
  for (const Int element : elements) mask = mask << 1 | (is_multiple(element, of) ? 1U : 0U);
  return mask;
}

// Tries every subset of what the mover may remove.
bool mover_wins(unsigned mine, unsigned theirs) {
  for (unsigned taken = mine; taken != 0; taken = (taken - 1) & mine) {
    if (!mover_wins(theirs & ~taken, mine & ~taken)) return true;
  }
  return false;
}

TEST(Formula, MultiplesMatchesSearch) {
  for (const auto& [a, b] : {std::pair<Int, Int>{2, 3}, {-3, 2}, {1, 2}, {2, 2}, {0, 3}, {2, 0}}) {
    for (const Numbers& elements : all_lists(6, -1, 3)) {
      const bool alice_wins = mover_wins(multiples_mask(elements, a), multiples_mask(elements, b));
      ASSERT_EQ(multiples(elements, a, b).winner, alice_wins ? Winner::alice : Winner::bob)
          << a << ' ' << b << ' ' << testing::PrintToString(elements);
    }
  }
}

TEST(Formula, ChocolateKeepsTheParityOfMoreThan64BitsOfMoves) {
  EXPECT_EQ(chocolate({kIntMax, kIntMax, kIntMax}).winner, Winner::alice);
  EXPECT_EQ(chocolate({kIntMax, kIntMax - 1, kIntMax}).winner, Winner::alice);
  EXPECT_EQ(chocolate({kIntMax, kIntMax, kIntMax - 1}).winner, Winner::bob);
}

TEST(Tally, ChocolateAndBucketsMatchPlainLoopsUnderEveryKernelAndWhenMerged) {
  Random random(1);
  for (const Kernel kernel : available_kernels()) {
    for (int round = 0; round < 200; ++round) {
      const Numbers sizes = random.numbers(1 + random.below(300), 1 + random.below(19), false);
      const auto merged = [&, cut = random.below(sizes.size() + 1)](auto first) {
        auto second = first;
        first.add(std::span(sizes).first(cut));
        second.add(std::span(sizes).subspan(cut));
        first.merge(second);
        return first;
      };
      const ChocolateResult stacks = merged(formulas::ChocolateTally(kernel)).result();
      ASSERT_EQ(stacks.laps, std::ranges::min(sizes));
      ASSERT_EQ(stacks.stop, std::ranges::min_element(sizes) - sizes.begin());
      const formulas::BucketCounts counts = merged(formulas::BucketsTally(kernel)).counts();
      ASSERT_EQ(counts.filled, std::ssize(sizes) - std::ranges::count(sizes, 0));
      ASSERT_EQ(counts.ones, std::ranges::count(sizes, 1));
      ASSERT_EQ(counts.odd_total, std::ranges::count_if(sizes, [](Int size) { return size % 2 == 1; }) % 2 == 1);
    }
  }
}

TEST(Tally, MultiplesMatchesDivisionUnderEveryKernel) {
  constexpr Int kBit31 = Int{1} << 31;
  const Numbers owners{0, 1, -1, 2, 3, -6, 7, 48, 1'000'000'007, kBit31, -kBit31, 2 * kBit31, kIntMax, kIntMin};
  Random random(2);
  for (const Kernel kernel : available_kernels()) {
    for (int round = 0; round < 500; ++round) {
      const Int a = random.among(owners);
      const Int b = random.among(owners);
      Numbers elements = random.numbers(random.below(200), round % 2 == 0 ? 9 : 19, true);
      elements.push_back(random.among(owners));
      const auto count = [&](bool of_a, bool of_b) {
        return std::ranges::count_if(elements,
                                     [&](Int v) { return is_multiple(v, a) == of_a && is_multiple(v, b) == of_b; });
      };
      formulas::MultiplesTally tally(kernel, a, b);
      tally.add(elements);
      ASSERT_EQ(tally.result().only_alice, count(true, false)) << a << ' ' << b;
      ASSERT_EQ(tally.result().only_bob, count(false, true)) << a << ' ' << b;
      ASSERT_EQ(tally.result().both, count(true, true)) << a << ' ' << b;
    }
  }
}

}  // namespace
}  // namespace whowins::test
