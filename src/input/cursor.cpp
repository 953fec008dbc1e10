#include "input/cursor.hpp"

#include <algorithm>
#include <cstring>

#include "base/text.hpp"

namespace whowins::input {
namespace {

// Small enough for the second-level cache and for few page faults, large enough to hide the system calls.
constexpr std::size_t kWindowBytes = std::size_t{64} * 1024;

auto padded_buffer(std::size_t capacity) {
  auto buffer = std::make_unique_for_overwrite<char[]>(kPadding + capacity + 1);  // NOLINT(*-avoid-c-arrays)
  std::memset(buffer.get(), ' ', kPadding);
  return buffer;
}

}  // namespace

Stride::Stride(std::string_view clean_text, std::uint64_t its_line_ends)
    : bytes(clean_text.size()), line_ends(its_line_ends), last_line_bytes(bytes) {
  if (line_ends == 0) return;
  // Looks for the usual line end first, because the library finds one character far faster than one of two.
  const auto after_last = [](std::string_view text, char c) {
    const auto* found = static_cast<const char*>(memrchr(text.data(), c, text.size()));
    return found == nullptr ? text : text.substr(static_cast<std::size_t>(found - text.data()) + 1);
  };
  last_line_bytes = after_last(after_last(clean_text, '\n'), '\r').size();
}

void Stride::extend(const Stride& next) {
  bytes += next.bytes;
  line_ends += next.line_ends;
  last_line_bytes = next.last_line_bytes + (next.line_ends == 0 ? last_line_bytes : 0);
}

Cursor::Cursor(std::unique_ptr<Source> source, Budget& budget)
    : source_(std::move(source)), budget_(budget), capacity_(kWindowBytes), buffer_(padded_buffer(capacity_)) {
  skip_byte_order_mark();
}

void Cursor::skip_byte_order_mark() {
  if (const std::string_view head = ahead(3); head.starts_with("\xFF\xFE") || head.starts_with("\xFE\xFF")) {
    source_ = decode_utf16(std::move(source_), std::string(head));
    end_ = 0;
    ended_ = false;
  }
  if (ahead(3).starts_with("\xEF\xBB\xBF")) place_.offset = 3;
}

void Cursor::advance(std::string_view text) {
  place_.offset += text.size();
  for (const char c : text) place_.column += is_utf8_continuation(c) ? 0U : 1U;
}

void Cursor::advance(const Stride& stride) {
  place_.offset += stride.bytes;
  place_.line += stride.line_ends;
  place_.column = stride.last_line_bytes + (stride.line_ends == 0 ? place_.column : 1);
  if (place_.offset > end_) {
    start_ = end_ = place_.offset;
    ended_ = false;
  }
}

void Cursor::rewind() {
  place_ = held_.value_or(place_);
  held_.reset();
}

void Cursor::poll() const {
  // A short input is slow only while somebody types it, and progress would garble their lines.
  constexpr std::uint64_t kWorthShowing = 1 << 20;
  if (place_.offset < kWorthShowing) {
    budget_.check();
    return;
  }
  budget_.poll([&] {
    const auto size = source_->size();
    return concat("reading: ", byte_size(place_.offset), size ? concat(" of ", byte_size(*size)) : "");
  });
}

void Cursor::refill(std::size_t bytes) {
  const std::uint64_t first = held_.value_or(place_).offset;
  const char* kept = &buffer_[kPadding + (first - start_)];
  if (const std::size_t needed = place_.offset + bytes - first; 2 * needed > capacity_) {
    capacity_ = 4 * needed;
    auto larger = padded_buffer(capacity_);
    std::memcpy(&larger[kPadding], kept, end_ - first);
    buffer_ = std::move(larger);
  } else {
    std::memmove(&buffer_[kPadding], kept, end_ - first);
  }
  start_ = first;
  while (end_ < place_.offset + bytes && !ended_) {
    poll();
    const std::size_t used = end_ - start_;
    const std::size_t got = source_->read(end_, {&buffer_[kPadding + used], capacity_ - used}, budget_);
    end_ += got;
    ended_ = got == 0;
  }
}

}  // namespace whowins::input
