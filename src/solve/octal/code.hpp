// Octal codes, the notation of Guy and Smith for take-and-break games.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "game/heap_rules.hpp"

namespace whowins::octal {

using game::HeapMove;
using game::HeapRules;

/// The engine's bitmaps have margins that allow for moves that take up to this many tokens.
inline constexpr std::size_t kMostDigits = 250;

/// Whether a game's name is meant as a code, though it may not be a valid one.
bool looks_like_code(std::string_view name);

/// The rules of a code such as "0.77", ".137" or "4.3". Throws a usage error for any other text.
HeapRules parse_code(std::string_view text);

/// A rule file for sums of heaps under the rules of a code.
std::string rule_file(const HeapRules& rules);

}  // namespace whowins::octal
