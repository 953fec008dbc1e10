#pragma once

#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>

namespace whowins {

enum class ErrorKind {
  usage,      ///< The request makes no sense, such as an unknown game.
  input,      ///< The input is not a valid case of the game.
  rules,      ///< The rule file is wrong, or failed while it ran.
  io,         ///< A file could not be read or written.
  limit,      ///< Time or memory ran out, so the answer is unknown.
  cancelled,  ///< `Options::cancel` was set.
};

/// A place in a file. Lines and columns count from 1, and 0 means that the error has none.
struct Location {
  std::string file;
  std::uint64_t line = 0;
  std::uint64_t column = 0;
};

/// All that the library throws. `what()` is "FILE:LINE:COLUMN: message", as far as the place is known.
class Error : public std::runtime_error {
 public:
  Error(ErrorKind kind, const std::string& message, Location location = {});

  [[nodiscard]] ErrorKind kind() const noexcept;
  [[nodiscard]] const Location& location() const noexcept;
  /// The cause on the first line. Further lines show the source or say what would help.
  [[nodiscard]] const std::string& message() const noexcept;

 private:
  struct Details;
  std::shared_ptr<const Details> details_;  // shared, so that copying an Error cannot throw
};

}  // namespace whowins
