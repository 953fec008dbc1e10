#include "game/answer_log.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <cstring>
#include <vector>

namespace whowins::game {
namespace {

// Pieces of this size make few system calls, and still stay in the cache.
constexpr std::size_t kPieceBytes = std::size_t{256} * 1024;
constexpr auto kNoWinner = static_cast<Winner>(2);  // the fourth value of two bits

Winner unpacked(std::uint64_t bits, std::size_t place) {
  return static_cast<Winner>(static_cast<int>(bits >> 2 * place & 3) - 1);
}

}  // namespace

void AnswerLog::add(std::optional<Winner> winner) { add(winner.value_or(kNoWinner)); }

std::optional<Winner> AnswerLog::winner(std::size_t index) const {
  const Winner found = packed_winner(index);
  return found == kNoWinner ? std::nullopt : std::optional(found);
}

std::string_view AnswerLog::text(std::size_t index) const {
  return texts_.empty() ? words_.of(packed_winner(index)) : texts_[index];
}

Winner AnswerLog::packed_winner(std::size_t index) const {
  assert(index < size_);
  const std::size_t word = index / kPerWord;
  return unpacked(word < older_.size() ? older_[word] : newest_, index % kPerWord);
}

void AnswerLog::print(const std::function<void(std::string_view)>& write) const {
  std::string piece;
  for (std::size_t index = print_by_fours(write); index < size_; ++index) {
    (piece += text(index)) += '\n';
    if (piece.size() < kPieceBytes && index + 1 < size_) continue;
    write(piece);
    piece.clear();
  }
}

// Prints the answers in `older_` if there are many, and returns how many it printed. Each byte of the log holds four
// answers, whose lines are looked up and then copied by a single move of 32 bytes.
std::size_t AnswerLog::print_by_fours(const std::function<void(std::string_view)>& write) const {
  struct Four {
    std::array<char, 31> text{};
    std::uint8_t length = 0;
  };
  constexpr std::size_t kLeastAnswers = 10'000;  // fewer do not pay for making the table
  const std::size_t longest = std::max({words_.alice.size(), words_.bob.size(), words_.draw.size()}) + 1;
  if (size_ < kLeastAnswers || !texts_.empty() || 4 * longest > Four().text.size()) return 0;

  std::vector<Four> fours(256);
  for (std::size_t byte = 0; byte < fours.size(); ++byte) {
    std::string lines;
    for (std::size_t place = 0; place < 4; ++place) (lines += words_.of(unpacked(byte, place))) += '\n';
    fours[byte].length = static_cast<std::uint8_t>(lines.copy(fours[byte].text.data(), lines.size()));
  }

  // A piece is flushed only between words, so it has room for one word more.
  std::string piece(kPieceBytes + 8 * sizeof(Four), '\0');
  char* end = piece.data();
  const auto flush = [&] { write({piece.data(), std::exchange(end, piece.data())}); };
  for (std::uint64_t bits : older_) {
    for (int byte = 0; byte < 8; ++byte, bits >>= 8) {
      const Four& four = fours[bits & 0xFF];
      std::memcpy(end, &four, sizeof four);
      end += four.length;
    }
    if (end >= &piece[kPieceBytes]) flush();
  }
  flush();
  return older_.size() * kPerWord;
}

}  // namespace whowins::game
