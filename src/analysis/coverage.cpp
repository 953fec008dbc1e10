#include "analysis/coverage.hpp"

#include "base/text.hpp"

namespace whowins::analysis {

void Coverage::add(const Sample& sample) {
  Extent& extent = sample.is_searched ? searched_ : claimed_;
  extent = {extent.count + 1, std::max(extent.length, sample.input.length),
            std::max(extent.magnitude, sample.input.magnitude)};
  has_numbers_ |= sample.input.has_numbers;
  allows_negatives_ |= sample.input.allows_negatives;
  alphabet_ = std::max(alphabet_, sample.input.alphabet);
  has_trees_ |= sample.input.has_tree;
}

void Coverage::catch_up(const CaseSource& source) {
  complete_ = source.order().coverage();
  skipped_ = source.skipped();
}

std::string Coverage::numbers_text(Word magnitude) const {
  return concat(allows_negatives_ ? concat("numbers from -", grouped(magnitude)) : "numbers up", " to ",
                grouped(magnitude));
}

std::string Coverage::complete_text() const {
  std::vector<std::string> limits;
  if (complete_.length) limits.push_back("lengths up to " + grouped(*complete_.length));
  if (const std::optional<Word> magnitude = complete_.magnitude) {
    const bool lacks_letters = *magnitude < alphabet_;
    if (has_numbers_ || !lacks_letters) limits.push_back(numbers_text(*magnitude));
    if (lacks_letters) limits.push_back(concat("only the ", counted(*magnitude, "simplest letter")));
  }
  return concat("all ", counted(complete_.inputs, limits.empty() ? "valid input" : "input"),
                limits.empty() ? "" : " with " + listed(limits, "and"),
                has_trees_ ? " (trees listed outwards from vertex 1)" : "");
}

std::string Coverage::extent_text(const Extent& extent) const {
  std::vector<std::string> limits;
  if (extent.length > 0) limits.push_back("lengths up to " + grouped(extent.length));
  if (has_numbers_) limits.push_back(numbers_text(extent.magnitude));
  return limits.empty() ? "" : " with " + listed(limits, "and");
}

CheckReport Coverage::report() const {
  std::vector<std::string> parts;
  if (complete_.inputs > 0) parts.push_back(complete_text());
  if (searched_.count > complete_.inputs) {
    parts.push_back(counted(searched_.count - complete_.inputs, parts.empty() ? "input" : "other") +
                    extent_text(searched_));
  }
  std::string text = concat("Compared with exact search: ", parts.empty() ? "nothing" : joined(parts, ", and "), '.');
  if (claimed_.count > 0) {
    text += concat(" Compared with the known solution: ", counted(claimed_.count, "input"), extent_text(claimed_), '.');
  }
  if (skipped_ > 0) text += concat(" Skipped as too hard: ", counted(skipped_, "input"), '.');
  return {std::nullopt, text, searched_.count, claimed_.count, skipped_};
}

}  // namespace whowins::analysis
