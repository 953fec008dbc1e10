#include "input_file.hpp"

#include "output.hpp"
#include "terminal.hpp"

namespace whowins::cli {

Input open_input(const std::string& file, const Game& game) {
  if (file != "-") return Input::file(file);

  if (is_terminal(Stream::in)) {
    // By custom a rule file's docstring ends with a paragraph on the input.
    const std::string description = game.description();
    const std::size_t format = description.find("Input:");
    if (format != std::string::npos) tell(description.substr(format) + '\n');
    tell("Type or paste the input, then press Ctrl-D on an empty line.\n");
  }
  return Input::standard_input();
}

}  // namespace whowins::cli
