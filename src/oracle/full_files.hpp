#pragma once

#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <set>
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

  /// The largest single case that any filling gives, if there is a valid one.
  std::optional<LargestInput> largest_case();

 private:
  // With `one_large`, all cases but the last are as small as they can be.
  enum class Count { fewest, some, most, one_large };
  struct Shape {
    Count count = Count::fewest;
    inputs::Filling filling = inputs::Filling::uniform;
    std::optional<std::size_t> first_size = std::nullopt;
  };
  // What a case may take: some values, and an equal share of what other cases have left of each limited sum.
  struct Room {
    UInt values = 0;
    std::map<std::uint32_t, Wide> used_sums;
    UInt shares = 1;
  };
  using MakeCase = std::function<std::optional<inputs::MadeInput>(const game::Case* before)>;

  [[nodiscard]] UInt most_cases() const;
  [[nodiscard]] UInt count_of(Count count) const;
  [[nodiscard]] UInt values_in_a_file(UInt cases) const;

  void add_least_cases(FullFile& file, UInt count);
  void add_largest_cases(FullFile& file, UInt count, const Shape& shape, const Room& each);
  std::vector<Sample> make_more(Sample first, UInt count, const MakeCase& make);
  void add_rare_answers(std::vector<Sample>& samples, UInt magnitude);
  void spread(FullFile& file, UInt count, std::vector<Sample> samples);
  [[nodiscard]] const game::Case* last_case_of(const FullFile& file) const;
  std::optional<LargestInput> fit(const Shape& shape, const Room& room, const game::Case* before);
  std::optional<inputs::MadeInput> make(inputs::Filling filling, const inputs::Dimensions& dimensions, const Room& room,
                                        const game::Case* before);
  Sample answer(inputs::MadeInput input);

  Testbed& testbed_;
  Rng rng_;
  UInt search_steps_;
  LargeInputs rare_;

  std::optional<inputs::MadeInput> least_;  // the smallest valid case
  std::vector<Shape> shapes_;
  std::size_t next_shape_ = 0;
  std::set<UInt> fitted_lengths_;  // those of the last large case, which are dear to find and likely to fit again
  std::set<std::pair<UInt, std::uint64_t>> given_;  // the number of cases of each file, and a hash of its last
  int failed_searches_ = 0;
};

}  // namespace whowins::oracle
