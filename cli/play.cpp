#include <charconv>
#include <cstdio>

#include <whowins/match.hpp>

#include "command.hpp"
#include "render/format.hpp"
#include "render/play.hpp"
#include "render/text.hpp"
#include "terminal.hpp"

namespace whowins::cli {
namespace {

// Returns nothing at the end of standard input.
std::optional<std::string> read_typed_line() {
  // A terminal takes no longer line, and a pipe must not fill the memory with one.
  constexpr std::size_t kLongest = 4096;

  std::string line;
  int c = 0;
  while ((c = std::getchar()) != EOF && c != '\n') {
    if (line.size() < kLongest) line += static_cast<char>(c);
  }

  if (c == EOF && line.empty()) return std::nullopt;
  return std::string(render::trimmed(line));
}

// Turns the lines that the user types into calls of a match, and answers each of their moves with a best one.
class Dialogue {
 public:
  Dialogue(Match& match, Winner user, render::MatchView& view, Output& output)
      : match_(match), user_(user), view_(view), output_(output) {}

  void run() {
    output_.write(view_.start());
    while (!match_.is_over()) {
      if (match_.player() == user_) {
        if (take_users_turn() == Next::quit) return;
      } else if (match_.is_stalling()) {
        break;
      } else {
        make(*match_.best_move());
      }
    }
    output_.write(view_.end());
  }

 private:
  enum class Next { ask_again, go_on, quit };

  // So many moves leave room on a screen for the position and the prompt.
  static constexpr std::size_t kPageLength = 20;

  Next take_users_turn() {
    const Match::Page page = match_.moves(0, kPageLength);
    listed_ = page.moves.size();
    output_.write(view_.turn(page));

    Next next = Next::ask_again;
    while (next == Next::ask_again) {
      output_.write(view_.prompt());
      output_.flush();

      const std::optional<std::string> line = read_typed_line();
      if (!line || !is_terminal(Stream::in)) output_.write(view_.echo(line.value_or("")));
      next = line ? obey(*line) : Next::quit;
    }
    return next;
  }

  Next obey(const std::string& line) {
    const std::string word = render::lowercase(line);
    if (word == "quit" || word == "q") return Next::quit;
    if (word == "hint" || word == "h") return show_hint();
    if (word == "more" || word == "m") return show_more(line);
    if (word == "undo" || word == "u") {
      return match_.undo(user_) ? Next::go_on : refuse(render::Refusal::nothing_to_undo, line);
    }

    const Match::Lookup found = word == "best" ? Match::Lookup{match_.best_move()} : look_up(line);
    if (found.gave_up) return refuse(render::Refusal::too_many_moves, line);
    if (!found.move) return refuse(render::Refusal::no_such_move, line);
    make(*found.move);
    return Next::go_on;
  }

  // A number alone is a move's place in the list, which counts from 1.
  Match::Lookup look_up(const std::string& line) {
    std::uint64_t number = 0;
    const char* end = line.data() + line.size();
    const auto [stop, problem] = std::from_chars(line.data(), end, number);

    if (problem != std::errc() || stop != end) return match_.move_with_label(line);
    return number == 0 ? Match::Lookup() : match_.move_at(number - 1);
  }

  Next show_hint() {
    output_.write(view_.hint(*match_.best_move()));
    return Next::ask_again;
  }

  Next show_more(const std::string& line) {
    const Match::Page page = match_.moves(listed_, kPageLength);
    if (page.moves.empty()) return refuse(render::Refusal::no_more_moves, line);

    output_.write(view_.more_moves(page, listed_));
    listed_ += page.moves.size();
    return Next::ask_again;
  }

  Next refuse(render::Refusal refusal, const std::string& line) {
    output_.write(view_.refusal(refusal, line));
    return Next::ask_again;
  }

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
    Dialogue(*match, user, *view, output).run();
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
