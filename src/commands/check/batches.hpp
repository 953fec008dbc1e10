#pragma once

#include <deque>
#include <optional>
#include <span>
#include <vector>

#include "oracle/case_source.hpp"

namespace whowins::commands::check {

/// The cases of one run, each placed after the one before.
using Batch = std::vector<oracle::Sample>;

/// What a run costs, in the steps of a search. To start a process takes about 2 ms.
inline constexpr UInt kStepsForARun = 200'000;

/// Packs the inputs of a `CaseSource` into the files that a solution is run on. An input that has been drawn stays here
/// until it is run, however often it is given back.
class Batches {
 public:
  /// If there is a `larger` input, it gives only those that are smaller, in order of size.
  Batches(oracle::Testbed& testbed, UInt seed, const inputs::MadeInput* larger = nullptr);

  /// Plans the next few runs. Their number is fixed, so that what is found does not depend on the number of threads.
  std::vector<Batch> next_round();

  /// These cases were not compared, and come first in the next round.
  void give_back(std::span<oracle::Sample> samples);
  /// A run of this many cases was too slow, so from now on a run has far fewer.
  void keep_well_below(std::size_t cases);
  [[nodiscard]] std::size_t most_cases() const { return most_cases_; }

  /// Whether any input that has been drawn is still to be run.
  [[nodiscard]] bool has_waiting() const { return !waiting_.empty(); }
  /// How many of those were in a run that was too slow.
  [[nodiscard]] UInt count_from_slow_runs() const;
  [[nodiscard]] bool is_finished() const { return !has_waiting() && source_.is_finished() && !has_repeats(); }
  [[nodiscard]] const oracle::CaseSource& source() const { return source_; }
  [[nodiscard]] oracle::CaseSource& source() { return source_; }

 private:
  [[nodiscard]] bool has_repeats() const { return repeats_left_ > 0 && !to_repeat_.empty(); }
  [[nodiscard]] bool may_draw() const { return attempts_left_ > 0 && !is_finished() && !testbed_.is_late(); }
  std::optional<oracle::Sample> draw();
  std::optional<oracle::Sample> draw_after(const oracle::Sample& before);
  Batch small_batch();
  Batch large_batch();

  oracle::Testbed& testbed_;
  oracle::CaseSource source_;
  const inputs::MadeInput* larger_;
  Rng rng_;
  std::deque<oracle::Sample> waiting_;
  std::size_t planned_ = 0;  // the number of the run that is being planned, from 1
  std::size_t large_runs_ = 0;
  std::size_t most_cases_;
  int attempts_left_ = 0;  // in this round

  // A game with few inputs runs out of them in short files. If earlier cases matter, it goes on with long ones.
  std::vector<oracle::Sample> to_repeat_;
  int repeats_left_;
};

}  // namespace whowins::commands::check
