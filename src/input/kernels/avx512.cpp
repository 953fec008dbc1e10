// The AVX-512 kernel gathers eight numbers at a time, by permuting the bytes of two blocks in registers.
#include "input/kernels/generic.hpp"

#ifdef WHOWINS_X86
#if !defined(__clang__)
// GCC 12 warns about the placeholder vectors inside its own intrinsics (GCC bug 105593).
#pragma GCC diagnostic ignored "-Wuninitialized"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <immintrin.h>

namespace whowins::input {
namespace {

template <class Formula>
constexpr std::array<std::uint8_t, 64> byte_table(Formula formula) {
  std::array<std::uint8_t, 64> table{};
  for (std::size_t k = 0; k < table.size(); ++k) table[k] = static_cast<std::uint8_t>(formula(k));
  return table;
}

// Indices count through the previous block and then the current one.
constexpr auto kIndexOfByteBefore = byte_table([](std::size_t k) { return 63 + k; });
constexpr auto kLaneOfByte = byte_table([](std::size_t k) { return k / 8; });
constexpr auto kPlaceInLane = byte_table([](std::size_t k) { return k % 8; });

[[WHOWINS_AVX512]] __m512i load(const void* bytes) { return _mm512_loadu_si512(bytes); }

struct Avx512Block {
  __m512i bytes;

  [[WHOWINS_AVX512]] explicit Avx512Block(const char* text) : bytes(load(text)) {}

  [[nodiscard, WHOWINS_AVX512]] UInt digits() const {
    return _mm512_cmplt_epu8_mask(_mm512_sub_epi8(bytes, _mm512_set1_epi8('0')), _mm512_set1_epi8(10));
  }
  [[nodiscard, WHOWINS_AVX512]] UInt equal(char c) const { return _mm512_cmpeq_epi8_mask(bytes, _mm512_set1_epi8(c)); }
};

// Eight bytes of each of eight numbers, last digit lowest.
struct EightGroups {
  __m512i bytes;
  __m512i stops;  // This has a flag in each byte that is no digit.
  __m512i kept;   // This mask covers the digits, and the low half of the first stop.

  [[WHOWINS_AVX512]] explicit EightGroups(__m512i reversed, __mmask8 wanted = 0xFF)
      : bytes(reversed),
        stops(_mm512_andnot_si512(bytes, _mm512_set1_epi8(kDigitBit))),
        kept(_mm512_andnot_si512(stops, _mm512_maskz_add_epi64(wanted, stops, _mm512_set1_epi64(-1)))) {}

  // Marks the lanes that hold only digits, whose numbers go on in the next group.
  [[nodiscard, WHOWINS_AVX512]] __mmask8 full() const { return _mm512_movepi64_mask(kept); }

  // Returns two values of four digits in each lane.
  [[nodiscard, WHOWINS_AVX512]] __m512i halves() const {
    const __m512i digits = _mm512_and_si512(_mm512_subs_epu8(bytes, _mm512_set1_epi8('0')), kept);
    return _mm512_madd_epi16(_mm512_maddubs_epi16(digits, _mm512_set1_epi16(kJoinDigits)),
                             _mm512_set1_epi32(kJoinTwos));
  }

  [[nodiscard, WHOWINS_AVX512]] __m512i minus_signs() const {
    return _mm512_maskz_mov_epi8(_mm512_cmpeq_epi8_mask(bytes, _mm512_set1_epi8('-')), kept);
  }
};

// The last 16 or 24 bytes of each number of a run: a word of each in every group, last digit lowest.
template <std::size_t Groups>
struct Tails {
  alignas(64) std::array<std::array<UInt, kRunValues>, Groups> groups;
};

// Returns false if a number is too long for its tail, or too large to be clean.
template <bool Signed, std::size_t Groups>
[[WHOWINS_AVX512]] bool convert_eights(const Tails<Groups>& tails, std::size_t count, Int* values) {
  const __m512i zero = _mm512_setzero_si512();
  for (std::size_t k = 0; k < count; k += 8) {
    const EightGroups low(load(&tails.groups[0][k]));
    const EightGroups high(load(&tails.groups[1][k]), low.full());
    const __m512i groups =
        _mm512_madd_epi16(_mm512_packus_epi32(low.halves(), high.halves()), _mm512_set1_epi32(kJoinFours));
    __m512i numbers = _mm512_add_epi64(
        _mm512_unpacklo_epi32(groups, zero),
        _mm512_mul_epu32(_mm512_unpackhi_epi32(groups, zero), _mm512_set1_epi64(static_cast<Int>(kTenToThe8))));
    __m512i signs = _mm512_or_si512(low.minus_signs(), high.minus_signs());

    if constexpr (Groups == 3) {
      const EightGroups top(load(&tails.groups[2][k]), high.full());
      const __m512i scale = _mm512_set1_epi64(static_cast<Int>(kTenToThe8 * kTenToThe8));
      numbers = _mm512_add_epi64(numbers, _mm512_mullo_epi64(top.halves(), scale));
      signs = _mm512_or_si512(signs, top.minus_signs());
      const __mmask8 past_19_digits = _mm512_test_epi64_mask(top.kept, _mm512_set1_epi64(Int{1} << 32));
      if ((past_19_digits | _mm512_movepi64_mask(numbers)) != 0) return false;
    } else if (high.full() != 0) {
      return false;
    }

    if constexpr (Signed) numbers = _mm512_mask_sub_epi64(numbers, _mm512_test_epi64_mask(signs, signs), zero, numbers);
    _mm512_storeu_si512(values + k, numbers);
  }
  return true;
}

// Gathering and converting are two loops, since in one the chain of dependent steps outgrows the processor's window.
template <std::size_t Groups, class Gaps>
[[WHOWINS_AVX512, gnu::flatten]] std::optional<CleanRun> parse_with_tails(const char* text, std::size_t blocks,
                                                                          const Gaps& gaps, Int* values) {
  Tails<Groups> tails;  // NOLINT(*-member-init): written before it is read
  BlockScanner scanner(gaps);
  std::size_t offset = 0;
  std::size_t count = 0;
  __m512i previous = _mm512_set1_epi8(' ');
  for (; offset < blocks * kBlockBytes; offset += kBlockBytes) {
    const Avx512Block current(text + offset);
    if (!scanner.scan(current)) break;

    const __m512i last_digits = _mm512_maskz_compress_epi8(scanner.ends(), load(&kIndexOfByteBefore));
    std::size_t next = count;
    count += static_cast<std::size_t>(std::popcount(scanner.ends()));
    __m512i numbers = load(&kLaneOfByte);
    do {
      __m512i indices = _mm512_sub_epi8(_mm512_permutexvar_epi8(numbers, last_digits), load(&kPlaceInLane));
      for (auto& group : tails.groups) {
        _mm512_storeu_si512(&group[next], _mm512_permutex2var_epi8(previous, indices, current.bytes));
        indices = _mm512_sub_epi8(indices, _mm512_set1_epi8(8));
      }
      numbers = _mm512_add_epi8(numbers, _mm512_set1_epi8(8));
      next += 8;
    } while (next < count);
    previous = current.bytes;
  }

  // The last vector may reach past the last number, and what lies there must not look like one that is too long.
  for (auto& group : tails.groups) _mm512_storeu_si512(&group[count], _mm512_setzero_si512());
  const bool converted =
      scanner.met_minus() ? convert_eights<true>(tails, count, values) : convert_eights<false>(tails, count, values);
  return converted ? std::optional(CleanRun{offset, count, scanner.line_ends()}) : std::nullopt;
}

}  // namespace

CleanRun parse_blocks_avx512(const Blocks& blocks, Int* values) {
  return with_gaps(blocks.separators, [&](const auto& gaps) {
    std::optional<CleanRun> run = parse_with_tails<2>(blocks.text, blocks.count, gaps, values);
    if (!run) run = parse_with_tails<3>(blocks.text, blocks.count, gaps, values);
    // This kernel cannot tell which block has a number that is too large, and the other can.
    return run ? *run : parse_blocks_avx2(blocks, values);
  });
}

CleanRun count_blocks_avx512(const Blocks& blocks) {
  return detail::with_avx512([=] { return count_numbers<Avx512Block>(blocks); });
}

}  // namespace whowins::input
#endif
