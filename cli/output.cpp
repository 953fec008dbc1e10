#include "output.hpp"

#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include <whowins/error.hpp>

#include "terminal.hpp"

namespace whowins::cli {
namespace {

// Returns 0 or the cause of a failure.
int write_all(int descriptor, std::string_view text) {
  erase_progress();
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

void write_results(std::string_view text) {
  const int cause = write_all(STDOUT_FILENO, text);
  if (cause == EPIPE) throw ClosedPipe();
  if (cause != 0) throw Error(ErrorKind::io, "cannot write the results: " + std::generic_category().message(cause));
}

}  // namespace

void Output::write(std::string_view text) {
  constexpr std::size_t kWorthACall = 1 << 16;
  if (pending_.size() + text.size() >= kWorthACall) flush();
  text.size() >= kWorthACall ? write_results(text) : void(pending_ += text);
}

void Output::flush() {
  write_results(pending_);
  pending_.clear();
}

void tell(std::string_view text) { write_all(STDERR_FILENO, text); }

}  // namespace whowins::cli
