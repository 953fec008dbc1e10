#include "commands/gen/outcome_pool.hpp"

#include <algorithm>
#include <utility>

namespace whowins::commands::gen {

using oracle::Sample;

bool OutcomePool::has_room_for(const Sample& sample) const {
  const auto same = by_winner_.find(sample.right.winner);
  return same == by_winner_.end() || same->second.count < most_of_each_;
}

// A full group gives up a sample of its commonest answer, which may be the new one.
void OutcomePool::add(Sample sample) {
  Group& group = by_winner_[sample.right.winner];
  const auto own = group.by_answer.try_emplace(sample.right.text).first;
  own->second.push_back(std::move(sample));
  if (++group.count <= most_of_each_) return;

  const auto size_of = [](const Sample& one) { return std::pair(one.input.values, one.input.magnitude); };
  const auto least_wanted = [&](std::vector<Sample>& samples) {
    return keeps_ == Keeps::largest ? std::ranges::min_element(samples, {}, size_of) : samples.end() - 1;
  };

  auto commonest = own;
  for (auto other = group.by_answer.begin(); other != group.by_answer.end(); ++other) {
    const bool has_a_smaller = keeps_ == Keeps::largest && other->second.size() == commonest->second.size() &&
                               size_of(*least_wanted(other->second)) < size_of(*least_wanted(commonest->second));
    if (other->second.size() > commonest->second.size() || has_a_smaller) commonest = other;
  }

  commonest->second.erase(least_wanted(commonest->second));
  if (commonest->second.empty()) group.by_answer.erase(commonest);
  --group.count;
}

std::vector<Sample> OutcomePool::Group::take_in_turn() {
  std::vector<Sample> taken;
  for (std::size_t k = 0; taken.size() < count; ++k) {
    for (auto& [text, samples] : by_answer) {
      if (k < samples.size()) taken.push_back(std::move(samples[k]));
    }
  }
  return taken;
}

std::vector<Sample> OutcomePool::take_balanced(std::size_t most, std::size_t surplus) {
  std::size_t fewest = most_of_each_;
  std::vector<std::vector<Sample>> groups;
  for (auto& [winner, group] : by_winner_) {
    fewest = std::min(fewest, group.count);
    groups.push_back(group.take_in_turn());
  }
  by_winner_.clear();

  std::vector<Sample> taken;
  for (std::size_t k = 0; k < fewest + surplus; ++k) {
    for (std::vector<Sample>& same : groups) {
      if (k < same.size() && taken.size() < most) taken.push_back(std::move(same[k]));
    }
  }
  return taken;
}

}  // namespace whowins::commands::gen
