#include <algorithm>
#include <charconv>
#include <cstdio>
#include <set>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "command.hpp"
#include "load/access.hpp"
#include "render/layout.hpp"
#include "render/style.hpp"
#include "render/wording.hpp"

namespace whowins::cli {
namespace {

using game::Turn;

// Nothing at the end of the input.
std::optional<std::string> read_line() {
  constexpr std::size_t kLongest = 4096;
  std::string line;
  int c = 0;
  while ((c = std::getchar()) != EOF && c != '\n') {
    if (line.size() < kLongest) line += static_cast<char>(c);
  }
  return c == EOF && line.empty() ? std::nullopt : std::optional(std::string(trimmed(line)));
}

// So that `i=2 end=last` names the move `i=2, end='last'`.
std::string squeezed(std::string_view label) {
  std::string letters;
  for (const char c : label) {
    if (c == '\'' || c == '"') continue;
    const bool is_gap = c == ' ' || c == ',' || c == ':';
    if (!is_gap || (!letters.empty() && is_digit(letters.back()))) letters += is_gap ? ' ' : c;
  }
  return std::string(trimmed(letters));
}

Winner leader_of(Wide lead) { return lead > 0 ? Winner::alice : lead < 0 ? Winner::bob : Winner::draw; }

std::vector<Int> numbers_in(std::string_view label) {
  std::vector<Int> numbers;
  for (std::size_t at = 0; at < label.size(); ++at) {
    Int number = 0;
    const bool is_in_a_name = at > 0 && is_name_character(label[at - 1]) && !label.substr(0, at).ends_with("part");
    if (!is_in_a_name && (at == 0 || label[at - 1] != '-') &&
        std::from_chars(&label[at], label.data() + label.size(), number).ec == std::errc())
      numbers.push_back(number);
  }
  return numbers;
}

class Match {
 public:
  Match(game::Strategy& strategy, Meter& meter, game::Player user, Output& output)
      : strategy_(strategy), meter_(meter), user_(user), output_(output), now_{strategy.first()} {}

  void run() {
    say(render::paragraph(
        concat("You are ", render::player_name(winner_of(user_)), ". With best play ", prospect(), ". ", kHelp)));
    while (const std::optional<game::Position> position = now_.position) {
      meter_.budget().restart();
      const std::optional<Turn> best = strategy_.best_move(*position);
      if (!best) break;
      if (!(position->mover == user_ ? users_turn(*position, *best) : reply(*best))) return;
    }
    announce_end();
  }

 private:
  static constexpr std::size_t kPage = 20;
  static constexpr std::string_view kHelp = "Type a move or its number, or hint, undo or quit.";

  struct State {
    std::optional<game::Position> position;  // nothing after a move that ends the game
    Wide alice_points = 0;
    Wide bob_points = 0;
    Int payoff = 0;

    [[nodiscard]] Wide lead() const { return alice_points - bob_points; }
  };

  void say(std::string_view text) { output_.write(text); }

  std::string shown(const game::Position& position, std::size_t width) {
    return game::brief_position(strategy_.show(position.bytes), strategy_.traits().parameters, width);
  }

  // Where a move of the user's leads.
  std::string destination(const Turn& turn) {
    return turn.next ? shown(*turn.next, 36)
                     : "the end: " + render::outcome_text(leader_of(now_.lead() + strategy_.value_after(user_, turn)));
  }

  // Who wins from here with best play.
  Winner outlook() { return leader_of(now_.lead() + (now_.position ? strategy_.value(*now_.position) : now_.payoff)); }

  std::string_view prospect() {
    const Winner winner = outlook();
    return winner == Winner::draw ? "it is a draw" : winner == winner_of(user_) ? "you win" : "you lose";
  }

  void make(const Turn& turn) {
    (now_.position.value().mover == game::kAlice ? now_.alice_points : now_.bob_points) += turn.points;
    now_.position = turn.next;
    now_.payoff = turn.payoff;
  }

  // False if the user would never move again.
  bool reply(const Turn& turn) {
    say(concat(render::player_name(winner_of(-user_)), " plays ", turn.label,
               turn.points != 0 ? concat(" (", render::points_text(turn.points), ')') : "",
               turn.next ? ".\n" : ", which ends the game.\n"));
    make(turn);
    if (!turn.next || turn.next->mover == user_ || replies_.insert(strategy_.key(*turn.next)).second) return true;
    say("That goes on for ever, so the game is a draw.\n");
    return false;
  }

  void list_page(const game::Position& position) {
    std::vector<std::vector<std::string>> rows;
    if (cursor_.done) return say("There are no more moves.\n");
    for (const Turn& turn : strategy_.moves(position, cursor_, kPage, 0)) {
      rows.push_back({concat(++listed_, '.'), turn.label, render::points_text(turn.points), "-> " + destination(turn)});
    }
    game::MoveCursor ahead = cursor_;
    cursor_.done = cursor_.done || strategy_.moves(position, ahead, 1, 0).empty();
    if (!cursor_.done) rows.push_back({"Type more to see further moves."});
    say(render::columns(rows));
  }

  // False if the user quits.
  bool users_turn(const game::Position& position, const Turn& best) {
    say(concat("\nPosition: ", shown(position, 56), '\n',
               strategy_.traits().scores ? concat("Score: ", score(), '\n') : ""));
    cursor_ = {};
    listed_ = 0;
    replies_.clear();
    list_page(position);
    for (;;) {
      say("Your move: ");
      output_.flush();
      const std::optional<std::string> line = read_line();
      if (!line || !is_terminal(Stream::in)) say(concat(printable(line.value_or("")), '\n'));
      meter_.budget().restart();
      const std::string word = lowercase(line.value_or("quit"));
      if (word == "quit" || word == "q") return false;
      if (word == "hint" || word == "h") {
        say(concat("With best play ", prospect(), ". A best move is ", best.label, ". Type best to play it.\n"));
      } else if (word == "more" || word == "m") {
        list_page(position);
      } else if (word == "undo" || word == "u") {
        if (undo()) return true;
      } else if (const std::optional<Turn> turn = word == "best" ? best : find_or_object(position, *line, best)) {
        play(*turn);
        return true;
      }
    }
  }

  bool undo() {
    if (history_.empty()) {
      say("There is nothing to undo.\n");
      return false;
    }
    now_ = history_.back();
    history_.pop_back();
    return true;
  }

  std::optional<Turn> find_or_object(const game::Position& position, const std::string& typed, const Turn& best) {
    try {
      std::optional<Turn> turn = find(position, typed, best);
      if (!turn) say(concat(typed.empty() ? "" : in_quotes(typed) + " is no move here. ", kHelp, '\n'));
      return turn;
    } catch (const OutOfSteps&) {
      say(concat("There are too many moves to look through, and ", in_quotes(typed), " is not among the first.\n"));
      return std::nullopt;
    }
  }

  // Throws `OutOfSteps` where it gives up.
  std::optional<Turn> find(const game::Position& position, const std::string& typed, const Turn& best) {
    constexpr UInt kSteps = 200'000'000;
    constexpr std::size_t kMostLabelBytes = std::size_t{1} << 26;
    const Allowance allowance(meter_, kSteps);
    game::MoveCursor cursor;
    UInt number = 0;
    if (const auto [stop, problem] = std::from_chars(typed.data(), typed.data() + typed.size(), number);
        problem == std::errc() && stop == typed.data() + typed.size()) {
      const std::vector<Turn> one =
          number == 0 ? std::vector<Turn>() : strategy_.moves(position, cursor, 1, number - 1);
      return one.empty() ? std::nullopt : std::optional(one[0]);
    }
    const std::string wanted = squeezed(typed);
    if (wanted == squeezed(best.label)) return best;
    game::MoveCursor named{.numbers = numbers_in(wanted)};
    for (const Turn& turn : strategy_.moves(position, named, 1, 0)) {
      if (squeezed(turn.label) == wanted) return turn;
    }
    const bool may_be_label = std::ranges::any_of(wanted, [](char c) { return c == '=' || is_digit(c); });
    for (std::size_t bytes = 0; may_be_label && !cursor.done; bytes += kPage * (64 + position.bytes.size())) {
      if (bytes >= kMostLabelBytes) throw OutOfSteps();
      for (const Turn& turn : strategy_.moves(position, cursor, kPage, 0)) {
        if (squeezed(turn.label) == wanted) return turn;
      }
    }
    return std::nullopt;
  }

  void play(const Turn& turn) {
    const Winner before = outlook();
    history_.push_back(now_);
    make(turn);
    if (const Winner after = outlook(); after != before) {
      say(concat("That throws away the ", before == Winner::draw ? "draw" : "win", ": with best play ",
                 after == Winner::draw ? "it is now a draw" : "you now lose", ".\n"));
    }
  }

  [[nodiscard]] std::string score() const {
    return concat("Alice ", wide_text(now_.alice_points), ", Bob ", wide_text(now_.bob_points));
  }

  void announce_end() {
    const Winner winner = outlook();
    if (now_.position)
      say(concat("\nPosition: ", shown(*now_.position, 56), '\n', game::name_of(now_.position->mover),
                 " has no move. "));
    say(concat(strategy_.traits().scores ? score() + ". " : "",
               render::coloured(winner, winner == Winner::draw       ? "It is a draw."
                                        : winner == winner_of(user_) ? "You win."
                                                                     : "You lose."),
               '\n'));
  }

  game::Strategy& strategy_;
  Meter& meter_;
  game::Player user_;
  Output& output_;
  State now_;
  std::vector<State> history_;  // before each of the user's moves
  std::set<std::string> replies_;
  game::MoveCursor cursor_;
  std::size_t listed_ = 0;
};

class PlayCommand final : public Command {
 public:
  void declare(Flags& flags) override {
    flags.game(game_);
    flags.required("FILE", "The input with the first position", file_);
    flags.cases();
    flags.option("--as", "alice|bob", "Your side (default: the one that moves first)", [this](const std::string& text) {
      side_ = lowercase(text);
      if (side_ != "alice" && side_ != "bob") throw bad_value("--as", "alice or bob", text);
    });
    flags.limits();
  }

  Exit run(const Options& options, Output& output) override {
    try {
      if (file_ == "-")
        throw Error(ErrorKind::usage, "play reads your moves from standard input, so the position must be in a file");
      const Game game = Game::load(game_);
      Budget budget(options);
      detail::Access::of(game).visit_cases(
          Input::file(file_), options, budget,
          [&](game::Strategy& strategy, Meter& meter, std::uint64_t number, std::uint64_t cases) {
            if (number > 1) return;
            if (cases > 1) tell(concat("The input has ", counted(cases, "case"), ". This is the first.\n"));
            const game::Player user = side_.empty()      ? strategy.first().mover
                                      : side_ == "alice" ? game::kAlice
                                                         : game::kBob;
            Match(strategy, meter, user, output).run();
          });
      return Exit::done;
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::limit) throw;
      // The usual advice is to use the claim, which gives no moves.
      throw with_advice(error, "", "perfect play needs a position that the search can finish");
    }
  }

 private:
  std::string game_;
  std::string file_;
  std::string side_;
};

const Registration kPlay({.name = "play",
                          .rank = 30,
                          .summary = "Play against perfect play",
                          .examples = "  whowins play kayles input.txt --as bob\n"},
                         make_command<PlayCommand>);

}  // namespace
}  // namespace whowins::cli
