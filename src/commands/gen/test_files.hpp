#pragma once

#include <unordered_set>
#include <vector>

#include <whowins/gen.hpp>

#include "oracle/case_source.hpp"

namespace whowins::commands::gen {

/// Alice wins, Bob wins, or it is a draw.
inline constexpr std::size_t kOutcomes = 3;
/// A person can work out a case with this many values by hand.
inline constexpr UInt kValuesOfASmallCase = 12;

/// How many cases of a kind a test set has. Both plans keep it to the few dozen files that a contest problem has.
struct Plan {
  std::size_t cases_in_a_file;
  std::size_t smallest_of_each_outcome;
  std::size_t others_of_each_outcome;
  std::size_t most_of_a_kind;
  std::size_t surplus;  ///< A common outcome may outnumber a rare one by this many.
};
inline constexpr Plan kOneCaseInAFile{1, 2, 3, 6, 2};
inline constexpr Plan kManyCasesInAFile{30, 5, 30, 60, 10};

/// Packs samples into the files of a test set, and counts those that cannot be used.
class TestFiles {
 public:
  TestFiles(oracle::Testbed& testbed, UInt seed) : testbed_(testbed), rng_(seed) {}

  /// A file holds few values, or else one case. The samples must come in an order that is in balance.
  void add(TestKind kind, std::vector<oracle::Sample> samples, std::size_t cases_in_a_file);
  void add_file(TestKind kind, const oracle::CaseOrder& cases);

  /// What the search can still answer must not be left to a claim that was tested only on smaller inputs. And where the
  /// search overflows, to solve the test by search would end in an error.
  bool is_solvable(oracle::Sample& sample);
  /// Counts a sample whose search has just failed. The source does not, because the known solution has answered it.
  void skip(const oracle::Sample& sample);

  /// They have no names yet.
  std::vector<TestFile> tests;
  inputs::Skipped skipped;

 private:
  void fill_and_add(TestKind kind, std::vector<oracle::Sample>& cases);

  oracle::Testbed& testbed_;
  Rng rng_;
  UInt steps_to_confirm_ = oracle::kStepsToConfirm;
  std::unordered_set<oracle::Fingerprint> skipped_inputs_;
};

}  // namespace whowins::commands::gen
