#include <algorithm>

#include "base/text.hpp"
#include "solve/formulas/core_strategy.hpp"
#include "solve/formulas/multiples.hpp"

namespace whowins::formulas {
namespace {

// Numbers the subsets that are not empty. Single items come first, as most good moves are those. The other subsets
// follow in the order of their bits.
std::vector<std::size_t> nth_subset(std::span<const std::size_t> items, UInt n) {
  if (n < items.size()) return {items[static_cast<std::size_t>(n)]};

  // The bits of `marks` say which items are in the subset. Counting up to it passes over the powers of two.
  UInt marks = n - items.size() + 1;
  for (UInt single = 1; single <= marks; single *= 2) ++marks;
  std::vector<std::size_t> subset;
  for (std::size_t bit = 0; marks != 0; ++bit, marks /= 2) {
    if (marks % 2 == 1) subset.push_back(items[bit]);
  }
  return subset;
}

class MultiplesStrategy final : public CoreStrategy {
 public:
  // The case is the elements, and then A and B. A position is the elements alone.
  explicit MultiplesStrategy(const Row& read)
      : CoreStrategy({read.begin(), read.end() - 2}, {.unit_values = true, .parameters = {"arr"}}),
        a_(read.end()[-2]),
        b_(read.back()) {}

  std::string reason(game::PositionView position) override {
    // The formula calls the mover Alice.
    const std::string_view mover = game::name_of(position.mover);
    const std::string_view other = game::name_of(-position.mover);
    const MultiplesResult result = multiples(row_of(position.bytes), owned(position.mover), owned(-position.mover));

    const auto text_of = [](Int count) { return grouped(static_cast<UInt>(count)); };
    const auto movers_moves = static_cast<UInt>(result.only_alice + sign(result.both));
    const std::string_view pronoun = position.mover == game::kAlice ? "she" : "he";
    return concat("Multiples of ", mover, "'s ", owned(position.mover), " alone: ", text_of(result.only_alice), ". Of ",
                  other, "'s ", owned(-position.mover), " alone: ", text_of(result.only_bob),
                  ". Of both: ", text_of(result.both), ". ",
                  result.both > 0 ? concat(mover, " takes all the shared ones at once, and then each") : "Each",
                  " removes one of their own a move. So ", mover, " has ", counted(movers_moves, "move"), " and ",
                  other, " has ", text_of(result.only_bob), ", and as ", mover, " starts, ",
                  result.winner == Winner::alice ? other : pronoun, " runs out first.");
  }

  Int value(game::PositionView position) override {
    return position.mover *
           static_cast<Int>(multiples(row_of(position.bytes), owned(position.mover), owned(-position.mover)).winner);
  }

  std::optional<game::Turn> best_move(game::PositionView position) override {
    const Row elements = row_of(position.bytes);
    const std::vector<std::size_t> mine = removable(elements, position.mover);
    if (mine.empty()) return std::nullopt;

    // The best move takes all the shared multiples, or else one of the mover's own.
    std::vector<std::size_t> shared;
    std::ranges::set_intersection(mine, removable(elements, -position.mover), std::back_inserter(shared));
    return remove(elements, shared.empty() ? std::span(mine).first(1) : std::span<const std::size_t>(shared),
                  position.mover);
  }

  std::vector<game::Turn> moves(game::PositionView position, game::MoveCursor& cursor, std::size_t most,
                                UInt skipped) override {
    constexpr std::size_t kMostBits = 62;  // so that the number of a move, plus those skipped, cannot overflow
    const Row elements = row_of(position.bytes);
    const std::vector<std::size_t> mine = removable(elements, position.mover);
    const UInt end = (UInt{1} << std::min(mine.size(), kMostBits)) - 1;
    std::vector<game::Turn> turns;
    UInt number = (cursor.path.empty() ? 0 : cursor.path[0]) + std::min(skipped, end);
    for (; number < end && turns.size() < most; ++number) {
      turns.push_back(remove(elements, nth_subset(mine, number), position.mover));
    }
    cursor = {{number}, number >= end};
    return turns;
  }

  Value show(game::Bytes position) override { return game::tuple_value({game::list_value(row_of(position))}); }
  std::string key(game::PositionView position) override { return sorted_key(position); }

 private:
  [[nodiscard]] Int owned(game::Player player) const { return player == game::kAlice ? a_ : b_; }

  [[nodiscard]] std::vector<std::size_t> removable(const Row& elements, game::Player player) const {
    const Divisor<UInt> divisor(magnitude(owned(player)));
    std::vector<std::size_t> indices;
    for (std::size_t k = 0; k < elements.size(); ++k) {
      if (divisor.divides(magnitude(elements[k])) != 0) indices.push_back(k);
    }
    return indices;
  }

  // `indices` must rise.
  static game::Turn remove(const Row& elements, std::span<const std::size_t> indices, game::Player mover) {
    constexpr std::size_t kWidth = 28;  // so that a label and a position fit on one line
    Row kept;
    Row removed;
    for (std::size_t k = 0; k < elements.size(); ++k) {
      if (removed.size() < indices.size() && indices[removed.size()] == k) {
        removed.push_back(elements[k]);
      } else {
        kept.push_back(elements[k]);
      }
    }
    return {.label = "remove " + game::brief(game::list_value(removed), kWidth), .next = position_of(kept, -mover)};
  }

  Int a_;
  Int b_;
};

}  // namespace

std::unique_ptr<game::Strategy> multiples_strategy(const Row& read) {
  return std::make_unique<MultiplesStrategy>(read);
}

}  // namespace whowins::formulas
