#pragma once

#include <filesystem>
#include <iosfwd>
#include <memory>
#include <string>

namespace whowins {

namespace detail {
struct Access;
}

/// Where cases are read from, in any of the forms in docs/input.md. An Input can be read once.
class Input {
 public:
  /// Throws `Error` if the file cannot be opened.
  static Input file(const std::filesystem::path& path);
  static Input standard_input();
  /// The stream must outlive the Input. `name` stands for the file in errors.
  static Input stream(std::istream& stream, std::string name = "<stream>");
  static Input text(std::string text, std::string name = "<text>");

  Input(Input&& other) noexcept;
  Input& operator=(Input&& other) noexcept;
  ~Input();

 private:
  friend detail::Access;
  struct State;
  explicit Input(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

}  // namespace whowins
