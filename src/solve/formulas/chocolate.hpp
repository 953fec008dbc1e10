#pragma once

#include <whowins/core_games.hpp>

#include "solve/formulas/core_game.hpp"

namespace whowins::formulas {

/// Finds the first smallest stack, which decides the game. docs/games.md has the proof.
class ChocolateTally {
 public:
  explicit ChocolateTally(Kernel kernel) : kernel_(kernel) {}

  bool add(std::span<const Int> stacks);
  void merge(const ChocolateTally& later);
  [[nodiscard]] ChocolateResult result() const;

 private:
  Kernel kernel_;
  UInt count_ = 0;
  Int least_ = kIntMax;
  UInt first_least_ = 0;  // the index of that stack
};

std::unique_ptr<game::Strategy> chocolate_strategy(const Row& read);

extern const CoreGame kChocolate;

}  // namespace whowins::formulas
