#pragma once

#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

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

/// The change to `Options`, or the call, that a hint suggests, so that a front end can name its own flag or button.
enum class Remedy {
  none,
  counted_cases,  ///< Set `cases` to `Cases::counted`.
  single_case,    ///< Set `cases` to `Cases::single`.
  use_claim,      ///< Set `method` to `Method::claim`.
  more_time,      ///< Raise `timeout`.
  check_game,     ///< Call `check` on the game.
  list_games,     ///< Show `Game::names()`.
  use_search,     ///< Set `method` to `Method::search`.
};

/// An error in its parts. All text is safe to show in a terminal. More members may be added at the end.
struct Diagnostic {
  ErrorKind kind = ErrorKind::usage;
  /// What went wrong, on one line.
  std::string cause;
  /// Where the faulty text begins, and the place just past it. `end` has no line where only a point is known.
  Location location;
  Location end;
  /// The line of the rules that is to blame, and below it a line that marks the place. May be empty.
  std::string excerpt;
  /// The circumstances, such as the position in which the rules failed. Each is one line.
  std::vector<std::string> notes;
  /// What would help. May be empty.
  std::string hint;
  Remedy remedy = Remedy::none;
  /// Up to nine more errors of the same rule file that do not follow from this one, in the order of their places.
  std::vector<Diagnostic> others;
};

/// All that the library throws. `what()` is "FILE:LINE:COLUMN: message", as far as the place is known.
class Error : public std::runtime_error {
 public:
  explicit Error(Diagnostic diagnostic);
  Error(ErrorKind kind, const std::string& message, Location location = {});

  [[nodiscard]] const Diagnostic& diagnostic() const noexcept;
  [[nodiscard]] ErrorKind kind() const noexcept;
  [[nodiscard]] const Location& location() const noexcept;
  /// The cause on the first line, and then the excerpt, the notes and the hint, indented.
  [[nodiscard]] const std::string& message() const noexcept;

 private:
  struct Details;
  std::shared_ptr<const Details> details_;  // shared, so that copying an Error cannot throw
};

}  // namespace whowins
