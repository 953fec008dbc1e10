#pragma once

#include <chrono>
#include <optional>
#include <string>

namespace whowins::cli {

/// The lines of standard input, as a person or a program types them.
class TypedLines {
 public:
  /// Waits for a line, and returns it without the spaces around it. Returns nothing at the end of the input.
  std::optional<std::string> next();

  /// Says whether anything more has been typed, or the input has ended, within this time.
  [[nodiscard]] bool goes_on_within(std::chrono::milliseconds time) const;

 private:
  bool read_more();

  std::string unread_;
};

}  // namespace whowins::cli
