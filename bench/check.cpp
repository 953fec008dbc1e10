// The time from a wrong claim to a shrunk counterexample, as a whole process.
#include <algorithm>
#include <fstream>
#include <iostream>

#include "../tests/support/mistakes.hpp"
#include "harness.hpp"

namespace whowins::bench {
namespace {

void check_part() {
  std::vector<double> times;
  for (const test::Mistake& mistake : test::kMistakes) {
    std::ofstream("wrong.game") << mistake.rules;
    // Status 1 is a finding, and any other fails the run.
    Command command{"/bin/sh", "-c", R"("$@"; test $? = 1)", "sh"};
    for (const std::string& word : ours({"check", "wrong.game"})) command.push_back(word);
    times.push_back(measure(command, 3).wall_seconds);
    std::cout << mistake.name << ": " << static_cast<int>(times.back() * 1000 + 1) << " ms\n";
  }
  std::ranges::sort(times);
  report("the median time to a counterexample, in ms", 1000 * times[times.size() / 2]);
}

const Part kCheck("check", check_part);

}  // namespace
}  // namespace whowins::bench
