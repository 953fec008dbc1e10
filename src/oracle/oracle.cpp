#include "oracle/oracle.hpp"

#include <utility>

#include "inputs/skipped.hpp"
#include "oracle/self_test.hpp"

namespace whowins::oracle {

Oracle::Oracle(search::Worker& worker, inputs::InputMaker& maker) : worker_(worker), maker_(maker) {}
Oracle::~Oracle() = default;

std::optional<game::Answer> Oracle::by_search(const inputs::MadeInput& input, UInt steps) {
  overflow_.reset();
  if (!input.entered.has_position) return std::nullopt;

  std::optional<game::Answer> found;
  bool is_full = false;
  try {
    found = within_steps(worker_.meter, steps, [&] { return worker_.search->answer(input.entered, game::Ways::all); });
  } catch (const OutOfMemory&) {
    is_full = true;
  } catch (const game::Overflow& error) {
    worker_.meter.charge(inputs::kStepsForAnOverflow);
    overflow_ = inputs::with_input(error, input.text);
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::rules) throw;
    throw inputs::with_input(error, input.text);
  }

  // A table that is kept speeds up the next input, until it outgrows the caches or crowds out all else.
  constexpr std::size_t kMostKeptPositions = 2'500'000;
  const Memory& memory = worker_.meter.memory();
  if (is_full || worker_.search->positions() > kMostKeptPositions || memory.used() > memory.limit() / 2) {
    worker_.search->forget();
  }
  return found;
}

std::optional<game::Answer> Oracle::by_claim(const game::Case& entered, UInt steps) {
  try {
    return within_steps(worker_.meter, steps, [&] { return worker_.known_answer(entered, needed_); });
  } catch (const OutOfMemory&) {
    return std::nullopt;
  }
}

std::optional<Sample> Oracle::answer(inputs::MadeInput input, UInt search_steps, UInt claim_steps) {
  // Where the search has answered, the known solution is only being tested, which is worth this many searches at most.
  constexpr UInt kSearchesForATest = 10;

  overflow_.reset();
  const std::optional<game::Answer> searched = search_steps > 0 ? by_search(input, search_steps) : std::nullopt;

  std::optional<game::Answer> claimed;
  try {
    const UInt steps = searched ? kSearchesForATest * search_steps : claim_steps;
    if (trusts_claim()) claimed = by_claim(input.entered, steps);
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::rules) throw;
    // To fail on an input that is past the search, as by an overflow, says nothing against its other answers.
    if (searched) trust_ = Trust::lost;
  }

  if (searched && claimed) compare(*searched, *claimed);
  if (!searched && !claimed) return std::nullopt;
  return Sample{std::move(input), searched ? *searched : *claimed, searched.has_value()};
}

QuickSolution Oracle::known_solution() {
  return [this](inputs::MadeInput input, UInt steps) { return answer(std::move(input), 0, steps); };
}

bool Oracle::survives_self_test(const inputs::MadeInput* suspect) {
  // These take about a fifth of a second.
  constexpr UInt kSteps = 20'000'000;

  if (!trusts_claim() || !worker_.rules->traits().has_claim) return trusts_claim();
  Meter& meter = worker_.meter;
  if (!self_test_) self_test_ = std::make_unique<SelfTest>(*worker_.rules, meter, 1, maker_.reserved_sums);

  // To fail on one input says nothing against the claim's other answers.
  std::optional<Flaw> flaw = suspect != nullptr ? self_test_->at(suspect->tape) : std::nullopt;
  for (const UInt end = meter.steps() + kSteps; (!flaw || flaw->error) && meter.steps() < end;) {
    flaw = self_test_->run(end - meter.steps());
    if (!flaw) break;
  }
  if (flaw && !flaw->error) trust_ = Trust::lost;
  return trusts_claim();
}

bool Oracle::confirm(Sample& sample, UInt steps) {
  if (sample.is_searched) return true;
  if (const std::optional<game::Answer> searched = by_search(sample.input, steps)) {
    compare(*searched, sample.right);
    sample.right = *searched;
    sample.is_searched = true;
  }
  return trusts_claim();
}

void Oracle::compare(const game::Answer& searched, const game::Answer& claimed) {
  if (!searched.accepts(claimed.text)) {
    trust_ = Trust::lost;
    return;
  }

  const auto is_right = [&](const std::string& text) { return searched.accepts(text); };
  const bool gives_all =
      claimed.others.size() == searched.others.size() && std::ranges::all_of(claimed.others, is_right);
  if (needed_ == game::Ways::all && !gives_all && trusts_claim()) trust_ = Trust::incomplete;
}

void Oracle::trust_claim(game::Ways needed) {
  needed_ = needed;
  if (trust_ == Trust::none && worker_.has_known_solution()) trust_ = Trust::given;
}

}  // namespace whowins::oracle
