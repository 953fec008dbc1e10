#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace whowins {

namespace detail {
struct Access;
}

/// A game, ready to be solved. It never changes, is cheap to copy, and may be shared between threads.
class Game {
 public:
  /// One of `names()`. Throws `Error`, with a suggestion, for any other.
  static Game named(std::string_view name);
  static std::vector<std::string> names();

  [[nodiscard]] const std::string& name() const;
  /// The rules and the input format in words. The first line is a summary.
  [[nodiscard]] std::string description() const;
  /// The text of the rule file.
  [[nodiscard]] std::string_view source() const;

 private:
  friend detail::Access;
  struct State;
  explicit Game(std::shared_ptr<const State> state);
  std::shared_ptr<const State> state_;
};

/// The library's version, as "MAJOR.MINOR.PATCH".
std::string_view version() noexcept;

}  // namespace whowins
