#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <system_error>

#include "platform/files.hpp"

namespace whowins::platform {
namespace {

std::system_error failure(int code) { return {code, std::generic_category()}; }

// A file that cannot be examined is treated as a stream, and the first read reports what is wrong with it.
struct stat status_of(int descriptor) {
  struct stat status{};
  if (fstat(descriptor, &status) != 0) return {};
  return status;
}

// A larger pipe lets the writer run ahead of the reader.
void enlarge_if_pipe([[maybe_unused]] int descriptor, [[maybe_unused]] const struct stat& status) {
#ifdef F_SETPIPE_SZ
  constexpr int kPipeBytes = 1 << 20;  // Linux allows no more without privileges.
  if (S_ISFIFO(status.st_mode)) fcntl(descriptor, F_SETPIPE_SZ, kPipeBytes);
#endif
}

// Repeats `pread` or `pwrite` until all the bytes are done.
template <class Call, class Byte>
void transfer_all(Call call, int descriptor, std::uint64_t offset, std::span<Byte> bytes) {
  for (std::size_t done = 0; done < bytes.size();) {
    const ssize_t count = call(descriptor, &bytes[done], bytes.size() - done, static_cast<off_t>(offset + done));
    if (count <= 0) throw failure(count < 0 ? errno : EIO);
    done += static_cast<std::size_t>(count);
  }
}

}  // namespace

InputFile::InputFile() : descriptor_(STDIN_FILENO), is_owned_(false) {
  const struct stat status = status_of(descriptor_);
  enlarge_if_pipe(descriptor_, status);
  if (!S_ISREG(status.st_mode)) return;

  const off_t start = lseek(descriptor_, 0, SEEK_CUR);
  if (start < 0 || status.st_size <= start) return;
  start_ = static_cast<std::uint64_t>(start);
  size_ = status.st_size - start;
}

InputFile::InputFile(const std::string& path) : descriptor_(open(path.c_str(), O_RDONLY | O_CLOEXEC)), is_owned_(true) {
  if (descriptor_ < 0) throw failure(errno);

  const struct stat status = status_of(descriptor_);
  if (S_ISDIR(status.st_mode)) {
    close(descriptor_);
    throw failure(EISDIR);
  }
  enlarge_if_pipe(descriptor_, status);
  if (S_ISREG(status.st_mode) && status.st_size > 0) size_ = status.st_size;
}

InputFile::~InputFile() {
  if (is_owned_) close(descriptor_);
}

std::optional<std::size_t> InputFile::read(std::uint64_t offset, std::span<char> bytes) const {
  const ssize_t count = size_ ? pread(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(start_ + offset))
                              : ::read(descriptor_, bytes.data(), bytes.size());
  if (count >= 0) return static_cast<std::size_t>(count);
  if (errno == EINTR || errno == EAGAIN) return std::nullopt;
  throw failure(errno);
}

bool InputFile::wait_for_bytes(int milliseconds) const {
  pollfd request{.fd = descriptor_, .events = POLLIN, .revents = 0};
  return poll(&request, 1, milliseconds) > 0;
}

TemporaryFile::TemporaryFile() {
  std::string path = std::filesystem::temp_directory_path() / "whowins-XXXXXX";
  descriptor_ = mkostemp(path.data(), O_CLOEXEC);
  if (descriptor_ < 0) throw failure(errno);
  unlink(path.c_str());
}

TemporaryFile::~TemporaryFile() { close(descriptor_); }

// NOLINTNEXTLINE(*-make-member-function-const): it changes the file
void TemporaryFile::write(std::uint64_t offset, std::string_view bytes) {
  transfer_all(pwrite, descriptor_, offset, std::span(bytes));
}

void TemporaryFile::read(std::uint64_t offset, std::span<char> bytes) const {
  transfer_all(pread, descriptor_, offset, bytes);
}

}  // namespace whowins::platform
