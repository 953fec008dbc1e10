// All that the engine needs of an instruction set. Vectors never pass by value, as their ABI depends on it.
#pragma once

#include <bit>
#include <cstring>
#include <limits>

#include "base/cpu.hpp"
#include "base/integers.hpp"
#include "solve/octal/values.hpp"

#ifdef WHOWINS_X86
#include <immintrin.h>
#endif

namespace whowins::octal {

static_assert(std::endian::native == std::endian::little);

// `any` says whether a vector has a bit set. `bits_at` collects one bit from each of 64 bytes.
struct PortableLanes {
  using Vector [[gnu::vector_size(16)]] = UInt;

  static bool any(const Vector& vector) { return (vector[0] | vector[1]) != 0; }
  static UInt bits_at(const std::uint8_t* bytes, unsigned bit) {
    UInt bits = 0;
    for (std::size_t k = 0; k < 64; k += 8) {
      UInt eight = 0;
      std::memcpy(&eight, bytes + k, sizeof eight);
      // The multiplication gathers the lowest bit of each of eight bytes into the top byte.
      bits |= (eight >> bit & 0x0101010101010101U) * 0x0102040810204080U >> 56 << k;
    }
    return bits;
  }
};

#ifdef WHOWINS_X86
struct Avx2Lanes {
  using Vector [[gnu::vector_size(32)]] = UInt;

  [[WHOWINS_AVX2]] static bool any(const Vector& vector) {
    const auto bits = reinterpret_cast<__m256i>(vector);
    return _mm256_testz_si256(bits, bits) == 0;
  }
  [[WHOWINS_AVX2]] static UInt bits_at(const std::uint8_t* bytes, unsigned bit) {
    UInt bits = 0;
    for (std::size_t k = 0; k < 64; k += 32) {
      const __m256i half = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(bytes + k));
      bits |= UInt{static_cast<std::uint32_t>(_mm256_movemask_epi8(_mm256_slli_epi16(half, static_cast<int>(7 - bit))))}
              << k;
    }
    return bits;
  }
};

struct Avx512Lanes {
  using Vector [[gnu::vector_size(64)]] = UInt;

  [[WHOWINS_AVX512]] static bool any(const Vector& vector) {
    const auto bits = reinterpret_cast<__m512i>(vector);
    return _mm512_test_epi64_mask(bits, bits) != 0;
  }
  [[WHOWINS_AVX512]] static UInt bits_at(const std::uint8_t* bytes, unsigned bit) {
    return _mm512_test_epi8_mask(_mm512_loadu_si512(bytes), _mm512_set1_epi8(static_cast<char>(1U << bit)));
  }
};
#endif

/// Runs `body(Lanes{})`, compiled for the kernel's instructions.
template <class Body>
auto with_lanes([[maybe_unused]] Kernel kernel, const Body& body) {
#ifdef WHOWINS_X86
  if (kernel == Kernel::avx512) return detail::with_avx512([&] { return body(Avx512Lanes{}); });
  if (kernel == Kernel::avx2) return detail::with_avx2([&] { return body(Avx2Lanes{}); });
#endif
  return body(PortableLanes{});
}

/// Appends what a `Loop` gives, up to `end` values in all. It stops after a value that needs a wider type.
template <template <class, class> class Loop, class... Arguments>
void extend_with(Values& values, std::size_t end, Kernel kernel, Arguments&... arguments) {
  values.push_back(values.change([&]<class Narrow>(Values::Of<Narrow>& narrow) {
    return with_lanes(kernel, [&]<class Lanes>(Lanes) {
      for (Loop<Lanes, Narrow> loop(narrow, arguments...);;) {
        const GrundyValue value = loop.next();
        if (narrow.size() + 1 == end || value != static_cast<Narrow>(value)) return value;
        narrow.push_back(static_cast<Narrow>(value));
      }
    });
  }));
}

/// Looks for a value among the xors of two arrays. It finds a zero lane by subtracting, which needs only operations on
/// whole words.
template <class Lanes, class Narrow>
class XorSearch {
 public:
  explicit XorSearch(Narrow wanted) : wanted_(kLowBits * wanted) {}

  /// `count` must fill whole vectors.
  void add(const Narrow* a, const Narrow* b, std::size_t count) {
    for (std::size_t k = 0; k < count; k += sizeof(Vector) / sizeof(Narrow)) {
      Vector x;
      Vector y;
      std::memcpy(&x, a + k, sizeof x);
      std::memcpy(&y, b + k, sizeof y);
      x ^= y ^ wanted_;
      borrows_ |= (x - kLowBits) & ~x;  // a top bit turns on only at or above a zero
    }
  }
  [[nodiscard]] bool found() const { return Lanes::any(borrows_ & kLowBits << (8 * sizeof(Narrow) - 1)); }

 private:
  using Vector = Lanes::Vector;
  static constexpr UInt kLowBits = ~UInt{0} / std::numeric_limits<Narrow>::max();

  UInt wanted_;  // in each of its lanes
  Vector borrows_{};
};

}  // namespace whowins::octal
