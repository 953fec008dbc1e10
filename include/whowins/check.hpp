#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include <whowins/game.hpp>
#include <whowins/options.hpp>

namespace whowins {

/// Gets an input in the judge's format, and returns what it would print. An exception counts as a crash.
using Solution = std::function<std::string(std::string_view input)>;

/// An input on which a solution fails, made as small as it would go.
struct Counterexample {
  /// In the judge's format.
  std::string input;
  std::string expected;
  std::string actual;
  /// What is wrong, as a sentence. Further lines may quote the solution or the rules.
  std::string problem;
  /// Where `expected` comes from: `Method::search`, or `Method::claim` past its reach.
  Method judged_by = Method::search;
  /// Why `expected` is right. May be empty.
  std::string reason;
};

struct CheckReport {
  /// Empty for a pass.
  std::optional<Counterexample> counterexample;
  /// Which inputs were tried, in words.
  std::string coverage;
  std::uint64_t searched = 0;           ///< Inputs that were compared with exact search.
  std::uint64_t by_known_solution = 0;  ///< Larger ones that were compared with the game's claim.
  std::uint64_t skipped = 0;            ///< Those that were too hard for both, or on which the rules overflow.
};

/// Looks for an input on which the game's `claim`, or a solution, differs from exact search. It ends at the first, or
/// when `options.timeout` is spent: 5 seconds unless set. Throws `Error` if it could search no input.
/// The solution is called from the caller's thread alone.
[[nodiscard]] CheckReport check(const Game& game, const Options& options = {});
[[nodiscard]] CheckReport check(const Game& game, const Solution& solution, const Options& options = {});

}  // namespace whowins
