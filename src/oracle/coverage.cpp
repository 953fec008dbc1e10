#include "oracle/coverage.hpp"

#include "base/text.hpp"

namespace whowins::analysis {

void Coverage::add(const Sample& sample) {
  last_case = std::max(last_case, sample.input.entered.number);
  if (!sample.is_counted) return;
  if (sample.was_claimed && claimed_.count > 0) --claimed_.count;
  Reach& reach = sample.is_searched ? searched_ : claimed_;
  reach = {reach.count + 1, std::max(reach.length, sample.input.length),
           std::max(reach.magnitude, sample.input.magnitude)};
  has_numbers_ |= sample.input.has_numbers;
  allows_negatives_ |= sample.input.allows_negatives;
  alphabet_ = std::max(alphabet_, sample.input.alphabet);
  has_trees_ |= sample.input.has_tree;
}

void Coverage::catch_up(const CaseSource& source) {
  complete_ = source.order().coverage();
  carries_constants_ = source.carries_constants();
  skipped = source.skipped();
}

std::string Coverage::numbers_text(UInt magnitude) const {
  return concat(
      allows_negatives_ ? concat("numbers from -", grouped(std::min(magnitude, kAnyMagnitude))) : "numbers up", " to ",
      grouped(std::min<UInt>(magnitude, kIntMax)));
}

std::string Coverage::complete_text() const {
  std::vector<std::string> limits;
  if (complete_.length) limits.push_back("lengths up to " + grouped(*complete_.length));
  if (const std::optional<UInt> magnitude = complete_.magnitude) {
    const bool lacks_letters = *magnitude < alphabet_;
    if (has_numbers_ || !lacks_letters) limits.push_back(numbers_text(*magnitude));
    if (lacks_letters) limits.push_back(concat("only the ", counted(*magnitude, "simplest letter")));
  }
  return concat("all ", counted(complete_.inputs, limits.empty() ? "valid input" : "input"),
                limits.empty() ? "" : " with " + listed(limits, "and"),
                carries_constants_ ? " that a file can start with" : "",
                has_trees_ ? " (trees listed outwards from vertex 1)" : "");
}

std::string Coverage::reach_text(const Reach& reach) const {
  std::vector<std::string> limits;
  if (reach.length > 0) limits.push_back("lengths up to " + grouped(reach.length));
  if (has_numbers_) limits.push_back(numbers_text(reach.magnitude));
  return limits.empty() ? "" : " with " + listed(limits, "and");
}

CheckReport Coverage::report() const {
  std::vector<std::string> parts;
  if (complete_.inputs > 0) parts.push_back(complete_text());
  if (searched_.count > complete_.inputs) {
    parts.push_back(counted(searched_.count - complete_.inputs, parts.empty() ? "input" : "other") +
                    reach_text(searched_));
  }
  std::string text = concat("Compared with exact search: ", parts.empty() ? "nothing" : joined(parts, ", and "), '.');
  if (claimed_.count > 0) {
    text += concat(" Compared with the known solution: ", counted(claimed_.count, "input"), reach_text(claimed_), '.');
  }
  if (last_case > 1) text += concat(" Some were also tried later in a file, up to case ", grouped(last_case), '.');
  if (left_from_slow_runs > 0) {
    text += concat(" Not compared in time: ", counted(left_from_slow_runs, "input"),
                   " from runs of several cases that passed the time limit.");
  }
  if (skipped.too_hard > 0) text += concat(" Skipped as too hard: ", counted(skipped.too_hard, "input"), '.');
  if (skipped.overflowed > 0) text += ' ' + skipped.overflow_text();
  return {std::nullopt, text, searched_.count, claimed_.count, skipped.too_hard + skipped.overflowed};
}

void Coverage::expect_any() const {
  if (searched() > 0) return;
  skipped.throw_any_overflow();
  throw Error({.kind = ErrorKind::limit,
               .cause = concat("nothing was checked: ", skipped.too_hard > 0
                                                            ? "every input that was tried is too hard to search"
                                                            : "no valid input was found in time"),
               .hint = "let start() accept smaller inputs, or allow more time",
               .remedy = Remedy::more_time});
}

}  // namespace whowins::analysis
