// Runs programs under Node. WebAssembly has no processes, so the host starts them, limits them and ends them.
#include <unistd.h>

#include <cerrno>

#include "platform/host_node.hpp"
#include "platform/process.hpp"
#include "program.hpp"

namespace whowins::cli::platform {
namespace {

using emscripten::val;

RunEnd run_end_named(std::string_view name) {
  if (name == "crashed") return RunEnd::crashed;
  if (name == "timed_out") return RunEnd::timed_out;
  if (name == "too_much_output") return RunEnd::too_much_output;
  return RunEnd::finished;
}

}  // namespace

bool has_backslashes_in_paths() { return host()["isWindows"].as<bool>(); }

std::string find_program(const std::string& name) {
  const val path = host().call<val>("findProgram", name);
  if (!path.isNull()) return path.as<std::string>();

  const bool is_there = name.find('/') != std::string::npos && access(name.c_str(), F_OK) == 0;
  throw cannot_run(name, is_there ? EACCES : ENOENT);
}

void prepare_for_children() {}

RunResult run_program(const Launch& launch, const RunRequest& request) {
  val run = val::object();
  run.set("path", launch.path);
  run.set("args", val::array(launch.words.begin() + 1, launch.words.end()));
  run.set("input", std::string(request.input));
  run.set("seconds", launch.time_limit.count());
  run.set("outputToKeep", static_cast<double>(request.output_to_keep));
  run.set("outputLimit", static_cast<double>(request.output_limit));

  const val ran = host().call<val>("runProgram", run);
  const auto end = ran["end"].as<std::string>();
  if (end == "not_started") throw cannot_run(launch.words[0], ENOEXEC);
  return {.output = ran["output"].as<std::string>(),
          .end = run_end_named(end),
          .crash_cause = ran["crashCause"].as<std::string>(),
          .error_output = ran["errorOutput"].as<std::string>()};
}

void end_children() {}

}  // namespace whowins::cli::platform
