#include <algorithm>

#include "base/text.hpp"
#include "solve/formulas/buckets.hpp"
#include "solve/formulas/core_strategy.hpp"

namespace whowins::formulas {
namespace {

bool is_odd(Int size) { return size % 2 == 1; }

// The best move takes from a bucket of size 1, or else from an odd one, or else from any that has a ball.
int preference_for(Int size) {
  if (size == 1) return 3;
  if (is_odd(size)) return 2;
  return size > 0 ? 1 : 0;
}

// The row is the sizes of the buckets.
class BucketsStrategy final : public CoreStrategy {
 public:
  explicit BucketsStrategy(const Row& read) : CoreStrategy(read, {.scores = true, .parameters = {"a"}}) {}

  std::string reason(game::PositionView position) override {
    // The formula calls the mover Alice.
    const std::string_view mover = game::name_of(position.mover);
    const std::string_view other = game::name_of(-position.mover);
    const Row sizes = row_of(position.bytes);
    const BucketsResult result = buckets(sizes);
    const auto filled = static_cast<UInt>(result.alice_score + result.bob_score);
    if (filled == 0) return "No bucket has a ball, so nobody scores.";

    const auto odd = static_cast<UInt>(std::ranges::count_if(sizes, is_odd));
    const auto ones = static_cast<UInt>(std::ranges::count(sizes, 1));
    std::string text = concat("There ", filled == 1 ? "is " : "are ", counted(filled, "bucket"),
                              " with balls: ", grouped(odd), " of odd size, and ", grouped(ones), " of size 1.");
    if (ones == 1) text += concat(' ', mover, " starts by emptying that one.");
    if (ones > 1) {
      text += concat(" The players first take turns at those of size 1, and ", mover, " gets ", grouped((ones + 1) / 2),
                     '.');
    }
    if (ones < filled) {
      text += concat(" The number of odd buckets is ", odd % 2 == 1 ? "odd, so " : "even, so ",
                     odd % 2 == 1 ? mover : other,
                     " takes the very last ball, and can take the last of every larger bucket too.");
    }
    return concat(text, " The score is ", grouped(static_cast<UInt>(result.alice_score)), " for ", mover, " and ",
                  grouped(static_cast<UInt>(result.bob_score)), " for ", other, '.');
  }

  Int value(game::PositionView position) override {
    const BucketsResult result = buckets(row_of(position.bytes));
    return position.mover * (result.alice_score - result.bob_score);
  }

  std::optional<game::Turn> best_move(game::PositionView position) override {
    const Row sizes = row_of(position.bytes);
    const auto best = std::ranges::max_element(sizes, {}, preference_for);
    if (best == sizes.end() || *best == 0) return std::nullopt;
    return take_from(sizes, static_cast<std::size_t>(best - sizes.begin()), position.mover);
  }

  std::vector<game::Turn> moves(game::PositionView position, game::MoveCursor& cursor, std::size_t most,
                                UInt skipped) override {
    const Row sizes = row_of(position.bytes);
    std::vector<game::Turn> turns;
    std::size_t index = cursor.path.empty() ? 0 : static_cast<std::size_t>(cursor.path[0]);
    if (!cursor.numbers.empty()) index = at_most(static_cast<UInt>(cursor.numbers[0]), sizes.size());

    // Empty buckets past the last move are passed too, so that the cursor is done if no move is left.
    for (; index < sizes.size() && (turns.size() < most || sizes[index] == 0); ++index) {
      if (sizes[index] == 0) continue;
      if (skipped > 0) {
        --skipped;
      } else {
        turns.push_back(take_from(sizes, index, position.mover));
      }
    }
    cursor = {{index}, index == sizes.size()};
    return turns;
  }

  Value show(game::Bytes position) override { return game::tuple_value({game::list_value(row_of(position))}); }
  std::string key(game::PositionView position) override { return sorted_key(position); }

 private:
  static game::Turn take_from(Row sizes, std::size_t index, game::Player mover) {
    const Int points = --sizes[index] == 0 ? 1 : 0;
    return {.label = concat("i=", index), .points = points, .next = position_of(sizes, -mover)};
  }
};

}  // namespace

std::unique_ptr<game::Strategy> buckets_strategy(const Row& read) { return std::make_unique<BucketsStrategy>(read); }

}  // namespace whowins::formulas
