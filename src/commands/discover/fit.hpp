#pragma once

#include <map>

#include "commands/discover/terms.hpp"

namespace whowins::discover {

/// What a formula must give on each row.
struct Target {
  Column values{};
  /// What to return for each value. Without these the values are numbers, which a term may give.
  std::map<std::int32_t, std::string, std::greater<>> names;
};

struct Formula {
  /// What follows the definitions in `claim`.
  std::string body;
  int cost = 0;
};

/// The stages of `fit`, each with more terms and conditions than the last.
inline constexpr int kStages = 4;

/// A formula that is right on every row and costs less than `limit`.
std::optional<Formula> fit(const Vocabulary& vocabulary, std::span<const std::optional<Column>> measured,
                           const Target& target, int stage, int limit, Meter& meter);

}  // namespace whowins::discover
