#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include <whowins/error.hpp>
#include <whowins/options.hpp>
#include <whowins/program_runner.hpp>

namespace whowins::cli {

/// Runs the user's command without a shell. `options.max_memory`, if it is set, is also the limit of each run. Throws a
/// usage error at once if the command names no program.
ProgramRunner runner_of(std::string_view command, std::chrono::duration<double> time_limit, const Options& options);

/// Words the `errno` with which a program failed to start.
Error cannot_run(const std::string& name, int cause);

}  // namespace whowins::cli
