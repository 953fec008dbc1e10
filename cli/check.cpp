#include "commands/check/check_game.hpp"

#include <system_error>

#include "base/text.hpp"
#include "commands.hpp"
#include "program.hpp"
#include "render/layout.hpp"
#include "terminal.hpp"

namespace whowins::cli {
namespace {

std::string section(std::string_view title, std::string_view text) {
  return concat(styled(Style::bold, title), '\n', excerpt(text));
}

std::string failure_text(const Counterexample& found) {
  // Any lines after the first quote the rules or the program, and must not be wrapped.
  const std::size_t first_end = std::min(found.problem.find('\n'), found.problem.size());
  const std::string_view quote = std::string_view(found.problem).substr(first_end);
  return concat(trimmed(paragraph(found.problem.substr(0, first_end))), quote, "\n\n", section("Input:", found.input),
                section(found.judged_by == Method::search ? "Right answer, by exact search:"
                                                          : "Right answer, by the known solution:",
                        found.expected),
                section("Given answer:", found.actual), found.reason.empty() ? "" : '\n' + paragraph(found.reason));
}

}  // namespace

Exit run_check(const Arguments& arguments, Output& output) {
  const Game game = Game::load(arguments.game);
  const std::optional<analysis::Answerer> program =
      arguments.program ? std::optional(program_answerer(*arguments.program, arguments)) : std::nullopt;
  const CheckReport report = api::check(game, program ? &*program : nullptr, arguments.options);
  if (!report.counterexample) {
    output.write(concat(styled(Style::bold, "No mistake found."), '\n', paragraph(report.coverage)));
    return Exit::done;
  }
  output.write(failure_text(*report.counterexample));
  if (arguments.save.empty()) return Exit::finding;
  if (const int cause = write_file(arguments.save, report.counterexample->input); cause != 0) {
    output.flush();  // what was found is not lost with the file
    throw Error(ErrorKind::io,
                concat("cannot write '", printable(arguments.save), "': ", std::generic_category().message(cause)));
  }
  output.write(concat("\nThe input is saved in ", printable(arguments.save), ".\n"));
  return Exit::finding;
}

}  // namespace whowins::cli
