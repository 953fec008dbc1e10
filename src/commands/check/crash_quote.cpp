#include "commands/check/crash_quote.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "base/text.hpp"

namespace whowins::commands::check {
namespace {

using Lines = std::vector<std::string_view>;

// A text by which some runtime announces why it ends a program.
struct Marker {
  std::string_view text;
  bool message_follows = false;  // the cause is on the next line
};

constexpr std::array<Marker, 12> kMarkers{{{"Sanitizer: "},
                                           {": runtime error: "},         // the undefined-behaviour sanitizer
                                           {"terminate called", true},    // C++
                                           {"Assertion "},                // C and C++
                                           {"Exception in thread "},      // Java
                                           {"Caused by: "},               // Java
                                           {" panicked at ", true},       // Rust
                                           {"has overflowed its stack"},  // Rust
                                           {"memory allocation of "},     // Rust
                                           {"FATAL ERROR: "},             // Node
                                           {"panic: "},                   // Go
                                           {"fatal error: "}}};           // Go

// Rust and Python start a line with these once a message is over.
constexpr std::array<std::string_view, 3> kAfterAMessage{"note: ", "During handling of ", "The above exception "};

bool is_indented(std::string_view line) { return line.starts_with(' ') || line.starts_with('\t'); }

// Python and Node print lines such as `TypeError: ...` or `AssertionError [ERR_ASSERTION]: ...`.
bool starts_with_an_error_name(std::string_view line) {
  const std::string_view name = line.substr(0, line.find_first_of(": "));
  return name.ends_with("Error") || name.ends_with("Exception");
}

// Returns the indices of the lines that name a cause, in order.
std::vector<std::size_t> causes_among(const Lines& lines) {
  std::vector<std::size_t> causes;
  bool is_in_traceback = false;
  int message_lines = 0;  // how many lines of a message may still follow
  for (std::size_t k = 0; k < lines.size(); ++k) {
    const std::string_view line = lines[k];
    if (std::ranges::any_of(kAfterAMessage, [&](std::string_view start) { return line.starts_with(start); }))
      message_lines = 0;
    bool is_cause = message_lines > 0;
    if (is_cause) --message_lines;

    if (!is_indented(line)) {
      // NOLINTNEXTLINE(*-qualified-auto): the iterator is no pointer in every standard library
      const auto marker = std::ranges::find_if(
          kMarkers, [&](const Marker& one) { return line.find(one.text) != std::string_view::npos; });
      if (marker != kMarkers.end() && marker->message_follows) message_lines = 1;
      if (is_in_traceback) message_lines = 2;

      // Whatever an exception is called, Python prints it after its stack, and Java and Node before theirs.
      const bool heads_a_stack =
          k + 1 < lines.size() && is_indented(lines[k + 1]) && trimmed(lines[k + 1]).starts_with("at ");
      is_cause |= marker != kMarkers.end() || is_in_traceback || heads_a_stack || starts_with_an_error_name(line);
      is_in_traceback = line.starts_with("Traceback (");
    }
    if (is_cause) causes.push_back(k);
  }
  return causes;
}

}  // namespace

std::string crash_quote(std::string_view errors) {
  // The quote should fit on a screen together with the input.
  constexpr std::size_t kMostCauses = 4;
  constexpr std::size_t kLastLines = 10;
  constexpr std::size_t kLongestLine = 300;

  Lines lines = split(errors, '\n');
  std::erase_if(lines, [](std::string_view line) { return trimmed(line).empty(); });

  Lines chosen;
  for (const std::size_t index : causes_among(lines)) chosen.push_back(lines[index]);
  const std::size_t most = chosen.empty() ? kLastLines : kMostCauses;
  if (chosen.empty()) chosen = std::move(lines);

  std::vector<std::string> shown;
  for (const std::string_view line : std::span(chosen).last(std::min(most, chosen.size()))) {
    shown.push_back(concat("  ", on_one_line(line.substr(0, kLongestLine)), line.size() > kLongestLine ? " ..." : ""));
  }
  return joined(shown, "\n");
}

}  // namespace whowins::commands::check
