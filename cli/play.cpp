#include <algorithm>
#include <charconv>
#include <utility>

#include <whowins/match.hpp>

#include "command.hpp"
#include "render/format.hpp"
#include "render/play.hpp"
#include "render/text.hpp"
#include "terminal.hpp"
#include "typed_lines.hpp"

namespace whowins::cli {
namespace {

std::optional<std::uint64_t> number_in_list(const std::string& text) {
  std::uint64_t number = 0;
  const char* end = text.data() + text.size();
  const auto [stop, problem] = std::from_chars(text.data(), end, number);
  if (problem != std::errc() || stop != end) return std::nullopt;
  return number;
}

// Gives the command that a word is short for, or else the word itself.
std::string spelt_out(std::string word) {
  if (word == "q" || word == "exit") return "quit";
  if (word == "h") return "hint";
  if (word == "m") return "more";
  if (word == "u") return "undo";
  return word == "?" ? "help" : std::move(word);
}

// Turns the lines that the user types into calls of a match, and answers each of their moves with a best one.
class Dialogue {
 public:
  Dialogue(Match& match, Winner user, render::MatchView& view, Output& output, bool is_typed_by_hand)
      : match_(match), user_(user), view_(view), output_(output), is_typed_by_hand_(is_typed_by_hand) {}

  void run() {
    output_.write(view_.start());
    while (play_to_the_end() == Next::go_on) {
      output_.write(view_.end());
      if (!wants_to_go_back()) return;
    }
  }

 private:
  enum class Next { ask_again, go_on, quit };

  // So many moves leave room on a screen for the position and the prompt.
  static constexpr std::size_t kPageLength = 20;

  Next play_to_the_end() {
    while (!match_.is_over()) {
      if (match_.player() == user_) {
        if (take_users_turn() == Next::quit) return Next::quit;
      } else if (match_.is_stalling()) {
        break;
      } else {
        make(*match_.best_move());
      }
    }
    return Next::go_on;
  }

  bool wants_to_go_back() {
    // A program may keep its pipe open and wait for this one to end.
    constexpr std::chrono::milliseconds kPatienceWithAPipe{1000};

    // To go back at once shows whether there is anything to undo, and does no harm if the user quits.
    if (!match_.undo(user_)) return false;
    output_.flush();
    if (!is_typed_by_hand_ && !lines_.goes_on_within(kPatienceWithAPipe)) return false;

    for (;;) {
      if (is_typed_by_hand_) output_.write(view_.last_prompt());
      output_.flush();

      const std::optional<std::string> line = lines_.next();
      const std::string word = spelt_out(render::lowercase(line.value_or("")));
      if (is_typed_by_hand_ ? !line : word == "undo") output_.write(view_.echo(line.value_or("")));
      if (word == "undo") return true;
      if (!is_typed_by_hand_ || word.empty() || word == "quit") return false;
    }
  }

  Next take_users_turn() {
    const Match::Page page = match_.moves(0, kPageLength);
    listed_ = page.moves.size();

    // A person who sees "take=3" means that by 3, while scripts rely on a number being a place in the list.
    const auto is_one_number = [](const Match::Move& move) { return move.sole_number().has_value(); };
    const bool numbers_are_values = is_typed_by_hand_ && std::ranges::any_of(page.moves, is_one_number);
    numbering_ = numbers_are_values ? render::Numbering::marked : render::Numbering::plain;
    output_.write(view_.turn(page, numbering_));

    Next next = Next::ask_again;
    while (next == Next::ask_again) {
      output_.write(view_.prompt());
      output_.flush();

      const std::optional<std::string> line = lines_.next();
      if (!line || !is_typed_by_hand_) output_.write(view_.echo(line.value_or("")));
      next = line ? obey(*line) : Next::quit;
    }
    return next;
  }

  Next obey(const std::string& line) {
    // Moves are often called U, H or Q, so a short form gives way to a move.
    std::string word = render::lowercase(line);
    if (spelt_out(word) != word && !match_.move_with_label(line).move) word = spelt_out(word);

    if (word == "quit") return Next::quit;
    if (word == "hint") return show(view_.hint(*match_.best_move()));
    if (word == "help") return show(view_.help());
    if (word == "why") return show(view_.why());
    if (word == "more") return show_more(line);
    if (word == "undo") {
      return match_.undo(user_) ? Next::go_on : refuse(render::Refusal::nothing_to_undo, line);
    }

    const Match::Lookup found = word == "best" ? Match::Lookup{match_.best_move()} : look_up(line);
    if (found.gave_up) return refuse(render::Refusal::too_many_moves, line);
    if (!found.move) return refuse(render::Refusal::no_such_move, line);
    make(*found.move);
    return Next::go_on;
  }

  Match::Lookup look_up(const std::string& line) {
    const bool is_marked = line.starts_with('#');
    const std::optional<std::uint64_t> number = number_in_list(line.substr(is_marked ? 1 : 0));
    if (!number || (!is_marked && numbering_ == render::Numbering::marked)) return match_.move_with_label(line);

    // The list counts from 1.
    Match::Lookup by_number = *number == 0 ? Match::Lookup() : match_.move_at(*number - 1);
    if (is_marked) return by_number;

    if (!by_number.move) {
      Match::Lookup by_value = match_.move_with_label(line);
      if (by_value.move) return by_value;
    } else if (const auto value = by_number.move->sole_number(); value && std::cmp_not_equal(*value, *number)) {
      output_.write(view_.taken_as_number(*number, *by_number.move));
    }
    return by_number;
  }

  Next show(std::string_view text) {
    output_.write(text);
    return Next::ask_again;
  }

  Next show_more(const std::string& line) {
    const Match::Page page = match_.moves(listed_, kPageLength);
    if (page.moves.empty()) return refuse(render::Refusal::no_more_moves, line);

    output_.write(view_.more_moves(page, listed_));
    listed_ += page.moves.size();
    return Next::ask_again;
  }

  Next refuse(render::Refusal refusal, const std::string& line) { return show(view_.refusal(refusal, line)); }

  void make(const Match::Move& move) {
    const Winner player = *match_.player();
    const Winner expected = match_.winner();
    match_.make(move);
    output_.write(view_.move(player, move, expected));
  }

  Match& match_;
  Winner user_;
  render::MatchView& view_;
  Output& output_;
  bool is_typed_by_hand_;
  TypedLines lines_;
  render::Numbering numbering_ = render::Numbering::plain;
  /// The user has seen this many moves of the current position.
  std::uint64_t listed_ = 0;
};

class PlayCommand final : public Command {
 public:
  void declare(Flags& flags) override {
    flags.game(game_);
    flags.required("FILE", "The input with the first position", file_);
    flags.cases();
    flags.option("--as", "alice|bob", "Your side (default: the one that moves first)",
                 [this](const std::string& text) { side_ = parse_side(text); });
    flags.json(json_);
    flags.limits();
  }

  Exit run(const Options& options, Output& output) override {
    if (file_ == "-") {
      throw Error(ErrorKind::usage, "play reads your moves from standard input, so the position must be in a file");
    }

    const Game game = Game::load(game_);
    std::optional<Match> match = play(game, Input::file(file_), options);
    if (!match) return Exit::done;
    if (match->case_count() > 1) {
      tell(render::format("The input has {}. This is the first.\n", render::counted(match->case_count(), "case")));
    }

    const Winner user = side_.value_or(*match->player());
    const auto view = json_ ? render::match_json_view(*match, user) : render::match_text_view(*match, user);
    Dialogue(*match, user, *view, output, !json_ && is_terminal(Stream::in)).run();
    return Exit::done;
  }

 private:
  static Winner parse_side(std::string_view text) {
    const std::string word = render::lowercase(text);
    if (word == "alice") return Winner::alice;
    if (word == "bob") return Winner::bob;
    throw bad_value("--as", "alice or bob", text);
  }

  std::string game_;
  std::string file_;
  std::optional<Winner> side_;
  bool json_ = false;
};

const Registration kPlay({.name = "play",
                          .rank = 30,
                          .summary = "Play against perfect play",
                          .examples = "  whowins play kayles input.txt --as bob\n"},
                         make_command<PlayCommand>);

}  // namespace
}  // namespace whowins::cli
