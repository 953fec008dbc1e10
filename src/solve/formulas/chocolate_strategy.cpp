#include <algorithm>

#include "base/text.hpp"
#include "solve/formulas/chocolate.hpp"
#include "solve/formulas/core_strategy.hpp"

namespace whowins::formulas {
namespace {

// The row is the stacks, and then the pointer.
class ChocolateStrategy final : public CoreStrategy {
 public:
  explicit ChocolateStrategy(const Row& read)
      : CoreStrategy(read, {.unit_values = true, .parameters = {"a", "pointer"}}) {}

  std::string reason(game::PositionView position) override {
    const Row stacks = from_pointer(position.bytes);
    const ChocolateResult result = chocolate(stacks);
    const std::string_view mover = game::name_of(position.mover);
    if (stacks[0] == 0) return concat("The stack under the pointer is empty, so ", mover, " has no move.");

    const std::string stop = row_of(position.bytes).back() == 0
                                 ? concat("stack ", result.stop, ", counting from 0")
                                 : concat(counted(result.stop, "place"), " after the pointer");
    const Wide moves = Wide{result.laps} * stacks.size() + result.stop;
    const bool is_odd = result.winner == Winner::alice;
    return concat("Every move is forced. The smallest stack has ", result.laps, ", and the first of that size is ",
                  stop, ". So the pointer goes round ", counted(static_cast<UInt>(result.laps), "time"),
                  " and then stops there, after ", result.laps, " * ", stacks.size(), " + ", result.stop, " = ",
                  wide_text(moves), moves == 1 ? " move" : " moves", ". That is ", is_odd ? "odd, so " : "even, so ",
                  is_odd ? game::name_of(-position.mover) : mover, " finds it empty.");
  }

  Int value(game::PositionView position) override {
    return position.mover * static_cast<Int>(chocolate(from_pointer(position.bytes)).winner);
  }

  std::optional<game::Turn> best_move(game::PositionView position) override {
    Row row = row_of(position.bytes);
    const auto pointer = static_cast<std::size_t>(row.back());
    if (row[pointer] == 0) return std::nullopt;

    --row[pointer];
    row.back() = static_cast<Int>((pointer + 1) % (row.size() - 1));
    return game::Turn{.label = concat("stack ", pointer), .next = position_of(row, -position.mover)};
  }

  std::vector<game::Turn> moves(game::PositionView position, game::MoveCursor& cursor, std::size_t /*most*/,
                                UInt skipped) override {
    cursor.done = true;
    const std::optional<game::Turn> only = best_move(position);
    return only && skipped == 0 ? std::vector{*only} : std::vector<game::Turn>();
  }

  Value show(game::Bytes position) override {
    const Row row = row_of(position);
    return game::tuple_value({game::list_value(std::span(row).first(row.size() - 1)), {.number = row.back()}});
  }

 private:
  // The stacks in the order in which the pointer will reach them.
  static Row from_pointer(game::Bytes position) {
    Row stacks = row_of(position);
    const auto pointer = static_cast<std::ptrdiff_t>(stacks.back());
    stacks.pop_back();
    std::ranges::rotate(stacks, stacks.begin() + pointer);
    return stacks;
  }
};

}  // namespace

std::unique_ptr<game::Strategy> chocolate_strategy(const Row& read) {
  return std::make_unique<ChocolateStrategy>(read);
}

}  // namespace whowins::formulas
