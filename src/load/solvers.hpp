// The search and the three kinds of known solution, each behind the interface that the commands use.
#pragma once

#include <memory>
#include <optional>

#include "game/known_solution.hpp"

namespace whowins::formulas {
struct CoreGame;
}

namespace whowins::load {

class RuleFile;

// Each solver refers to its rule file, which must outlive it. None compiles the file before it is used.

/// `heap_game` does not change the answers. It lets an error say that there is a faster way.
std::unique_ptr<game::Solver> make_search_solver(const RuleFile& file, const game::HeapGame* heap_game);

std::unique_ptr<game::KnownSolution> make_formula_solution(const formulas::CoreGame& core_game);

/// The parts of the file's positions must be heaps, with the moves of `heap_rules`.
std::unique_ptr<game::KnownSolution> make_engine_solution(const RuleFile& file, game::HeapRules heap_rules);

/// The file must have a claim. `heap_game`, if there is one, only gives the game a table of Grundy values.
std::unique_ptr<game::KnownSolution> make_claim_solution(const RuleFile& file,
                                                         std::optional<game::HeapGame> heap_game = std::nullopt);

}  // namespace whowins::load
