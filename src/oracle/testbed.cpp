#include "oracle/testbed.hpp"

#include <algorithm>

namespace whowins::oracle {
namespace {

// The constants of the rules must be computed however little time there is, but they may not take for ever.
Options with_time_to_start(Options options, std::optional<Seconds> time) {
  constexpr Seconds kLeastTime{2};
  options.timeout = time ? std::optional(std::max(*time, kLeastTime)) : std::nullopt;
  return options;
}

}  // namespace

Testbed::Testbed(const search::Setup& setup, const Options& options, std::optional<Seconds> time,
                 inputs::LineEnds line_ends)
    : make_rules_(setup.make_rules),
      budget_(with_time_to_start(options, time)),
      deadline_(budget_, time),
      worker_(setup, budget_),
      maker_(*worker_.rules, worker_.meter),
      oracle_(worker_, maker_),
      files_(worker_, maker_, oracle_) {
  maker_.may_leave_out_position = true;
  maker_.line_ends = std::move(line_ends);

  // From here on the deadline takes over from the budget's limit.
  budget_.lift_time_limit();
  worker_.meter.abandoned = [this] { return is_late(); };
  files_.reserve_room();
}

}  // namespace whowins::oracle
