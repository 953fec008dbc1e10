#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include <whowins/match.hpp>

namespace whowins::render {

/// Why a line that the user typed did nothing.
enum class Refusal { no_such_move, too_many_moves, nothing_to_undo, no_more_moves };

/// How a user names a move by its place in the list.
enum class Numbering {
  plain,  ///< They type "3".
  marked  ///< They type "#3", because "3" is the value of a move.
};

/// Tells a user of each event in a match against perfect play. Every call describes the match as it stands.
class MatchView {
 public:
  virtual ~MatchView() = default;

  virtual std::string start() = 0;
  /// The user is to move, and `page` has the first moves.
  virtual std::string turn(const Match::Page& page, Numbering numbering) = 0;
  /// `page` has further moves, from the index `first`.
  virtual std::string more_moves(const Match::Page& page, std::uint64_t first) = 0;
  virtual std::string prompt() = 0;
  /// Asks whether to go back, once the match is over.
  virtual std::string last_prompt() = 0;
  /// Repeats what was typed after the prompt, where no terminal has shown it.
  virtual std::string echo(std::string_view typed) = 0;
  virtual std::string hint(const Match::Move& best) = 0;
  virtual std::string why() = 0;
  virtual std::string help() = 0;
  /// A number alone has been taken as a place in the list, although the move there has another number as its value.
  virtual std::string taken_as_number(std::uint64_t number, const Match::Move& move) = 0;
  virtual std::string refusal(Refusal refusal, std::string_view typed) = 0;
  /// `player` has just made `move`. Before it, `expected` would have won.
  virtual std::string move(Winner player, const Match::Move& move, Winner expected) = 0;
  /// The match is over, or the user's opponent is stalling.
  virtual std::string end() = 0;
};

/// These give styled text, or lines of JSON. The match must outlive its view.
std::unique_ptr<MatchView> match_text_view(Match& match, Winner user);
std::unique_ptr<MatchView> match_json_view(Match& match, Winner user);

}  // namespace whowins::render
