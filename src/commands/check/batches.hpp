#pragma once

#include <deque>

#include "commands/check/failure.hpp"
#include "oracle/case_source.hpp"

namespace whowins::analysis {

/// Packs the inputs of a `CaseSource` into the files that a solution is run on. An input that has been drawn stays here
/// until it is run, however often it is given back.
class Batches {
 public:
  Batches(Oracle& judge, UInt seed);

  /// The next few runs. Their number is fixed, so that what is found does not depend on the number of threads.
  std::vector<Batch> next_round();

  /// These cases were not compared, and come first in the next round.
  void give_back(std::span<Sample> samples);
  /// From now on a run has far fewer cases than this.
  void keep_well_below(std::size_t cases) { most_cases_ = std::max<std::size_t>(cases / 4, 1); }
  [[nodiscard]] std::size_t most_cases() const { return most_cases_; }

  /// Whether any input that has been drawn is still to be run.
  [[nodiscard]] bool has_waiting() const { return !waiting_.empty(); }
  [[nodiscard]] UInt count_from_slow_runs() const {
    return static_cast<UInt>(std::ranges::count_if(waiting_, &Sample::was_in_a_slow_run));
  }
  [[nodiscard]] bool is_finished() const { return !has_waiting() && source_.is_finished() && !has_repeats(); }
  [[nodiscard]] const CaseSource& source() const { return source_; }

 private:
  [[nodiscard]] bool has_repeats() const { return repeats_left_ > 0 && !to_repeat_.empty(); }
  std::optional<Sample> draw();
  std::optional<Sample> draw_after(const Sample& before);
  Batch small_batch();
  Batch large_batch();

  Oracle& judge_;
  CaseSource source_;
  Rng rng_;
  std::deque<Sample> waiting_;
  std::size_t planned_ = 0;
  std::size_t most_cases_;
  int attempts_left_ = 0;

  // A game with few inputs runs out of them in short files. If earlier cases matter, it goes on with long ones.
  std::vector<Sample> to_repeat_;
  int repeats_left_;
};

}  // namespace whowins::analysis
