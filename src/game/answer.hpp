#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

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
  /// This is empty where only the text was worked out.
  std::optional<Winner> winner;
  std::string text;
  /// The further texts that are right, in sorted order, where all have been asked for.
  std::vector<std::string> others = {};  // NOLINT(*-redundant-member-init): it lets an initialiser leave this out

  [[nodiscard]] bool accepts(const std::string& printed) const {
    return printed == text || std::ranges::binary_search(others, printed);
  }
};

/// How many of the ways through the choices of an answer or a claim are wanted.
enum class Ways { first, all };

}  // namespace whowins::game
