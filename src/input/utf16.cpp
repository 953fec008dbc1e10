// This source decodes UTF-16 with a byte-order mark, which is what Windows PowerShell's `>` writes.
#include <utility>

#include "base/text.hpp"
#include "input/source.hpp"

namespace whowins::input {
namespace {

constexpr char32_t kReplacement = 0xFFFD;
constexpr std::size_t kUnitBytes = 2;

// A character beyond 16 bits is a high surrogate and then a low one, each of which holds ten of its bits.
bool is_high_surrogate(char32_t unit) { return unit >= 0xD800 && unit < 0xDC00; }
bool is_low_surrogate(char32_t unit) { return unit >= 0xDC00 && unit < 0xE000; }
char32_t joined_surrogates(char32_t high, char32_t low) { return 0x10000 + ((high & 0x3FF) << 10 | (low & 0x3FF)); }

class Utf16Source final : public Source {
 public:
  Utf16Source(std::unique_ptr<Source> source, std::string head)
      : Source(source->name()),
        source_(std::move(source)),
        is_big_endian_(head[0] == '\xFE'),
        offset_(head.size()),
        encoded_(std::move(head)) {}

  std::size_t read(std::uint64_t /*offset*/, std::span<char> bytes, const Budget& budget) override {
    while (handed_out_ == decoded_.size() && !has_ended_) decode_more(budget);
    const std::size_t count = decoded_.copy(bytes.data(), bytes.size(), handed_out_);
    handed_out_ += count;
    return count;
  }

 private:
  void decode_more(const Budget& budget) {
    // A piece is large enough to hide the cost of a system call.
    constexpr std::size_t kPiece = 1 << 16;

    const std::size_t kept = encoded_.size();
    encoded_.resize(kept + kPiece);
    const std::size_t got = source_->read(offset_, std::span(encoded_).subspan(kept), budget);
    encoded_.resize(kept + got);
    offset_ += got;
    has_ended_ = got == 0;

    decoded_.clear();
    handed_out_ = 0;
    std::size_t at = 0;
    // Until the end, a unit waits for the next, which may be the second half of its pair.
    const std::size_t needed = has_ended_ ? kUnitBytes : 2 * kUnitBytes;
    while (at + needed <= encoded_.size()) {
      char32_t code = unit(at);
      at += kUnitBytes;
      if (is_high_surrogate(code) && at + kUnitBytes <= encoded_.size() && is_low_surrogate(unit(at))) {
        code = joined_surrogates(code, unit(at));
        at += kUnitBytes;
      }
      append_utf8(decoded_, is_surrogate(code) ? kReplacement : code);
    }
    encoded_.erase(0, at);
    if (has_ended_ && !encoded_.empty()) append_utf8(decoded_, kReplacement);
  }

  [[nodiscard]] char32_t unit(std::size_t at) const {
    const char32_t first = static_cast<unsigned char>(encoded_[at]);
    const char32_t second = static_cast<unsigned char>(encoded_[at + 1]);
    return is_big_endian_ ? first << 8 | second : second << 8 | first;
  }

  std::unique_ptr<Source> source_;
  bool is_big_endian_;
  bool has_ended_ = false;
  std::uint64_t offset_;
  std::string encoded_;
  std::string decoded_;
  std::size_t handed_out_ = 0;
};

}  // namespace

std::unique_ptr<Source> decode_utf16(std::unique_ptr<Source> source, std::string head) {
  return std::make_unique<Utf16Source>(std::move(source), std::move(head));
}

}  // namespace whowins::input
