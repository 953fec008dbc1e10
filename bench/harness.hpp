// Times whole processes, and prints ratios between them.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace whowins::bench {

using Command = std::vector<std::string>;

Command ours(const Command& arguments);
/// The program built from baselines/NAME.cpp.
Command baseline(std::string_view name, const Command& arguments);

/// The least of each figure over the runs.
struct Cost {
  double cpu_seconds = 0;
  double wall_seconds = 0;
  double mebibytes = 0;
  std::uint64_t output_hash = 0;
};

/// Holds what the last run printed.
inline constexpr const char* kOutputFile = "output";

/// Throws if a run fails. `input` is the command's standard input.
Cost measure(Command command, int runs, const std::filesystem::path& input = "/dev/null");

/// Throws unless both printed the same.
void require_same_output(const Cost& a, const Cost& b);

/// Prints one row: a ratio, or a figure in the unit that `what` names.
void report(std::string_view what, double figure);

/// A part adds itself by defining one of these. It runs in a temporary folder.
struct Part {
  using Run = void (*)();
  Part(std::string_view name, Run run) noexcept { all().emplace(name, run); }
  static std::map<std::string_view, Run>& all();
};

}  // namespace whowins::bench
