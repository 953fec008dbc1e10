#include "commands/check/check_game.hpp"

#include <system_error>

#include "base/text.hpp"
#include "command.hpp"
#include "program.hpp"
#include "render/layout.hpp"
#include "render/style.hpp"

namespace whowins::cli {
namespace {

std::string section(std::string_view title, std::string_view text) {
  return concat(render::styled(render::Style::bold, title), '\n', render::excerpt(text));
}

std::string failure_text(const Counterexample& found) {
  // Any lines after the first quote the rules or the program, and must not be wrapped.
  const std::size_t first_end = std::min(found.problem.find('\n'), found.problem.size());
  const std::string_view quote = std::string_view(found.problem).substr(first_end);
  return concat(
      trimmed(render::paragraph(found.problem.substr(0, first_end))), quote, "\n\n", section("Input:", found.input),
      section(
          found.judged_by == Method::search ? "Right answer, by exact search:" : "Right answer, by the known solution:",
          found.expected),
      section("Given answer:", found.actual), found.reason.empty() ? "" : '\n' + render::paragraph(found.reason));
}

class CheckCommand final : public Command {
 public:
  void declare(Flags& flags) override {
    flags.game(game_);
    flags.option("--program", "COMMAND", "Check this program, which reads standard input, instead of the claim",
                 [this](const std::string& text) { program_ = text; });
    flags.seconds("--program-timeout", "The time for one run of a program (default: 3)", program_timeout_);
    flags.option("--save", "FILE", "Write a failing input here", save_);
    flags.seed();
    flags.limits("Look for a mistake for this long (default: 5)");
  }

  Exit run(const Options& options, Output& output) override {
    const Game game = Game::load(game_);
    const std::optional<analysis::Answerer> program =
        program_ ? std::optional(program_answerer(*program_, program_timeout_, options)) : std::nullopt;
    const CheckReport report = api::check(game, program ? &*program : nullptr, options);
    if (!report.counterexample) {
      output.write(
          concat(render::styled(render::Style::bold, "No mistake found."), '\n', render::paragraph(report.coverage)));
      return Exit::done;
    }
    output.write(failure_text(*report.counterexample));
    if (save_.empty()) return Exit::finding;
    if (const int cause = write_file(save_, report.counterexample->input); cause != 0) {
      output.flush();  // what was found is not lost with the file
      throw Error(ErrorKind::io,
                  concat("cannot write '", printable(save_), "': ", std::generic_category().message(cause)));
    }
    output.write(concat("\nThe input is saved in ", printable(save_), ".\n"));
    return Exit::finding;
  }

 private:
  std::string game_;
  std::optional<std::string> program_;
  std::chrono::duration<double> program_timeout_{3};
  std::string save_;
};

const Registration kCheck({.name = "check",
                           .rank = 50,
                           .summary = "Find the smallest input on which a solution is wrong",
                           .examples = "  whowins check chocolate --program ./a.out\n"
                                       "  whowins check my.game --save failing.txt\n"},
                          make_command<CheckCommand>);

}  // namespace
}  // namespace whowins::cli
