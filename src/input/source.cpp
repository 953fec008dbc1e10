#include "input/source.hpp"

#include <istream>
#include <system_error>
#include <utility>

#include <whowins/error.hpp>

#include "base/budget.hpp"
#include "base/text.hpp"
#include "platform/files.hpp"

namespace whowins::input {
namespace {

Error cannot_read(const std::string& name, std::error_code cause) {
  const std::string why = cause == std::errc::is_a_directory ? "it is a folder" : cause.message();
  return {ErrorKind::io, concat("cannot read '", printable(name), "': ", why)};
}

class FileSource final : public Source {
 public:
  FileSource() : Source("<stdin>") {}
  explicit FileSource(const std::string& path) : Source(path), file_(path) {}

  std::size_t read(std::uint64_t offset, std::span<char> bytes, const Budget& budget) override {
    // A read that blocks would miss the time limit.
    if (!file_.size() && budget.can_interrupt()) wait_for_bytes(budget);
    for (;;) {
      try {
        if (const std::optional<std::size_t> count = file_.read(offset, bytes)) return *count;
      } catch (const std::system_error& error) {
        throw cannot_read(name(), error.code());
      }
      wait_for_bytes(budget);
    }
  }

  [[nodiscard]] std::optional<std::uint64_t> size() const override { return file_.size(); }

 private:
  void wait_for_bytes(const Budget& budget) const {
    // Nobody who interrupts the work notices a delay as short as this.
    constexpr int kMillisecondsBetweenChecks = 50;
    while (!file_.wait_for_bytes(kMillisecondsBetweenChecks)) budget.check();
  }

  platform::InputFile file_;
};

class StreamSource final : public Source {
 public:
  StreamSource(std::istream& stream, std::string name) : Source(std::move(name)), stream_(stream) {}

  std::size_t read(std::uint64_t /*offset*/, std::span<char> bytes, const Budget& /*budget*/) override {
    try {
      stream_.read(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
      // A stream may be set to throw, even at its end. Its state tells the two apart.
    }
    if (stream_.bad() || (stream_.fail() && !stream_.eof())) {
      throw cannot_read(name(), std::make_error_code(std::errc::io_error));
    }
    return static_cast<std::size_t>(stream_.gcount());
  }

 private:
  std::istream& stream_;
};

class TextSource final : public Source {
 public:
  TextSource(std::string text, std::string name) : Source(std::move(name)), text_(std::move(text)) {}

  std::size_t read(std::uint64_t offset, std::span<char> bytes, const Budget& /*budget*/) override {
    return text_.copy(bytes.data(), bytes.size(), at_most(offset, text_.size()));
  }
  [[nodiscard]] std::optional<std::uint64_t> size() const override { return text_.size(); }

 private:
  std::string text_;
};

}  // namespace

std::unique_ptr<Source> open_file(const std::string& path) {
  try {
    return std::make_unique<FileSource>(path);
  } catch (const std::system_error& error) {
    throw cannot_read(path, error.code());
  }
}

std::unique_ptr<Source> open_standard_input() { return std::make_unique<FileSource>(); }

std::unique_ptr<Source> open_stream(std::istream& stream, std::string name) {
  return std::make_unique<StreamSource>(stream, std::move(name));
}

std::unique_ptr<Source> open_text(std::string text, std::string name) {
  return std::make_unique<TextSource>(std::move(text), std::move(name));
}

std::string read_whole(Source& source, const Budget& budget) {
  constexpr std::size_t kBytesAtATime = std::size_t{64} << 10;
  std::string text;
  std::string piece(kBytesAtATime, '\0');
  while (const std::size_t count = source.read(text.size(), piece, budget)) text.append(piece, 0, count);
  return text;
}

}  // namespace whowins::input
