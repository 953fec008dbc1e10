#include "program.hpp"

#include "command_words.hpp"
#include "platform/process.hpp"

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

}  // namespace whowins::cli
