#include "program.hpp"

#include <unistd.h>

#include <system_error>

#include "command_words.hpp"
#include "platform/process.hpp"
#include "render/format.hpp"
#include "render/text.hpp"

namespace whowins::cli {

ProgramRunner runner_of(std::string_view command, std::chrono::duration<double> time_limit, const Options& options) {
  ProgramRunner runner{.is_thread_safe = true, .time_limit = time_limit};
  if (options.max_memory != 0) runner.memory_limit = options.max_memory;

  platform::Launch launch{
      .words = command_words(command), .time_limit = time_limit, .memory_limit = runner.memory_limit};
  launch.path = platform::find_program(launch.words[0]);
  platform::prepare_for_children();

  runner.run = [launch](const RunRequest& request) { return platform::run_program(launch, request); };
  return runner;
}

Error cannot_run(const std::string& name, int cause) {
  std::string hint;
  if (cause == ENOENT && name.find('/') == std::string::npos && access(name.c_str(), F_OK) == 0) {
    hint = "for the file here, write ./" + render::printable(name);
  } else if (cause == EACCES || cause == ENOEXEC) {
    hint = "compile it, or put its interpreter first, as in 'python3 solution.py'";
  }
  return Error(
      {.kind = ErrorKind::usage,
       .cause = render::format("cannot run '{}': {}", render::printable(name), std::generic_category().message(cause)),
       .hint = hint});
}

}  // namespace whowins::cli
