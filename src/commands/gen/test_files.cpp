#include "commands/gen/test_files.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace whowins::commands::gen {

using oracle::Sample;

bool TestFiles::is_solvable(Sample& sample) {
  if (!testbed_.oracle().confirm(sample, steps_to_confirm_)) return false;
  if (sample.is_searched) return true;

  // Each search that fails makes the next one shorter, as there may be a hundred of them.
  constexpr UInt kLeastSteps = 1'000'000;
  steps_to_confirm_ = std::max(steps_to_confirm_ / 2, kLeastSteps);
  if (!testbed_.oracle().overflow()) return true;
  skip(sample);
  return false;
}

void TestFiles::add(TestKind kind, std::vector<Sample> samples, std::size_t cases_in_a_file) {
  // Cases may be too large to share a file, so that only the first few are used. Those stay in balance.
  constexpr std::size_t kMostFiles = 2 * kOutcomes;
  const std::size_t end = tests.size() + kMostFiles;
  for (std::size_t first = 0; kind != TestKind::smallest && first < samples.size(); first += kMostFiles) {
    std::span<Sample> few = std::span(samples).subspan(first, std::min(kMostFiles, samples.size() - first));
    rng_.shuffle(few);
  }

  std::vector<Sample> file;
  UInt values = 0;
  for (Sample& sample : samples) {
    if (!is_solvable(sample)) continue;

    const bool fits = file.size() < cases_in_a_file && values + sample.input.values <= oracle::kMostValuesInAFile;
    if (!fits || !testbed_.files().place(sample, file)) {
      fill_and_add(kind, file);
      if (tests.size() == end) return;
      file.clear();
      values = 0;
    }
    values += sample.input.values;
    file.push_back(std::move(sample));
  }
  fill_and_add(kind, file);
}

void TestFiles::fill_and_add(TestKind kind, std::vector<Sample>& cases) {
  while (!cases.empty() && !testbed_.files().fill(cases)) cases.pop_back();
  if (!cases.empty()) add_file(kind, each_once(cases));
}

void TestFiles::add_file(TestKind kind, const oracle::CaseOrder& cases) {
  tests.push_back({.kind = kind, .input = testbed_.files().text_of(cases), .output = answers_of(cases)});
}

void TestFiles::skip(const Sample& sample) {
  if (!skipped_inputs_.insert(oracle::fingerprint_of(sample.input.text)).second) return;

  if (const std::optional<Error>& overflow = testbed_.oracle().overflow()) {
    skipped.add_overflow(*overflow);
  } else {
    ++skipped.too_hard;
  }
}

}  // namespace whowins::commands::gen
