// Where bytes come from: files, pipes, streams and memory.
#pragma once

#include <cstdint>
#include <iosfwd>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>

namespace whowins {
class Budget;
}

namespace whowins::input {

class Source {
 public:
  explicit Source(std::string name) : name_(std::move(name)) {}
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;
  virtual ~Source() = default;

  /// Fills the start of `bytes`, and returns 0 only at the end. Offsets come in order unless there is a `size()`.
  virtual std::size_t read(std::uint64_t offset, std::span<char> bytes, const Budget& budget) = 0;

  /// The size is known for sources that any thread may read at any offset. A file may still shrink or grow.
  [[nodiscard]] virtual std::optional<std::uint64_t> size() const { return std::nullopt; }

  [[nodiscard]] const std::string& name() const { return name_; }

 private:
  std::string name_;
};

std::unique_ptr<Source> open_file(const std::string& path);
std::unique_ptr<Source> open_standard_input();
std::unique_ptr<Source> open_stream(std::istream& stream, std::string name);
std::unique_ptr<Source> open_text(std::string text, std::string name);

/// Gives all the bytes of a source, for those who must read it twice.
std::string read_whole(Source& source, const Budget& budget);

/// Makes UTF-8 from a source in UTF-16. `head` holds the bytes that were already read from it, from offset 0.
std::unique_ptr<Source> decode_utf16(std::unique_ptr<Source> source, std::string head);

}  // namespace whowins::input
