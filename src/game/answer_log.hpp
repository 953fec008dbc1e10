#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "game/answer.hpp"

namespace whowins::game {

/// Holds answers back until the input has ended. Each takes two bits, unless it has a text of its own.
class AnswerLog {
 public:
  explicit AnswerLog(Words words = {}) : words_(std::move(words)) {}

  /// A winner is -1, 0 or 1, so one more than it fits in two bits.
  void add(Winner winner) { add_bits(static_cast<std::uint64_t>(static_cast<std::int64_t>(winner) + 1)); }
  /// Does the same where there may be no winner, which only an answer with a text of its own can lack.
  void add(std::optional<Winner> winner);
  /// Gives each answer to come a text of its own. Any thread may fill one in, before that answer is added.
  std::span<std::string> make_texts(std::size_t answers) { return texts_ = std::vector<std::string>(answers); }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::optional<Winner> winner(std::size_t index) const;
  [[nodiscard]] std::string_view text(std::size_t index) const;
  /// Hands the texts to `write`, one a line, in large pieces.
  void print(const std::function<void(std::string_view)>& write) const;

 private:
  static constexpr std::size_t kPerWord = 32;  // answers in 64 bits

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
  std::deque<std::uint64_t> older_;  // the full words; a vector would hold two copies as it grew
  std::uint64_t newest_ = 0;         // the word that is being filled
  std::size_t size_ = 0;
  std::vector<std::string> texts_;
};

}  // namespace whowins::game
