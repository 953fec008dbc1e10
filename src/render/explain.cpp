#include "render/explain.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "base/text.hpp"
#include "render/json.hpp"
#include "render/layout.hpp"
#include "render/style.hpp"
#include "render/wording.hpp"

namespace whowins::render {
namespace {

// Returns what a first move is worth to the player who makes it, or nothing if that is unknown.
std::optional<Wide> worth_of(const FirstMove& move, Winner player) {
  if (!move.winner) return std::nullopt;
  const Wide lead = move.lead.value_or(static_cast<Int>(*move.winner));
  return player == Winner::alice ? lead : -lead;
}

// Moves with one outcome share a paragraph, and the best come first.
std::string first_moves_text(const Explanation& explanation) {
  if (explanation.first_moves.size() < 2) return "";

  std::map<std::optional<Wide>, std::vector<const FirstMove*>, std::greater<>> by_worth;
  for (const FirstMove& move : explanation.first_moves) {
    by_worth[worth_of(move, explanation.first_player)].push_back(&move);
  }

  std::string text = fmt::format("\n{}{}'s first moves:\n", explanation.has_more_moves ? "Some of " : "",
                                 to_string(explanation.first_player));
  for (const auto& [worth, moves] : by_worth) {
    std::vector<std::string> labels(moves.size());
    std::ranges::transform(moves, labels.begin(), &FirstMove::move);
    text += wrapped(fmt::format("  {}: ", outcome_text(moves[0]->winner, moves[0]->lead)), labels, "; ", 4);
  }
  return text;
}

void add_step_rows(Rows& rows, const Explanation& explanation, std::size_t first, std::size_t end) {
  for (std::size_t k = first; k < end; ++k) {
    const Step& step = explanation.line[k];
    rows.push_back({fmt::format("{}.", k + 1), player_name(step.player), step.move, points_text(step.points),
                    destination_text(step.position, explanation.parameters, explanation.winner)});
  }
}

std::string best_play_text(const Explanation& explanation) {
  // A long line shows only its opening and its ending, so that an explanation fits on a screen.
  constexpr std::size_t kOpening = 6;
  constexpr std::size_t kEnding = 4;
  // Leaving out fewer moves than this would save no room.
  constexpr std::size_t kFewestLeftOut = 3;

  const std::size_t length = explanation.line.size();
  if (length == 0) return "";

  Rows rows;
  if (!explanation.complete && !explanation.repeats) {
    add_step_rows(rows, explanation, 0, std::min(kOpening, length));
    rows.push_back({"... and so on."});
  } else if (length < kOpening + kFewestLeftOut + kEnding) {
    add_step_rows(rows, explanation, 0, length);
  } else {
    add_step_rows(rows, explanation, 0, kOpening);
    rows.push_back({fmt::format("... {} ...", counted(length - kOpening - kEnding, "more move"))});
    add_step_rows(rows, explanation, length - kEnding, length);
  }

  if (explanation.repeats) rows.push_back({"This position has come up before."});
  return "\nA line of best play:\n" + columns(rows);
}

// Says who wins, and what the answer is if it is more than that.
std::string verdict_text(const Explanation& explanation) {
  std::string text = "The answer is";
  if (const std::optional<Winner> winner = explanation.winner) {
    const std::string outcome = winner == Winner::draw ? coloured(winner, "It is a draw") : outcome_text(winner);
    if (explanation.answer == to_string(*winner)) return outcome + ".\n";
    text = outcome + ", and the answer is";
  }

  const bool has_lines = trimmed(explanation.answer).find('\n') != std::string_view::npos;
  if (has_lines) return fmt::format("{}:\n{}", text, excerpt(explanation.answer));

  const std::string answer = answer_text(explanation.answer);
  return fmt::format("{} {}{}\n", text, answer, answer.ends_with('.') ? "" : ".");
}

}  // namespace

std::string explanation_text(const Explanation& explanation) {
  std::string text;
  if (explanation.case_number > 1) text += '\n';
  if (explanation.case_count > 1) text += styled(Style::bold, fmt::format("Case {}", explanation.case_number)) + '\n';
  if (explanation.position) text += position_line(*explanation.position, explanation.parameters);

  return concat(text, verdict_text(explanation), '\n', paragraph(explanation.reason), first_moves_text(explanation),
                best_play_text(explanation));
}

std::string explanation_json(const Explanation& explanation) {
  Json line = Json::array();
  for (const Step& step : explanation.line) {
    line.push_back({{"player", json_of(step.player)},
                    {"move", step.move},
                    {"points", step.points},
                    {"position", json_of(step.position)}});
  }

  return json_line({{"case", explanation.case_number},
                    {"winner", json_of(explanation.winner)},
                    {"reason", explanation.reason},
                    {"line", std::move(line)},
                    {"complete", explanation.complete}});
}

}  // namespace whowins::render
