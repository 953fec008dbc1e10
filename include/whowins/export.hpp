#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <whowins/game.hpp>
#include <whowins/options.hpp>

namespace whowins {

/// What an exported program was made from. More kinds may be added.
enum class ExportedFrom {
  claim,   ///< The `claim` of the game's rule file.
  period,  ///< The Grundy values of a heap game, up to the end of their first proved period.
};

/// A program to submit to a judge. More members may be added at the end.
struct ExportedProgram {
  /// One C++17 file that reads the game's input and prints its answers. It trusts the input to be valid.
  std::string source;
  ExportedFrom made_from = ExportedFrom::claim;
  /// As in `GrundyValues`. They are empty unless the program was made from a period.
  std::optional<std::int64_t> preperiod;
  std::optional<std::int64_t> period;
};

/// Writes a game's known solution as C++. That takes milliseconds for a claim. For an octal code it first looks for a
/// period, within a fixed number of steps that takes a few seconds at most.
///
/// Throws `Error` of the kind `usage` if the game has no known solution that fits in a submission, or if
/// `options.method` is `search`, and of the kind `rules` if its claim uses what cannot be exported.
[[nodiscard]] ExportedProgram export_cpp(const Game& game, const Options& options = {});

}  // namespace whowins
