#include "commands/discover/keys.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/hash.hpp"

namespace whowins::commands::discover {
namespace {

// A row with the hash of its answer, and that of its values of the keys that have been chosen.
struct KeyedRow {
  UInt keys = 0;
  UInt answer = 0;
  std::size_t row = 0;

  auto operator<=>(const KeyedRow& other) const = default;
};

UInt hash_with(UInt hash, Cell value) { return folded_multiply(hash, static_cast<UInt>(value)); }

// A small set of examples fills the rows by repeating itself, so each example is listed once.
std::vector<KeyedRow> different_examples(const Question& question, Observations rows) {
  std::vector<KeyedRow> examples;
  std::set<const Observation*> seen;
  for (std::size_t form = 0; form < question.size(); ++form) {
    for (const std::size_t row : question[form].rows.list()) {
      UInt answer = form;
      for (const Column& number : question[form].numbers) answer = hash_with(answer, number[row]);
      if (seen.insert(rows[row]).second) examples.push_back({0, answer, row});
    }
  }
  return examples;
}

// The length of the answers in a code that gives the common ones short words. A number is mostly close to what some
// simple formula gives, so an answer counts for one bit at most.
int bits_in(std::span<const UInt> answers) {
  double bits = 0;
  for (const UInt answer : answers)
    bits += std::log2(static_cast<double>(answers.size()) / static_cast<double>(std::ranges::count(answers, answer)));
  return std::min(static_cast<int>(std::lround(bits)), static_cast<int>(answers.size()));
}

class KeyFinder {
 public:
  KeyFinder(std::vector<KeyedRow> examples, const Terms& terms, Meter& meter)
      : examples_(std::move(examples)), terms_(terms), meter_(meter) {}

  std::optional<Keys> run() {
    // The last key may be any measure. Those before it are among the cheapest few.
    constexpr std::size_t kFirstOfTwo = 150;
    constexpr std::size_t kFirstOfThree = 24;

    for (TermId term = 0; term < terms_.enumerated(); ++term) {
      if (terms_[term].measure != nullptr) measures_.push_back(term);
    }
    complete({});
    for (std::size_t k = 0; k < std::min(measures_.size(), kFirstOfTwo); ++k) complete({measures_[k]});
    for (std::size_t k = 0; k < std::min(measures_.size(), kFirstOfThree); ++k) {
      for (std::size_t other = 0; other < k; ++other) complete({measures_[other], measures_[k]});
    }
    return best_;
  }

 private:
  // Keys are the better the cheaper they are, and the fewer groups they sort the examples into.
  [[nodiscard]] std::size_t score_of(std::span<const TermId> keys, std::size_t groups) const {
    constexpr std::size_t kPercentForAUnitOfCost = 3;

    std::size_t score = 100 * groups / examples_.size();
    for (const TermId key : keys) score += kPercentForAUnitOfCost * static_cast<std::size_t>(terms_[key].cost);
    return score;
  }

  // Tries each measure as the last key. It must tell apart the rows that the others confuse, which few do.
  void complete(std::vector<TermId> keys) {
    constexpr UInt kStepsToSort = 2000;
    meter_.spend(kStepsToSort);

    for (KeyedRow& example : examples_) {
      example.keys = 0;
      for (const TermId key : keys) example.keys = hash_with(example.keys, terms_.values(key)[example.row]);
    }
    std::ranges::sort(examples_);
    std::vector<std::pair<std::size_t, std::size_t>> confused;
    std::size_t groups = 1;
    for (std::size_t k = 1, first = 0; k < examples_.size(); ++k) {
      if (examples_[k].keys != examples_[first].keys) {
        first = k;
        ++groups;
      }
      for (const std::size_t other : {first, std::max(first, k - 1), (first + k) / 2}) {
        if (examples_[other].answer != examples_[k].answer)
          confused.emplace_back(examples_[other].row, examples_[k].row);
      }
    }
    if (confused.empty()) return;

    keys.emplace_back();
    for (const TermId last : measures_) {
      keys.back() = last;
      if (score_of(keys, groups) >= best_score_) return;
      const Column& values = terms_.values(last);
      const auto tied =
          std::ranges::find_if(confused, [&](const auto& two) { return values[two.first] == values[two.second]; });
      meter_.spend(2 + static_cast<UInt>(tied - confused.begin()) / 4);
      if (tied == confused.end()) offer(keys);
    }
  }

  void offer(const std::vector<TermId>& keys) {
    meter_.spend(2 * examples_.size());
    HashIndex first_of_group(meter_.memory());
    std::vector<UInt> answers;  // one for each group
    for (std::size_t k = 0; k < examples_.size(); ++k) {
      const UInt group = hash_with(examples_[k].keys, terms_.values(keys.back())[examples_[k].row]);
      if (first_of_group.insert(group, k)) {
        answers.push_back(examples_[k].answer);
      } else if (examples_[*first_of_group.find(group)].answer != examples_[k].answer) {
        return;
      }
    }
    if (score_of(keys, answers.size()) >= best_score_) return;
    best_ = {keys, bits_in(answers)};
    best_score_ = score_of(keys, answers.size());
  }

  std::vector<KeyedRow> examples_;
  const Terms& terms_;
  Meter& meter_;
  std::vector<TermId> measures_;

  std::optional<Keys> best_;
  std::size_t best_score_ = 100;
};

}  // namespace

int bits_in_examples(const Question& question, Observations rows) {
  std::vector<UInt> answers;
  for (const KeyedRow& example : different_examples(question, rows)) answers.push_back(example.answer);
  return bits_in(answers);
}

std::optional<Keys> keys_to(const Question& question, Observations rows, const Terms& terms, Meter& meter) {
  return KeyFinder(different_examples(question, rows), terms, meter).run();
}

}  // namespace whowins::commands::discover
