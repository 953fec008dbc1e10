#include "commands/gen/large_tests.hpp"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "commands/gen/outcome_pool.hpp"
#include "oracle/full_files.hpp"

namespace whowins::commands::gen {
namespace {

using oracle::Sample;

// These take about half a second, and are spent at most twice in vain.
constexpr UInt kStepsToSearchAFullFile = 50'000'000;

class LargeTestMaker {
 public:
  LargeTestMaker(TestFiles& files, oracle::Testbed& testbed, oracle::CaseSource& source, UInt seed)
      : files_(files),
        testbed_(testbed),
        source_(source),
        full_files_(testbed, seed, kStepsToSearchAFullFile),
        rare_(testbed.maker(), testbed.meter(), testbed.traits(), testbed.oracle().known_solution(), seed),
        rng_(seed) {}

  void run(const Plan& plan) {
    const std::size_t searched_tests = files_.tests.size();
    const bool uses_known_solution = testbed_.oracle().survives_self_test();
    if (const std::optional<oracle::LargestInput> largest = full_files_.largest_case()) {
      if (uses_known_solution && !source_.gave_all()) add_past_the_search(plan, *largest);
      add_full_files(*largest);
    }

    // A known solution that has been refuted on the way takes all its answers with it.
    if (uses_known_solution && !testbed_.oracle().trusts_claim()) files_.tests.resize(searched_tests);
  }

 private:
  void add_past_the_search(const Plan& plan, const oracle::LargestInput& largest) {
    add_special(plan);

    // Cases of a few numbers share a file, however large those are.
    const Plan& packing = largest.input.values <= kValuesOfASmallCase ? plan : kOneCaseInAFile;
    add_large(TestKind::large, largest, packing.cases_in_a_file);
    add_large(TestKind::maximum, largest, packing.cases_in_a_file);
  }

  void add_special(const Plan& plan) {
    constexpr int kAttempts = 2000;
    constexpr UInt kSteps = 20'000'000;
    constexpr UInt kMostValues = 60;

    std::vector<Sample> drawn;
    const UInt end = testbed_.steps() + kSteps;
    for (int k = 0; k < kAttempts && testbed_.steps() < end && !testbed_.is_late(); ++k) {
      if (std::optional<Sample> sample = source_.next_large(kMostValues)) drawn.push_back(std::move(*sample));
    }

    rng_.shuffle(drawn);
    OutcomePool pool(plan.others_of_each_outcome, OutcomePool::Keeps::first);
    for (Sample& sample : drawn) pool.add(std::move(sample));
    files_.add(TestKind::special, pool.take_balanced(plan.most_of_a_kind, plan.surplus), plan.cases_in_a_file);
  }

  // Every other input is drawn at random, and the rest are built to have the answer that is rarest so far.
  void add_large(TestKind kind, const oracle::LargestInput& largest, std::size_t cases_in_a_file) {
    // These attempts usually meet every outcome, and the steps hold them to about half a second.
    constexpr std::size_t kAttempts = 40;
    constexpr UInt kSteps = 50'000'000;
    // A case of a few numbers is large if one of them is within this factor of the limit.
    constexpr UInt kFactor = 64;

    const UInt longest = largest.input.length;
    const UInt shortest = kind == TestKind::large ? longest / 4 : longest - std::min<UInt>(longest, 1);
    const UInt least_magnitude = largest.input.values <= kValuesOfASmallCase ? largest.input.magnitude / kFactor : 0;

    const std::size_t of_each = cases_in_a_file * (testbed_.traits().has_answer ? 2 : 1);
    OutcomePool pool(of_each, OutcomePool::Keeps::largest);
    const UInt end = testbed_.steps() + kSteps;
    for (std::size_t k = 0; k < kAttempts + 2 * of_each && testbed_.steps() < end && !testbed_.is_late(); ++k) {
      const inputs::Dimensions dimensions = dimensions_for(kind, largest);
      const inputs::Scale scale{std::ranges::max(dimensions.lengths), dimensions.magnitude};
      std::optional<Sample> sample =
          k % 2 == 0 ? draw_at(dimensions) : rare_.next_rare(scale, testbed_.maker().value_limit());

      const bool is_large = sample && sample->input.length >= shortest && sample->input.magnitude >= least_magnitude;
      if (is_large && !large_inputs_.contains(oracle::fingerprint_of(sample->input.text))) pool.add(std::move(*sample));
    }

    std::vector<Sample> taken = pool.take_balanced(std::max(cases_in_a_file, kOutcomes), of_each);
    std::erase_if(taken, [&](const Sample& sample) { return !is_new(sample); });
    files_.add(kind, std::move(taken), cases_in_a_file);
  }

  // The length just below the largest is there because its parity often decides the game.
  inputs::Dimensions dimensions_for(TestKind kind, const oracle::LargestInput& largest) {
    inputs::Dimensions dimensions = largest.dimensions;
    for (UInt& length : dimensions.lengths) {
      length = std::min(length, largest.input.length);
      length -=
          kind == TestKind::large ? length / 4 + rng_.up_to(length / 2) : rng_.up_to(std::min<UInt>(length, 2)) / 2;
    }
    return dimensions;
  }

  std::optional<Sample> draw_at(const inputs::Dimensions& dimensions) {
    inputs::ExtremeChooser chooser(rng_, dimensions, inputs::Filling::varied);
    std::optional<inputs::MadeInput> input = testbed_.maker().make_large(chooser);
    if (!input) return std::nullopt;
    return testbed_.oracle().answer(std::move(*input), 0);
  }

  bool is_new(const Sample& sample) { return large_inputs_.insert(oracle::fingerprint_of(sample.input.text)).second; }

  void add_full_files(const oracle::LargestInput& largest) {
    // A `require` may let some fillings give only a tiny case, which is no test of the limits.
    constexpr UInt kLeastShare = 8;

    // Where every input has been searched, only a file of many cases has anything to add.
    while ((source_.gave_all() ? full_files_.has_many_cases_left() : !full_files_.is_finished()) &&
           !testbed_.is_late()) {
      std::optional<oracle::FullFile> file = full_files_.next();
      if (!file || !file->is_answered() || !files_.is_solvable(file->samples.back())) continue;
      const Sample& last = *file->cases.back();
      if (file->cases.size() == 1 && (kLeastShare * last.input.values < largest.input.values || !is_new(last)))
        continue;

      files_.add_file(TestKind::maximum, file->cases);
    }
  }

  TestFiles& files_;
  oracle::Testbed& testbed_;
  oracle::CaseSource& source_;
  oracle::FullFiles full_files_;
  oracle::LargeInputs rare_;
  Rng rng_;
  std::unordered_set<oracle::Fingerprint> large_inputs_;
};

}  // namespace

void add_large_tests(TestFiles& files, const Plan& plan, oracle::Testbed& testbed, oracle::CaseSource& source,
                     UInt seed) {
  LargeTestMaker(files, testbed, source, seed).run(plan);
}

}  // namespace whowins::commands::gen
