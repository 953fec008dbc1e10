#include "backend/cpp/submission.hpp"
#include "command.hpp"
#include "load/access.hpp"

namespace whowins::cli {

namespace {

class ExportCommand final : public Command {
 public:
  void declare(Flags& flags) override { flags.game(game_); }

  Exit run(const Options& options, Output& output) override {
    const Game game = Game::load(game_);
    const auto& state = detail::Access::of(game);
    state.expect_known_solution();
    if (!state.file.has_claim()) throw Error(ErrorKind::usage, game.name() + " has no claim");
    // Making the rules runs the constants, and so reports a bad CASES or WORDS.
    Budget budget(options);
    Meter meter(budget);
    state.rules()(meter);
    output.write_data(emit::submission(state.program()));
    return Exit::done;
  }

 private:
  std::string game_;
};

const Registration kExport({.name = "export",
                            .rank = 70,
                            .summary = "Print the claim as one C++ file to submit",
                            .examples = "  whowins export my.game > solution.cpp\n"},
                           make_command<ExportCommand>);

}  // namespace
}  // namespace whowins::cli
