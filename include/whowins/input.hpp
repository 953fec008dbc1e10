#pragma once

#include <cstdint>
#include <filesystem>
#include <iosfwd>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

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

/// Reads one whole number in any spelling that an input may use, such as `-5`, `1e9` or `10^18`. The result is empty
/// for any other text, and for a number that needs more than 64 bits.
[[nodiscard]] std::optional<std::int64_t> parse_whole_number(std::string_view text);

}  // namespace whowins
