#pragma once

#include "solve/octal/grundy_sequence.hpp"
#include "solve/search/heap_move_finder.hpp"
#include "solve/search/sum_search.hpp"

namespace whowins::search {

/// Solves a sum of heaps with the values and moves of the octal engine, so it visits no positions. It throws
/// `OutOfSteps` for a heap that is out of the engine's reach.
class EngineSums final : public SumSearch {
 public:
  /// The parts of `rules` must be heaps, and have the moves of `heap_rules`.
  EngineSums(game::Rules& rules, Meter& meter, const game::HeapRules& heap_rules)
      : SumSearch(rules, meter, /*may_tabulate=*/false),
        sequence_(heap_rules, meter),
        finder_(rules, meter.memory(), heap_rules.most_taken()) {}

  Int grundy(game::Bytes part) override { return sequence_.value(rules_.heap_size(part)); }

  game::MoveCursor way_to(game::Bytes part, Int value) override {
    const std::optional<game::HeapMove> move =
        sequence_.move_to(rules_.heap_size(part), static_cast<octal::GrundyValue>(value));
    return move ? finder_.find(part, *move) : game::MoveCursor{.done = true};
  }

  [[nodiscard]] bool visits_positions() const override { return false; }

 private:
  octal::GrundySequence sequence_;
  HeapMoveFinder finder_;
};

}  // namespace whowins::search
