#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

#include "base/budget.hpp"
#include "input/kernels/kernels.hpp"
#include "input/source.hpp"
#include "input/spool.hpp"

namespace whowins::input {

struct Place {
  std::uint64_t offset = 0;
  std::uint64_t line = 1;
  std::uint64_t column = 1;  // in characters
};

/// A stretch of clean text, as far as a Place cares.
struct Stride {
  std::uint64_t bytes = 0;
  std::uint64_t line_ends = 0;
  std::uint64_t last_line_bytes = 0;

  Stride() = default;
  Stride(std::string_view clean_text, std::uint64_t its_line_ends);
  void extend(const Stride& next);
};

/// A window that slides over a source and knows its line and column. The text is UTF-8 with no byte-order mark.
class Cursor {
 public:
  Cursor(std::unique_ptr<Source> source, Budget& budget);

  /// The text from here on: at least `bytes` of it unless the input ends, after kPadding readable bytes.
  std::string_view ahead(std::size_t bytes) {
    if (place_.offset + bytes > end_ && !ended_) refill(bytes);
    return {&buffer_[kPadding + (place_.offset - start_)], end_ - place_.offset};
  }

  /// Steps over text from `ahead` that holds no line end.
  void advance(std::string_view text);
  void advance_line(std::size_t bytes) { place_ = {place_.offset + bytes, place_.line + 1, 1}; }
  /// May leave the window if the source has a size.
  void advance(const Stride& stride);

  /// Marks the place to which `rewind` comes back. However far apart they are, little of the text stays in memory.
  void hold() { held_ = place_; }
  void rewind() noexcept;

  [[nodiscard]] const Place& place() const { return place_; }
  [[nodiscard]] Source& source() const { return *source_; }
  [[nodiscard]] Budget& budget() const { return budget_; }

  /// Checks the budget and reports how far reading has got.
  void poll() const;

 private:
  void refill(std::size_t bytes);
  std::uint64_t first_needed();
  std::size_t read_more(std::span<char> room);
  void skip_byte_order_mark();

  std::unique_ptr<Source> source_;
  Budget& budget_;
  std::size_t capacity_;
  std::unique_ptr<char[]> buffer_;  // NOLINT(*-avoid-c-arrays): a vector would touch every page
  std::uint64_t start_ = 0;         // the offsets of the window
  std::uint64_t end_ = 0;
  bool ended_ = false;
  Place place_;
  std::optional<Place> held_;
  Spool spool_;  // held text that has left the window, if the source cannot give it again
};

}  // namespace whowins::input
