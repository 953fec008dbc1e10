#pragma once

#include <optional>

#include "inputs/inputs.hpp"
#include "solve/search/worker.hpp"

namespace whowins::oracle {

/// Enough steps for a known solution to answer an input at a judge's full limits. They take about a second.
inline constexpr UInt kStepsForAClaim = 100'000'000;

/// An input with its right answer.
struct Sample {
  inputs::MadeInput input;
  game::Answer right;
  /// If this is false, the answer is that of the known solution.
  bool is_searched = true;
  /// This is false for an input that may have been given before, and so must not be counted again.
  bool is_counted = true;
  /// Whether the input was given before, with the answer of the known solution.
  bool was_claimed = false;
  bool was_in_a_slow_run = false;
};

/// Gives the right answer to a made-up input: by search, or past its reach by a known solution that the search has not
/// refuted. Every answer is limited in steps, so that no one input can use up the time.
class Oracle {
 public:
  explicit Oracle(search::Worker& worker) : worker_(worker) {}

  /// Gives all the right answers. Returns nothing if the search takes more steps than these, or overflows. Any other
  /// fault in the rules is thrown, with the input as a note.
  std::optional<game::Answer> by_search(const inputs::MadeInput& input, UInt steps);
  /// The error of the last search, if that overflowed.
  [[nodiscard]] const std::optional<Error>& overflow() const { return overflow_; }

  /// Returns nothing if the known solution takes more steps than these. A fault in it is thrown as it is.
  std::optional<game::Answer> by_claim(const game::Case& entered, UInt steps);

  /// Answers by search, or else by the known solution if that is trusted. With no steps there is no search.
  std::optional<Sample> answer(inputs::MadeInput input, UInt search_steps);

  /// Gives the search a longer try at a sample that the known solution has answered, and corrects the sample if it
  /// succeeds. Returns false if the sample rests on a known solution that is no longer trusted.
  [[nodiscard]] bool confirm(Sample& sample);

  /// From now on `answer` uses the known solution, if the game has one, until the search refutes it. Where several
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
  Trust trust_ = Trust::none;
  game::Ways needed_ = game::Ways::first;
  std::optional<Error> overflow_;
};

}  // namespace whowins::oracle
