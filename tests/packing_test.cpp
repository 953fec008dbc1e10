// Packing against unpacking, for every width and on both sides of each.
#include <algorithm>
#include <map>

#include <gtest/gtest.h>

#include "backend/vm/packing.hpp"
#include "support/random.hpp"

namespace whowins::test {
namespace {

using Items = std::vector<Int>;

// Most items are 0 or 1, and the others lie at the edge of some width.
Items some_items(Random& random) {
  Items items(random.below(2) == 0 ? random.below(10) : random.below(140));
  for (Int& item : items) item = static_cast<Int>(random.below(2));
  for (UInt left = items.empty() ? 0 : random.below(3); left > 0; --left) {
    const UInt edge = (UInt{1} << ((1U << random.below(7)) - 1)) - random.below(2);
    items[random.below(items.size())] = static_cast<Int>(random.below(2) == 0 ? edge : ~edge);
  }
  return items;
}

class Packing : public testing::Test {
 protected:
  // Packs a value, and gives what comes back from all of its bytes.
  Int round_trip(Int value, const vm::Type& type) {
    bytes_.truncate(0);
    vm::pack(value, type, bytes_, meter_);
    const char* next = bytes_.data();
    const Int unpacked = vm::unpack(next, type, heap_);
    EXPECT_EQ(next, bytes_.data() + bytes_.size());
    return unpacked;
  }

  vm::Type number_{.kind = vm::TypeKind::number};
  vm::Type list_{.kind = vm::TypeKind::list, .items = {&number_}};
  Budget budget_;
  Meter meter_{budget_};
  vm::Heap heap_{meter_};
  ByteBuffer bytes_{budget_.memory()};
};

TEST_F(Packing, ListsAndGridsComeBackAsTheyWere) {
  const vm::Type grid{.kind = vm::TypeKind::list, .items = {&list_}};
  Random random(3);
  for (int round = 0; round < 3000; ++round) {
    const Items items = some_items(random);
    const Int row = vm::address(heap_.copy(items));
    ASSERT_TRUE(std::ranges::equal(vm::sequence(round_trip(row, list_)).view(), items));

    const vm::Sequence& rows = vm::sequence(round_trip(vm::address(heap_.copy(Items{row, row})), grid));
    ASSERT_EQ(rows.size, 2U);
    ASSERT_TRUE(std::ranges::equal(vm::sequence(rows.items[1]).view(), items));
  }
}

TEST_F(Packing, ListsOfStringsComeBackAsTheyWere) {
  vm::Type string{.kind = vm::TypeKind::string};
  const vm::Type strings{.kind = vm::TypeKind::list, .items = {&string}};
  using Texts = std::vector<std::string>;
  for (const Texts& texts : {Texts{}, Texts{"X", ".", "\x7F"}, Texts{"X", ""}, Texts{"XO"}, Texts{"X", "é"}}) {
    Items made;
    for (const std::string& text : texts) made.push_back(vm::make_string(text, heap_));

    Texts back;
    for (const Int item : vm::sequence(round_trip(vm::address(heap_.copy(made)), strings)).view()) {
      back.push_back(vm::utf8_of(item));
    }
    EXPECT_EQ(back, texts);
  }
}

TEST_F(Packing, ABoardTakesAFewBitsForEachCell) {
  for (const auto& [cell, bytes] : std::map<Int, std::size_t>{{1, 8}, {-1, 16}, {7, 32}, {100, 64}}) {
    round_trip(vm::address(heap_.copy(Items(64, cell))), list_);
    EXPECT_EQ(bytes_.size(), 2 + bytes) << cell;
  }
}

}  // namespace
}  // namespace whowins::test
