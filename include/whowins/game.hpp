#pragma once

#include <filesystem>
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
  /// As the command line takes it: a path if it has a `/` or ends in `.game`, and otherwise a name or an
  /// octal code such as "0.77".
  static Game load(std::string_view name_or_path);
  /// A rule file, or its text. Throws `Error`, with the place, if it is not valid. `name` stands for the file in
  /// errors.
  static Game from_file(const std::filesystem::path& path);
  static Game from_source(std::string_view source, std::string name = "<rules>");
  /// One of `names()`. Throws `Error`, with a suggestion, for any other.
  static Game named(std::string_view name);
  static std::vector<std::string> names();

  [[nodiscard]] const std::string& name() const;
  /// The rules and the input format in words. The first line is a summary. For a rule file, its docstring.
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
