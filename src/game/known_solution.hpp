// The ways to answer a game. Which one a game has is settled when it is loaded, so no command asks which game it is.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include <whowins/options.hpp>

#include "game/answer_log.hpp"
#include "game/heap_rules.hpp"
#include "game/strategy.hpp"

namespace whowins::input {
class Source;
}

namespace whowins::game {

/// A way to answer and to play the cases of one game: the search, or a known solution. It never changes, so threads may
/// share it.
class Solver {
 public:
  Solver() = default;
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;
  virtual ~Solver() = default;

  /// Answers every case of an input into `log`. If a case fails, `log` may keep the answers before it.
  virtual void solve(std::unique_ptr<input::Source> source, const Options& options, Budget& budget,
                     AnswerLog& log) const = 0;

  /// Reads every case of an input, so that each can then be explained or played.
  virtual std::unique_ptr<CaseList> read_cases(std::unique_ptr<input::Source> source, Cases cases,
                                               Budget& budget) const = 0;
};

/// A claim that is written from the proved period of a heap game.
struct WrittenClaim {
  /// Rule-file text that defines claim(), to stand after the game's own.
  std::string source;
  Int preperiod = 0;
  Int period = 0;
};

/// A solver that needs no search for its answers: a core game's formula, the octal engine, or a rule file's claim.
class KnownSolution : public Solver {
 public:
  /// Whether its strategies give their reason at once, however large the case is.
  [[nodiscard]] virtual bool explains_any_case() const { return false; }

  /// The take-and-break game that has this game's Grundy values, or null if none is known.
  [[nodiscard]] virtual const HeapGame* heap_game() const { return nullptr; }

  /// Writes this solution as a claim, or returns nothing if the game's rule file has one already. Throws a usage error
  /// if no claim that fits in a submission is right for every input.
  [[nodiscard]] virtual std::optional<WrittenClaim> write_claim(Meter& /*meter*/) const { return std::nullopt; }
};

}  // namespace whowins::game
