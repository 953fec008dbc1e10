#include "analysis/coverage.hpp"

#include "base/text.hpp"

namespace whowins::analysis {

void Coverage::add(const Sample& sample) {
  Extent& extent = sample.is_searched ? searched_ : claimed_;
  extent = {extent.count + 1, std::max(extent.length, sample.input.length),
            std::max(extent.magnitude, sample.input.magnitude)};
  has_numbers_ |= sample.input.has_numbers;
  has_letters_ |= sample.input.has_letters;
  has_trees_ |= sample.input.has_tree;
}

void Coverage::catch_up(const CaseSource& source) {
  complete_ = source.order().coverage();
  skipped_ = source.skipped();
}

std::string Coverage::limits_text(std::optional<Word> length, std::optional<Word> magnitude) const {
  std::vector<std::string> limits;
  if (length.value_or(0) > 0) limits.push_back(concat("length ", grouped(length.value_or(0))));
  if (magnitude && has_numbers_) limits.push_back(concat("numbers of ", grouped(*magnitude)));
  if (magnitude && has_letters_ && (!has_numbers_ || *magnitude < 26))
    limits.push_back(counted(*magnitude, "different letter"));
  return limits.empty() ? "" : " up to " + listed(limits, "and");
}

CheckReport Coverage::report() const {
  std::vector<std::string> parts;
  const Word complete = std::min(complete_.inputs, searched_.count);
  if (complete > 0) {
    const std::string limits = limits_text(complete_.length, complete_.magnitude);
    parts.push_back(concat("all ", counted(complete, limits.empty() ? "valid input" : "input"), limits,
                           has_trees_ ? " (trees numbered outwards from vertex 1)" : ""));
  }
  if (const Word others = searched_.count - complete; others > 0) {
    parts.push_back(counted(others, complete > 0 ? "other" : "input") +
                    limits_text(searched_.length, searched_.magnitude));
  }
  std::string text = concat("Compared with exact search: ", parts.empty() ? "nothing" : joined(parts, ", and "), '.');
  if (claimed_.count > 0) {
    text += concat(" Compared with the known solution: ", counted(claimed_.count, "input"),
                   limits_text(claimed_.length, claimed_.magnitude), '.');
  }
  if (skipped_ > 0) text += concat(" Skipped as too hard: ", counted(skipped_, "input"), '.');
  return {std::nullopt, text, searched_.count, claimed_.count, skipped_};
}

}  // namespace whowins::analysis
