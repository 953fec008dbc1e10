// Take-and-break games: a move takes tokens from one heap, and may split the rest in two.
#pragma once

#include <concepts>
#include <cstddef>
#include <vector>

#include "base/integers.hpp"

namespace whowins::game {

/// The moves of a take-and-break game, as an octal code lists them.
struct HeapRules {
  /// How many tokens a move may take, in rising order, by the number of heaps that it leaves.
  std::vector<std::size_t> leaving_none;
  std::vector<std::size_t> leaving_one;
  std::vector<std::size_t> leaving_two;
  /// The two heaps of a split must differ. The theorem that proves a period does not cover such a game.
  bool unequal = false;

  static HeapRules grundys_game() { return {.leaving_two = {0}, .unequal = true}; }

  [[nodiscard]] std::size_t most_taken() const;
  /// The digit of the octal code for taking this many tokens.
  [[nodiscard]] int digit(std::size_t taken) const;
  /// How many splits there are after taking `taken` from `heap`. Their smaller parts count from 1.
  template <std::unsigned_integral Size>
  [[nodiscard]] Size splits(Size heap, std::size_t taken) const {
    return heap > taken ? (heap - taken - (unequal ? 1 : 0)) / 2 : 0;
  }
};

/// A move that takes tokens from a heap and leaves two parts. A part of 0 is no heap.
struct HeapMove {
  Int taken = 0;
  Int smaller = 0;
  Int larger = 0;

  bool operator==(const HeapMove&) const = default;
};

/// The take-and-break game whose Grundy values another game has.
struct HeapGame {
  HeapRules rules;
  /// The other game's size n has the value of the heap n + `shift`.
  std::size_t shift = 0;
};

}  // namespace whowins::game
