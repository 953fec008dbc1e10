// The inline `pack` against `pack_any`, and both against `unpack`.
#include <algorithm>
#include <array>

#include <gtest/gtest.h>

#include "backend/vm/packing.hpp"
#include "support/random.hpp"

namespace whowins::test {
namespace {

TEST(Packing, BothWaysGiveTheSameBytesAndTheyUnpack) {
  constexpr std::array<Int, 12> kEdges{0,   -1,     127,     128,          -128,    -129,
                                       255, 32'768, -32'769, Int{1} << 31, kIntMin, kIntMax};
  vm::Type number{.kind = vm::TypeKind::number};
  const vm::Type list{.kind = vm::TypeKind::list, .items = {&number}};
  Budget budget;
  Meter meter(budget);
  Random random(3);
  for (int round = 0; round < 3000; ++round) {
    std::vector<Int> items(random.below(40));
    for (Int& item : items) item = static_cast<Int>(random.below(256)) - 128;
    if (!items.empty() && round % 2 == 0) items[random.below(items.size())] = random.among(kEdges);
    vm::Heap heap(meter);
    const Int value = vm::address(heap.copy(items));
    ByteBuffer fast(budget.memory());
    ByteBuffer simple(budget.memory());
    vm::pack(value, list, fast, meter);
    vm::pack_any(value, list, simple, meter);
    ASSERT_EQ(fast.from(0), simple.from(0)) << testing::PrintToString(items);
    const char* next = fast.data();
    ASSERT_TRUE(std::ranges::equal(vm::sequence(vm::unpack(next, list, heap)).view(), items));
    ASSERT_EQ(next, fast.data() + fast.size());
  }
}

}  // namespace
}  // namespace whowins::test
