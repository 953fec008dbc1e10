// Puts a `Coverage` into words. docs/checking.md explains them.
#include <whowins/coverage.hpp>

#include <algorithm>
#include <vector>

#include "base/text.hpp"

namespace whowins {
namespace {

std::string lengths_text(UInt length) { return "lengths up to " + grouped(length); }

std::string numbers_text(const Coverage& coverage, UInt magnitude) {
  const std::string highest = grouped(std::min<UInt>(magnitude, kIntMax));
  if (!coverage.has_negatives) return "numbers up to " + highest;
  return concat("numbers from -", grouped(std::min(magnitude, kAnyMagnitude)), " to ", highest);
}

std::string with_bounds(const std::vector<std::string>& bounds) {
  return bounds.empty() ? "" : " with " + listed(bounds, "and");
}

std::string exhaustive_text(const Coverage& coverage) {
  const InputRange& range = coverage.exhaustive;
  std::vector<std::string> bounds;
  if (range.length) bounds.push_back(lengths_text(*range.length));
  if (range.magnitude) {
    const bool lacks_letters = *range.magnitude < coverage.alphabet;
    if (coverage.has_numbers || !lacks_letters) bounds.push_back(numbers_text(coverage, *range.magnitude));
    if (lacks_letters) bounds.push_back("only the " + counted(*range.magnitude, "simplest letter"));
  }

  std::string text =
      concat("all ", counted(range.count, bounds.empty() ? "valid input" : "input"), with_bounds(bounds));
  if (coverage.carries_constants) text += " that a file can start with";
  if (coverage.has_trees) text += " (trees listed outwards from vertex 1)";
  return text;
}

std::string reach_text(const Coverage& coverage, const InputRange& range) {
  std::vector<std::string> bounds;
  if (range.length.value_or(0) > 0) bounds.push_back(lengths_text(*range.length));
  if (coverage.has_numbers && range.magnitude) bounds.push_back(numbers_text(coverage, *range.magnitude));
  return with_bounds(bounds);
}

std::string searched_text(const Coverage& coverage) {
  std::vector<std::string> parts;
  if (coverage.exhaustive.count > 0) parts.push_back(exhaustive_text(coverage));
  if (coverage.searched.count > coverage.exhaustive.count) {
    const UInt others = coverage.searched.count - coverage.exhaustive.count;
    parts.push_back(counted(others, parts.empty() ? "input" : "other") + reach_text(coverage, coverage.searched));
  }
  return parts.empty() ? "nothing" : joined(parts, ", and ");
}

std::string limits_text(const FilesAtTheLimits& files) {
  const std::string cases = files.cases > 1 ? counted(files.cases, "case") + " and " : "";
  std::string text = concat("Run at the limits: ", counted(files.count, "file"), " with up to ", cases,
                            counted(files.values, "value"));
  if (files.unanswered > 0) text += concat(", ", grouped(files.unanswered), " of them without known answers");
  return text + '.';
}

}  // namespace

std::string describe(const Coverage& coverage) {
  std::string text = concat("Compared with exact search: ", searched_text(coverage), '.');
  if (const InputRange& large = coverage.by_known_solution; large.count > 0) {
    text +=
        concat(" Compared with the known solution: ", counted(large.count, "input"), reach_text(coverage, large), '.');
  }
  if (const InputRange& own = coverage.self_consistent; own.count > 0) {
    text += concat(" Compared with its own answers after each move: ", counted(own.count, "input"),
                   reach_text(coverage, own), '.');
  }
  if (coverage.at_the_limits.count > 0) text += ' ' + limits_text(coverage.at_the_limits);
  if (coverage.last_case > 1) {
    text += concat(" Some were also tried later in a file, up to case ", grouped(coverage.last_case), '.');
  }
  if (coverage.not_compared > 0) {
    text += concat(" Not compared in time: ", counted(coverage.not_compared, "input"),
                   " from runs of several cases that passed the time limit.");
  }
  if (const std::string skipped = describe(coverage.skipped); !skipped.empty()) text += ' ' + skipped;
  return text;
}

std::string describe(const SkippedInputs& skipped) {
  std::vector<std::string> sentences;
  if (skipped.too_hard > 0)
    sentences.push_back(concat("Skipped as too hard: ", counted(skipped.too_hard, "input"), '.'));
  if (skipped.overflowed > 0) {
    const Location& at = skipped.first_overflow;
    sentences.push_back(concat("Skipped for an overflow in the rules: ", counted(skipped.overflowed, "input"),
                               skipped.overflowed == 1 ? ", at " : ", the first at ", printable(at.file), ':', at.line,
                               ':', at.column, '.'));
  }
  return joined(sentences, " ");
}

}  // namespace whowins
