#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "input/kernels/limits.hpp"
#include "input/source.hpp"
#include "input/spool.hpp"

namespace whowins::input {

struct Place {
  std::uint64_t offset = 0;
  std::uint64_t line = 1;
  std::uint64_t column = 1;  // Columns count characters.
};

/// How far a stretch of clean text moves a `Place`.
struct Distance {
  std::uint64_t bytes = 0;
  std::uint64_t line_ends = 0;
  std::uint64_t last_line_bytes = 0;

  Distance() = default;
  Distance(std::string_view clean_text, std::uint64_t its_line_ends);
  void extend(const Distance& next);
};

/// A window that slides over a source and knows its line and column. The text is UTF-8 with no byte-order mark.
class Cursor {
 public:
  Cursor(std::unique_ptr<Source> source, Budget& budget);

  /// Returns the text from here on, which has at least `bytes` unless the input ends. The `kPadding` bytes before it
  /// are readable too.
  std::string_view ahead(std::size_t bytes) {
    if (place_.offset + bytes > end_ && !has_ended_) refill(bytes);
    return window_from(place_.offset);
  }

  /// Steps over text from `ahead` that holds no line end.
  void advance(std::string_view text);
  void advance_line(std::size_t bytes) { place_ = {place_.offset + bytes, place_.line + 1, 1}; }
  /// Steps over clean text, which may reach beyond the window if the source has a size.
  void advance(const Distance& distance);

  /// Marks the place to which `rewind` comes back. However far apart they are, little of the text stays in memory.
  void hold() { held_ = place_; }
  void rewind() noexcept;

  [[nodiscard]] const Place& place() const { return place_; }
  [[nodiscard]] Source& source() const { return *source_; }
  [[nodiscard]] Budget& budget() const { return budget_; }

  /// Checks the budget and reports how far reading has got.
  void poll() const;

 private:
  /// The offset must lie in the window. Offsets have 64 bits on every target, but a distance within it fits a size.
  [[nodiscard]] std::string_view window_from(std::uint64_t offset) const {
    return {&buffer_[kPadding + static_cast<std::size_t>(offset - start_)], static_cast<std::size_t>(end_ - offset)};
  }

  void refill(std::size_t bytes);
  std::uint64_t first_needed();
  std::size_t read_more(std::span<char> room);
  void skip_byte_order_mark();

  std::unique_ptr<Source> source_;
  Budget& budget_;
  std::size_t capacity_;
  std::unique_ptr<char[]> buffer_;  // NOLINT(*-avoid-c-arrays): a vector would touch every page

  // The window holds the bytes of the source from `start_` up to `end_`.
  std::uint64_t start_ = 0;
  std::uint64_t end_ = 0;
  bool has_ended_ = false;

  Place place_;
  std::optional<Place> held_;
  Spool spool_;  // This keeps held text that has left the window, if the source cannot give it again.
};

}  // namespace whowins::input
