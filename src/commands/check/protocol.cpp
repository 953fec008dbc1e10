#include "commands/check/protocol.hpp"

#include <algorithm>
#include <utility>

#include "commands/check/canonical.hpp"
#include "load/access.hpp"
#include "oracle/tally.hpp"

namespace whowins::commands::check {

inputs::LineEnds line_ends_for(const Game& game, const Options& options) {
  // A sample is read at once, unless the rules never end.
  constexpr Seconds kLeastTime{10};

  if (options.layout_sample == nullptr) return {};
  Budget budget({.timeout = std::max(options.timeout.value_or(kLeastTime), kLeastTime),
                 .max_memory = options.max_memory,
                 .cancel = options.cancel});
  Meter meter(budget);
  const std::unique_ptr<game::Rules> rules = detail::Access::of(game).rules()(meter);
  return inputs::learn_line_ends(*rules, *detail::Access::take(*options.layout_sample), budget);
}

VettedTestbed::VettedTestbed(const Game& game, const Options& options, std::optional<Seconds> time, Answering answering,
                             inputs::LineEnds line_ends)
    : Testbed(detail::Access::of(game).setup(), options, time, std::move(line_ends)),
      game_name_(game.name()),
      seed_(options.seed),
      canonical_fault_(refute_canonical(*this)) {
  if (!canonical_fault_ && answering != Answering::by_search_alone) {
    vet_known_solution(answering == Answering::with_all_right_answers ? game::Ways::all : game::Ways::first);
  }
}

// The oracle compares a trusted known solution with each answer that it searches, so it is enough to ask it for some.
void VettedTestbed::vet_known_solution(game::Ways needed) {
  // These take a tenth of a second. The comparison goes on afterwards, for as long as the oracle is used.
  constexpr UInt kSteps = 10'000'000;
  constexpr double kShareOfTime = 0.25;

  oracle().trust_claim(needed);
  // Another seed gives other inputs than those that follow.
  oracle::CaseSource source(*this, ~seed_);
  const UInt end = steps() + kSteps;
  while (oracle().trusts_claim() && steps() < end && !source.is_finished() && !deadline().stops_at(kShareOfTime)) {
    source.next();
  }
}

void VettedTestbed::expect_sound_rules() const {
  if (!canonical_fault_) return;
  throw Error({.kind = ErrorKind::rules,
               .cause = report_of({canonical_fault_}).counterexample->summary,
               .location = {game_name_},
               .hint = "find the input",
               .remedy = Remedy::check_game});
}

Finding VettedTestbed::check(const Candidate* candidate, UInt most_runs) {
  if (canonical_fault_) return {canonical_fault_};

  Finding finding =
      candidate != nullptr ? check_runs(*this, *candidate, seed_, most_runs) : check_claim(*this, seed_, most_runs);
  if (!finding.counterexample && finding.coverage.searched.count == 0) throw oracle::nothing_searched(finding.skipped);

  if (finding.failing_input) canonical_fault_ = refute_canonical_on(*this, *finding.failing_input);
  if (canonical_fault_) return {canonical_fault_};

  finding.claim_is_refuted = oracle().has_refuted_claim();
  finding.claim_is_incomplete = oracle().has_incomplete_claim();
  return finding;
}

}  // namespace whowins::commands::check
