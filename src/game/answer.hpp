#pragma once

#include <optional>
#include <string>

#include <whowins/winner.hpp>

namespace whowins::game {

/// What a judge expects for each winner.
struct Words {
  std::string alice = "Alice";
  std::string bob = "Bob";
  std::string draw = "Draw";

  [[nodiscard]] const std::string& of(Winner winner) const {
    if (winner == Winner::alice) return alice;
    return winner == Winner::bob ? bob : draw;
  }
};

/// The answer to one case.
struct Answer {
  /// This is empty where a claim gives only the text.
  std::optional<Winner> winner;
  std::string text;
};

}  // namespace whowins::game
