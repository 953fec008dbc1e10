// The files that the reader needs. Every failure is a `std::system_error`, which the caller puts into its own words.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace whowins::platform {

/// A file, pipe or terminal that is open for reading. It is read rather than mapped, so that memory stays small and a
/// file that shrinks cannot crash the process.
class InputFile {
 public:
  /// Stands for standard input from where it is now, and leaves it open afterwards.
  InputFile();
  /// Opens a file. A folder is refused.
  explicit InputFile(const std::string& path);
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile();

  /// Only a regular file that is not empty has a size. Any thread may read such a file at any offset.
  [[nodiscard]] std::optional<std::uint64_t> size() const { return size_; }

  /// Fills the start of `bytes`, and returns how many it filled, which is 0 only at the end. Without a `size`, it
  /// ignores the offset and may block. It returns nothing if the caller should wait and try again.
  [[nodiscard]] std::optional<std::size_t> read(std::uint64_t offset, std::span<char> bytes) const;

  /// Waits until `read` would not block. Returns false if the time passes first, or a signal arrives.
  [[nodiscard]] bool wait_for_bytes(int milliseconds) const;

 private:
  int descriptor_;
  bool is_owned_;
  std::uint64_t start_ = 0;
  std::optional<std::uint64_t> size_;
};

/// A file without a name, which the system removes when it is closed.
class TemporaryFile {
 public:
  TemporaryFile();
  TemporaryFile(const TemporaryFile&) = delete;
  TemporaryFile& operator=(const TemporaryFile&) = delete;
  ~TemporaryFile();

  void write(std::uint64_t offset, std::string_view bytes);
  /// Fills all of `bytes`, which must have been written.
  void read(std::uint64_t offset, std::span<char> bytes) const;

 private:
  int descriptor_;
};

}  // namespace whowins::platform
