// Heap games. Each job is compared with one run of the textbook loop, on 0.16 to heap 100,000.
#include <fstream>
#include <stdexcept>

#include "harness.hpp"

namespace whowins::bench {
namespace {

struct HeapJob {
  std::string game;
  std::string last_heap;
  std::string_view expected;  // within its JSON
  int runs = 5;
};

void run_heap_job(const HeapJob& job, const Cost& unit) {
  const Cost cost = measure(ours({"grundy", job.game, "--to", job.last_heap, "--json", "--threads", "1"}), job.runs);
  std::string json;
  std::getline(std::ifstream(kOutputFile), json);
  if (json.find(job.expected) == std::string::npos) throw std::runtime_error(job.game + " gave " + json);
  report(job.game + " to " + job.last_heap + ", percent of the textbook run",
         100 * cost.cpu_seconds / unit.cpu_seconds);
}

void grundy_part() {
  const Cost unit = measure(baseline("mex", {"0.16", "100000"}), 3);
  require_same_output(unit, measure(ours({"grundy", "0.16", "--to", "100000", "--values"}), 1));
  for (const HeapJob& job : {
           HeapJob{"0.16", "1048576", R"("preperiod":105351,"period":149459,)"},
           HeapJob{"0.56", "1048576", R"("preperiod":326640,"period":144,)"},
           HeapJob{"0.354", "1048576", R"("largest":113,)"},
           HeapJob{"0.376", "524288", R"("largest":176,)"},
           HeapJob{"0.6", "524288", R"("largest":292,)", 3},
           HeapJob{"grundys-game", "1048576", R"("largest":231,)", 3},
           HeapJob{"0.376", "5000000", R"("preperiod":2268248,"period":4,)", 1},
           HeapJob{"0.354", "30000000", R"("preperiod":10061916,"period":1180,)", 1},
       }) {
    run_heap_job(job, unit);
  }
  const Cost plain = measure(baseline("mex", {"0.007", "100000"}), 3);
  const Cost dense = measure(ours({"grundy", "0.007", "--to", "100000", "--values", "--threads", "1"}), 3);
  require_same_output(plain, dense);
  report("0.007 to 100000, times the textbook loop", plain.cpu_seconds / dense.cpu_seconds);
}

const Part kGrundy("grundy", grundy_part);

}  // namespace
}  // namespace whowins::bench
