#pragma once

#include <whowins/core_games.hpp>

#include "solve/formulas/core_game.hpp"
#include "solve/formulas/divisor.hpp"

namespace whowins::formulas {

/// Counts the elements that are multiples of either number, and of both. docs/games.md has the formula.
class MultiplesTally {
 public:
  MultiplesTally(Kernel kernel, Int a, Int b);

  bool add(std::span<const Int> elements);
  void merge(const MultiplesTally& later) { counts_ += later.counts_; }
  [[nodiscard]] MultiplesResult result() const;

 private:
  struct Counts {
    Int of_a = 0;
    Int of_b = 0;
    Int of_both = 0;

    void operator+=(const Counts& more) { *this = {of_a + more.of_a, of_b + more.of_b, of_both + more.of_both}; }
  };

  // The numbers of both players, for elements that fit in the signed type of this width.
  template <class Unsigned>
  struct Divisors {
    Divisor<Unsigned> a;
    Divisor<Unsigned> b;

    [[nodiscard]] Counts count(std::span<const Int> elements) const;
  };

  Kernel kernel_;
  Divisors<std::uint32_t> narrow_;
  Divisors<UInt> wide_;
  Counts counts_;
};

std::unique_ptr<game::Strategy> multiples_strategy(const Row& read);

extern const CoreGame kMultiples;

}  // namespace whowins::formulas
