#include "commands/discover/discoverer.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <map>
#include <set>

#include "base/text.hpp"
#include "commands/discover/conjecture.hpp"
#include "commands/discover/extension.hpp"
#include "commands/discover/training_set.hpp"
#include "oracle/tally.hpp"

namespace whowins::commands::discover {
namespace {

using oracle::Sample;

// The steps that go into solving inputs before the first fit. They take about a second.
constexpr UInt kStepsToStart = 40'000'000;
// The steps in which fresh inputs must fail to break a formula. A longer formula is more likely to fit by luck, so it
// is attacked for longer: from about one second to five.
constexpr UInt kStepsForAnyAttack = 24'000'000;
constexpr UInt kStepsForEachUnitOfCost = 4'000'000;

// A short formula has one or two tests. Past the cost of a long one, most fits are luck.
constexpr int kCostOfAShortFormula = 17;
constexpr int kCostOfALongFormula = 42;

struct Stage {
  Effort effort;
  int cost_limit;
};

// A short formula is the more likely to be right, so each effort is spent on those before the effort below it is spent
// on long ones.
constexpr auto kStages = std::to_array<Stage>({
    {Effort::quick, kCostOfAShortFormula},
    {Effort::moderate, kCostOfAShortFormula},
    {Effort::quick, kCostOfALongFormula},
    {Effort::many_terms, kCostOfAShortFormula},
    {Effort::moderate, kCostOfALongFormula},
    {Effort::many_terms, kCostOfALongFormula},
    {Effort::many_trees, kCostOfALongFormula},
});

// A formula that has passed every test.
struct Survivor {
  std::string claim;
  UInt consistent_inputs = 0;
};

class Discoverer {
 public:
  Discoverer(const lang::Program& program, oracle::Testbed& testbed, UInt seed, double thoroughness)
      : program_(program),
        testbed_(testbed),
        source_(testbed, seed),
        rng_(seed),
        seed_(seed),
        thoroughness_(thoroughness) {}

  Discovery run() {
    const Progress progress(testbed_.meter(), [&] {
      return concat(counted(solved_.size(), "input"), " solved, ", counted(refuted_, "formula"), " refuted, ",
                    duration_text(testbed_.budget().elapsed()));
    });

    do {
      solve_more(kStepsToStart, nullptr);
    } while (solved_.empty() && !source_.is_finished() && !testbed_.is_late());
    if (solved_.empty()) {
      source_.skipped().throw_any_overflow();
      return result(DiscoveryEnd::nothing_solved);
    }

    try {
      if (std::optional<Survivor> survivor = search()) return result(DiscoveryEnd::found, std::move(*survivor));
    } catch (const OutOfSteps&) {
      // This is how the deadline stops a fit.
      return result(DiscoveryEnd::out_of_time);
    }
    return result(testbed_.is_late() ? DiscoveryEnd::out_of_time : DiscoveryEnd::no_formula);
  }

 private:
  Discovery result(DiscoveryEnd end, Survivor survivor = {}) {
    if (!is_full_) tally_.catch_up(source_);
    return {.end = end,
            .claim = std::move(survivor.claim),
            .inputs = tally_.coverage(source_.skipped()),
            .consistent_inputs = survivor.consistent_inputs,
            .refuted = refuted_,
            .elapsed = testbed_.budget().elapsed()};
  }

  std::optional<Survivor> search() {
    // In a sum, a formula for one part's Grundy value is the natural one, so it is tried first.
    std::deque<TrainingSet> sets;
    if (program_.is_sum && program_.answer == nullptr)
      sets.emplace_back(program_, testbed_, solved_, Unit::part, seed_);
    sets.emplace_back(program_, testbed_, solved_, Unit::position, seed_);

    for (const Stage& stage : kStages) {
      for (TrainingSet& examples : sets) {
        if (std::optional<Survivor> survivor = refine(examples, stage)) return survivor;
      }
    }
    return std::nullopt;
  }

  // Fits and attacks until a formula survives, or none fits.
  std::optional<Survivor> refine(TrainingSet& examples, Stage stage) {
    // A stage whose formulas keep failing is fitting noise. By then it has replaced the whole training set.
    constexpr int kMostRounds = 14;

    for (int round = 0; round < kMostRounds && !testbed_.is_late(); ++round) {
      const std::optional<Formula> formula = examples.fit(stage.effort, stage.cost_limit);
      if (!formula) return std::nullopt;
      const std::string claim = examples.measures().function_with("claim", formula->body);
      std::optional<Conjecture> conjecture = barred_.contains(claim) ? std::nullopt : compile(claim);
      if (!conjecture) return std::nullopt;

      const std::vector<Sample> breaking = counterexamples(*conjecture, formula->cost);
      const std::optional<UInt> consistent = breaking.empty() ? last_tests(*conjecture, formula->cost) : std::nullopt;
      // The deadline may have cut any of those tests short, and then their results mean nothing.
      if (testbed_.is_late()) return std::nullopt;
      if (consistent) return Survivor{claim, *consistent};

      ++refuted_;
      bool has_learnt = false;
      for (const Sample& sample : breaking) has_learnt |= examples.add_counterexample(sample);
      if (!has_learnt) barred_.insert(claim);
    }
    return std::nullopt;
  }

  // Returns nothing where the file hides a built-in that the formula uses, or the formula could return a bool.
  std::optional<Conjecture> compile(std::string_view claim) {
    try {
      return Conjecture(extended_rules(program_, claim, testbed_.meter()), testbed_);
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::rules) throw;
      return std::nullopt;
    }
  }

  // Solves fresh inputs for these steps, scaled by the thoroughness. It stops early at one on which the conjecture
  // fails, and returns that.
  std::optional<Sample> solve_more(UInt steps, Conjecture* conjecture) {
    const UInt end = testbed_.steps() + static_cast<UInt>(thoroughness_ * static_cast<double>(steps));
    while (testbed_.steps() < end && !source_.is_finished() && !testbed_.is_late()) {
      std::optional<Sample> sample = source_.next();
      if (!sample) continue;

      const bool breaks = conjecture != nullptr && !conjecture->holds_on(*sample);
      if (testbed_.is_late()) {
        source_.skip_last();
        break;
      }

      // The tape is most of a sample's memory, and is not needed again.
      sample->input.tape = {};
      if (!is_full_ || breaks) keep(*sample);
      if (breaks) return sample;
    }
    return std::nullopt;
  }

  // The solved inputs may take a quarter of the memory. After that, a fresh one is kept only if it breaks a formula.
  void keep(const Sample& sample) {
    solved_.push_back(sample);
    tally_.add(sample);

    // The vector holds up to three times its samples while it grows.
    const inputs::MadeInput& input = sample.input;
    kept_bytes_ += 3 * sizeof(Sample) + input.text.size() + input.entered.first.bytes.size() +
                   input.entered.constants.size() + sample.right.text.size();
    if (!is_full_ && kept_bytes_ >= testbed_.budget().memory().limit() / 4) {
      tally_.catch_up(source_);
      is_full_ = true;
    }
  }

  // Returns some of the solved inputs that break the formula or, if none does, a fresh one that does.
  std::vector<Sample> counterexamples(Conjecture& conjecture, int cost) {
    // These are enough to steer the next fit, and leave most of the training set as it is.
    constexpr std::size_t kWanted = 32;
    constexpr std::size_t kMostToChooseFrom = 20 * kWanted;

    std::vector<const Sample*> wrong;
    for (const Sample& sample : solved_) {
      if (wrong.size() == kMostToChooseFrom || testbed_.is_late()) break;
      if (!conjecture.holds_on(sample)) wrong.push_back(&sample);
    }

    // Half are the earliest, which are small and so show the special cases. The others are drawn at random.
    std::vector<Sample> chosen;
    for (std::size_t k = 0; k < std::min(kWanted, wrong.size()); ++k) {
      const bool takes_next = k < kWanted / 2 || wrong.size() <= kWanted;
      chosen.push_back(takes_next ? *wrong[k] : *rng_.among(wrong));
    }
    if (!chosen.empty()) return chosen;

    const UInt steps = kStepsForAnyAttack + kStepsForEachUnitOfCost * static_cast<UInt>(cost);
    if (std::optional<Sample> fresh = solve_more(steps, &conjecture)) chosen.push_back(std::move(*fresh));
    return chosen;
  }

  // These are for a formula that no solved input breaks. Returns its count of consistent inputs if it passes.
  std::optional<UInt> last_tests(Conjecture& conjecture, int cost) {
    if (testbed_.is_late() || !has_evidence_for(cost)) return std::nullopt;

    const std::optional<UInt> consistent = knows_all_inputs() ? 0 : conjecture.count_consistent(solved_, seed_);
    if (!consistent || !conjecture.is_safe_at_the_limits(seed_)) return std::nullopt;
    return consistent;
  }

  [[nodiscard]] bool knows_all_inputs() const { return source_.gave_all() && !is_full_; }

  // A long formula can fit a few positions by luck, and many inputs may be one position. So the evidence is the number
  // of different positions that lack the commonest answer, and it must grow with the square of the cost.
  [[nodiscard]] bool has_evidence_for(int cost) const {
    // A formula of one simple test is believed whatever the evidence.
    constexpr int kCostThatNeedsNone = 8;

    if (knows_all_inputs()) return true;
    std::map<std::string_view, std::set<std::pair<std::string_view, std::string_view>>> by_answer;
    for (const Sample& sample : solved_) {
      by_answer[sample.right.text].emplace(sample.input.entered.first.bytes, sample.input.entered.constants);
    }

    std::size_t all = 0;
    std::size_t commonest = 0;
    for (const auto& [answer, positions] : by_answer) {
      all += positions.size();
      commonest = std::max(commonest, positions.size());
    }
    const auto excess = static_cast<std::size_t>(std::max(cost - kCostThatNeedsNone, 0));
    return all - commonest >= excess * excess / 2;
  }

  const lang::Program& program_;
  oracle::Testbed& testbed_;
  oracle::CaseSource source_;
  Rng rng_;
  UInt seed_;
  double thoroughness_;

  std::vector<Sample> solved_;
  oracle::Tally tally_;  // it counts only `solved_`, since only those are compared with every formula
  UInt kept_bytes_ = 0;
  bool is_full_ = false;

  std::set<std::string> barred_;  // the formulas that failed in a way that no example shows
  UInt refuted_ = 0;
};

}  // namespace

Discovery find_formula(const lang::Program& program, oracle::Testbed& testbed, UInt seed, double thoroughness) {
  return Discoverer(program, testbed, seed, thoroughness).run();
}

}  // namespace whowins::commands::discover
