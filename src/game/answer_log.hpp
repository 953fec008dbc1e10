#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <whowins/winner.hpp>

namespace whowins::game {

/// What a judge expects for each winner.
struct Words {
  std::string alice = "Alice";
  std::string bob = "Bob";
  std::string draw = "Draw";

  [[nodiscard]] const std::string& of(Winner winner) const {
    return winner == Winner::alice ? alice : winner == Winner::bob ? bob : draw;
  }
};

struct Answer {
  std::optional<Winner> winner;
  std::string text;
};

/// Answers held back until the input has ended: in two bits each, unless they have texts of their own.
class AnswerLog {
 public:
  explicit AnswerLog(Words words = {}) : words_(std::move(words)) {}

  void add(Winner winner) { add_bits(static_cast<std::uint64_t>(static_cast<std::int64_t>(winner) + 1)); }
  /// The same where there may be no winner, which only an answer with a text of its own can lack.
  void add(std::optional<Winner> winner);
  /// Gives each answer to come a text of its own. Any thread may fill one in, before that answer is added.
  std::span<std::string> make_texts(std::size_t answers) { return texts_ = std::vector<std::string>(answers); }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::optional<Winner> winner(std::size_t index) const;
  [[nodiscard]] std::string_view text(std::size_t index) const;
  void print(const std::function<void(std::string_view)>& write) const;

 private:
  static constexpr std::size_t kPerWord = 32;

  void add_bits(std::uint64_t bits) {
    const std::uint64_t word = newest_ | bits << 2 * (size_ % kPerWord);
    const bool is_full = size_ % kPerWord == kPerWord - 1;
    if (is_full) older_.push_back(word);  // first, so that the log stays whole if memory runs out
    newest_ = is_full ? 0 : word;
    ++size_;
  }
  [[nodiscard]] Winner packed_winner(std::size_t index) const;
  std::size_t print_by_fours(const std::function<void(std::string_view)>& write) const;

  Words words_;
  std::deque<std::uint64_t> older_;  // a deque, because a vector would hold two copies as it grew
  std::uint64_t newest_ = 0;
  std::size_t size_ = 0;
  std::vector<std::string> texts_;
};

}  // namespace whowins::game
