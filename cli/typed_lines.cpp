#include "typed_lines.hpp"

#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>

#include "render/text.hpp"

namespace whowins::cli {
namespace {

// A terminal takes no longer line, and a pipe must not fill the memory with one.
constexpr std::size_t kLongestTypedLine = 4096;

// A negative time is no limit.
bool has_input_within(int milliseconds) {
  pollfd request{.fd = STDIN_FILENO, .events = POLLIN, .revents = 0};
  return poll(&request, 1, milliseconds) > 0;
}

}  // namespace

std::optional<std::string> TypedLines::next() {
  while (unread_.find('\n') == std::string::npos) {
    if (unread_.size() > kLongestTypedLine) unread_.resize(kLongestTypedLine);
    if (read_more()) continue;
    if (unread_.empty()) return std::nullopt;
    unread_ += '\n';
  }

  const std::size_t end = unread_.find('\n');
  std::string line(render::trimmed(std::string_view(unread_).substr(0, end)));
  unread_.erase(0, end + 1);
  return line;
}

bool TypedLines::goes_on_within(std::chrono::milliseconds time) const {
  return !unread_.empty() || has_input_within(static_cast<int>(time.count()));
}

bool TypedLines::read_more() {
  std::array<char, kLongestTypedLine> bytes{};
  ssize_t count = 0;
  while ((count = read(STDIN_FILENO, bytes.data(), bytes.size())) < 0 && (errno == EINTR || errno == EAGAIN)) {
    has_input_within(-1);
  }
  if (count <= 0) return false;

  unread_.append(bytes.data(), static_cast<std::size_t>(count));
  return true;
}

}  // namespace whowins::cli
