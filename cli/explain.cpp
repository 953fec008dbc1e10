#include <algorithm>
#include <map>

#include "commands.hpp"
#include "load/access.hpp"
#include "render/json.hpp"
#include "render/layout.hpp"
#include "render/wording.hpp"

namespace whowins::cli {
namespace {

using Rows = std::vector<std::vector<std::string>>;

std::string as_json(const Explanation& explanation) {
  std::vector<std::string> steps;
  steps.reserve(explanation.line.size());
  for (const Step& step : explanation.line) {
    steps.push_back(concat(R"({"player":)", json_winner(step.player), R"(,"move":)", json_string(step.move),
                           R"(,"points":)", step.points, R"(,"position":)",
                           step.position ? json_value(*step.position) : "null", '}'));
  }
  return concat(R"({"case":)", explanation.case_number, R"(,"winner":)", json_winner(explanation.winner),
                R"(,"reason":)", json_string(explanation.reason), R"(,"line":[)", joined(steps, ","),
                R"(],"complete":)", explanation.complete ? "true" : "false", "}\n");
}

// Moves with one outcome share a paragraph, the best first.
std::string first_moves_text(const Explanation& explanation) {
  if (explanation.first_moves.size() < 2) return "";
  std::map<std::optional<Wide>, std::vector<const FirstMove*>, std::greater<>> by_worth;
  for (const FirstMove& move : explanation.first_moves) {
    const Wide lead = move.lead.value_or(static_cast<Int>(move.winner.value_or(Winner::draw)));
    const Wide worth = lead * static_cast<Int>(explanation.first_player);
    by_worth[move.winner ? std::optional(worth) : std::nullopt].push_back(&move);
  }
  std::string text = concat('\n', explanation.has_more_moves ? "Some of " : "", to_string(explanation.first_player),
                            "'s first moves:\n");
  for (const auto& [worth, moves] : by_worth) {
    std::vector<std::string> labels(moves.size());
    std::ranges::transform(moves, labels.begin(), &FirstMove::move);
    text += wrapped(concat("  ", outcome_text(moves[0]->winner, moves[0]->lead), ": "), labels, "; ", 4);
  }
  return text;
}

std::string line_text(const Explanation& explanation) {
  constexpr std::size_t kHead = 6;
  constexpr std::size_t kTail = 4;
  const std::vector<Step>& line = explanation.line;
  if (line.empty()) return "";
  const bool has_end = explanation.complete || explanation.repeats;
  const std::size_t head = line.size() > kHead + kTail + 2 || !has_end ? std::min(kHead, line.size()) : line.size();
  const std::size_t tail = has_end ? std::max(head, line.size() - std::min(kTail, line.size())) : line.size();
  Rows rows;
  for (std::size_t k = 0; k < line.size(); ++k) {
    if (k == head && tail > head && has_end)
      rows.push_back({concat("... ", counted(tail - head, "more move"), " ...")});
    if (k >= head && k < tail) continue;
    const Step& step = line[k];
    rows.push_back({concat(k + 1, '.'), player_name(step.player), step.move, points_text(step.points),
                    "-> " + (step.position ? game::brief_position(*step.position, explanation.parameters, 36)
                                           : ending_text(explanation.winner))});
  }
  if (explanation.repeats) rows.push_back({"This position has come up before."});
  if (!has_end) rows.push_back({"... and so on."});
  return "\nA line of best play:\n" + columns(rows);
}

std::string as_text(const Explanation& explanation, std::uint64_t cases) {
  std::string text = cases == 1 ? ""
                                : concat(explanation.case_number == 1 ? "" : "\n",
                                         styled(Style::bold, concat("Case ", explanation.case_number)), '\n');
  if (explanation.position)
    text += concat("Position: ", game::brief_position(*explanation.position, explanation.parameters, 56), '\n');
  std::string verdict = !explanation.winner                  ? ""
                        : explanation.winner == Winner::draw ? coloured(Winner::draw, "It is a draw")
                                                             : outcome_text(explanation.winner);
  const bool has_lines = trimmed(explanation.answer).find('\n') != std::string_view::npos;
  if (!explanation.winner || explanation.answer != to_string(*explanation.winner)) {
    verdict += concat(verdict.empty() ? "The" : ", and the", " answer is",
                      has_lines ? ":\n" + excerpt(explanation.answer) : ' ' + answer_text(explanation.answer));
  }
  if (!has_lines) verdict += verdict.ends_with('.') ? "\n" : ".\n";
  return concat(text, verdict, '\n', paragraph(explanation.reason), first_moves_text(explanation),
                line_text(explanation));
}

}  // namespace

Exit run_explain(const Arguments& arguments, Output& output) {
  const Game game = Game::load(arguments.game);
  detail::Access::of(game).explain(open_input(arguments, game), arguments.options,
                                   [&](const Explanation& explanation, std::uint64_t cases) {
                                     if (arguments.json) {
                                       output.write_data(as_json(explanation));
                                     } else {
                                       output.write(as_text(explanation, cases));
                                     }
                                     output.flush();
                                   });
  return Exit::done;
}

}  // namespace whowins::cli
