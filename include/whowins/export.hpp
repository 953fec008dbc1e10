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
  search,  ///< The rules themselves, with an exact search.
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

/// Writes a game's known solution as C++, or its search if `options.method` is `search`. That takes milliseconds,
/// except that the known solution of an octal code needs a period, which is sought for a few seconds at most.
///
/// Throws `Error` of the kind `usage` if a known solution is wanted and the game has none that fits in a submission,
/// and of the kind `rules` if the game uses what cannot be exported.
[[nodiscard]] ExportedProgram export_cpp(const Game& game, const Options& options = {});

}  // namespace whowins
