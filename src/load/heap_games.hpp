#pragma once

#include <optional>
#include <string_view>

#include "game/rules.hpp"
#include "solve/octal/sequence.hpp"

namespace whowins::api {

/// A game that the engine in `octal` can compute.
struct HeapGame {
  octal::Code code;
  /// The options that the `part_move` of its rule file chooses to make a move. Null if its parts are not heaps.
  std::vector<UInt> (*path_of)(const octal::HeapMove&) = nullptr;
  /// The game's heap n is the code's heap n + `shift`.
  std::size_t shift = 0;
};

/// For a name from the catalogue.
std::optional<HeapGame> find_heap_game(std::string_view name);
/// For the rules that `octal::rule_file` writes.
HeapGame heap_game_of(octal::Code code);

/// The game must have `path_of`.
std::unique_ptr<game::HeapSolver> make_heap_solver(const HeapGame& game, Meter& meter);

}  // namespace whowins::api
