// The command of the npm package, against the native one.
#include <filesystem>
#include <fstream>
#include <iostream>

#include "base/text.hpp"
#include "search_problems.hpp"

namespace whowins::bench {
namespace {

constexpr const char* kPackagedCommand = WHOWINS_BUILD_ROOT "/../npm-package/lib/main.js";

// Node compiles on other threads, so it is the elapsed time that a user notices.
Cost measure_packaged(Command arguments) {
  arguments.insert(arguments.begin(), {"node", kPackagedCommand});
  return measure(arguments, 5);
}

void webassembly_part() {
  if (!std::filesystem::exists(kPackagedCommand)) {
    std::cout << "The part 'webassembly' is left out until 'scripts/web build' has run.\n";
    return;
  }

  std::ofstream("input") << "1 1";
  const double start_up = measure_packaged({"solve", "nim", "input", "--by", "search"}).wall_seconds;
  report("the start of the npm command, in seconds", start_up);

  for (const Problem& problem : search_problems()) {
    const Command arguments = lay_out(problem);
    const Cost native = measure(ours(arguments), 5);
    const Cost packaged = measure_packaged(arguments);
    require_same_output(native, packaged);
    report(concat(problem.name, ", search time over the native"),
           (packaged.wall_seconds - start_up) / native.wall_seconds);
    report(concat(problem.name, ", the same with the start"), packaged.wall_seconds / native.wall_seconds);
  }
}

const Part kWebassembly("webassembly", webassembly_part);

}  // namespace
}  // namespace whowins::bench
