#include "output.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include <whowins/error.hpp>

#include "base/text.hpp"
#include "terminal.hpp"

namespace whowins::cli {
namespace {

void write_results(std::string_view text) {
  if (!text.empty()) erase_progress();
  const int cause = write_all(STDOUT_FILENO, text);
  if (cause == EPIPE) throw ClosedPipe();
  if (cause != 0) throw Error(ErrorKind::io, "cannot write the results: " + std::generic_category().message(cause));
}

}  // namespace

int write_all(int descriptor, std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = ::write(descriptor, text.data(), text.size());
    if (written >= 0) {
      text.remove_prefix(static_cast<std::size_t>(written));
    } else if (errno == EAGAIN) {
      pollfd request{.fd = descriptor, .events = POLLOUT, .revents = 0};
      poll(&request, 1, -1);
    } else if (errno != EINTR) {
      return errno;
    }
  }
  return 0;
}

void write_file(const std::filesystem::path& path, std::string_view text, Existing existing) {
  constexpr mode_t kReadableByAll = 0666;
  const int file = open(
      path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | (existing == Existing::refuse ? O_EXCL : O_TRUNC), kReadableByAll);
  int cause = file < 0 ? errno : write_all(file, text);
  if (file >= 0 && close(file) != 0 && cause == 0) cause = errno;
  if (cause == 0) return;
  if (file >= 0 && existing == Existing::refuse) unlink(path.c_str());
  throw Error(ErrorKind::io,
              concat("cannot write '", printable(path.string()), "': ", std::generic_category().message(cause)));
}

void Output::write(std::string_view text) {
  constexpr std::size_t kWorthACall = 1 << 16;
  if (pending_.size() + text.size() >= kWorthACall) flush();
  text.size() >= kWorthACall ? write_results(text) : void(pending_ += text);
}

void Output::flush() {
  write_results(pending_);
  pending_.clear();
}

void tell(std::string_view text) {
  erase_progress();
  write_all(STDERR_FILENO, text);
}

}  // namespace whowins::cli
