#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>
#include <tuple>
#include <vector>

#include "inputs/extreme_chooser.hpp"
#include "oracle/large_inputs.hpp"
#include "oracle/largest_input.hpp"
#include "oracle/testbed.hpp"

namespace whowins::oracle {

/// A file at the judge's limits. A million cases would take too long to make one by one, so they may repeat.
struct FullFile {
  FullFile() = default;
  FullFile(FullFile&&) = default;
  FullFile& operator=(FullFile&&) = default;
  FullFile(const FullFile&) = delete;
  FullFile& operator=(const FullFile&) = delete;
  ~FullFile() = default;

  std::deque<Sample> samples;
  CaseOrder cases;  ///< These point into `samples`.

  [[nodiscard]] bool is_answered() const;
};

/// The few files that use up all that the rules allow: the most cases, the largest single case, and shapes between.
/// They show a solution that is too slow, or whose arrays are too small.
class FullFiles {
 public:
  /// Without a known solution, the search gets `search_steps` for the largest cases.
  FullFiles(Testbed& testbed, UInt seed, UInt search_steps);

  /// Makes one attempt, which need not give a file.
  std::optional<FullFile> next();
  [[nodiscard]] bool is_finished() const { return next_shape_ == shapes_.size(); }
  /// Whether a file of many cases is still to come.
  [[nodiscard]] bool has_many_cases_left() const;

  /// Whether the rules limit the number of cases, or a sum over them, as only those of a judge's problem do.
  [[nodiscard]] bool has_judge_limits() const;

  /// The largest single case, if there is a valid one.
  std::optional<LargestInput> largest_case();

 private:
  // With `one_large`, all cases but the last are as small as they can be.
  enum class Count { fewest, some, most, one_large };
  struct Shape {
    Count count;
    inputs::Filling filling;
    std::optional<std::size_t> only_size = std::nullopt;
  };
  // What some cases may take: values, and a part of each limited sum.
  struct Room {
    UInt values = 0;
    std::map<std::uint32_t, Wide> sums;
  };

  [[nodiscard]] UInt most_cases() const;
  [[nodiscard]] UInt count_of(Count count) const;
  [[nodiscard]] Room room_of_a_file(UInt cases) const;
  [[nodiscard]] Room room_of_the_least() const;

  void add_cases(FullFile& file, UInt count, const Shape& shape, const Room& each);
  void add_rare_answers(std::vector<Sample>& samples, inputs::Scale scale);
  void spread(FullFile& file, UInt count, std::vector<Sample> samples);
  std::optional<LargestInput> fit(const Shape& shape, const Room& room, const game::Case* before);
  std::optional<inputs::MadeInput> make(const Shape& shape, inputs::Scale scale, const Room& room,
                                        const game::Case* before);
  Sample answer(inputs::MadeInput input);

  Testbed& testbed_;
  Rng rng_;
  UInt search_steps_;
  LargeInputs rare_;

  std::optional<inputs::MadeInput> least_;  // the smallest valid case
  std::vector<Shape> shapes_;
  std::size_t next_shape_ = 0;
  std::map<std::tuple<Count, std::optional<std::size_t>, bool>, inputs::Scale> known_scales_;
  std::set<std::pair<UInt, std::uint64_t>> given_;  // the number of cases of each file, and a hash of its last
  int failed_searches_ = 0;
};

}  // namespace whowins::oracle
