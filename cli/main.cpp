// Prepares the process, runs one command, and turns whatever stops it into a message and an exit code.
#include <cstddef>
#include <new>
#include <span>

#include <whowins/error.hpp>

#include "dispatch.hpp"
#include "output.hpp"
#include "platform/process.hpp"
#include "render/diagnostic.hpp"
#include "signals.hpp"

namespace whowins::cli {
namespace {

std::string_view flag_for(Remedy remedy) {
  switch (remedy) {
    case Remedy::none: break;
    case Remedy::counted_cases: return "--cases";
    case Remedy::single_case: return "--single";
    case Remedy::use_claim: return "'--by claim'";
    case Remedy::more_time: return "--timeout";
    case Remedy::check_game: return "'whowins check'";
    case Remedy::list_games: return "'whowins games'";
    case Remedy::use_search: return "'--by search'";
  }
  return "";
}

Exit report_error(const Diagnostic& diagnostic) {
  tell(render::diagnostic_text(diagnostic, flag_for(diagnostic.remedy)));
  return diagnostic.kind == ErrorKind::limit ? Exit::limit : Exit::error;
}

Exit run_and_report(std::span<const char* const> words) {
  Exit status = Exit::done;
  try {
    reserve_standard_streams();
    handle_signals();

    Output output;
    status = dispatch(words, output);
    output.flush();
    return status;
  } catch (const ClosedPipe&) {
    return status;
  } catch (const Error& error) {
    return report_error(error.diagnostic());
  } catch (const std::bad_alloc&) {
    return report_error({.kind = ErrorKind::limit, .cause = "the system has no more memory to give"});
  }
}

}  // namespace
}  // namespace whowins::cli

int main(int argc, char** argv) {
  const std::span<const char* const> words(argv, static_cast<std::size_t>(argc));

  whowins::cli::Exit status{};
  try {
    status = whowins::cli::run_and_report(words.empty() ? words : words.subspan(1));
  } catch (...) {
    // There was not even the memory to report an error.
    status = whowins::cli::Exit::limit;
  }

  whowins::cli::platform::end_children();
  return static_cast<int>(status);
}
