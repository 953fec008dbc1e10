#include "commands/gen/test_set.hpp"

#include <algorithm>
#include <map>
#include <unordered_set>
#include <utility>

#include "base/text.hpp"
#include "oracle/tally.hpp"

namespace whowins::commands::gen {
namespace {

using oracle::Sample;
using Samples = std::vector<Sample>;

// Collects a few samples of each outcome. A claim that prints an answer names no winner, which is one more outcome.
class OutcomePool {
 public:
  enum class Keeps { first, largest };

  OutcomePool(std::size_t most_of_each, Keeps keeps) : most_of_each_(most_of_each), keeps_(keeps) {}

  [[nodiscard]] bool has_room_for(const Sample& sample) const {
    const auto same = by_winner_.find(sample.right.winner);
    return same == by_winner_.end() || same->second.size() < most_of_each_;
  }

  void add(Sample sample) {
    Samples& same = by_winner_[sample.right.winner];
    if (same.size() < most_of_each_) {
      same.push_back(std::move(sample));
    } else if (keeps_ == Keeps::largest) {
      const auto size = [](const Sample& one) { return std::pair(one.input.values, one.input.magnitude); };
      const auto least = std::ranges::min_element(same, {}, size);
      if (size(*least) < size(sample)) *least = std::move(sample);
    }
  }

  // Takes each outcome in turn, so that any first few are in balance. No outcome has more than `surplus` samples above
  // the rarest.
  Samples take_balanced(std::size_t most, std::size_t surplus) {
    std::size_t fewest = most_of_each_;
    for (const auto& [winner, same] : by_winner_) fewest = std::min(fewest, same.size());

    Samples taken;
    for (std::size_t k = 0; k < fewest + surplus; ++k) {
      for (auto& [winner, same] : by_winner_) {
        if (k < same.size() && taken.size() < most) taken.push_back(std::move(same[k]));
      }
    }
    return taken;
  }

 private:
  std::size_t most_of_each_;
  Keeps keeps_;
  std::map<std::optional<Winner>, Samples> by_winner_;
};

// How many searched cases a test set has. Both plans keep it to about the twenty files that a contest problem has.
struct Plan {
  std::size_t cases_in_a_file;
  std::size_t smallest_of_each_outcome;
  std::size_t others_of_each_outcome;
  std::size_t most_of_a_kind;  // for the small cases, and again for the medium ones
  std::size_t surplus;         // by which a common outcome may outnumber a rare one
};
constexpr Plan kOneCaseInAFile{1, 2, 3, 8, 2};
constexpr Plan kManyCasesInAFile{30, 5, 30, 60, 10};

class TestMaker {
 public:
  TestMaker(oracle::Testbed& testbed, UInt seed) : testbed_(testbed), source_(testbed, seed), rng_(seed) {}

  MadeTests run() {
    const Progress progress(testbed_.meter(),
                            [&] { return concat("making tests, ", duration_text(testbed_.budget().elapsed())); });
    add_searched(testbed_.files().takes_many_cases() ? kManyCasesInAFile : kOneCaseInAFile);
    if (tests_.empty()) throw oracle::nothing_searched(skipped());

    const std::size_t searched_tests = tests_.size();
    add_large(TestKind::large, inputs::Sizes::any);
    add_large(TestKind::maximum, inputs::Sizes::largest);
    // A known solution that has been refuted on the way takes all its answers with it.
    if (!testbed_.oracle().trusts_claim()) tests_.resize(searched_tests);
    return {std::move(tests_), skipped()};
  }

 private:
  void add_searched(const Plan& plan) {
    // These take about half a second, in which an outcome as rare as one in thousands turns up.
    constexpr UInt kSteps = 40'000'000;
    constexpr double kShareOfTime = 0.5;
    // A person can work out a case with this many values by hand.
    constexpr UInt kFewValues = 12;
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
      } else if (sample->input.values <= kFewValues && rng_.one_in(source_.was_in_order() ? kInOrderOdds : 2)) {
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

  void add_large(TestKind kind, inputs::Sizes sizes) {
    // These attempts usually meet every common outcome, and the steps hold them to a second or two.
    constexpr int kAttempts = 60;
    constexpr UInt kSteps = 150'000'000;

    // The very largest inputs are all of one style, so every other one is taken as it comes.
    OutcomePool largest(1, OutcomePool::Keeps::largest);
    OutcomePool any(1, OutcomePool::Keeps::first);
    const UInt end = testbed_.steps() + kSteps;
    for (int k = 0; k < kAttempts && testbed_.steps() < end; ++k) {
      if (!testbed_.oracle().trusts_claim() || testbed_.is_late()) break;
      OutcomePool& pool = k % 2 == 0 ? largest : any;
      if (std::optional<Sample> sample = source_.next_large(sizes)) pool.add(std::move(*sample));
    }

    add(kind, largest.take_balanced(kOutcomes, 0), 1);
    add(kind, any.take_balanced(kOutcomes, 0), 1);
  }

  // Packs the samples into files. A file holds few values, or else one case.
  void add(TestKind kind, Samples samples, std::size_t cases_in_a_file) {
    if (kind != TestKind::smallest) rng_.shuffle(samples);

    Samples file;
    UInt values = 0;
    for (Sample& sample : samples) {
      // What the search can still answer must not be left to a claim that was tested only on smaller inputs.
      if (!testbed_.oracle().confirm(sample)) return;
      // To solve this test by search would end in an error.
      if (!sample.is_searched && testbed_.oracle().overflow()) {
        skip(sample);
        continue;
      }

      const bool fits = file.size() < cases_in_a_file && values + sample.input.values <= oracle::kMostValuesInAFile;
      if (!fits || !testbed_.files().place(sample, file)) {
        add_file(kind, file);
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
    tests_.push_back({.kind = kind, .input = testbed_.files().text_of(cases), .output = answers_of(cases)});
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
  Rng rng_;
  std::vector<TestFile> tests_;
  inputs::Skipped skipped_;
  std::unordered_set<oracle::Fingerprint> skipped_inputs_;
};

}  // namespace

MadeTests make_tests(oracle::Testbed& testbed, UInt seed) { return TestMaker(testbed, seed).run(); }

}  // namespace whowins::commands::gen
