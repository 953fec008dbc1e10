// UTF-16 with a byte-order mark, which is what Windows PowerShell's `>` writes.
#include <algorithm>

#include "base/text.hpp"
#include "input/source.hpp"

namespace whowins::input {
namespace {

constexpr char32_t kReplacement = 0xFFFD;

class Utf16 final : public Source {
 public:
  Utf16(std::unique_ptr<Source> source, std::string head)
      : Source(source->name()),
        source_(std::move(source)),
        big_endian_(head[0] == '\xFE'),
        offset_(head.size()),
        encoded_(std::move(head)) {}

  std::size_t read(std::uint64_t /*offset*/, std::span<char> bytes, const Budget& budget) override {
    while (handed_out_ == decoded_.size() && !ended_) decode_more(budget);
    const std::size_t count = decoded_.copy(bytes.data(), bytes.size(), handed_out_);
    handed_out_ += count;
    return count;
  }

 private:
  void decode_more(const Budget& budget) {
    constexpr std::size_t kPiece = 1 << 16;
    const std::size_t kept = encoded_.size();
    encoded_.resize(kept + kPiece);
    const std::size_t got = source_->read(offset_, std::span(encoded_).subspan(kept), budget);
    encoded_.resize(kept + got);
    offset_ += got;
    ended_ = got == 0;

    decoded_.clear();
    handed_out_ = 0;
    std::size_t at = 0;
    // Until the end, leave room to look at the second half of a pair.
    for (; at + (ended_ ? 2 : 4) <= encoded_.size(); at += 2) {
      char32_t code = unit(at);
      if (code >> 10 == 0xD800 >> 10 && at + 4 <= encoded_.size() && unit(at + 2) >> 10 == 0xDC00 >> 10) {
        at += 2;
        code = 0x10000 + ((code & 0x3FF) << 10 | (unit(at) & 0x3FF));
      }
      append_utf8(decoded_, code >> 11 == 0xD800 >> 11 ? kReplacement : code);
    }
    encoded_.erase(0, at);
    if (ended_ && !encoded_.empty()) append_utf8(decoded_, kReplacement);
  }

  [[nodiscard]] char32_t unit(std::size_t at) const {
    const char32_t first = static_cast<unsigned char>(encoded_[at]);
    const char32_t second = static_cast<unsigned char>(encoded_[at + 1]);
    return big_endian_ ? first << 8 | second : second << 8 | first;
  }

  std::unique_ptr<Source> source_;
  bool big_endian_;
  bool ended_ = false;
  std::uint64_t offset_;
  std::string encoded_;
  std::string decoded_;
  std::size_t handed_out_ = 0;
};

}  // namespace

std::unique_ptr<Source> decode_utf16(std::unique_ptr<Source> source, std::string head) {
  return std::make_unique<Utf16>(std::move(source), std::move(head));
}

}  // namespace whowins::input
