#include "render/wording.hpp"

#include <fmt/format.h>

#include <whowins/coverage.hpp>

#include "base/budget.hpp"
#include "base/text.hpp"
#include "render/style.hpp"

namespace whowins::render {
namespace {

// This keeps a line within the page, beside whatever else stands on it.
constexpr std::size_t kAnswerWidth = 40;

}  // namespace

std::string player_name(Winner player) { return coloured(player, to_string(player)); }

std::string outcome_text(std::optional<Winner> winner, std::optional<Int> lead) {
  if (!winner) return coloured(winner, "unknown");
  if (winner == Winner::draw) return coloured(winner, "draw");

  std::string text = fmt::format("{} wins", to_string(*winner));
  if (lead) text += " by " + grouped(magnitude(*lead));
  return coloured(winner, text);
}

std::string points_text(Int points) { return points == 0 ? "" : fmt::format("{:+}", points); }

std::string answer_text(std::string_view answer) {
  const std::string line = on_one_line(answer);
  return line.size() <= kAnswerWidth ? line : in_quotes(line);
}

std::string seconds_text(double seconds) { return duration_text(Seconds(seconds)); }

std::string overflows_text(UInt count, const Location& first) {
  return describe(SkippedInputs{.overflowed = count, .first_overflow = first});
}

}  // namespace whowins::render
