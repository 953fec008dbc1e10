#include "terminal.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <atomic>
#include <cstdlib>

#include "render/format.hpp"
#include "render/layout.hpp"
#include "render/style.hpp"

namespace whowins::cli {
namespace {

constexpr std::string_view kEraseLine = "\r\x1B[K";

std::atomic<bool> progress_shows = false;  // NOLINT(*-non-const-global-variables): the signal handler reads it

// Progress is not worth an error, so a failed write is ignored.
void write_to_terminal(std::string_view text) {
  [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, text.data(), text.size());
}

std::string_view environment_variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

bool takes_escape_codes(Stream stream) { return is_terminal(stream) && environment_variable("TERM") != "dumb"; }

std::size_t terminal_width() {
  winsize window{};
  const bool is_known = ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 1;
  return is_known ? window.ws_col : render::kPageWidth;
}

}  // namespace

bool is_terminal(Stream stream) { return isatty(static_cast<int>(stream)) == 1; }

std::string displayed(Stream stream, std::string_view text) {
  // The first test spares plain text a system call.
  const bool has_colour =
      render::has_styles(text) && environment_variable("NO_COLOR").empty() && takes_escape_codes(stream);
  return has_colour ? render::with_ansi_styles(text) : render::without_styles(text);
}

bool can_show_progress() { return takes_escape_codes(Stream::err); }

void show_progress(std::string_view line) {
  // A line that filled the last column would wrap, and could then not be erased.
  const std::string_view visible = line.substr(0, terminal_width() - 1);
  progress_shows = true;
  write_to_terminal(render::format("{}{}", kEraseLine, visible));
}

void erase_progress() {
  if (progress_shows.exchange(false)) write_to_terminal(kEraseLine);
}

}  // namespace whowins::cli
