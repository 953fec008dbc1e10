#pragma once

#include <cstdint>
#include <string_view>

namespace whowins {

/// The result of perfect play. Alice is the player who normally moves first.
enum class Winner : std::int8_t { bob = -1, draw = 0, alice = 1 };

/// "Alice", "Bob" or "Draw".
constexpr std::string_view to_string(Winner winner) noexcept {
  return winner == Winner::alice ? "Alice" : winner == Winner::bob ? "Bob" : "Draw";
}

}  // namespace whowins
