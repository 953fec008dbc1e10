// Rule files on one thread, by `solve` and as exported, against what a strong contestant would write.
#include "base/text.hpp"
#include "search_problems.hpp"

namespace whowins::bench {
namespace {

void race(const Problem& problem) {
  const Command solving = lay_out(problem);
  measure(ours({"export", "rules.game", "--by", "search"}), 1);
  std::filesystem::rename(kOutputFile, "exported.cpp");
  measure({WHOWINS_COMPILER, "-std=c++17", "-O2", "exported.cpp", "-o", "exported"}, 1);

  const Cost rival = measure(problem.rival, 5, "input");
  const Cost solved = measure(ours(solving), 3);
  const Cost exported = measure({"./exported"}, 3, "input");
  require_same_output(rival, solved);
  require_same_output(rival, exported);

  report(concat(problem.name, ", solve's time over the baseline's"), solved.cpu_seconds / rival.cpu_seconds);
  report(concat(problem.name, ", exported time over the baseline's"), exported.cpu_seconds / rival.cpu_seconds);
  report(concat(problem.name, ", solve's memory over the baseline's"), solved.mebibytes / rival.mebibytes);
}

void search_part() {
  for (const Problem& problem : search_problems()) race(problem);
}

const Part kSearch("search", search_part);

}  // namespace
}  // namespace whowins::bench
