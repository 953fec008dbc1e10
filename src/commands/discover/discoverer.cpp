#include "commands/discover/discoverer.hpp"

#include <algorithm>
#include <deque>

#include "base/text.hpp"
#include "commands/discover/conjecture.hpp"
#include "commands/discover/training_set.hpp"
#include "oracle/coverage.hpp"

namespace whowins::discover {
namespace {

using analysis::Sample;

// Short formulas are sought with more effort before any long one is. Past the second cost, most fits are luck.
constexpr int kShort = 17;
constexpr int kLong = 42;
constexpr auto kSchedule = std::to_array<std::pair<int, int>>(
    {{0, kShort}, {1, kShort}, {0, kLong}, {2, kShort}, {1, kLong}, {2, kLong}, {3, kLong}});

class Discoverer {
 public:
  Discoverer(const lang::Program& program, const Extender& extend, analysis::Oracle& judge, UInt seed)
      : program_(program),
        extend_(extend),
        judge_(judge),
        source_(judge, seed),
        rng_(seed),
        seed_(seed),
        time_(judge.time_left()) {}

  Discovery run() {
    const Progress progress(judge_.worker().meter, [&] {
      return concat(counted(solved_.size(), "input"), " solved, ", counted(refuted_, "formula"), " refuted, ",
                    duration_text(judge_.budget().elapsed()));
    });
    solve_more(time_ * 0.05, nullptr);
    if (solved_.empty()) solve_more(time_, nullptr);
    if (solved_.empty()) source_.skipped().throw_any_overflow();
    if (solved_.empty()) return {"", "No input could be solved in time."};
    if (const auto found = within_steps(judge_.worker().meter, Meter::kUnlimited, [&] { return search(); });
        found && *found)
      return **found;
    const analysis::Skipped skipped = source_.skipped();
    return {"", concat("No formula survived. ", counted(solved_.size(), "input"), " were solved, and they refuted ",
                       counted(refuted_, "formula"), '.', skipped.overflowed > 0 ? ' ' + skipped.overflow_text() : "")};
  }

 private:
  // Throws `OutOfSteps` when the time is up.
  std::optional<Discovery> search() {
    std::deque<TrainingSet> lessons;
    if (program_.is_sum && program_.answer == nullptr)
      lessons.emplace_back(program_, extend_, judge_, solved_, true, seed_);
    lessons.emplace_back(program_, extend_, judge_, solved_, false, seed_);
    for (const auto& [stage, limit] : kSchedule) {
      for (TrainingSet& lesson : lessons) {
        if (std::optional<Discovery> found = refine(lesson, stage, limit)) return found;
      }
    }
    return std::nullopt;
  }

  // Null where the file hides a built-in that the formula uses, or the formula could return a bool.
  [[nodiscard]] game::RulesMaker compiled(std::string_view code) const {
    try {
      return extend_(code);
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::rules) throw;
      return nullptr;
    }
  }

  // Returns the first new input on which the conjecture fails.
  std::optional<Sample> solve_more(Seconds time, Conjecture* conjecture) {
    const Seconds end = judge_.budget().elapsed() + time;
    while (judge_.budget().elapsed() < end && !judge_.is_late() && !source_.is_finished()) {
      std::optional<Sample> sample = source_.next();
      if (!sample) continue;
      const bool breaks = conjecture != nullptr && !conjecture->holds_on(*sample);
      if (judge_.is_late()) {
        source_.skip_last();
        break;
      }
      sample->input.tape = {};
      if (!is_full_ || breaks) keep(*sample);
      if (breaks) return sample;
    }
    return std::nullopt;
  }

  // The examples may take a quarter of the memory. After that, a fresh input is kept only if it breaks a formula.
  void keep(const Sample& sample) {
    const analysis::MadeInput& input = solved_.emplace_back(sample).input;
    // The vector holds up to three times its examples while it grows.
    kept_bytes_ += 3 * sizeof(Sample) + input.text.size() + input.entered.first.bytes.size() +
                   input.entered.constants.size() + sample.right.text.size();
    coverage_.add(sample);
    if (is_full_ || kept_bytes_ < judge_.budget().memory().limit() / 4) return;
    coverage_.catch_up(source_);
    is_full_ = true;
  }

  // Fits and attacks until a formula survives, or none fits.
  std::optional<Discovery> refine(TrainingSet& lesson, int stage, int limit) {
    constexpr int kMostRounds = 14;
    for (int round = 0; round < kMostRounds && !judge_.is_late(); ++round) {
      const std::optional<Formula> formula = lesson.fit(stage, limit);
      if (!formula) return std::nullopt;
      const std::string code = lesson.vocabulary().claim_with(formula->body);
      const game::RulesMaker rules = barred_.contains(code) ? nullptr : compiled(code);
      if (!rules) return std::nullopt;
      Conjecture conjecture(rules, judge_);
      const std::vector<Sample> breaking = counterexamples(conjecture, formula->cost);
      if (judge_.is_late()) return std::nullopt;
      if (breaking.empty()) {
        if (std::optional<Discovery> found = last_tests(conjecture, code, formula->cost)) return found;
      }
      ++refuted_;
      bool has_learnt = false;
      for (const Sample& sample : breaking) has_learnt |= lesson.add(sample, true);
      if (!has_learnt) barred_.insert(code);
    }
    return std::nullopt;
  }

  // The smallest few among the solved inputs and some others. Failing those, a fresh one: the longer the formula, the
  // longer the search for it.
  std::vector<Sample> counterexamples(Conjecture& conjecture, int cost) {
    constexpr std::size_t kWanted = 32;
    std::vector<const Sample*> wrong;
    for (auto sample = solved_.begin(); sample != solved_.end() && wrong.size() < 20 * kWanted && !judge_.is_late();
         ++sample) {
      if (!conjecture.holds_on(*sample)) wrong.push_back(&*sample);
    }
    std::vector<Sample> chosen;
    for (std::size_t k = 0; k < std::min(kWanted, wrong.size()); ++k)
      chosen.push_back(k < kWanted / 2 || wrong.size() <= kWanted ? *wrong[k] : *rng_.among(wrong));
    if (!chosen.empty()) return chosen;
    const Seconds time = std::min(time_ * (0.03 + 0.005 * cost), judge_.time_left() * 0.6);
    if (std::optional<Sample> fresh = solve_more(time, &conjecture)) chosen.push_back(std::move(*fresh));
    return chosen;
  }

  std::optional<Discovery> last_tests(Conjecture& conjecture, const std::string& code, int cost) {
    if (!has_evidence_for(cost)) return std::nullopt;
    const std::optional<UInt> consistent =
        knows_all() ? std::optional<UInt>(0) : conjecture.count_consistent(solved_, seed_);
    if (!consistent || !conjecture.is_safe_at_the_limits(seed_) || judge_.is_late()) return std::nullopt;
    if (!is_full_) coverage_.catch_up(source_);
    coverage_.skipped = source_.skipped();
    std::string evidence = coverage_.report().coverage;
    if (*consistent > 0)
      evidence += concat(
          " On ", counted(*consistent, "short input"),
          " with numbers of any size, it calls a position won exactly when a move leads to one that it calls lost.");
    return Discovery{code, evidence};
  }

  [[nodiscard]] bool knows_all() const { return source_.gave_all() && !is_full_; }

  // A long formula can fit a few positions by luck, and many inputs may be one position.
  [[nodiscard]] bool has_evidence_for(int cost) const {
    constexpr int kNeedsNone = 8;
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
    const auto excess = static_cast<std::size_t>(std::max(cost - kNeedsNone, 0));
    return knows_all() || all - commonest >= excess * excess / 2;
  }

  const lang::Program& program_;
  const Extender& extend_;
  analysis::Oracle& judge_;
  analysis::CaseSource source_;
  Rng rng_;
  UInt seed_;
  Seconds time_;
  std::vector<Sample> solved_;
  analysis::Coverage coverage_;  // of those, since only they are compared with every formula
  UInt kept_bytes_ = 0;
  bool is_full_ = false;
  std::set<std::string> barred_;  // formulas that failed in a way that no example shows
  UInt refuted_ = 0;
};

}  // namespace

Discovery discover(const lang::Program& program, const Extender& extend, analysis::Oracle& judge, UInt seed) {
  return Discoverer(program, extend, judge, seed).run();
}

}  // namespace whowins::discover
