#include "input/spelling.hpp"
#include "load/access.hpp"

namespace whowins {

Input::Input(std::unique_ptr<State> state) : state_(std::move(state)) {}
Input::Input(Input&& other) noexcept = default;
Input& Input::operator=(Input&& other) noexcept = default;
Input::~Input() = default;

Input Input::file(const std::filesystem::path& path) {
  return Input(std::make_unique<State>(State{input::open_file(path.string())}));
}

Input Input::standard_input() { return Input(std::make_unique<State>(State{input::open_standard_input()})); }

Input Input::stream(std::istream& stream, std::string name) {
  return Input(std::make_unique<State>(State{input::open_stream(stream, std::move(name))}));
}

Input Input::text(std::string text, std::string name) {
  return Input(std::make_unique<State>(State{input::open_text(std::move(text), std::move(name))}));
}

std::optional<Int> parse_whole_number(std::string_view text) {
  const input::Spelled number = input::read_spelling(text);
  if (number.spelling != input::Spelling::whole) return std::nullopt;
  return number.value;
}

std::unique_ptr<input::Source> detail::Access::take(Input& input) {
  if (!input.state_) throw Error(ErrorKind::usage, "this Input has been read already");
  return std::move(input.state_->source);
}

}  // namespace whowins
