// Rule files on one thread against searches written in C++ with std::map.
#include <array>
#include <fstream>
#include <iostream>

#include "base/text.hpp"
#include "game/text_feed.hpp"
#include "harness.hpp"
#include "load/access.hpp"
#include "solve/search/solve_cases.hpp"

namespace whowins::bench {
namespace {

// As whole positions. The catalogue's Nim is a sum, which would take no time.
constexpr std::string_view kWholeNim = R"(
def start():
    return read_list(read(1, 9), 0, 99)

def move(heaps):
    i = choose(range(len(heaps)))
    heaps[i] -= choose(range(1, heaps[i] + 1))
    return heaps

def canonical(heaps):
    return sorted(heaps)
)";

struct Contest {
  std::string name;
  std::string source;
  std::string heaps;
};

void race(const Contest& contest) {
  std::ofstream("rules.game") << contest.source;
  std::ofstream("heaps") << contest.heaps;
  const Cost map = measure(baseline("map_search", {contest.name}), 2, "heaps");
  const Cost rules = measure(ours({"solve", "rules.game", "heaps", "--single", "--threads", "1"}), 3);
  require_same_output(map, rules);
  report(contest.name + ", times the std::map search", map.cpu_seconds / rules.cpu_seconds);
  report(contest.name + ", its memory over ours", map.mebibytes / rules.mebibytes);
}

std::size_t count_positions(const Contest& contest) {
  Budget budget;
  const search::Worker worker(detail::Access::of(Game::from_source(contest.source)).setup(), budget);
  Input input = Input::text(contest.heaps);
  game::TextFeed feed(*worker.rules, detail::Access::take(input), Cases::single, game::Purpose::everything, budget);
  for (game::Case read; feed.next(read);) worker.search->answer(read);
  return worker.search->positions();
}

void search_part() {
  const std::string buckets(Game::named("buckets").source());
  const std::string eight_buckets = "8  18 18 18 18 18 18 18 18";
  const std::array contests{Contest{"nim", std::string(kWholeNim), "4  47 48 49 50"},
                            Contest{"buckets", buckets, eight_buckets},
                            Contest{"score", buckets + "def answer(value, a): return value\n", eight_buckets}};
  for (const Contest& contest : contests) race(contest);
  // Only now, as this process's memory would count towards its children's peaks.
  for (const Contest& contest : contests)
    std::cout << contest.name << ": " << counted(count_positions(contest), "position") << '\n';
}

const Part kSearch("search", search_part);

}  // namespace
}  // namespace whowins::bench
