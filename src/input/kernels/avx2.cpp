// The AVX2 kernel converts four numbers of up to 15 digits at a time.
#include "input/kernels/generic.hpp"

#ifdef WHOWINS_X86
#include <immintrin.h>

namespace whowins::input {
namespace {

class Avx2Block {
 public:
  [[WHOWINS_AVX2]] explicit Avx2Block(const char* text)
      : low_(_mm256_loadu_si256(reinterpret_cast<const __m256i*>(text))),
        high_(_mm256_loadu_si256(reinterpret_cast<const __m256i*>(text + 32))) {}

  [[nodiscard, WHOWINS_AVX2]] UInt digits() const {
    // The shift moves '0' to '9' to the very top of the signed bytes, so that one comparison finds them.
    const __m256i shift = _mm256_set1_epi8(127 - '9');
    const __m256i below = _mm256_set1_epi8(127 - 10);
    return bits(_mm256_cmpgt_epi8(_mm256_add_epi8(low_, shift), below),
                _mm256_cmpgt_epi8(_mm256_add_epi8(high_, shift), below));
  }
  [[nodiscard, WHOWINS_AVX2]] UInt equal(char c) const {
    return bits(_mm256_cmpeq_epi8(low_, _mm256_set1_epi8(c)), _mm256_cmpeq_epi8(high_, _mm256_set1_epi8(c)));
  }

 private:
  [[WHOWINS_AVX2]] static UInt bits(__m256i low, __m256i high) {
    return static_cast<std::uint32_t>(_mm256_movemask_epi8(low)) |
           UInt{static_cast<std::uint32_t>(_mm256_movemask_epi8(high))} << 32;
  }

  __m256i low_;
  __m256i high_;
};

// Eight bytes of each of four numbers, last digit lowest.
struct FourGroups {
  __m256i bytes;
  __m256i stops;  // This has a flag in each byte that is no digit.
  __m256i kept;   // This mask covers the digits, and the low half of the first stop.

  [[WHOWINS_AVX2]] explicit FourGroups(__m256i reversed)
      : bytes(reversed),
        stops(_mm256_andnot_si256(bytes, _mm256_set1_epi8(kDigitBit))),
        kept(_mm256_andnot_si256(stops, _mm256_add_epi64(stops, _mm256_set1_epi64x(-1)))) {}

  // Marks the lanes that hold only digits, whose numbers go on in the next group.
  [[nodiscard, WHOWINS_AVX2]] __m256i full() const { return _mm256_cmpeq_epi64(stops, _mm256_setzero_si256()); }

  // Returns two values of four digits in each lane.
  [[nodiscard, WHOWINS_AVX2]] __m256i halves() const {
    const __m256i digits = _mm256_and_si256(_mm256_subs_epu8(bytes, _mm256_set1_epi8('0')), kept);
    return _mm256_madd_epi16(_mm256_maddubs_epi16(digits, _mm256_set1_epi16(kJoinDigits)),
                             _mm256_set1_epi32(kJoinTwos));
  }

  [[nodiscard, WHOWINS_AVX2]] __m256i minus_signs() const {
    return _mm256_and_si256(_mm256_cmpeq_epi8(bytes, _mm256_set1_epi8('-')), kept);
  }
};

// Loads the 16 bytes before each of two ends, last byte lowest.
[[WHOWINS_AVX2]] __m256i reversed_pair(const char* first_end, const char* second_end) {
  const __m256i both = _mm256_loadu2_m128i(reinterpret_cast<const __m128i*>(second_end - 16),
                                           reinterpret_cast<const __m128i*>(first_end - 16));
  const __m128i backwards = _mm_set_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  return _mm256_shuffle_epi8(both, _mm256_broadcastsi128_si256(backwards));
}

// Returns the index of the first number that is not clean, or `count`.
template <bool Signed>
[[WHOWINS_AVX2]] std::size_t convert_fours(const char* text, const Ends& ends, std::size_t count, Int* values) {
  std::size_t k = 0;
  for (; k + 4 <= count; k += 4) {
    const __m256i even = reversed_pair(text + ends[k], text + ends[k + 2]);
    const __m256i odd = reversed_pair(text + ends[k + 1], text + ends[k + 3]);
    const FourGroups low(_mm256_unpacklo_epi64(even, odd));
    const FourGroups high(_mm256_unpackhi_epi64(even, odd));
    const __m256i has_high = low.full();

    // A number of 16 digits or more sends all four the slow way.
    if (_mm256_movemask_epi8(_mm256_and_si256(has_high, high.full())) != 0) {
      if (const std::size_t stop = convert_each(text, ends, k, k + 4, values); stop < k + 4) return stop;
      continue;
    }

    const __m256i packed = _mm256_packus_epi32(low.halves(), _mm256_and_si256(high.halves(), has_high));
    const __m256i groups = _mm256_madd_epi16(packed, _mm256_set1_epi32(kJoinFours));
    const __m256i zero = _mm256_setzero_si256();
    __m256i numbers = _mm256_add_epi64(
        _mm256_unpacklo_epi32(groups, zero),
        _mm256_mul_epu32(_mm256_unpackhi_epi32(groups, zero), _mm256_set1_epi64x(static_cast<Int>(kTenToThe8))));
    if constexpr (Signed) {
      const __m256i signs = _mm256_or_si256(low.minus_signs(), _mm256_and_si256(high.minus_signs(), has_high));
      const __m256i positive = _mm256_cmpeq_epi64(signs, zero);
      numbers = _mm256_sub_epi64(positive, _mm256_xor_si256(numbers, positive));
    }
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(values + k), numbers);
  }
  return convert_each(text, ends, k, count, values);
}

}  // namespace

CleanRun parse_blocks_avx2(const Blocks& blocks, Int* values) {
  const auto convert = [](const char* from, const Ends& ends, std::size_t count, bool met_minus, Int* to) {
    return met_minus ? convert_fours<true>(from, ends, count, to) : convert_fours<false>(from, ends, count, to);
  };
  return with_gaps(blocks.separators, [&](const auto& gaps) {
    return detail::with_avx2(
        [=] { return parse_in_two_passes<Avx2Block>(blocks.text, blocks.count, gaps, values, convert); });
  });
}

CleanRun count_blocks_avx2(const Blocks& blocks) {
  return detail::with_avx2([=] { return count_numbers<Avx2Block>(blocks); });
}

}  // namespace whowins::input
#endif
