// All that the command needs of an operating system to run a user's program. Each system has one file that implements
// it, named process_SYSTEM.cpp.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

#include <whowins/program_runner.hpp>

namespace whowins::cli::platform {

/// A program, and the limits of one run of it.
struct Launch {
  /// The file to run, from `find_program`.
  std::string path;
  /// Its name as the user wrote it, and then its arguments.
  std::vector<std::string> words;
  std::chrono::duration<double> time_limit{};
  /// In bytes, for the program together with all that it starts.
  std::uint64_t memory_limit = 0;
};

/// Says whether a backslash separates folders, as on Windows, and so cannot escape anything in a command.
bool has_backslashes_in_paths();

/// Returns the path of the program that a shell would run for this name. Throws a usage error if there is none.
std::string find_program(const std::string& name);

/// Must be called before the first run, while no other thread is at work. To call it again does nothing.
void prepare_for_children();

/// Runs the program once, and waits for it. Any thread may call this. Throws if the program cannot be started.
RunResult run_program(const Launch& launch, const RunRequest& request);

/// Ends every process that the runs have left behind, and waits for them. It is safe in a signal handler. From then on
/// `run_program` never returns, so that a child that is ended here is not taken to have crashed.
void end_children();

}  // namespace whowins::cli::platform
