#include "input/cursor.hpp"

#include <cassert>
#include <cstring>
#include <utility>

#include "base/budget.hpp"
#include "base/text.hpp"
#include "input/kernels/kernels.hpp"

namespace whowins::input {
namespace {

// The window is small enough for the second-level cache and for few page faults, and large enough to hide the cost
// of the system calls.
constexpr std::size_t kWindowBytes = std::size_t{64} * 1024;
// Most pasted lists are shorter than this, and so never touch the disk.
constexpr std::size_t kMostHeldBytes = std::size_t{1} << 20;

auto padded_buffer(std::size_t capacity) {
  auto buffer = std::make_unique_for_overwrite<char[]>(kPadding + capacity + 1);  // NOLINT(*-avoid-c-arrays)
  std::memset(buffer.get(), ' ', kPadding);
  return buffer;
}

}  // namespace

Distance::Distance(std::string_view clean_text, std::uint64_t its_line_ends)
    : bytes(clean_text.size()),
      line_ends(its_line_ends),
      last_line_bytes(line_ends == 0 ? bytes : length_of_last_line(clean_text)) {}

void Distance::extend(const Distance& next) {
  bytes += next.bytes;
  line_ends += next.line_ends;
  last_line_bytes = next.last_line_bytes + (next.line_ends == 0 ? last_line_bytes : 0);
}

Cursor::Cursor(std::unique_ptr<Source> source, Budget& budget)
    : source_(std::move(source)), budget_(budget), capacity_(kWindowBytes), buffer_(padded_buffer(capacity_)) {
  skip_byte_order_mark();
}

void Cursor::skip_byte_order_mark() {
  constexpr std::string_view kUtf8Mark = "\xEF\xBB\xBF";

  const std::string_view head = ahead(kUtf8Mark.size());
  const bool is_utf16 = head.starts_with("\xFF\xFE") || head.starts_with("\xFE\xFF");
  if (is_utf16) {
    source_ = decode_utf16(std::move(source_), std::string(head));
    end_ = 0;
    has_ended_ = false;
  }
  if (ahead(kUtf8Mark.size()).starts_with(kUtf8Mark)) place_.offset = kUtf8Mark.size();
}

void Cursor::advance(std::string_view text) {
  place_.offset += text.size();
  // Windows-1252's no-break space looks like the rest of another character, but is one itself.
  for (const char c : text) place_.column += is_utf8_continuation(c) && text.size() > 1 ? 0U : 1U;
}

void Cursor::advance(const Distance& distance) {
  place_.offset += distance.bytes;
  place_.line += distance.line_ends;
  place_.column = distance.last_line_bytes + (distance.line_ends == 0 ? place_.column : 1);
  if (place_.offset > end_) {
    start_ = end_ = place_.offset;
    has_ended_ = false;
  }
}

void Cursor::rewind() noexcept {
  place_ = held_.value_or(place_);
  held_.reset();
  if (place_.offset >= start_) return;
  start_ = end_ = place_.offset;
  has_ended_ = false;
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

// Returns the offset of the first byte that has to stay in the window. Too much held text is spooled instead.
std::uint64_t Cursor::first_needed() {
  if (!held_ || held_->offset < start_) return place_.offset;
  if (place_.offset - held_->offset <= kMostHeldBytes) return held_->offset;

  if (!source_->size()) spool_.keep(held_->offset, window_from(held_->offset));
  return place_.offset;
}

std::size_t Cursor::read_more(std::span<char> room) {
  if (spool_.holds(end_)) return spool_.read(end_, room);
  const std::size_t got = source_->read(end_, room, budget_);
  if (held_ && held_->offset < start_ && !source_->size()) spool_.keep(end_, {room.data(), got});
  return got;
}

void Cursor::refill(std::size_t bytes) {
  const std::uint64_t first = first_needed();
  assert(start_ <= first && first <= end_);
  const std::string_view kept = window_from(first);
  const std::size_t needed = static_cast<std::size_t>(place_.offset - first) + bytes;

  // A window that is nearly full would move much text for each small read, so it grows instead.
  if (needed > capacity_ / 4 * 3) {
    // Only a long word of a rule file makes the window larger than held text does.
    if (needed > 2 * kMostHeldBytes) budget_.memory().expect_room(2 * UInt{needed});
    auto larger = padded_buffer(2 * needed);
    std::memcpy(&larger[kPadding], kept.data(), kept.size());
    buffer_ = std::move(larger);
    capacity_ = 2 * needed;
  } else {
    std::memmove(&buffer_[kPadding], kept.data(), kept.size());
  }
  start_ = first;

  while (end_ < place_.offset + bytes && !has_ended_) {
    poll();
    const std::size_t used = window_from(start_).size();
    const std::size_t got = read_more({&buffer_[kPadding + used], capacity_ - used});
    end_ += got;
    has_ended_ = got == 0;
  }
}

}  // namespace whowins::input
