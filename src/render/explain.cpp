#include "render/explain.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "base/text.hpp"
#include "render/board.hpp"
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

// Names a move together with those that are equal to it.
std::string label_with_equals(std::span<const FirstMove> moves, std::size_t index) {
  const auto equals = static_cast<UInt>(std::ranges::count(moves, index, &FirstMove::same_as));
  if (equals == 0) return moves[index].move;
  return fmt::format("{} (or {})", moves[index].move, whowins::counted(equals, "equal move"));
}

std::string refutation_text(const FirstMove& move, Winner player) {
  if (move.keeps_turn) return fmt::format("{} must move again", to_string(player));
  if (move.reply.empty()) return "";
  return fmt::format("{} replies with {}", to_string(player == Winner::alice ? Winner::bob : Winner::alice),
                     move.reply);
}

// Moves with one outcome stand together, and the best come first. `noun` is what the heading calls them.
std::string moves_text(const Explanation& explanation, std::string_view noun) {
  const std::span<const FirstMove> moves = explanation.first_moves;
  const Winner player = explanation.first_player;
  if (moves.size() < 2) return "";

  std::map<std::optional<Wide>, std::vector<std::size_t>, std::greater<>> by_worth;
  for (std::size_t k = 0; k < moves.size(); ++k) {
    if (!moves[k].same_as) by_worth[worth_of(moves[k], player)].push_back(k);
  }

  std::string text =
      fmt::format("\n{}{}'s {}:\n", explanation.has_more_moves ? "Some of " : "", to_string(player), noun);
  for (const auto& [worth, indices] : by_worth) {
    std::vector<std::string> labels;
    Rows refuted;
    for (const std::size_t k : indices) {
      labels.push_back(label_with_equals(moves, k));
      refuted.push_back({"  " + labels.back(), refutation_text(moves[k], player)});
    }

    // A move needs refuting if it loses, or if it gives a win away.
    const FirstMove& first = moves[indices.front()];
    const bool is_refuted = worth && (worth < 0 || (worth == 0 && !first.is_best));
    const std::string head = fmt::format("  {}:", outcome_text(first.winner, first.lead));
    text += is_refuted ? concat(head, '\n', columns(refuted)) : wrapped(head + ' ', labels, "; ", 4);
  }
  return text;
}

// The moves of a line that are shown, and the boards that they lead to.
struct ShownLine {
  void add_steps(const Explanation& explanation, std::size_t first, std::size_t end) {
    for (std::size_t k = first; k < end; ++k) {
      const Step& step = explanation.line[k];
      const std::string number = fmt::format("{}.", k + 1);
      rows.push_back({number, player_name(step.player), step.move, points_text(step.points),
                      destination_text(step.position, step.board, explanation.parameters, explanation.winner,
                                       stands_alone(step.board))});
      if (stands_alone(step.board)) boards.push_back({number, &*step.board});
    }
  }

  Rows rows;
  std::vector<CaptionedBoard> boards;
};

std::string best_play_text(const Explanation& explanation) {
  // A long line shows only its opening and its ending, so that an explanation fits on a screen.
  constexpr std::size_t kOpening = 6;
  constexpr std::size_t kEnding = 4;
  // Leaving out fewer moves than this would save no room.
  constexpr std::size_t kFewestLeftOut = 3;

  const std::size_t length = explanation.line.size();
  if (length == 0) return "";

  ShownLine shown;
  if (!explanation.complete && !explanation.repeats) {
    shown.add_steps(explanation, 0, std::min(kOpening, length));
    shown.rows.push_back({"... and so on."});
  } else if (length < kOpening + kFewestLeftOut + kEnding) {
    shown.add_steps(explanation, 0, length);
  } else {
    shown.add_steps(explanation, 0, kOpening);
    shown.rows.push_back({fmt::format("... {} ...", counted(length - kOpening - kEnding, "more move"))});
    shown.add_steps(explanation, length - kEnding, length);
  }

  if (explanation.repeats) shown.rows.push_back({"This position has come up before."});
  return "\nA line of best play:\n" + columns(shown.rows) + boards_in_a_row(shown.boards);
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
  if (explanation.position) text += position_text(*explanation.position, explanation.board, explanation.parameters);

  return concat(text, verdict_text(explanation), '\n', paragraph(explanation.reason),
                moves_text(explanation, "first moves"), best_play_text(explanation));
}

std::string why_text(const Explanation& explanation) {
  return paragraph(explanation.reason) + moves_text(explanation, "moves");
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
