// A game that is answered while its input streams by.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "game/answer_log.hpp"
#include "game/strategy.hpp"
#include "input/cases.hpp"

namespace whowins::builtin {

/// A case in memory: its list, and then any other numbers.
using CoreCase = std::vector<Int>;

struct CoreGame {
  std::string_view name;
  std::span<const std::string_view> labels;
  input::CaseFormat format;
  /// How many values of a case stand before its list.
  unsigned header_values;
  /// Reads the case that `cases` has started and logs its answer, and perhaps those of further ones.
  void (*answer)(input::Reader& reader, input::CaseSequence& cases, game::AnswerLog& log);
  /// Reads the case that `cases` has started, and keeps it.
  void (*load)(input::Reader& reader, const input::CaseSequence& cases, game::Numbers& values);
  std::unique_ptr<game::Strategy> (*strategy)(const CoreCase& read);
};

/// Null if no core game has this name.
const CoreGame* find_core_game(std::string_view name);

game::AnswerLog solve(const CoreGame& game, std::unique_ptr<input::Source> source, Cases cases, Budget& budget,
                      input::ReaderSettings settings);

/// Reads every case of an input, and then visits each with its strategy.
void visit_cases(const CoreGame& game, std::unique_ptr<input::Source> source, Cases cases, Budget& budget,
                 const game::CaseVisitor& visit);

/// The length before a list, or nothing where a bracketed list supplies its own.
std::optional<std::uint64_t> read_length(input::Reader& reader, const input::Wanted& wanted);

/// Takes the `N = 3` of `piles = [5, 8, 2], N = 3`, if it is there.
void check_length_after(input::Reader& reader, const input::CaseSequence& cases, std::uint64_t length);

/// The kernel for folds over the values that `reader` gives.
inline Kernel fold_kernel(const input::Reader& reader) { return reader.settings().kernel.value_or(Kernel::portable); }

/// The error for the first negative value among those passed to the library.
Error negative_size(std::span<const Int> sizes, std::string_view noun);

}  // namespace whowins::builtin
