#include "commands/gen/test_set.hpp"

#include <map>
#include <unordered_set>

#include "base/text.hpp"
#include "oracle/case_source.hpp"

namespace whowins::analysis {
namespace {

using Samples = std::vector<Sample>;

// Samples by their winner. A claim that prints an answer names none.
class Pool {
 public:
  /// Keeps the first `most` of each outcome or, if `prefers_large`, the largest.
  Pool(std::size_t most, bool prefers_large) : most_(most), prefers_large_(prefers_large) {}

  void add(Sample sample) {
    Samples& same = by_winner_[sample.right.winner];
    const auto size = [](const Sample& other) { return std::pair(other.input.values, other.input.magnitude); };
    if (same.size() < most_) return same.push_back(std::move(sample));
    if (const auto least = std::ranges::min_element(same, {}, size); prefers_large_ && size(*least) < size(sample))
      *least = std::move(sample);
  }

  /// Takes each outcome in turn, so that any first few are in balance. A rare one may be outnumbered by `surplus`.
  Samples balanced(std::size_t count, std::size_t surplus) {
    Samples taken;
    std::size_t fewest = most_;
    for (const auto& [winner, same] : by_winner_) fewest = std::min(fewest, same.size());
    for (std::size_t k = 0; k < fewest + surplus; ++k) {
      for (auto& [winner, same] : by_winner_) {
        if (k < same.size() && taken.size() < count) taken.push_back(std::move(same[k]));
      }
    }
    return taken;
  }

 private:
  std::size_t most_;
  bool prefers_large_;
  std::map<std::optional<Winner>, Samples> by_winner_;
};

class TestMaker {
 public:
  TestMaker(Oracle& judge, UInt seed)
      : judge_(judge), source_(judge, seed), rng_(seed), many_(judge.takes_many_cases()) {}

  TestSet run() {
    const Progress progress(judge_.worker().meter,
                            [&] { return concat("making tests, ", duration_text(judge_.budget().elapsed())); });
    add_searched();
    if (tests_.empty()) {
      Coverage nothing;
      nothing.skipped = skipped();
      nothing.expect_any();
    }

    const std::size_t searched = tests_.size();
    add_large("large", false);
    add_large("maximum", true);
    if (!judge_.trusts_claim) tests_.resize(searched);
    return {std::move(tests_), skipped()};
  }

 private:
  void add_searched() {
    constexpr UInt kSteps = 40'000'000;
    const std::size_t in_a_file = many_ ? 30 : 1;
    const std::size_t smallest_of_each = many_ ? 5 : 2;
    const std::size_t others_of_each = many_ ? 30 : 3;
    Pool smallest(smallest_of_each, false);
    Pool small(others_of_each, false);
    Pool medium(others_of_each, true);

    const UInt end = judge_.steps() + kSteps;
    while (judge_.steps() < end && !judge_.is_past(0.5) && !source_.is_finished()) {
      std::optional<Sample> sample = source_.next();
      if (!sample) continue;
      if (!sample->is_searched) {
        skip(*sample);
      } else if (source_.was_in_order() && ++in_order_[sample->right.winner] <= smallest_of_each) {
        smallest.add(std::move(*sample));
      } else {
        const bool is_small = sample->input.values <= 12 && rng_.one_in(source_.was_in_order() ? 50 : 2);
        (is_small ? small : medium).add(std::move(*sample));
      }
    }

    add("smallest", smallest.balanced(in_a_file * 6, 5), in_a_file);
    add("small", small.balanced(many_ ? 60 : 8, many_ ? 10 : 2), in_a_file);
    add("medium", medium.balanced(many_ ? 60 : 8, many_ ? 10 : 2), in_a_file);
  }

  // The sample has only the claim's answer, as its search has just failed.
  void skip(const Sample& sample) {
    if (!skipped_texts_.insert(std::hash<std::string>()(sample.input.text)).second) return;
    if (judge_.overflow()) {
      skipped_.add_overflow(*judge_.overflow());
    } else {
      ++skipped_.too_hard;
    }
  }

  [[nodiscard]] Skipped skipped() const {
    const Skipped others = source_.skipped();
    return {skipped_.too_hard + others.too_hard, skipped_.overflowed + others.overflowed,
            others.first_overflow ? others.first_overflow : skipped_.first_overflow};
  }

  void add_large(const std::string& kind, bool at_the_limits) {
    constexpr int kAttempts = 60;
    constexpr UInt kSteps = 150'000'000;
    // The very largest inputs are all of one style, so half are taken as they come.
    Pool largest(1, true);
    Pool any(1, false);
    const UInt end = judge_.steps() + kSteps;
    for (int k = 0; k < kAttempts && judge_.steps() < end && judge_.trusts_claim && !judge_.is_late(); ++k) {
      if (std::optional<Sample> sample = source_.next_large(at_the_limits))
        (k % 2 == 0 ? largest : any).add(std::move(*sample));
    }
    add(kind, largest.balanced(3, 0), 1);
    add(kind, any.balanced(3, 0), 1);
  }

  // A judge also limits the total size of a file, so it holds few values or else one case.
  void add(const std::string& kind, Samples samples, std::size_t in_a_file) {
    constexpr UInt kMostValues = 1000;
    if (kind != "smallest") rng_.shuffle(samples);
    Samples file;
    UInt values = 0;
    for (Sample& sample : samples) {
      // What the search can still answer must not be left to a claim that was tested only on smaller inputs.
      if (!judge_.confirm(sample)) return;
      if (!sample.is_searched && judge_.overflow()) {
        skip(sample);  // `solve` would end in that error
        continue;
      }
      const bool fits = file.size() < in_a_file && values + sample.input.values <= kMostValues;
      if (!fits || !judge_.place(sample, file)) {
        write(kind, std::exchange(file, {}));
        values = 0;
      }
      values += sample.input.values;
      file.push_back(std::move(sample));
    }
    write(kind, file);
  }

  void write(const std::string& kind, const Samples& file) {
    if (!file.empty()) tests_.push_back({kind, judge_.file_of(file), answers_of(file)});
  }

  Oracle& judge_;
  CaseSource source_;
  Rng rng_;
  bool many_;
  std::map<std::optional<Winner>, std::size_t> in_order_;
  std::vector<Test> tests_;
  Skipped skipped_;
  std::unordered_set<std::size_t> skipped_texts_;
};

}  // namespace

TestSet make_tests(Oracle& judge, UInt seed) { return TestMaker(judge, seed).run(); }

}  // namespace whowins::analysis
