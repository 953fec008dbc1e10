#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <whowins/match.hpp>

#include "render/json.hpp"
#include "stage.hpp"

namespace whowins::web {

/// A match that goes wherever the page points. Explain and Play are both views of it.
class Exploration {
 public:
  explicit Exploration(Match match) : match_(std::move(match)), stage_(match_) {}

  /// Goes to the position after these moves from the first one. Each is the index of a move, or its label.
  void follow(const render::Json& path);

  /// Describes the position with up to `most_moves` of its moves, and how the first `judged` of them end.
  render::Json standing(std::size_t most_moves, std::size_t judged);

 private:
  struct Made {
    render::Json step;
    Winner player;
    std::string label;
    std::int64_t points;
    /// With best play from there, this player would have won before the move.
    Winner expected;
    Winner winner;
  };

  Match::Move move_named(const render::Json& step);
  render::Json best_among(const Match::Page& page);
  [[nodiscard]] render::Json history() const;

  Match match_;
  Stage stage_;
  std::vector<Made> made_;
};

}  // namespace whowins::web
