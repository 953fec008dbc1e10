#pragma once

#include "commands/discover/question.hpp"
#include "commands/discover/sources.hpp"
#include "oracle/testbed.hpp"

namespace whowins::commands::discover {

/// What the search has found out about one example.
struct Facts {
  /// The answer as it is printed. A part has none.
  std::string text;
  game::Player mover = game::kAlice;
  /// Alice's value or, for a part, the Grundy value. It is empty where it is of no use, or too hard to find.
  std::optional<Cell> value;
};

/// Decides what a formula may be asked for: the winner, the text of the answer, or the value from which either follows.
class Examiner {
 public:
  Examiner(const lang::Program& program, const SourceSet& sources, oracle::Testbed& testbed,
           std::span<const oracle::Sample> solved);

  /// Gives the facts of the case, or those of each of its parts. Gives none if they are too hard to find.
  std::vector<Facts> facts_of(const oracle::Sample& sample);
  /// A right answer to any of these makes a claim.
  [[nodiscard]] std::vector<Question> questions(std::span<const Facts* const, kRows> rows) const;

 private:
  void find_case_label(std::span<const oracle::Sample> solved);
  [[nodiscard]] Question for_winner(std::span<const Facts* const, kRows> rows) const;
  [[nodiscard]] Question for_value(std::span<const Facts* const, kRows> rows) const;

  const SourceSet& sources_;
  oracle::Testbed& testbed_;
  bool value_gives_answer_;
  bool texts_can_be_learnt_ = true;
  std::optional<CaseLabel> label_;
};

}  // namespace whowins::commands::discover
