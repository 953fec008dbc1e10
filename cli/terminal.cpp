#include "terminal.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cstdlib>

#include "base/text.hpp"

namespace whowins::cli {
namespace {

constexpr std::string_view kEraseLine = "\r\x1B[K";

std::atomic<bool> progress_shows = false;  // NOLINT(*-non-const-global-variables): shared with the signal handler

void write_to_terminal(std::string_view text) {
  [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, text.data(), text.size());
}

std::string_view variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

bool takes_escape_codes(Stream stream) { return is_terminal(stream) && variable("TERM") != "dumb"; }

// By `Style`, and then the code that ends one. Blue and yellow stay apart for colour-blind readers.
constexpr std::array<std::string_view, 7> kStyleCodes{"1", "2", "1;31", "1;34", "1;33", "1;35", "0"};

char style_byte(std::size_t index) { return static_cast<char>('0' + index); }

}  // namespace

bool is_terminal(Stream stream) { return isatty(static_cast<int>(stream)) == 1; }

std::string styled(Style style, std::string_view text) {
  return concat(kStyleMark, style_byte(static_cast<std::size_t>(style)), text, kStyleMark,
                style_byte(kStyleCodes.size() - 1));
}

std::string displayed(Stream stream, std::string_view text) {
  const bool has_colour =
      text.find(kStyleMark) != std::string_view::npos && variable("NO_COLOR").empty() && takes_escape_codes(stream);
  std::string shown;
  for (std::size_t mark = 0; (mark = text.find(kStyleMark)) < text.size() - 1; text.remove_prefix(mark + 2)) {
    shown += printable_lines(text.substr(0, mark));
    const auto index = static_cast<std::size_t>(text[mark + 1] - '0');
    if (has_colour && index < kStyleCodes.size()) shown += concat("\x1B[", kStyleCodes.at(index), 'm');
  }
  return shown + printable_lines(text);
}

std::string coloured(std::optional<Winner> winner, std::string_view text) {
  const Style style = !winner                   ? Style::faint
                      : winner == Winner::alice ? Style::alice
                      : winner == Winner::bob   ? Style::bob
                                                : Style::draw;
  return styled(style, text);
}

bool can_show_progress() { return takes_escape_codes(Stream::err); }

void show_progress(std::string_view line) {
  winsize window{};
  const bool knows_width = ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 1;
  progress_shows = true;
  write_to_terminal(concat(kEraseLine, line.substr(0, knows_width ? window.ws_col - 1U : 79)));
}

void erase_progress() {
  if (progress_shows.exchange(false)) write_to_terminal(kEraseLine);
}

}  // namespace whowins::cli
