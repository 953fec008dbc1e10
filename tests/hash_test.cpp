#include "base/hash.hpp"

#include <array>
#include <set>
#include <string>

#include <gtest/gtest.h>

namespace whowins::test {
namespace {

// These values must hold on every target, as a seed promises the same inputs everywhere.
TEST(Hash, IsTheSameEverywhere) {
  EXPECT_EQ(hash_bytes(""), 0xC9D874CA57D9E055U);
  EXPECT_EQ(hash_bytes("Bob"), 0x135030C63AAD381EU);
  EXPECT_EQ(hash_bytes("Alice"), 0x5E2CA4651B7A8135U);
  EXPECT_EQ(hash_bytes("Alice", 7), 0xF27311F6C0B4E460U);
  EXPECT_EQ(hash_bytes("Alice and Bob"), 0x38BA6CA6708B712DU);
  EXPECT_EQ(hash_bytes("Alice and Bob take turns, and Alice starts"), 0x85BBD4648AA32F36U);
}

TEST(Hash, DependsOnEveryBitAndOnTheLengthAndTheSeed) {
  std::set<UInt> hashes;
  std::size_t keys = 0;
  const auto add = [&](std::string_view key, UInt seed) {
    hashes.insert(hash_bytes(key, seed));
    ++keys;
  };
  for (std::size_t size = 0; size <= 50; ++size) {
    const std::string zeros(size, '\0');
    add(zeros, 0);
    add(zeros, 1);
    for (std::size_t bit = 0; bit < 8 * size; ++bit) {
      std::string key = zeros;
      key[bit / 8] = static_cast<char>(1 << bit % 8);
      add(key, 0);
    }
  }
  EXPECT_EQ(hashes.size(), keys);
}

TEST(Hash, SpreadsSimilarKeysOverBothItsTopAndItsBottomBits) {
  constexpr int kKeysForABucket = 256;
  std::array<int, 256> top{};
  std::array<int, 256> bottom{};
  for (int k = 0; k < 256 * kKeysForABucket; ++k) {
    const UInt hash = hash_bytes(std::to_string(k));
    ++top[hash >> 56];
    ++bottom[hash & 255];
  }
  // A bucket's count has a standard deviation of 16.
  for (const int count : top) EXPECT_NEAR(count, kKeysForABucket, 80);
  for (const int count : bottom) EXPECT_NEAR(count, kKeysForABucket, 80);
}

}  // namespace
}  // namespace whowins::test
