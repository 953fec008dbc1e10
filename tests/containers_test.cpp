// The machine's sets, dicts and deques against the standard containers, also when changes are undone.
#include <algorithm>
#include <deque>
#include <set>

#include <gtest/gtest.h>

#include "backend/vm/dict.hpp"
#include "backend/vm/packing.hpp"
#include "backend/vm/set.hpp"
#include "support/random.hpp"

namespace whowins::test {
namespace {

using Pairs = std::vector<std::pair<Int, Int>>;

struct SimpleContainers {
  std::set<Int> set;
  Pairs dict;
  std::deque<Int> deque;

  bool operator==(const SimpleContainers&) const = default;
};

class Containers : public testing::Test {
 protected:
  // Keys come from a range of this size. The tables grow if adding is likely, and else shrink.
  void change(Int keys, bool grows) {
    const Int key = random_.between(-keys, keys);
    const auto entry = std::ranges::find(simple_.dict, key, &Pairs::value_type::first);
    ASSERT_EQ(set_.contains(key, number_, meter_), simple_.set.contains(key));
    ASSERT_EQ(dict_.find(key, number_, meter_) != nullptr, entry != simple_.dict.end());

    if (random_.one_in(8) != grows) {
      add(key, entry);
    } else {
      erase(key, entry);
    }
  }

  SimpleContainers contents() {
    SimpleContainers found;
    std::vector<Int> members;
    set_.for_each([&](Int member) { members.push_back(member); });
    EXPECT_TRUE(std::ranges::is_sorted(members) && members.size() == set_.size());
    found.set.insert(members.begin(), members.end());
    dict_.for_each([&](const vm::Dict::Entry& entry) { found.dict.emplace_back(entry.key, entry.mapped); });
    const std::span<const Int> items = vm::sequence(deque_).view();
    found.deque.assign(items.begin(), items.end());
    return found;
  }

  Budget budget_;
  Meter meter_{budget_};
  vm::Heap heap_{meter_};
  vm::Type number_{.kind = vm::TypeKind::number};
  vm::Set set_ = vm::Set::of_sorted({}, heap_);
  vm::Dict dict_ = vm::Dict::make(vm::kNone, heap_);
  Int deque_ = vm::address(heap_.make(0));
  SimpleContainers simple_;
  Random random_{5};

 private:
  void add(Int key, Pairs::iterator entry) {
    const Int mapped = random_.between(0, 99);
    set_.add(key, number_, heap_);
    simple_.set.insert(key);
    dict_.set(key, mapped, number_, heap_);
    (entry == simple_.dict.end() ? simple_.dict.emplace_back() : *entry) = {key, mapped};

    const std::size_t place = random_.one_in(2) ? 0 : simple_.deque.size();
    heap_.splice(heap_.writable(deque_), place, 0, {&key, 1});
    simple_.deque.insert(simple_.deque.begin() + static_cast<std::ptrdiff_t>(place), key);
  }

  void erase(Int key, Pairs::iterator entry) {
    set_.erase(key, number_, heap_);
    simple_.set.erase(key);
    dict_.erase(key, number_, heap_);
    if (entry != simple_.dict.end()) simple_.dict.erase(entry);

    if (simple_.deque.empty()) return;
    const std::size_t place = random_.one_in(2) ? 0 : simple_.deque.size() - 1;
    heap_.splice(heap_.writable(deque_), place, 1, {});
    simple_.deque.erase(simple_.deque.begin() + static_cast<std::ptrdiff_t>(place));
  }
};

TEST_F(Containers, FollowTheirSimpleTwinsAndAreRestoredByAnUndo) {
  for (const Int keys : {3, 300, 20, 300}) {
    for (int round = 0; round < 40 && !HasFailure(); ++round) {
      const bool grows = round < 15;
      heap_.start_epoch(/*is_undoable=*/false);
      for (int k = 0; k < 50; ++k) change(keys, grows);

      const SimpleContainers before = simple_;
      const vm::Heap::Mark mark = heap_.mark();
      heap_.start_epoch(/*is_undoable=*/true);
      for (int k = 0; k < 30; ++k) change(keys, random_.one_in(2));
      EXPECT_EQ(contents(), simple_);

      heap_.undo(0);
      heap_.release(mark);
      simple_ = before;
      EXPECT_EQ(contents(), simple_);
    }
  }
}

// Otherwise the search would take one position for two.
TEST_F(Containers, PackAlikeWhateverTheirHistory) {
  const vm::Type set_type{.kind = vm::TypeKind::set, .items = {&number_}};
  const vm::Type dict_type{.kind = vm::TypeKind::dict, .classes = lang::kDict, .items = {&number_, &number_}};
  const auto packed = [&](Int value, const vm::Type& type) {
    ByteBuffer bytes(budget_.memory());
    vm::pack(value, type, bytes, meter_);
    return std::string(bytes.from(0));
  };

  for (int round = 0; round < 30 && !HasFailure(); ++round) {
    for (int k = 0; k < 60; ++k) change(200, round < 12);
    const std::vector<Int> members(simple_.set.begin(), simple_.set.end());
    EXPECT_EQ(packed(set_.value(), set_type), packed(vm::Set::of_sorted(members, heap_).value(), set_type));

    const vm::Dict fresh = vm::Dict::make(vm::kNone, heap_);
    for (const auto& [key, mapped] : simple_.dict) fresh.set(key, mapped, number_, heap_);
    EXPECT_EQ(packed(dict_.value(), dict_type), packed(fresh.value(), dict_type));
  }
}

}  // namespace
}  // namespace whowins::test
