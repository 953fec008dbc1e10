#include "exploration.hpp"

#include <algorithm>

#include "render/style.hpp"
#include "render/text.hpp"
#include "render/wording.hpp"

namespace whowins::web {
namespace {

using render::Json;
using render::json_of;

Json judged_moves(const Explanation& explanation, std::size_t listed) {
  Json moves = Json::array();
  for (const FirstMove& move : explanation.first_moves) {
    // A best move that lies past the listed ones has no index.
    moves.push_back({{"step", moves.size() < listed ? Json(moves.size()) : Json(move.move)},
                     {"label", move.move},
                     {"winner", json_of(move.winner)},
                     {"outcome", render::without_styles(render::outcome_text(move.winner, move.lead))},
                     {"isBest", move.is_best},
                     {"reply", move.reply},
                     {"keepsTurn", move.keeps_turn},
                     {"sameAs", json_of(move.same_as)}});
  }
  return moves;
}

Json explanation_json(const Explanation& explanation, std::size_t listed) {
  Json line = Json::array();
  for (const Step& step : explanation.line) {
    line.push_back({{"step", step.move},
                    {"player", json_of(step.player)},
                    {"label", step.move},
                    {"points", render::points_text(step.points)}});
  }

  return {{"answer", render::answer_text(explanation.answer)},
          {"reason", explanation.reason},
          {"moves", judged_moves(explanation, listed)},
          {"line", std::move(line)},
          {"lineEnds", explanation.complete},
          {"lineRepeats", explanation.repeats}};
}

}  // namespace

void Exploration::follow(const Json& path) {
  std::size_t shared = 0;
  while (shared < made_.size() && shared < path.size() && made_[shared].step == path[shared]) ++shared;
  for (; made_.size() > shared; made_.pop_back()) match_.undo();

  while (made_.size() < path.size()) {
    const Json& step = path[made_.size()];
    const Match::Move move = move_named(step);
    Made made{step, *match_.player(), move.label(), move.points(), match_.winner(), match_.winner_after(move)};
    match_.make(move);
    made_.push_back(std::move(made));
  }
}

Match::Move Exploration::move_named(const Json& step) {
  const Match::Lookup found =
      step.is_string() ? match_.move_with_label(step.get<std::string>()) : match_.move_at(step.get<std::uint64_t>());
  if (found.move) return *found.move;

  const std::string typed = render::in_quotes(step.is_string() ? step.get<std::string>() : step.dump());
  throw Error(ErrorKind::usage,
              found.gave_up ? "there are too many moves to look through for " + typed : typed + " is no move here");
}

Json Exploration::history() const {
  Json history = Json::array();
  for (const Made& made : made_) {
    history.push_back({{"step", made.step},
                       {"player", json_of(made.player)},
                       {"label", made.label},
                       {"points", render::points_text(made.points)},
                       {"expected", json_of(made.expected)},
                       {"winner", json_of(made.winner)}});
  }
  return history;
}

// A label may be cut short, so only the next position tells which of the listed moves the best one is.
Json Exploration::best_among(const Match::Page& page) {
  const std::optional<Match::Move> best = match_.best_move();
  if (!best) return nullptr;

  const auto listed = std::ranges::find_if(page.moves, [&](const Match::Move& move) {
    return move.label() == best->label() && match_.position_after(move) == match_.position_after(*best);
  });
  return {{"label", best->label()}, {"index", listed == page.moves.end() ? Json() : Json(listed - page.moves.begin())}};
}

Json Exploration::standing(std::size_t most_moves, std::size_t judged) {
  const Scene scene = stage_.scene_of(match_.position(), match_.board());
  const Match::Page page = match_.moves(0, std::min(most_moves, stage_.most_moves()));
  Json standing{{"history", history()},
                {"scene", scene.json()},
                {"player", json_of(match_.player())},
                {"moves", stage_.moves_json(scene, page.moves)},
                {"hasMoreMoves", page.has_more},
                {"isEndless", match_.is_stalling()},
                {"scores", nullptr},
                {"best", nullptr},
                {"explanation", nullptr}};
  if (match_.has_scores()) {
    standing["scores"] = {{"alice", match_.score(Winner::alice).text}, {"bob", match_.score(Winner::bob).text}};
  }

  // An explanation may come from the claim alone, where asking for a best move would search in vain.
  if (judged > 0) {
    const std::size_t listed = std::min(judged, page.moves.size());
    const Explanation explanation = match_.explain(listed);
    standing["winner"] = json_of(explanation.winner);
    standing["explanation"] = explanation_json(explanation, listed);
  } else {
    standing["winner"] = json_of(match_.winner());
    standing["best"] = best_among(page);
  }
  return standing;
}

}  // namespace whowins::web
