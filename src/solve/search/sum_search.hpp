#pragma once

#include "solve/search/search.hpp"

namespace whowins::search {

/// Solves a sum of independent impartial parts by the Sprague-Grundy theorem: the mover loses exactly when the xor of
/// the parts' Grundy values is 0. A subclass says where the value of one part comes from.
class SumSearch : public Search {
 public:
  using Search::Search;

  Int value(game::PositionView position) final;
  std::vector<Int> part_values(game::PositionView position) final;
  std::unique_ptr<game::Strategy> strategy(game::Case entered, Fallback fallback) final;

  virtual Int grundy(game::Bytes part) = 0;
  /// The xor of the values of a `PartList`.
  Int grundy_of_all(game::Bytes parts);
  /// Where among the moves of a part to start looking for one to `value`, which must be below the part's own.
  virtual game::MoveCursor way_to(game::Bytes part, Int value) = 0;
};

}  // namespace whowins::search
