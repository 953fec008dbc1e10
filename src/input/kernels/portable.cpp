// The kernel for any processor uses the compiler's own 16-byte vectors, and arithmetic on 64-bit words.
#include "input/kernels/generic.hpp"

namespace whowins::input {
namespace {

class PortableBlock {
 public:
  explicit PortableBlock(const char* text) { std::memcpy(parts_.data(), text, kBlockBytes); }

  [[nodiscard]] UInt digits() const {
    return bits_where([](Bytes bytes) { return bytes - '0' < 10; });
  }
  [[nodiscard]] UInt equal(unsigned char c) const {
    return bits_where([c](Bytes bytes) { return bytes == c; });
  }

 private:
  using Bytes = unsigned char __attribute__((vector_size(16)));
  struct Part {
    Bytes bytes;
  };

  template <class Test>
  [[nodiscard]] UInt bits_where(const Test& test) const {
    // Byte k keeps bit k, and the product adds all eight up in its top byte.
    const auto gather = [](const char* flags) { return (load_word(flags) & 0x8040201008040201) * kEachByte >> 56; };
    UInt bits = 0;
    for (std::size_t k = 0; k < parts_.size(); ++k) {
      const auto flags = std::bit_cast<std::array<char, 16>>(test(parts_[k].bytes));
      bits |= (gather(flags.data()) | gather(&flags[8]) << 8) << 16 * k;
    }
    return bits;
  }

  std::array<Part, 4> parts_{};
};

}  // namespace

// Each loop is flattened, since the compiler would otherwise call the code that several of them share.
[[gnu::flatten]] CleanRun parse_blocks_portable(const Blocks& blocks, Int* values) {
  const auto convert = [](const char* from, const Ends& ends, std::size_t count, bool /*met_minus*/, Int* to) {
    return convert_each(from, ends, 0, count, to);
  };
  return with_gaps(blocks.separators, [&](const auto& gaps) {
    return parse_in_two_passes<PortableBlock>(blocks.text, blocks.count, gaps, values, convert);
  });
}

[[gnu::flatten]] CleanRun count_blocks_portable(const Blocks& blocks) { return count_numbers<PortableBlock>(blocks); }

}  // namespace whowins::input
