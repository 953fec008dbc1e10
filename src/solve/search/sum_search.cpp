#include "solve/search/sum_search.hpp"

#include <algorithm>

#include "solve/search/rules_strategy.hpp"

namespace whowins::search {
namespace {

// The winner always moves to a sum of 0.
class SumStrategy final : public RulesStrategy {
 public:
  SumStrategy(SumSearch& search, game::Case entered, Fallback fallback)
      : RulesStrategy(search, std::move(entered), fallback), sums_(search) {}

  std::string reason(game::PositionView position) override {
    constexpr std::size_t kWidthOfAPart = 30;  // so that the few parts that are shown fit in a short paragraph
    ByteBuffer parts(meter().memory());
    const std::vector<game::Bytes> all = parts_of(position, parts);

    const auto describe = [&](std::size_t k) {
      return std::pair(game::brief(rules().show_part(all[k]).items[0], kWidthOfAPart), sums_.grundy(all[k]));
    };
    return game::grundy_reason(all.size(), describe, sums_.grundy_of_all(parts.from(0)), position.mover);
  }

  // The order of the parts does not matter.
  std::string key(game::PositionView position) override {
    ByteBuffer parts(meter().memory());
    std::vector<game::Bytes> all = parts_of(position, parts);
    std::ranges::sort(all);

    std::string key;
    for (const game::Bytes part : all) key += part;
    return key;
  }

  std::optional<game::Turn> best_move(game::PositionView position) override {
    ByteBuffer parts(meter().memory());
    rules().append_parts(position.bytes, parts);
    const Int total = sums_.grundy_of_all(parts.from(0));

    // A part has a move to every value below its own.
    UInt index = 0;
    for (game::PartList all(parts.from(0)); total != 0 && !all.empty(); ++index) {
      const game::Bytes part = all.take();
      const Int wanted = sums_.grundy(part) ^ total;
      if (wanted < sums_.grundy(part)) {
        if (std::optional<game::Turn> turn = move_to_value(position, index, part, wanted)) return turn;
      }
    }

    // The mover loses, so the first move is as good as any.
    return move_at(position, {});
  }

 private:
  // The parts lie in `buffer`.
  std::vector<game::Bytes> parts_of(game::PositionView position, ByteBuffer& buffer) {
    rules().append_parts(position.bytes, buffer);
    std::vector<game::Bytes> all;
    for (game::PartList list(buffer.from(0)); !list.empty();) all.push_back(list.take());
    return all;
  }

  // The move of the whole position that changes its part `index` into parts of the wanted value.
  std::optional<game::Turn> move_to_value(game::PositionView position, UInt index, game::Bytes part, Int wanted) {
    game::MoveList list(meter().memory());
    for (game::MoveCursor cursor = sums_.way_to(part, wanted); !cursor.done; list.clear()) {
      game::MoveCursor in_position = cursor;
      in_position.path.insert(in_position.path.begin(), index);
      rules().expand_part(part, cursor, kBatchOfMoves, list);
      for (std::size_t k = 0; k < list.moves.size(); ++k) {
        if (sums_.grundy_of_all(list.position(list.moves[k]).bytes) == wanted) return move_at(position, in_position, k);
      }
    }
    return std::nullopt;
  }

  SumSearch& sums_;
};

}  // namespace

Int SumSearch::value(game::PositionView position) {
  ByteBuffer parts(meter_.memory());
  rules_.append_parts(position.bytes, parts);
  return grundy_of_all(parts.from(0)) != 0 ? position.mover : -position.mover;
}

std::vector<Int> SumSearch::part_values(game::PositionView position) {
  ByteBuffer parts(meter_.memory());
  rules_.append_parts(position.bytes, parts);
  std::vector<Int> values;
  for (game::PartList list(parts.from(0)); !list.empty();) values.push_back(grundy(list.take()));
  return values;
}

Int SumSearch::grundy_of_all(game::Bytes parts) {
  Int sum = 0;
  for (game::PartList list(parts); !list.empty();) sum ^= grundy(list.take());
  return sum;
}

std::unique_ptr<game::Strategy> SumSearch::strategy(game::Case entered, Fallback fallback) {
  return std::make_unique<SumStrategy>(*this, std::move(entered), fallback);
}

}  // namespace whowins::search
