#pragma once

#include <optional>
#include <string_view>

#include "octal/code.hpp"

namespace whowins::api {

/// A game that the engine in `octal` can compute.
struct HeapGame {
  octal::Code code;
  /// The game's heap n is the code's heap n + `shift`.
  std::size_t shift = 0;
};

/// For a name from the catalogue.
std::optional<HeapGame> find_heap_game(std::string_view name);

}  // namespace whowins::api
