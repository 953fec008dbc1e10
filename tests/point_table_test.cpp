// The table that widens itself, against a map.
#include "backend/vm/tabulation/point_table.hpp"

#include <map>

#include <gtest/gtest.h>

#include "support/random.hpp"

namespace whowins::test {
namespace {

using Coordinates = std::vector<Int>;

Int within(Int reach, Random& random) {
  return static_cast<Int>(random.below(2 * static_cast<UInt>(reach) + 1)) - reach;
}

TEST(PointTable, AgreesWithAMapWhileItWidensInEveryWay) {
  Random random(4);
  Memory memory(0);
  int hashed = 0;
  constexpr int kRounds = 120;
  for (int round = 0; round < kRounds; ++round) {
    const std::size_t axes = random.below(4);
    const Int reach = Int{1} << random.below(axes < 2 ? 61 : 18);
    vm::PointTable table(axes, 2, memory);
    std::map<std::pair<Coordinates, UInt>, Int> map;

    for (Int step = 1; step <= 400; ++step) {
      Coordinates point(axes);
      for (Int& coordinate : point) coordinate = within(reach / 400 * step + 2, random);
      const UInt side = random.below(2);
      Int& value = map[{point, side}];
      ASSERT_EQ(table.find(point, side), value);

      if (value == 0) table.add(point, side, 1);
      value = within(Int{1} << step / 7, random);
      table.set(point, side, value);
    }
    for (const auto& [key, value] : map) ASSERT_EQ(table.find(key.first, key.second), value);
    hashed += table.is_hashed() ? 1 : 0;
  }
  EXPECT_GT(hashed, 0);
  EXPECT_LT(hashed, kRounds);
}

TEST(PointTable, BecomesAnArrayOnceItsBoxFillsUp) {
  Memory memory(0);
  vm::PointTable table(1, 1, memory);
  table.add(Coordinates{1'000'000}, 0, 1);
  EXPECT_TRUE(table.is_hashed());
  for (Int n = 0; n < 5000; ++n) table.add(Coordinates{n}, 0, 1);
  EXPECT_FALSE(table.is_hashed());
  EXPECT_LT(memory.used(), 1'100'000U);
}

TEST(PointTable, TakesALargeArrayEarlyOnlyForPointsThatLieSideBySide) {
  for (const Int stride : {1, 7}) {
    Memory memory(0);
    vm::PointTable table(1, 1, memory);
    table.add(Coordinates{20'000'000}, 0, 1);
    for (Int n = 0; n < 50'000; ++n) table.add(Coordinates{n * stride}, 0, 1);
    EXPECT_EQ(table.is_hashed(), stride == 7);
  }
}

TEST(PointTable, RefusesABoxOfMoreCellsThanItCanNumber) {
  Memory memory(0);
  vm::PointTable table(2, 1, memory);
  EXPECT_THROW(table.add(Coordinates{Int{1} << 40, Int{1} << 40}, 0, 1), vm::Unsuitable);
  EXPECT_THROW(table.add(Coordinates{kIntMin, 0}, 0, 1), vm::Unsuitable);
}

}  // namespace
}  // namespace whowins::test
