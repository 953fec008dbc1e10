#include "commands/gen/test_set.hpp"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "base/text.hpp"
#include "commands/gen/outcome_pool.hpp"
#include "oracle/full_files.hpp"
#include "oracle/tally.hpp"

namespace whowins::commands::gen {
namespace {

using oracle::Sample;
using Samples = std::vector<Sample>;

// How many searched cases a test set has. Both plans keep it to the few dozen files that a contest problem has.
struct Plan {
  std::size_t cases_in_a_file;
  std::size_t smallest_of_each_outcome;
  std::size_t others_of_each_outcome;
  std::size_t most_of_a_kind;  // for the small cases, and again for the medium ones
  std::size_t surplus;         // by which a common outcome may outnumber a rare one
};
constexpr Plan kOneCaseInAFile{1, 2, 3, 6, 2};
constexpr Plan kManyCasesInAFile{30, 5, 30, 60, 10};

// A person can work out a case with this many values by hand.
constexpr UInt kValuesOfASmallCase = 12;
// These take about half a second, and are spent at most twice in vain.
constexpr UInt kStepsToSearchAFullFile = 50'000'000;

class TestMaker {
 public:
  TestMaker(oracle::Testbed& testbed, UInt seed)
      : testbed_(testbed),
        source_(testbed, seed),
        full_files_(testbed, seed, kStepsToSearchAFullFile),
        rare_(testbed.maker(), testbed.meter(), testbed.traits(), testbed.oracle().known_solution(), seed),
        rng_(seed) {}

  MadeTests run() {
    const Progress progress(testbed_.meter(),
                            [&] { return concat("making tests, ", duration_text(testbed_.budget().elapsed())); });
    const Plan& plan = testbed_.files().takes_many_cases() ? kManyCasesInAFile : kOneCaseInAFile;
    add_searched(plan);
    if (tests_.empty()) throw oracle::nothing_searched(skipped());

    const std::size_t searched_tests = tests_.size();
    const bool uses_known_solution = testbed_.oracle().survives_self_test();
    if (uses_known_solution && !source_.gave_all()) add_past_the_search(plan);
    add_full_files();

    // A known solution that has been refuted on the way takes all its answers with it.
    if (uses_known_solution && !testbed_.oracle().trusts_claim()) tests_.resize(searched_tests);
    return {std::move(tests_), skipped()};
  }

 private:
  void add_searched(const Plan& plan) {
    // These take about half a second, in which an outcome as rare as one in thousands turns up.
    constexpr UInt kSteps = 40'000'000;
    constexpr double kShareOfTime = 0.5;
    // The inputs in order are many and much alike, so only one in this many is taken as a small case.
    constexpr UInt kInOrderOdds = 50;

    OutcomePool smallest(plan.smallest_of_each_outcome, OutcomePool::Keeps::first);
    OutcomePool small(plan.others_of_each_outcome, OutcomePool::Keeps::first);
    OutcomePool medium(plan.others_of_each_outcome, OutcomePool::Keeps::largest);

    const UInt end = testbed_.steps() + kSteps;
    while (testbed_.steps() < end && !source_.is_finished() && !testbed_.deadline().stops_at(kShareOfTime)) {
      std::optional<Sample> sample = source_.next();
      if (!sample) continue;

      if (!sample->is_searched) {
        skip(*sample);
      } else if (source_.was_in_order() && smallest.has_room_for(*sample)) {
        smallest.add(std::move(*sample));
      } else if (sample->input.values <= kValuesOfASmallCase &&
                 rng_.one_in(source_.was_in_order() ? kInOrderOdds : 2)) {
        small.add(std::move(*sample));
      } else {
        medium.add(std::move(*sample));
      }
    }

    // The smallest cases are all taken, in balance or not.
    const std::size_t of_each = plan.smallest_of_each_outcome;
    add(TestKind::smallest, smallest.take_balanced(kOutcomes * of_each, of_each), plan.cases_in_a_file);
    add(TestKind::small, small.take_balanced(plan.most_of_a_kind, plan.surplus), plan.cases_in_a_file);
    add(TestKind::medium, medium.take_balanced(plan.most_of_a_kind, plan.surplus), plan.cases_in_a_file);
  }

  void add_past_the_search(const Plan& plan) {
    add_special(plan);

    const std::optional<oracle::LargestInput> largest = full_files_.largest_case();
    if (!largest) return;
    // Cases of a few numbers share a file, however large those are.
    const Plan& packing = largest->input.values <= kValuesOfASmallCase ? plan : kOneCaseInAFile;
    add_large(TestKind::large, *largest, packing.cases_in_a_file);
    add_large(TestKind::maximum, *largest, packing.cases_in_a_file);
  }

  void add_special(const Plan& plan) {
    constexpr int kAttempts = 2000;
    constexpr UInt kSteps = 20'000'000;
    constexpr UInt kMostValues = 60;

    OutcomePool pool(plan.others_of_each_outcome, OutcomePool::Keeps::first);
    const UInt end = testbed_.steps() + kSteps;
    for (int k = 0; k < kAttempts && testbed_.steps() < end && !testbed_.is_late(); ++k) {
      if (std::optional<Sample> sample = source_.next_large(kMostValues)) pool.add(std::move(*sample));
    }
    add(TestKind::special, pool.take_balanced(plan.most_of_a_kind, plan.surplus), plan.cases_in_a_file);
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

    Samples taken = pool.take_balanced(std::max(cases_in_a_file, kOutcomes), of_each);
    std::erase_if(taken, [&](const Sample& sample) { return !is_new(sample); });
    add(kind, std::move(taken), cases_in_a_file);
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

  void add_full_files() {
    // Where every input has been searched, only a file of many cases has anything to add.
    while ((source_.gave_all() ? full_files_.has_many_cases_left() : !full_files_.is_finished()) &&
           !testbed_.is_late()) {
      std::optional<oracle::FullFile> file = full_files_.next();
      if (!file || !file->is_answered() || !is_solvable(file->samples.back())) continue;
      if (file->cases.size() == 1 && !is_new(*file->cases[0])) continue;

      tests_.push_back({.kind = TestKind::maximum,
                        .input = testbed_.files().text_of(file->cases),
                        .output = answers_of(file->cases)});
    }
  }

  // What the search can still answer must not be left to a claim that was tested only on smaller inputs. And where the
  // search overflows, to solve the test by search would end in an error.
  bool is_solvable(Sample& sample) {
    if (!testbed_.oracle().confirm(sample, steps_to_confirm_)) return false;
    if (sample.is_searched) return true;

    // Each search that fails makes the next one shorter, as there may be a hundred of them.
    constexpr UInt kLeastSteps = 1'000'000;
    steps_to_confirm_ = std::max(steps_to_confirm_ / 2, kLeastSteps);
    if (!testbed_.oracle().overflow()) return true;
    skip(sample);
    return false;
  }

  // Packs the samples into files. A file holds few values, or else one case.
  void add(TestKind kind, Samples samples, std::size_t cases_in_a_file) {
    // Cases may be too large to share a file, so that only the first few are used. Those stay in balance.
    constexpr std::size_t kMostFiles = 2 * kOutcomes;
    const std::size_t end = tests_.size() + kMostFiles;
    for (std::size_t first = 0; kind != TestKind::smallest && first < samples.size(); first += kMostFiles) {
      std::span<Sample> few = std::span(samples).subspan(first, std::min(kMostFiles, samples.size() - first));
      rng_.shuffle(few);
    }

    Samples file;
    UInt values = 0;
    for (Sample& sample : samples) {
      if (!is_solvable(sample)) continue;

      const bool fits = file.size() < cases_in_a_file && values + sample.input.values <= oracle::kMostValuesInAFile;
      if (!fits || !testbed_.files().place(sample, file)) {
        add_file(kind, file);
        if (tests_.size() == end) return;
        file.clear();
        values = 0;
      }
      values += sample.input.values;
      file.push_back(std::move(sample));
    }
    add_file(kind, file);
  }

  void add_file(TestKind kind, Samples& cases) {
    while (!cases.empty() && !testbed_.files().fill(cases)) cases.pop_back();
    if (cases.empty()) return;
    tests_.push_back({.kind = kind, .input = testbed_.files().text_of(cases), .output = answers_of(each_once(cases))});
  }

  // Counts a sample whose search has just failed. The source does not, because the known solution has answered it.
  void skip(const Sample& sample) {
    if (!skipped_inputs_.insert(oracle::fingerprint_of(sample.input.text)).second) return;

    if (const std::optional<Error>& overflow = testbed_.oracle().overflow()) {
      skipped_.add_overflow(*overflow);
    } else {
      ++skipped_.too_hard;
    }
  }

  [[nodiscard]] inputs::Skipped skipped() const {
    const inputs::Skipped others = source_.skipped();
    return {skipped_.too_hard + others.too_hard, skipped_.overflowed + others.overflowed,
            others.first_overflow ? others.first_overflow : skipped_.first_overflow};
  }

  // Alice wins, Bob wins, or it is a draw.
  static constexpr std::size_t kOutcomes = 3;

  oracle::Testbed& testbed_;
  oracle::CaseSource source_;
  oracle::FullFiles full_files_;
  oracle::LargeInputs rare_;
  Rng rng_;
  UInt steps_to_confirm_ = oracle::kStepsToConfirm;
  std::unordered_set<oracle::Fingerprint> large_inputs_;
  std::vector<TestFile> tests_;
  inputs::Skipped skipped_;
  std::unordered_set<oracle::Fingerprint> skipped_inputs_;
};

}  // namespace

MadeTests make_tests(oracle::Testbed& testbed, UInt seed) { return TestMaker(testbed, seed).run(); }

}  // namespace whowins::commands::gen
