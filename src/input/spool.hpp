#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "platform/files.hpp"

namespace whowins::input {

/// Keeps one stretch of an input in a temporary file, so that text from a pipe can be read twice in constant memory.
class Spool {
 public:
  /// Adds the text that starts at this offset of the input. If it does not touch the stretch, it starts a new one.
  void keep(std::uint64_t offset, std::string_view text);

  [[nodiscard]] bool holds(std::uint64_t offset) const { return begin_ <= offset && offset < end_; }
  /// Fills the start of `bytes` from an offset that it `holds`, and returns how many it filled.
  std::size_t read(std::uint64_t offset, std::span<char> bytes);

 private:
  std::unique_ptr<platform::TemporaryFile> file_;  // Few inputs need it, so it is made on first use.
  std::uint64_t begin_ = 0;
  std::uint64_t end_ = 0;
};

}  // namespace whowins::input
