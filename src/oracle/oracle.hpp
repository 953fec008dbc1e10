#pragma once

#include <memory>
#include <optional>

#include "oracle/sample.hpp"
#include "solve/search/worker.hpp"

namespace whowins::oracle {

class SelfTest;

/// These take about a fifth of a second, which can be spent on each of the few samples that are reported.
inline constexpr UInt kStepsToConfirm = 20'000'000;

/// Gives the right answer to a made-up input: by search, or past its reach by a known solution that has not been
/// refuted. Every answer is limited in steps, so that no one input can use up the time.
class Oracle {
 public:
  Oracle(search::Worker& worker, inputs::InputMaker& maker);
  Oracle(const Oracle&) = delete;
  Oracle& operator=(const Oracle&) = delete;
  ~Oracle();

  /// Gives all the right answers. Returns nothing if the search takes more steps than these, or overflows. Any other
  /// fault in the rules is thrown, with the input as a note.
  std::optional<game::Answer> by_search(const inputs::MadeInput& input, UInt steps);
  /// The error of the last search, if that overflowed.
  [[nodiscard]] const std::optional<Error>& overflow() const { return overflow_; }

  /// Returns nothing if the known solution takes more steps than these. A fault in it is thrown as it is.
  std::optional<game::Answer> by_claim(const game::Case& entered, UInt steps);

  /// Answers by search, or else by the known solution if that is trusted. With no steps there is no search.
  std::optional<Sample> answer(inputs::MadeInput input, UInt search_steps, UInt claim_steps = kStepsForAClaim);
  /// The known solution alone, for as long as it is trusted.
  QuickSolution known_solution();

  /// Gives the search a longer try at a sample that the known solution has answered, and corrects the sample if it
  /// succeeds. Returns false if the sample rests on a known solution that is no longer trusted.
  [[nodiscard]] bool confirm(Sample& sample, UInt steps = kStepsToConfirm);

  /// Looks for a place where a trusted claim contradicts itself: at this input, if there is one, and then elsewhere.
  /// Returns whether the known solution is still trusted.
  bool survives_self_test(const inputs::MadeInput* suspect = nullptr);

  /// From now on `answer` uses the known solution, if the game has one, until it is refuted. Where several
  /// answers are right, it must give as many of them as are `needed`.
  void trust_claim(game::Ways needed);
  [[nodiscard]] bool trusts_claim() const { return trust_ == Trust::given; }
  [[nodiscard]] bool has_refuted_claim() const { return trust_ == Trust::lost; }
  [[nodiscard]] bool has_incomplete_claim() const { return trust_ == Trust::incomplete; }

 private:
  // A known solution that is `incomplete` prints a right answer, but cannot say which others are right too.
  enum class Trust { none, given, incomplete, lost };

  void compare(const game::Answer& searched, const game::Answer& claimed);

  search::Worker& worker_;
  inputs::InputMaker& maker_;
  std::unique_ptr<SelfTest> self_test_;  // it is made when it is first needed
  Trust trust_ = Trust::none;
  game::Ways needed_ = game::Ways::first;
  std::optional<Error> overflow_;
};

}  // namespace whowins::oracle
