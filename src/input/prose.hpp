// The words that come along when an example is pasted from a problem page: headings and labels.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "input/characters.hpp"

namespace whowins::input {

/// The names by which a game knows its values, in the order in which it reads them.
using Names = std::span<const std::string>;

/// Says whether this line, met before any value, says nothing about the case. `alphabet` is that of the first value.
bool is_heading(std::string_view line, Names names, bool game_reads_words, const Alphabet* alphabet);

/// Returns the error of a spreadsheet's cell that starts `text`, or "". One such as `#N/A` only looks like a comment.
std::string_view spreadsheet_error_in(std::string_view text);

/// Says whether a heading lists the game's values in another order than the game reads them, as `B,A,N` would.
bool changes_order(std::string_view heading, Names names);

/// Returns the word of a heading such as `piles:`, which may as well be a label, and "" for a title like `Sample:`.
std::string_view caption_in(std::string_view heading);

struct LabelText {
  std::string_view name;
  std::size_t bytes = 0;  // This includes the sign, and is 0 if there is no label.
};

/// Finds a label such as `N =`, `arr[] =`, `"piles":` or `Input:` at the start of `text`.
LabelText find_label(std::string_view text, const Alphabet* alphabet);

/// Returns the name in the vocabulary that a label stands for, or "". Letter case and underscores count only where two
/// names differ in nothing else. In a game with `a` and `b`, the labels `alice` and `bob` stand for those.
std::string_view name_for(std::string_view label, Names names);

/// These say whether a label is a usual name for the length of a list, or for the number of cases.
bool names_a_length(std::string_view label);
bool names_a_count_of_cases(std::string_view label);

}  // namespace whowins::input
