#include "output.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include <whowins/error.hpp>

#include "render/text.hpp"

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

int write_file(const std::filesystem::path& path, std::string_view text) {
  // The user's umask narrows this.
  constexpr mode_t kReadableByAll = 0666;
  const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, kReadableByAll);
  if (file < 0) return errno;

  const int cause = write_all(file, text);
  return close(file) != 0 && cause == 0 ? errno : cause;
}

void reserve_standard_streams() {
  // A new descriptor is the lowest that is free, and one that is only a path can be neither read nor written.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/", O_PATH);
  }
}

void Output::write(std::string_view text) { append(displayed(Stream::out, text)); }

void Output::write_data(std::string_view text) {
  if (is_terminal_) {
    append(render::printable_lines(text));
  } else {
    append(text);
  }
}

void Output::append(std::string_view text) {
  // This much fills a pipe, so a larger write would save no system call.
  constexpr std::size_t kWorthACall = std::size_t{64} << 10;

  if (pending_.size() + text.size() >= kWorthACall) flush();
  if (text.size() >= kWorthACall) {
    write_results(text);
  } else {
    pending_ += text;
  }
}

void Output::flush() {
  write_results(pending_);
  pending_.clear();
}

void tell(std::string_view text) {
  erase_progress();
  write_all(STDERR_FILENO, displayed(Stream::err, text));
}

}  // namespace whowins::cli
