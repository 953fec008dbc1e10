#include <new>

#include "allocation.hpp"
#include "base/text.hpp"
#include "children.hpp"
#include "commands.hpp"
#include "signals.hpp"
#include "terminal.hpp"

namespace whowins::cli {
namespace {

// Every hint with a remedy ends in words that the flag completes.
std::string_view flag_for(Remedy remedy) {
  switch (remedy) {
    case Remedy::none: break;
    case Remedy::counted_cases: return " with --cases";
    case Remedy::single_case: return " with --single";
    case Remedy::use_claim: return " with '--by claim'";
    case Remedy::more_time: return " with --timeout";
  }
  return "";
}

Exit report(const Error& error) {
  const Location& at = error.location();
  std::string place = at.file.empty() ? "whowins" : printable(at.file);
  if (at.line != 0) place += concat(':', at.line, ':', at.column);
  tell(concat(styled(Style::bold, place + ": "), styled(Style::error, "error: "), error.message(),
              flag_for(error.diagnostic().remedy), '\n'));
  return error.kind() == ErrorKind::limit ? Exit::limit : Exit::error;
}

Exit run(int argc, const char* const* argv) {
  Exit status = Exit::done;
  try {
    reserve_standard_streams();
    handle_signals();
    Output output;
    if (std::optional<Arguments> arguments = parse_arguments(argc, argv, output)) {
      limit_allocations(arguments->options.max_memory);
      if (can_show_progress()) arguments->options.on_progress = show_progress;
      status = arguments->command(*arguments, output);
    }
    output.flush();
    return status;
  } catch (const ClosedPipe&) {
    return status;
  } catch (const Error& error) {
    return report(error);
  } catch (const std::bad_alloc&) {
    return report(Error(ErrorKind::limit, "the system has no more memory to give"));
  }
}

}  // namespace
}  // namespace whowins::cli

int main(int argc, char** argv) {
  whowins::cli::Exit status{};
  try {
    status = whowins::cli::run(argc, argv);
  } catch (...) {
    status = whowins::cli::Exit::limit;  // there was not even the memory to report an error
  }
  whowins::cli::end_children();
  return static_cast<int>(status);
}
