// The rules of a take-and-break game.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace whowins::octal {

inline constexpr std::size_t kMostDigits = 250;

struct Code {
  /// How many tokens a move may take, in rising order, by the number of heaps that it leaves.
  std::vector<std::size_t> leaving_none;
  std::vector<std::size_t> leaving_one;
  std::vector<std::size_t> leaving_two;
  /// The two heaps of a split must differ, which puts the game beyond the Guy-Smith theorem.
  bool unequal = false;

  /// As in "0.77", ".137" or "4.3". Throws a usage error for anything else.
  static Code parse(std::string_view text);
  static Code grundys_game() { return {.leaving_two = {0}, .unequal = true}; }

  [[nodiscard]] std::size_t most_taken() const;
  /// The digit for taking this many.
  [[nodiscard]] int digit(std::size_t taken) const;
  /// How many splits there are after taking `taken` from `heap`. Their smaller parts count from 1.
  [[nodiscard]] std::size_t splits(std::size_t heap, std::size_t taken) const {
    return heap > taken ? (heap - taken - (unequal ? 1 : 0)) / 2 : 0;
  }
};

/// Whether a game's name is meant as a code, though it may not be a valid one.
bool looks_like_code(std::string_view name);

/// A rule file for sums of heaps under a parsed code.
std::string rule_file(const Code& code);

}  // namespace whowins::octal
