// The core games, whose formulas answer a case while its input streams by.
//
// Each game has a tally: a summary of constant size, which can take more values or merge with the tally of later ones.
// Its `add` returns false, and changes nothing, if a value is out of range.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>

#include "game/answer_log.hpp"
#include "game/strategy.hpp"
#include "input/case_reader.hpp"

namespace whowins::formulas {

/// A case or a position in memory: its list, and then any other numbers.
using Row = std::vector<Int>;

/// What makes up one core game.
struct CoreGame {
  std::string_view name;
  /// The names of a case's values, as in the game's rule file. The last is that of the list.
  std::span<const std::string_view> names;
  input::CaseFormat format;
  /// Reads the case that has been started and logs its answer, and perhaps those of further ones.
  void (*answer)(input::CaseReader& reader, game::AnswerLog& log);
  /// Reads the case that has been started, and keeps it.
  void (*load)(input::CaseReader& reader, game::Numbers& values);
  /// Gives perfect play in a case that `load` has read.
  std::unique_ptr<game::Strategy> (*strategy)(const Row& read);
};

/// Returns null if no core game has this name.
const CoreGame* find_core_game(std::string_view name);

/// Answers every case of an input, and keeps none of them in memory.
game::AnswerLog solve(const CoreGame& game, std::unique_ptr<input::Source> source, Cases cases, Budget& budget,
                      input::ReaderSettings settings);

/// Reads every case of an input. Their strategies are those of the game's formula.
std::unique_ptr<game::CaseList> read_cases(const CoreGame& game, std::unique_ptr<input::Source> source, Cases cases,
                                           Budget& budget);

/// The names and fields of a game whose case is a length and a list.
inline constexpr std::array<std::string_view, 2> kListNames{"n", "a"};
inline const Extent kExtentOfList;
inline constexpr input::Field kLengthField{.name = kListNames[0], .is_size = true, .extent = &kExtentOfList};
inline constexpr input::Field kListField{.name = kListNames[1]};

/// The kernel for folds over the values that `reader` gives.
inline Kernel fold_kernel(input::CaseReader& reader) {
  return reader.reader().settings().kernel.value_or(Kernel::portable);
}

/// The error for the first negative value among those passed to the library.
Error negative_size(std::span<const Int> sizes, std::string_view noun);

}  // namespace whowins::formulas
