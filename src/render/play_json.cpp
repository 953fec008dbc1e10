#include "render/json.hpp"
#include "render/play.hpp"

namespace whowins::render {
namespace {

std::string_view refusal_name(Refusal refusal) {
  switch (refusal) {
    case Refusal::no_such_move: return "no_such_move";
    case Refusal::too_many_moves: return "too_many_moves";
    case Refusal::nothing_to_undo: return "nothing_to_undo";
    case Refusal::no_more_moves: return "no_more_moves";
  }
  return "";
}

class MatchJsonView final : public MatchView {
 public:
  MatchJsonView(Match& match, Winner user) : match_(match), user_(user) {}

  std::string start() override {
    return json_line({{"event", "start"},
                      {"you", json_of(user_)},
                      {"parameters", match_.parameters()},
                      {"winner", json_of(match_.winner())}});
  }

  std::string turn(const Match::Page& page, Numbering /*numbering*/) override {
    return json_line({{"event", "turn"},
                      {"position", json_of(match_.position())},
                      {"scores", scores()},
                      {"moves", moves(page, 0)},
                      {"has_more", page.has_more}});
  }

  std::string more_moves(const Match::Page& page, std::uint64_t first) override {
    return json_line({{"event", "more"}, {"moves", moves(page, first)}, {"has_more", page.has_more}});
  }

  std::string prompt() override { return ""; }
  std::string last_prompt() override { return ""; }
  std::string echo(std::string_view /*typed*/) override { return ""; }

  std::string hint(const Match::Move& best) override {
    return json_line({{"event", "hint"}, {"move", best.label()}, {"winner", json_of(match_.winner())}});
  }

  std::string why() override {
    const Explanation explanation = match_.explain(0);
    return json_line({{"event", "why"}, {"reason", explanation.reason}, {"winner", json_of(explanation.winner)}});
  }

  std::string help() override {
    return json_line({{"event", "help"}, {"commands", {"more", "hint", "best", "why", "undo", "help", "quit"}}});
  }

  // A program has each move's number from the list, and the next event names the move.
  std::string taken_as_number(std::uint64_t /*number*/, const Match::Move& /*move*/) override { return ""; }

  std::string refusal(Refusal refusal, std::string_view typed) override {
    return json_line({{"event", "refusal"}, {"cause", refusal_name(refusal)}, {"typed", typed}});
  }

  std::string move(Winner player, const Match::Move& move, Winner /*expected*/) override {
    return json_line({{"event", "move"},
                      {"player", json_of(player)},
                      {"move", move.label()},
                      {"points", move.points()},
                      {"winner", json_of(match_.winner())}});
  }

  std::string end() override {
    return json_line({{"event", "end"},
                      {"position", json_of(match_.position())},
                      {"scores", scores()},
                      {"winner", json_of(match_.winner())},
                      {"endless", match_.is_stalling()}});
  }

 private:
  [[nodiscard]] Json scores() const {
    return {{"alice", match_.score(Winner::alice).points}, {"bob", match_.score(Winner::bob).points}};
  }

  Json moves(const Match::Page& page, std::uint64_t first) {
    Json all = Json::array();
    for (const Match::Move& move : page.moves) {
      all.push_back({{"number", first + all.size() + 1},
                     {"move", move.label()},
                     {"points", move.points()},
                     {"position", json_of(match_.position_after(move))}});
    }
    return all;
  }

  Match& match_;
  Winner user_;
};

}  // namespace

std::unique_ptr<MatchView> match_json_view(Match& match, Winner user) {
  return std::make_unique<MatchJsonView>(match, user);
}

}  // namespace whowins::render
