#include "render/explain.hpp"

#include <whowins/explain.hpp>

#include "command.hpp"
#include "input_file.hpp"

namespace whowins::cli {
namespace {

class ExplainCommand final : public Command {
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
    const auto print = [&](const Explanation& explanation) {
      if (json_) {
        output.write_data(render::explanation_json(explanation));
      } else {
        output.write(render::explanation_text(explanation));
      }
      // The next case may take long.
      output.flush();
    };

    explain_each(game, open_input(file_, game), print, options);
    return Exit::done;
  }

 private:
  std::string game_;
  std::string file_;
  bool json_ = false;
};

const Registration kExplain({.name = "explain",
                             .rank = 20,
                             .summary = "Show who wins and why, the first moves and a line of best play",
                             .examples = "  echo '[3, 4, 5]' | whowins explain nim\n"},
                            make_command<ExplainCommand>);

}  // namespace
}  // namespace whowins::cli
