#include <whowins/solve.hpp>

#include <whowins/error.hpp>

#include "command.hpp"
#include "input_file.hpp"
#include "render/solve.hpp"

namespace whowins::cli {
namespace {

void print_answers(const Answers& answers, bool as_json, Output& output) {
  const auto write = [&](std::string_view text) { output.write_data(text); };
  if (as_json) {
    render::write_answers_json(answers, write);
  } else {
    answers.print(write);
  }
  output.flush();
}

class SolveCommand final : public Command {
 public:
  void declare(Flags& flags) override {
    flags.game(game_);
    flags.input(file_);
    flags.method();
    flags.json(json_);
    flags.limits();
  }

  Exit run(const Options& options, Output& output) override {
    const Game game = Game::load(game_);

    Options solving = options;
    solving.needs_winners = json_;

    Answers answers;
    try {
      solve_into(answers, game, open_input(file_, game), solving);
    } catch (const Error& error) {
      // The cases before a limit were answered rightly, and the work on them should not be lost.
      if (error.kind() == ErrorKind::limit) print_answers(answers, json_, output);
      throw;
    }

    print_answers(answers, json_, output);
    return Exit::done;
  }

 private:
  std::string game_;
  std::string file_;
  bool json_ = false;
};

const Registration kSolve({.name = "solve",
                           .rank = 10,
                           .summary = "Print who wins each case, as a judge expects",
                           .examples = "  whowins solve buckets input.txt\n"
                                       "  whowins solve my.game input.txt --timeout 10\n"
                                       "  echo 'piles = [5, 8, 2]' | whowins solve chocolate\n"},
                          make_command<SolveCommand>);

}  // namespace
}  // namespace whowins::cli
