#include <fmt/format.h>

#include "base/text.hpp"
#include "render/board.hpp"
#include "render/explain.hpp"
#include "render/layout.hpp"
#include "render/play.hpp"
#include "render/style.hpp"
#include "render/wording.hpp"

namespace whowins::render {
namespace {

class MatchTextView final : public MatchView {
 public:
  MatchTextView(Match& match, Winner user) : match_(match), user_(user) {}

  std::string start() override {
    return paragraph(fmt::format("You are {}. With best play {}. {}", player_name(user_), prospect(), kHelp));
  }

  std::string turn(const Match::Page& page, Numbering numbering) override {
    numbering_ = numbering;
    example_ = page.moves.front().label();

    std::string text = '\n' + position_text(*match_.position(), match_.board(), match_.parameters());
    if (match_.has_scores()) text += fmt::format("Score: {}\n", scores());
    return text + more_moves(page, 0);
  }

  std::string more_moves(const Match::Page& page, std::uint64_t first) override {
    Rows rows;
    for (const Match::Move& move : page.moves) {
      // To judge any other move would give the game away.
      const std::optional<Winner> winner = move.ends_game() ? std::optional(match_.winner_after(move)) : std::nullopt;
      const std::uint64_t number = first + rows.size() + 1;
      rows.push_back(
          {numbering_ == Numbering::marked ? concat('#', number) : concat(number, '.'), move.label(),
           points_text(move.points()),
           destination_text(match_.position_after(move), match_.board_after(move), match_.parameters(), winner)});
    }
    if (page.has_more) rows.push_back({"Type more to see further moves."});
    return columns(rows);
  }

  std::string prompt() override { return "Your move: "; }
  std::string last_prompt() override { return "Type undo to try another move, or quit: "; }
  std::string echo(std::string_view typed) override { return printable(typed) + '\n'; }

  std::string hint(const Match::Move& best) override {
    return fmt::format("With best play {}. A best move is {}. Type best to play it.\n", prospect(), best.label());
  }

  std::string why() override { return fmt::format("With best play {}.\n{}", prospect(), why_text(match_.explain())); }

  std::string help() override {
    const Rows rows{{example_, "make this move; its values alone do too, in any usual spelling"},
                    {numbering_ == Numbering::marked ? "#1" : "1 or #1", "make the move with this number in the list"},
                    {"more", "list further moves"},
                    {"hint, best", "see a best move, or make it"},
                    {"why", "see who wins from here, and how each move ends"},
                    {"undo", "take back your last move, also after the end"},
                    {"quit", "stop"}};
    return columns(rows);
  }

  std::string taken_as_number(std::uint64_t number, const Match::Move& move) override {
    return fmt::format("From a pipe, {0} means move #{0}: {1}. A value needs its name.\n", number, move.label());
  }

  std::string refusal(Refusal refusal, std::string_view typed) override {
    switch (refusal) {
      case Refusal::no_such_move:
        if (typed.empty()) return fmt::format("{}\n", kHelp);
        return paragraph(fmt::format("{} is no move here. {}", in_quotes(typed),
                                     numbering_ == Numbering::marked ? kHelpWithMarks : kHelp));
      case Refusal::too_many_moves:
        return fmt::format("There are too many moves to look through, and {} is not among the first.\n",
                           in_quotes(typed));
      case Refusal::nothing_to_undo: return "There is nothing to undo.\n";
      case Refusal::no_more_moves: return "There are no more moves.\n";
    }
    return "";
  }

  std::string move(Winner player, const Match::Move& move, Winner expected) override {
    if (player == user_) return warning(expected);

    const std::string points = move.points() == 0 ? "" : fmt::format(" ({})", points_text(move.points()));
    return fmt::format("{} plays {}{}{}.\n", player_name(player), move.label(), points,
                       move.ends_game() ? ", which ends the game" : "");
  }

  std::string end() override {
    const Winner winner = match_.winner();
    if (match_.is_stalling()) {
      return fmt::format("That goes on for ever, so {}.\n", winner == Winner::draw ? "the game is a draw"
                                                            : winner == user_      ? "you win"
                                                                                   : "you lose");
    }

    std::string text;
    if (const std::optional<Value> position = match_.position()) {
      text = fmt::format("\n{}{} has no move. ", position_text(*position, match_.board(), match_.parameters()),
                         to_string(*match_.player()));
    }
    if (match_.has_scores()) text += scores() + ". ";

    if (winner == Winner::draw) return text + coloured(winner, "It is a draw.") + '\n';
    return text + coloured(winner, winner == user_ ? "You win." : "You lose.") + '\n';
  }

 private:
  static constexpr std::string_view kHelp = "Type a move or its number, or hint, why, undo or help.";
  static constexpr std::string_view kHelpWithMarks = "Type a move's value, its number as in #1, or help.";

  std::string_view prospect() {
    const Winner winner = match_.winner();
    if (winner == Winner::draw) return "it is a draw";
    return winner == user_ ? "you win" : "you lose";
  }

  [[nodiscard]] std::string scores() const {
    return fmt::format("Alice {}, Bob {}", match_.score(Winner::alice).text, match_.score(Winner::bob).text);
  }

  // The user knows which move they made, so they hear of it only if it was a mistake.
  std::string warning(Winner expected) {
    const Winner winner = match_.winner();
    if (winner == expected) return "";
    return fmt::format("That throws away the {}: with best play {}.\n", expected == Winner::draw ? "draw" : "win",
                       winner == Winner::draw ? "it is now a draw" : "you now lose");
  }

  Match& match_;
  Winner user_;
  // These are of the last turn.
  Numbering numbering_ = Numbering::plain;
  std::string example_;
};

}  // namespace

std::unique_ptr<MatchView> match_text_view(Match& match, Winner user) {
  return std::make_unique<MatchTextView>(match, user);
}

}  // namespace whowins::render
