// The engine for heap games against the plain loop.
#include <gtest/gtest.h>

#include "base/text.hpp"
#include "solve/octal/grundy_sequence.hpp"
#include "solve/octal/plain.hpp"
#include "solve/octal/sparse.hpp"
#include "support/errors.hpp"

namespace whowins::test {
namespace {

using octal::HeapRules;
using octal::Loop;
using octal::parse_code;

// 0.000 to 0.777, and 4.00 to 4.77.
std::vector<std::string> codes_of_three_digits() {
  std::vector<std::string> codes;
  codes.reserve(512 + 64);
  for (int k = 0; k < 512; ++k) codes.push_back(concat("0.", k / 64, k / 8 % 8, k % 8));
  for (int k = 0; k < 64; ++k) codes.push_back(concat("4.", k / 8, k % 8));
  return codes;
}

void expect_plain_values(std::string_view name, const HeapRules& code, std::size_t count,
                         std::initializer_list<Loop> loops) {
  const std::vector<octal::GrundyValue> expected = octal::plain_values(code, count);
  for (const Kernel kernel : available_kernels()) {
    for (const Loop loop : loops) {
      Budget budget;
      Meter meter(budget);
      octal::Engine engine(code, meter, {kernel, loop});
      engine.extend(count - 101);
      engine.extend(count);
      const bool same = engine.values().visit([&](const auto& values) {
        return std::equal(values.data(), values.data() + values.size(), expected.data(), expected.data() + count);
      });
      EXPECT_TRUE(same) << name << ", " << kernel_name(kernel) << ", loop " << static_cast<int>(loop);
    }
  }
}

TEST(Octal, AllShortCodesMatchThePlainLoop) {
  for (const std::string& code : codes_of_three_digits()) {
    expect_plain_values(code, parse_code(code), octal::kFirstSparseHeap + octal::kBlockHeaps + 50, {Loop::sparse});
  }
}

TEST(Octal, LongRunsMatchThePlainLoop) {
  const auto loops = {Loop::cheaper, Loop::dense, Loop::sparse};
  expect_plain_values("Grundy's game", HeapRules::grundys_game(), 10'000, loops);
  for (const char* code : {"0.007", "0.127", "0.16", "0.6", "0.376", "4.045"}) {
    expect_plain_values(code, parse_code(code), 10'000, loops);
  }
  for (const std::string& digits : {std::string(249, '0') + '7', std::string(249, '3') + '6', std::string(12, '7')}) {
    expect_plain_values(digits, parse_code("4." + digits), 2'200, loops);
  }
}

TEST(Octal, ValuesWiden) {
  Memory memory(0);
  octal::Values values(memory);
  const std::vector<octal::GrundyValue> added{255, 256, 3, 65'535, 65'536, 7};
  for (const octal::GrundyValue value : added) values.push_back(value);
  for (std::size_t k = 0; k < added.size(); ++k) EXPECT_EQ(values[k], added[k]);
}

TEST(Octal, ProvedPeriodsHoldAndAreTheLeast) {
  constexpr std::size_t kCount = 900;
  int proved = 0;
  for (const std::string& code : codes_of_three_digits()) {
    Budget budget;
    Meter meter(budget);
    octal::GrundySequence sequence(parse_code(code), meter);
    sequence.extend_to(kCount / 3);
    if (!sequence.period()) continue;
    ++proved;
    const std::vector<octal::GrundyValue> values = octal::plain_values(parse_code(code), kCount);
    const auto [start, length] = *sequence.period();
    const auto repeats = [&](std::size_t from, std::size_t by) {
      return std::equal(&values[from + by], values.data() + kCount, &values[from]);
    };
    EXPECT_TRUE(repeats(start, length)) << code;
    EXPECT_FALSE(start > 0 && repeats(start - 1, length)) << code;
    for (std::size_t shorter = 1; shorter < length; ++shorter) EXPECT_FALSE(repeats(start, shorter)) << code;
  }
  EXPECT_GT(proved, 300);
}

void expect_moves(octal::GrundySequence& sequence, const HeapRules& code, Int heap) {
  const octal::GrundyValue value = sequence.value(heap);
  EXPECT_FALSE(sequence.move_to(heap, value)) << heap;
  for (octal::GrundyValue target = 0; target < value; ++target) {
    const auto [taken, smaller, larger] = sequence.move_to(heap, target).value();
    EXPECT_EQ(taken + smaller + larger, heap);
    EXPECT_EQ(sequence.value(smaller) ^ sequence.value(larger), target);
    EXPECT_NE(code.digit(static_cast<std::size_t>(taken)) & (smaller > 0 ? 4 : larger > 0 ? 2 : 1), 0);
    EXPECT_FALSE(code.unequal && smaller == larger);
  }
}

TEST(Octal, FindsAMoveToEverySmallerValue) {
  for (const HeapRules& code :
       {parse_code("0.77"), parse_code("4.3"), parse_code("0.156"), HeapRules::grundys_game()}) {
    Budget budget;
    Meter meter(budget);
    octal::GrundySequence sequence(code, meter);
    for (Int k = 0; k < 200; ++k) {
      expect_moves(sequence, code, k);
      expect_moves(sequence, code, code.unequal ? 10'000 + k : kIntMax - k);
    }
  }
}

TEST(Octal, RefusesAHeapOutOfReach) {
  Budget budget;
  Meter meter(budget);
  octal::GrundySequence sequence(HeapRules::grundys_game(), meter);
  EXPECT_EQ(error_of([&] { return sequence.value(1'000'000'000); }).kind(), ErrorKind::limit);
  EXPECT_LT(sequence.values().size(), 100'000U);
}

TEST(Octal, GoesOnAfterALimit) {
  constexpr std::size_t kCount = 12'000;
  Budget budget;
  Meter meter(budget);
  octal::Engine engine(parse_code("0.16"), meter);
  int stops = 0;
  for (UInt allowance = 1000; engine.values().size() < kCount; allowance += 1000) {
    meter.allow(allowance);
    try {
      engine.extend(kCount);
    } catch (const OutOfSteps&) {
      ++stops;
    }
  }
  EXPECT_GT(stops, 10);
  const std::vector<octal::GrundyValue> expected = octal::plain_values(engine.rules(), kCount);
  for (std::size_t heap = 0; heap < kCount; ++heap) ASSERT_EQ(engine.values()[heap], expected[heap]) << heap;
}

TEST(Octal, RefusesWhatIsNotACode) {
  const std::string longest = '.' + std::string(octal::kMostDigits, '7');
  EXPECT_EQ(parse_code(longest).most_taken(), octal::kMostDigits);
  for (const auto& [text, cause] : {std::pair<std::string, std::string>{"77", "it has no point"},
                                    {".", "it has no digits"},
                                    {"2.7", "only 0 or 4"},
                                    {"0.78", "place 2 after the point"},
                                    {"0.7.7", "place 2 after the point"},
                                    {longest + '7', "up to 250 digits"}}) {
    const std::string& refused = text;
    EXPECT_NE(error_of([&] { return parse_code(refused); }).message().find(cause), std::string::npos) << text;
  }
}

}  // namespace
}  // namespace whowins::test
