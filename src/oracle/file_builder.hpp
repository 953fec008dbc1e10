#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "oracle/oracle.hpp"

namespace whowins::oracle {

/// Judges limit the total size of a file, and the rules do not say how. A file of several cases keeps to about this
/// many values, which is below any usual limit.
inline constexpr UInt kMostValuesInAFile = 1000;

/// Puts samples together as the cases of one input file.
class FileBuilder {
 public:
  FileBuilder(search::Worker& worker, inputs::InputMaker& maker, Oracle& oracle)
      : traits_(worker.rules->traits()), meter_(worker.meter), maker_(maker), oracle_(oracle) {}

  /// Whether a file can hold more than one case.
  [[nodiscard]] bool takes_many_cases() const { return traits_.format != input::CaseFormat::single; }
  /// The rules' limits on the number of cases in a file.
  [[nodiscard]] std::size_t fewest_cases() const {
    return static_cast<std::size_t>(std::clamp<Int>(traits_.count.least, 1, PTRDIFF_MAX));
  }
  [[nodiscard]] UInt most_cases() const { return takes_many_cases() ? static_cast<UInt>(traits_.count.most) : 1; }
  /// Whether a case may have another answer after others than it has alone.
  [[nodiscard]] bool earlier_cases_matter() const {
    return takes_many_cases() && (traits_.numbers_its_cases || traits_.carries_constants);
  }

  /// Makes the sample the case after these, with the answer that it has there. Returns false, and leaves the sample as
  /// it was, if it is not valid there or cannot be answered.
  [[nodiscard]] bool place(Sample& sample, std::span<const Sample> before);
  /// Adds small cases to a file that has too few. Returns false, and leaves the file as it was, if too few fit.
  [[nodiscard]] bool fill(std::vector<Sample>& file);
  /// From now on, each input that is made leaves room in the limited sums for as many others as a file must have.
  void reserve_room();
  /// The first valid input in order of size, if one is found soon.
  std::optional<inputs::MadeInput> least_input();

  /// The text of a file with these cases, each of which has been placed after the one before.
  std::string text_of(const CaseOrder& cases);
  std::string text_of(std::span<const Sample> samples) { return text_of(each_once(samples)); }
  /// The text of a file that starts with this case, and has others only if it must.
  std::string text_of(const inputs::MadeInput& input);

 private:
  bool move_after(Sample& sample, std::span<const Sample> before);
  const std::vector<Sample>& fillers();
  std::string end_mark_after(const CaseOrder& cases);
  std::string find_end_mark(const game::Case* before);

  const game::Traits& traits_;
  Meter& meter_;
  inputs::InputMaker& maker_;
  Oracle& oracle_;
  std::optional<std::vector<Sample>> fillers_;
  std::optional<std::string> first_end_mark_;  // the one that could end an empty file, once it has been sought
};

/// The output that a judge expects for these cases.
std::string answers_of(const CaseOrder& cases);

/// Whether a file with these cases keeps to every `limit_sum`.
bool keeps_to_sums(const CaseOrder& cases);

}  // namespace whowins::oracle
