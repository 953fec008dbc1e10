#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "oracle/sample.hpp"

namespace whowins::commands::gen {

/// Collects a few samples for each winner, with as many different answers among them as it can. A claim that prints an
/// answer names no winner, which counts as one more.
class OutcomePool {
 public:
  enum class Keeps { first, largest };

  OutcomePool(std::size_t most_of_each, Keeps keeps) : most_of_each_(most_of_each), keeps_(keeps) {}

  [[nodiscard]] bool has_room_for(const oracle::Sample& sample) const;
  void add(oracle::Sample sample);

  /// Takes each winner in turn, and for one winner each answer, so that any first few are in balance. No winner has
  /// more than `surplus` samples above the rarest.
  std::vector<oracle::Sample> take_balanced(std::size_t most, std::size_t surplus);

 private:
  struct Group {
    std::map<std::string, std::vector<oracle::Sample>> by_answer;
    std::size_t count = 0;

    std::vector<oracle::Sample> take_in_turn();
  };

  std::size_t most_of_each_;
  Keeps keeps_;
  std::map<std::optional<Winner>, Group> by_winner_;
};

}  // namespace whowins::commands::gen
