#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include <whowins/match.hpp>

#include "render/json.hpp"
#include "scene.hpp"

namespace whowins::web {

/// Makes the scenes of one match, so that a value is drawn in the same way from its first position to its last.
class Stage {
 public:
  /// The match must be at its start, and must outlive the stage.
  explicit Stage(Match& match);

  [[nodiscard]] Scene scene_of(const std::optional<Value>& position, const std::optional<Board>& board) const;

  /// Describes moves of the match's position, which has this scene.
  render::Json moves_json(const Scene& scene, std::span<const Match::Move> moves);

  /// Each move holds a whole position, so fewer are listed where that is large.
  [[nodiscard]] std::size_t most_moves() const { return most_moves_; }

 private:
  void find_heaps();

  Match& match_;
  std::size_t most_moves_ = 0;
  /// This says for each value of a position whether it is drawn as heaps.
  std::vector<bool> is_heaps_;
};

}  // namespace whowins::web
