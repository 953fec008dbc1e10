#include "commands/discover/discoverer.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <set>

#include "base/text.hpp"
#include "commands/discover/evidence.hpp"
#include "commands/discover/extension.hpp"
#include "commands/discover/survey.hpp"
#include "commands/discover/training_set.hpp"

namespace whowins::commands::discover {
namespace {

using oracle::Sample;

// The steps after which no more formulas are fitted. They take about 14 seconds.
constexpr UInt kStepsInAll = 900'000'000;
// The steps that go into solving inputs before the first fit. They take under a second.
constexpr UInt kStepsToStart = 30'000'000;
// The steps in which fresh inputs must fail to break a formula. They take from half a second to five.
constexpr UInt kStepsForAnyAttack = 24'000'000;
constexpr UInt kStepsForEachSquareOfCost = 250'000;
// An attack may go this far past the steps for fitting, and no further, so that it ends within the default time.
constexpr UInt kStepsOfGrace = 150'000'000;
// The steps in which a formula must fail to contradict itself.
constexpr UInt kStepsForASelfTest = 20'000'000;

// A short formula has one or two tests. Past the cost of a long one, most fits are luck.
constexpr int kCostOfAShortFormula = 17;
constexpr int kCostOfAMiddlingFormula = 23;
constexpr int kCostOfALongFormula = 36;

// Each of the first three takes about ten times as long as the one before, so that a formula never waits long behind
// the efforts that are too small for it. The columns of 50,000 terms take 77 MB.
constexpr Effort kQuick{{700, 600}, 5000, 50'000, 6};
constexpr Effort kModerate{{5000, 5000}, 40'000, 1'000'000, 6, 4000};
constexpr Effort kManyTerms{{25'000, 25'000}, 100'000, 8'000'000, 4, 8000};
constexpr Effort kManyTrees{{2000, 8000}, 40'000, 500'000, 16};

struct Stage {
  Effort effort;
  int cost_limit;
};

// A short formula is the more likely to be right, so all efforts are spent on those before any is spent on long ones.
constexpr auto kStages = std::to_array<Stage>({
    {kQuick, kCostOfAShortFormula},
    {kModerate, kCostOfAShortFormula},
    {kQuick, kCostOfAMiddlingFormula},
    {kManyTerms, kCostOfAShortFormula},
    {kQuick, kCostOfALongFormula},
    {kModerate, kCostOfALongFormula},
    {kManyTrees, kCostOfALongFormula},
    {kManyTerms, kCostOfALongFormula},
});

// A formula that has passed every test.
struct Survivor {
  std::string claim;
  UInt consistent_inputs = 0;
};

struct Verdict {
  bool survives = false;
  std::vector<Sample> counterexamples;
};

class Discoverer {
 public:
  Discoverer(const lang::Program& program, oracle::Testbed& testbed, UInt seed, double thoroughness)
      : program_(program), testbed_(testbed), evidence_(testbed, seed), seed_(seed), thoroughness_(thoroughness) {}

  Discovery run() {
    const Progress progress(testbed_.meter(), [&] {
      return concat(counted(evidence_.solved().size(), "input"), " solved, ", counted(refuted_, "formula"),
                    " refuted, ", duration_text(testbed_.budget().elapsed()));
    });

    do {
      evidence_.grow(scaled(kStepsToStart));
    } while (evidence_.solved().empty() && !evidence_.source().is_finished() && !testbed_.is_late());
    if (evidence_.solved().empty()) {
      evidence_.source().skipped().throw_any_overflow();
      return result(DiscoveryEnd::nothing_solved);
    }

    try {
      if (std::optional<Survivor> survivor = search()) return result(DiscoveryEnd::found, std::move(*survivor));
    } catch (const OutOfSteps&) {
      // This is how the deadline stops the rules.
      return result(DiscoveryEnd::out_of_time);
    }
    return result(testbed_.is_late() ? DiscoveryEnd::out_of_time : DiscoveryEnd::no_formula);
  }

 private:
  Discovery result(DiscoveryEnd end, Survivor survivor = {}) {
    return {.end = end,
            .claim = std::move(survivor.claim),
            .inputs = evidence_.coverage(),
            .consistent_inputs = survivor.consistent_inputs,
            .refuted = refuted_,
            .elapsed = testbed_.budget().elapsed()};
  }

  std::optional<Survivor> search() {
    std::deque<TrainingSet> sets;
    for (const View view : views()) sets.emplace_back(program_, testbed_, evidence_.solved(), view, seed_);

    // What a fit finds depends on its examples, so the steps that are left go into other choices of them.
    while (steps_left() > 0 && !testbed_.is_late()) {
      for (const Stage& stage : kStages) {
        for (TrainingSet& examples : sets) {
          if (std::optional<Survivor> survivor = refine(examples, stage)) return survivor;
        }
      }
      if (evidence_.source().is_finished() && evidence_.solved().size() <= kRows) break;

      evidence_.grow(scaled(kStepsToStart));
      for (TrainingSet& examples : sets) examples.draw_again(evidence_.solved());
    }
    return std::nullopt;
  }

  // In a sum, a formula for one part's Grundy value is the natural one. Next come the variables of `start`, since a
  // claim on those needs no position to be built.
  [[nodiscard]] std::vector<View> views() const {
    std::vector<View> views;
    if (program_.is_sum && answer_follows_from_value(program_)) views.push_back(View::part);
    if (program_.claimed != nullptr) views.push_back(View::variables);
    if (program_.claimed == nullptr || !position_repeats_variables(program_)) views.push_back(View::position);
    return views;
  }

  [[nodiscard]] UInt scaled(UInt steps) const { return static_cast<UInt>(thoroughness_ * static_cast<double>(steps)); }
  [[nodiscard]] UInt steps_left() const {
    return scaled(kStepsInAll) - std::min(scaled(kStepsInAll), testbed_.steps());
  }

  // Fits and attacks until a formula survives, or none fits.
  std::optional<Survivor> refine(TrainingSet& examples, const Stage& stage) {
    // A stage whose formulas keep failing is fitting noise, and must leave steps for the others.
    constexpr int kMostRounds = 12;
    const UInt end = testbed_.steps() + scaled(kStepsInAll / 5);

    for (int round = 0; round < kMostRounds && testbed_.steps() < end && !testbed_.is_late(); ++round) {
      const std::optional<Formula> formula = fit(examples, stage);
      if (!formula) return std::nullopt;
      const std::string claim = examples.sources().claim_with(formula->body);
      std::optional<Conjecture> conjecture = barred_.contains(claim) ? std::nullopt : compile(claim);
      if (!conjecture) return std::nullopt;

      const auto [survives, breaking] = attack(*conjecture, formula->cost);
      // The deadline may have cut any of the tests short, and then their results mean nothing.
      if (testbed_.is_late()) return std::nullopt;
      if (survives)
        return Survivor{examples.sources().shortest_claim_with(formula->body), conjecture->consistent_inputs()};

      ++refuted_;
      bool has_learnt = false;
      for (const Sample& sample : breaking) has_learnt |= examples.add_counterexample(sample);
      if (!has_learnt) barred_.insert(claim);
    }
    return std::nullopt;
  }

  // Returns nothing too if the steps or the memory run out.
  std::optional<Formula> fit(TrainingSet& examples, Stage stage) {
    if (steps_left() == 0) return std::nullopt;
    stage.effort.terms.has_products = !has_been_unsafe_;
    try {
      const Allowance allowance(testbed_.meter(), steps_left());
      return examples.fit(stage.effort, stage.cost_limit,
                          evidence_.has_all_inputs() ? Inputs::all_solved : Inputs::go_further);
    } catch (const OutOfSteps&) {
      return std::nullopt;
    } catch (const OutOfMemory&) {
      return std::nullopt;
    }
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

  // A longer formula is more likely to fit by luck, so it is attacked for longer.
  Verdict attack(Conjecture& conjecture, int cost) {
    const auto size = static_cast<UInt>(std::min(cost, kCostOfALongFormula));
    const UInt steps = std::min(scaled(kStepsForAnyAttack + kStepsForEachSquareOfCost * size * size),
                                steps_left() + scaled(kStepsOfGrace));
    std::vector<Sample> breaking = evidence_.counterexamples(conjecture, steps);
    if (!breaking.empty() || testbed_.is_late() || !evidence_.supports(cost)) return {false, std::move(breaking)};

    if (!evidence_.has_all_inputs()) {
      if (const std::optional<oracle::Flaw> flaw = conjecture.find_a_flaw(scaled(kStepsForASelfTest), seed_)) {
        return {false, evidence_.counterexamples(conjecture, *flaw)};
      }
    }

    const bool is_safe = conjecture.is_safe_at_the_limits(seed_);
    has_been_unsafe_ |= !is_safe;
    return {is_safe, {}};
  }

  const lang::Program& program_;
  oracle::Testbed& testbed_;
  Evidence evidence_;
  UInt seed_;
  double thoroughness_;

  std::set<std::string> barred_;  // the formulas that failed in a way that no example shows
  UInt refuted_ = 0;
  bool has_been_unsafe_ = false;  // some formula was right, but failed at the limits
};

}  // namespace

Discovery find_formula(const lang::Program& program, oracle::Testbed& testbed, UInt seed, double thoroughness) {
  return Discoverer(program, testbed, seed, thoroughness).run();
}

}  // namespace whowins::commands::discover
