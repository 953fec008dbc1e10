#include "terminal.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstdlib>

#include "base/text.hpp"
#include "children.hpp"

namespace whowins::cli {
namespace {

constexpr std::string_view kEraseLine = "\r\x1B[K";

std::atomic<bool> progress_shows = false;  // NOLINT(*-non-const-global-variables): shared with the signal handler

void write_to_terminal(std::string_view text) {
  [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, text.data(), text.size());
}

bool is_set(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr && *value != '\0';
}

void tidy_up_and_end(int signal) {
  erase_progress();
  end_children();
  // Dying of the signal tells a calling shell to stop too.
  static_cast<void>(std::signal(signal, SIG_DFL));
  static_cast<void>(std::raise(signal));
}

}  // namespace

bool is_terminal(Stream stream) { return isatty(static_cast<int>(stream)) == 1; }

std::string styled(Stream stream, Style style, std::string_view text) {
  // Blue and yellow stay apart for colour-blind readers.
  constexpr std::array kCodes{"1", "2", "1;31", "1;34", "1;33", "1;35"};
  static const std::array colourful{false, is_terminal(Stream::out), is_terminal(Stream::err)};
  static const bool unwanted = is_set("NO_COLOR");
  if (unwanted || !colourful.at(static_cast<std::size_t>(stream))) return std::string(text);
  return concat("\x1B[", kCodes.at(static_cast<std::size_t>(style)), 'm', text, "\x1B[0m");
}

std::string coloured(std::optional<Winner> winner, std::string_view text) {
  const Style style = !winner                   ? Style::faint
                      : winner == Winner::alice ? Style::alice
                      : winner == Winner::bob   ? Style::bob
                                                : Style::draw;
  return styled(Stream::out, style, text);
}

void show_progress(std::string_view line) {
  winsize window{};
  const bool knows_width = ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 1;
  progress_shows = true;
  write_to_terminal(concat(kEraseLine, line.substr(0, knows_width ? window.ws_col - 1U : 79)));
}

void erase_progress() {
  if (progress_shows.exchange(false)) write_to_terminal(kEraseLine);
}

void handle_signals() {
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    // A signal that the caller ignores, as `nohup` does, stays ignored.
    if (std::signal(signal, tidy_up_and_end) == SIG_IGN) static_cast<void>(std::signal(signal, SIG_IGN));
  }
}

}  // namespace whowins::cli
