#pragma once

#include <exception>
#include <filesystem>
#include <string>
#include <string_view>

#include "terminal.hpp"

namespace whowins::cli {

/// Nobody reads standard output any more, as after `| head`. That is no error.
struct ClosedPipe : std::exception {};

/// Standard output, buffered. A failed write throws.
class Output {
 public:
  /// Writes text for people, which may have styles. Wherever it goes, it arrives without control characters.
  void write(std::string_view text);
  /// Writes text for programs, such as answers, CSV or source code. It is exact, unless it goes straight to a terminal.
  void write_data(std::string_view text);
  void flush();

 private:
  void append(std::string_view text);

  bool is_terminal_ = is_terminal(Stream::out);
  std::string pending_;
};

/// Writes the whole text, and waits where the descriptor would block. Returns 0, or the `errno` of a failure.
int write_all(int descriptor, std::string_view text);

/// Makes or replaces a file. Returns 0, or the `errno` of a failure.
int write_file(const std::filesystem::path& path, std::string_view text);

/// Gives a closed standard stream a placeholder, on which it fails as before. Otherwise the next file to be opened
/// would take its number, and be mistaken for it.
void reserve_standard_streams();

/// Writes text for people to standard error, where a failure has nowhere to be reported.
void tell(std::string_view text);

}  // namespace whowins::cli
