#include <whowins/check.hpp>

#include <optional>
#include <system_error>

#include "command.hpp"
#include "judge_flags.hpp"
#include "program.hpp"
#include "render/check.hpp"
#include "render/format.hpp"
#include "render/text.hpp"

namespace whowins::cli {
namespace {

class CheckCommand final : public Command {
 public:
  void declare(Flags& flags) override {
    flags.game(game_);
    flags.option("--program", "COMMAND", "Check this program, which reads standard input, instead of the claim",
                 [this](const std::string& text) { program_ = text; });
    flags.seconds("--program-timeout", "The time for one run of a program (default: 3)", program_timeout_);
    judge_.declare(flags);
    flags.option("--save", "FILE", "Write a failing input here", save_);
    flags.json(json_);
    flags.seed();
    flags.limits("Look for a mistake for this long (default: 5)");
  }

  Exit run(const Options& given, Output& output) override {
    const Game game = Game::load(game_);
    const Options options = judge_.added_to(given);
    const CheckReport report =
        program_ ? check_program(game, runner_of(*program_, program_timeout_, options), options) : check(game, options);

    if (json_) {
      output.write_data(render::check_json(report));
    } else {
      output.write(render::check_text(report));
    }
    if (!report.counterexample) return Exit::done;

    if (!save_.empty()) {
      save(report.counterexample->input, output);
    } else if (!json_ && !report.counterexample->description.empty()) {
      output.write("\n--save FILE writes the whole input.\n");
    }
    return Exit::finding;
  }

 private:
  void save(std::string_view input, Output& output) const {
    const std::string name = render::printable(save_);
    if (const int cause = write_file(save_, input); cause != 0) {
      // What was found must not be lost with the file.
      output.flush();
      throw Error(ErrorKind::io, render::format("cannot write '{}': {}", name, std::generic_category().message(cause)));
    }
    if (!json_) output.write(render::format("\nThe input is saved in {}.\n", name));
  }

  std::string game_;
  std::optional<std::string> program_;
  std::chrono::duration<double> program_timeout_ = ProgramRunner().time_limit;
  JudgeFlags judge_;
  std::string save_;
  bool json_ = false;
};

const Registration kCheck({.name = "check",
                           .rank = 50,
                           .summary = "Find the smallest input on which a solution is wrong",
                           .examples = "  whowins check chocolate --program ./a.out\n"
                                       "  whowins check my.game --save failing.txt\n"},
                          make_command<CheckCommand>);

}  // namespace
}  // namespace whowins::cli
