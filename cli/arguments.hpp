#pragma once

#include <optional>
#include <string>
#include <vector>

#include <whowins/options.hpp>

namespace whowins::cli {

enum class Exit { done = 0, finding = 1, error = 2, limit = 3 };

enum class Format { text, csv, svg };

struct Arguments;
class Output;
using Command = Exit (*)(const Arguments&, Output&);

/// The command line, checked. Each command reads the members that it has flags for.
struct Arguments {
  Command command = nullptr;
  std::string game;
  std::string file = "-";
  Options options;
  bool json = false;
  bool source = false;
  std::string side;
  std::vector<std::string> ranges;
  std::optional<std::string> program;
  std::chrono::duration<double> program_timeout{3};
  std::string save;
  std::string out = "tests";
  std::vector<std::string> kill;
  bool values = false;
  Format format = Format::text;
  std::optional<std::int64_t> last_heap;
};

/// Throws a usage error, or writes help or the version to `output` and returns nothing.
std::optional<Arguments> parse_arguments(int argc, const char* const* argv, Output& output);

}  // namespace whowins::cli
