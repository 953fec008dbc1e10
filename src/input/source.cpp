#include "input/source.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <istream>
#include <system_error>

#include <whowins/error.hpp>

#include "base/text.hpp"

namespace whowins::input {
namespace {

Error cannot_read(const std::string& name, int cause) {
  const std::string why = cause == EISDIR ? "it is a folder" : std::generic_category().message(cause);
  return {ErrorKind::io, concat("cannot read ", '\'', printable(name), "': ", why)};
}

// Reads rather than maps: memory stays small, and a file that shrinks cannot crash the process.
class Descriptor final : public Source {
 public:
  Descriptor(int descriptor, std::string name, bool owned)
      : Source(std::move(name)), descriptor_(descriptor), owned_(owned) {
    struct stat status{};
    if (fstat(descriptor_, &status) != 0) return;
    is_folder_ = S_ISDIR(status.st_mode);
    if (S_ISREG(status.st_mode)) {
      start_ = owned ? 0 : lseek(descriptor_, 0, SEEK_CUR);
      if (start_ >= 0 && status.st_size > start_) size_ = status.st_size - start_;
    }
#ifdef F_SETPIPE_SZ
    if (S_ISFIFO(status.st_mode)) fcntl(descriptor_, F_SETPIPE_SZ, 1 << 20);  // lets the writer run ahead
#endif
  }
  ~Descriptor() override {
    if (owned_) close(descriptor_);
  }

  std::size_t read(std::uint64_t offset, std::span<char> bytes, const Budget& budget) override {
    for (bool must_wait = !size_ && budget.can_interrupt();; must_wait = true) {
      if (must_wait) wait_for_bytes(budget);
      const ssize_t got = size_ ? pread(descriptor_, bytes.data(), bytes.size(), start_ + static_cast<off_t>(offset))
                                : ::read(descriptor_, bytes.data(), bytes.size());
      if (got >= 0) return static_cast<std::size_t>(got);
      if (errno != EINTR && errno != EAGAIN) throw cannot_read(name(), errno);
    }
  }

  [[nodiscard]] std::optional<std::uint64_t> size() const override { return size_; }
  [[nodiscard]] bool is_folder() const { return is_folder_; }

 private:
  void wait_for_bytes(const Budget& budget) const {
    constexpr int kMilliseconds = 50;
    pollfd request{.fd = descriptor_, .events = POLLIN, .revents = 0};
    while (poll(&request, 1, kMilliseconds) <= 0) budget.check();
  }

  int descriptor_;
  bool owned_;
  bool is_folder_ = false;
  off_t start_ = 0;
  std::optional<std::uint64_t> size_;
};

class Stream final : public Source {
 public:
  Stream(std::istream& stream, std::string name) : Source(std::move(name)), stream_(stream) {}

  std::size_t read(std::uint64_t /*offset*/, std::span<char> bytes, const Budget& /*budget*/) override {
    try {
      stream_.read(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
      // A stream may be set to throw, even at its end. Its state tells the two apart.
    }
    if (stream_.bad() || (stream_.fail() && !stream_.eof())) throw cannot_read(name(), EIO);
    return static_cast<std::size_t>(stream_.gcount());
  }

 private:
  std::istream& stream_;
};

class Text final : public Source {
 public:
  Text(std::string text, std::string name) : Source(std::move(name)), text_(std::move(text)) {}

  std::size_t read(std::uint64_t offset, std::span<char> bytes, const Budget& /*budget*/) override {
    return offset < text_.size() ? text_.copy(bytes.data(), bytes.size(), offset) : 0;
  }
  [[nodiscard]] std::optional<std::uint64_t> size() const override { return text_.size(); }

 private:
  std::string text_;
};

}  // namespace

std::unique_ptr<Source> open_file(const std::filesystem::path& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) throw cannot_read(path.string(), errno);
  auto file = std::make_unique<Descriptor>(descriptor, path.string(), true);
  if (file->is_folder()) throw cannot_read(path.string(), EISDIR);
  return file;
}

std::unique_ptr<Source> open_standard_input() { return std::make_unique<Descriptor>(STDIN_FILENO, "<stdin>", false); }

std::unique_ptr<Source> open_stream(std::istream& stream, std::string name) {
  return std::make_unique<Stream>(stream, std::move(name));
}

std::unique_ptr<Source> open_text(std::string text, std::string name) {
  return std::make_unique<Text>(std::move(text), std::move(name));
}

}  // namespace whowins::input
