#include "api/check.hpp"

#include "base/text.hpp"
#include "commands.hpp"
#include "layout.hpp"
#include "program.hpp"
#include "terminal.hpp"

namespace whowins::cli {
namespace {

// Indented, and cut down to a screenful.
std::string excerpt(std::string_view text) {
  constexpr std::size_t kMostLines = 16;
  constexpr std::size_t kLongestLine = 400;
  if (trimmed(text).empty()) return "  (nothing)\n";
  if (text.ends_with('\n')) text.remove_suffix(1);
  std::string shown;
  for (std::size_t lines = 0, end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
    if (++lines > kMostLines)
      return concat(shown, "  ... and ", counted(static_cast<Word>(std::ranges::count(text, '\n')) + 1, "more line"),
                    '\n');
    end = text.find('\n');
    const std::string_view line = text.substr(0, end).substr(
        0, end != std::string_view::npos && end > 0 && text[end - 1] == '\r' ? end - 1 : end);
    shown += concat("  ", printable(line.substr(0, kLongestLine)), line.size() > kLongestLine ? " ..." : "", '\n');
  }
  return shown;
}

std::string section(std::string_view title, std::string_view text) {
  return concat(styled(Stream::out, Style::bold, title), '\n', excerpt(text));
}

std::string failure_text(const Counterexample& found) {
  const bool quotes_source = found.problem.find('\n') != std::string::npos;
  return concat(quotes_source ? found.problem + '\n' : paragraph(found.problem), '\n', section("Input:", found.input),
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
    output.write(concat(styled(Stream::out, Style::bold, "No mistake found."), '\n', paragraph(report.coverage)));
    return Exit::done;
  }
  output.write(failure_text(*report.counterexample));
  if (arguments.save.empty()) return Exit::finding;
  try {
    write_file(arguments.save, report.counterexample->input, Existing::replace);
  } catch (const Error&) {
    output.flush();  // what was found is not lost with the file
    throw;
  }
  output.write(concat("\nThe input is saved in ", printable(arguments.save), ".\n"));
  return Exit::finding;
}

}  // namespace whowins::cli
