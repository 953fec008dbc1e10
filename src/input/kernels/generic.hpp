// All kernels share this code. An instruction set supplies a Block, whose `digits()` and `equal(c)` give a bit a byte.
//
// Numbers are converted backwards from their last digit, eight bytes to a 64-bit lane. In clean text only digits
// have bit 4 set, so subtracting 1 from the inverted bit 4 of each byte masks off all from the first non-digit on.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <optional>

#include "input/kernels/gaps.hpp"
#include "input/kernels/kernels.hpp"

namespace whowins::input {

inline constexpr UInt kEachByte = 0x0101010101010101;
inline constexpr UInt kTenToThe8 = 100'000'000;
/// An `Int` has no more digits than this.
inline constexpr int kMostDigits = 19;
/// This bit is set in a digit, and in no other byte of clean text.
inline constexpr char kDigitBit = 0x10;

// A multiply-add instruction with these pairs of factors joins neighbouring groups of one, two and four digits.
inline constexpr short kJoinDigits = 10 << 8 | 1;
inline constexpr int kJoinTwos = 100 << 16 | 1;
inline constexpr int kJoinFours = 10'000 << 16 | 1;

/// Validates blocks one after another, and finds where numbers end.
template <class Gaps>
class BlockScanner {
 public:
  explicit BlockScanner(const Gaps& gaps) : gaps_(gaps) {}

  /// Returns false if the block is not clean. That changes none of the results, and ends the scan.
  template <class Block>
  bool scan(const Block& block) {
    const UInt digit = block.digits();
    const UInt comma = Gaps::commas_in(block);
    const UInt space = block.equal(' ');
    UInt separator = space | comma;

    // Most blocks hold only digits, spaces and commas, and so need none of the other tests.
    if ((digit | separator) == ~UInt{0} && !unusual_carry_) {
      if (!gaps_.accept(block, {digit, comma, space})) return false;
    } else {
      const UInt line_feed = block.equal('\n');
      const UInt carriage_return = block.equal('\r');
      const UInt minus = block.equal('-');
      const ByteKinds kinds{digit, comma, space | block.equal('\t'), line_feed | carriage_return};
      separator |= kinds.blank | kinds.line_end;
      const UInt after_minus = minus << 1 | minus_carry_;
      const UInt after_digit = digit << 1 | digit_carry_;
      // A block is refused for a strange byte, a minus sign after a digit, or one that no digit follows.
      if ((~(digit | separator | minus) | (minus & after_digit) | (after_minus & ~digit)) != 0) return false;
      if (!gaps_.accept(block, kinds)) return false;

      // CR LF is one line end.
      const UInt after_return = carriage_return << 1 | return_carry_;
      line_ends_ += static_cast<std::size_t>(std::popcount(carriage_return | (line_feed & ~after_return)));
      minus_carry_ = minus >> 63;
      return_carry_ = carriage_return >> 63;
      unusual_carry_ = (minus_carry_ | return_carry_) != 0;
      met_minus_ |= minus != 0;
    }

    ends_ = separator & (digit << 1 | digit_carry_);
    digit_carry_ = digit >> 63;
    return true;
  }

  /// Returns a bit for each byte of the last block that follows a number.
  [[nodiscard]] UInt ends() const { return ends_; }
  [[nodiscard]] std::size_t line_ends() const { return line_ends_; }
  [[nodiscard]] bool met_minus() const { return met_minus_; }

 private:
  Gaps gaps_;
  UInt ends_ = 0;
  std::size_t line_ends_ = 0;

  // A carry is 1 if the last block ended in such a byte. A minus sign or a CR there is unusual.
  UInt digit_carry_ = 0;
  UInt minus_carry_ = 0;
  UInt return_carry_ = 0;
  bool unusual_carry_ = false;
  bool met_minus_ = false;
};

/// Loads eight bytes, with the first of them lowest.
inline UInt load_word(const void* bytes) {
  UInt word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return std::endian::native == std::endian::little ? word : __builtin_bswap64(word);
}

/// The digits among the eight bytes before `end`, back to the first byte that is none.
struct DigitGroup {
  UInt value;
  int length;

  explicit DigitGroup(const char* end) {
    const UInt bytes = load_word(end - 8);
    length = std::countl_zero(~bytes & UInt{kDigitBit} * kEachByte) / 8;
    const int half_shift = 4 * length;  // One shift by 64 would be undefined.
    value = bytes & 0x0F * kEachByte & ~(~UInt{0} >> half_shift >> half_shift);

    // Each step joins neighbouring groups of digits.
    value = (value * 10 + (value >> 8)) & 0x00FF00FF00FF00FF;
    value = (value * 100 + (value >> 16)) & 0x0000FFFF0000FFFF;
    value = (value * 10'000 + (value >> 32)) & 0xFFFFFFFF;
  }
};

/// Converts the number before `end`. Returns false if it is too long or too large to be clean.
inline bool convert_one(const char* end, Int& number) {
  const DigitGroup low(end);
  UInt value = low.value;
  int length = low.length;
  if (length == 8) {
    const DigitGroup middle(end - 8);
    value += middle.value * kTenToThe8;
    length += middle.length;
  }
  if (length == 16) {
    const DigitGroup top(end - 16);
    value += top.value * kTenToThe8 * kTenToThe8;
    length += top.length;
    if (length > kMostDigits || value > kIntMax) return false;
  }

  // Signs are unpredictable, so the number is negated without a branch.
  const UInt negate = end[-length - 1] == '-' ? ~UInt{0} : 0;
  number = static_cast<Int>((value ^ negate) - negate);
  return true;
}

/// The offsets at which numbers end, from the start of a run.
using Ends = std::array<std::uint32_t, kRunValues>;

/// Lists the ends of all numbers, then has `convert(text, ends, count, met_minus, values)` convert them and return how
/// many it could. Two passes keep the unpredictable count of numbers in a block out of the conversion loop.
template <class Block, class Gaps, class Convert>
CleanRun parse_in_two_passes(const char* text, std::size_t blocks, const Gaps& gaps, Int* values,
                             const Convert& convert) {
  Ends ends;  // NOLINT(*-member-init): written before it is read
  for (;;) {
    BlockScanner scanner(gaps);
    std::size_t count = 0;
    std::uint32_t offset = 0;
    for (; offset < blocks * kBlockBytes && scanner.scan(Block(text + offset)); offset += kBlockBytes) {
      UInt bits = scanner.ends();
      std::uint32_t* next = &ends[count];
      count += static_cast<std::size_t>(std::popcount(bits));
      // Ends are written eight at a time, needed or not, so that the branch is predictable.
      do {
        for (int k = 0; k < 8; ++k, bits &= bits - 1) {
          *next++ = offset + static_cast<std::uint32_t>(std::countr_zero(bits));
        }
      } while (bits != 0);
    }

    const std::size_t converted = convert(text, ends, count, scanner.met_minus(), values);
    if (converted == count) return {offset, count, scanner.line_ends()};
    // A number is too large, so the run is parsed again as far as the block before it.
    blocks = ends[converted] / kBlockBytes;
  }
}

/// Counts the numbers in the clean blocks.
template <class Block>
CleanRun count_numbers(const Blocks& blocks) {
  BlockScanner scanner(ListGaps(blocks.separators));
  std::size_t count = 0;
  std::size_t offset = 0;
  for (; offset < blocks.count * kBlockBytes; offset += kBlockBytes) {
    const Block block(blocks.text + offset);
    // A number that fills a block may be so long that the scanner cuts it.
    if (block.digits() == ~UInt{0} || !scanner.scan(block)) break;
    count += static_cast<std::size_t>(std::popcount(scanner.ends()));
  }
  return {offset, count, scanner.line_ends()};
}

/// Converts numbers `first` to `last - 1`, and returns the index at which it stopped.
inline std::size_t convert_each(const char* text, const Ends& ends, std::size_t first, std::size_t last, Int* values) {
  while (first < last && convert_one(text + ends[first], values[first])) ++first;
  return first;
}

}  // namespace whowins::input
