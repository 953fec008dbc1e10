// How the library has a solution run that lives outside it, such as in another process. The library starts no process
// itself. Members may be added at the end of each struct.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace whowins {

struct RunRequest {
  /// The program's standard input. It is valid during the call.
  std::string_view input;
  /// No right answer is longer than this many bytes, so the output past them may be dropped.
  std::uint64_t output_to_keep = 0;
  /// A program that prints more bytes than this should be stopped.
  std::uint64_t output_limit = 0;
};

enum class RunEnd {
  finished,         ///< It ended normally.
  crashed,          ///< It ended with a signal, or a status other than 0.
  timed_out,        ///< It was stopped at `ProgramRunner::time_limit`.
  out_of_memory,    ///< It passed `ProgramRunner::memory_limit`.
  too_much_output,  ///< It was stopped at `RunRequest::output_limit`.
};

struct RunResult {
  /// What the program printed until it ended.
  std::string output;
  RunEnd end = RunEnd::finished;
  /// For a crash: what it ended with, as in "exit status 9".
  std::string crash_cause;
  /// For a crash: its standard error, or the end of that. The library picks out the lines that name the cause.
  std::string error_output;
};

struct ProgramRunner {
  /// Runs the program once, and holds it to the limits. It throws only if the program cannot be run at all, and the
  /// exception then ends the library's call.
  std::function<RunResult(const RunRequest&)> run;
  /// If so, up to `Options::threads` threads call `run` at once. Otherwise only the caller's thread does.
  bool is_thread_safe = false;
  /// The limits of one run, the second in bytes. The library only quotes them, and plans its runs by the first.
  std::chrono::duration<double> time_limit{3};
  std::uint64_t memory_limit = std::uint64_t{2} << 30;
};

}  // namespace whowins
