#include <map>

#include "base/text.hpp"
#include "commands.hpp"
#include "render/json.hpp"
#include "terminal.hpp"

namespace whowins::cli {
namespace {

void print_json(const Answers& answers, Output& output) {
  // Most inputs have only a few different answers, so each winner's last one is kept in quotes.
  std::map<std::optional<Winner>, std::pair<std::string_view, std::string>> last;
  for (std::size_t index = 0; index < answers.size(); ++index) {
    const std::optional<Winner> winner = answers.winner(index);
    auto& [text, rest_of_line] = last[winner];
    if (rest_of_line.empty() || text != answers.text(index)) {
      text = answers.text(index);
      rest_of_line = concat(R"(,"winner":)", json_winner(winner), R"(,"answer":)", json_string(text), "}\n");
    }
    output.write_data(R"({"case":)");
    output.write_data(std::to_string(index + 1));
    output.write_data(rest_of_line);
  }
}

void print(const Answers& answers, bool json, Output& output) {
  if (json) {
    print_json(answers, output);
  } else {
    answers.print([&](std::string_view text) { output.write_data(text); });
  }
  output.flush();
}

}  // namespace

Input open_input(const Arguments& arguments, const Game& game) {
  if (arguments.file != "-") return Input::file(arguments.file);
  if (is_terminal(Stream::in)) {
    const std::string description = game.description();
    const std::size_t format = description.find("Input:");
    tell(concat(format == std::string::npos ? "" : description.substr(format) + '\n',
                "Type or paste the input, then press Ctrl-D on an empty line.\n"));
  }
  return Input::standard_input();
}

Exit run_solve(const Arguments& arguments, Output& output) {
  const Game game = Game::load(arguments.game);
  Answers answers;
  try {
    solve_into(answers, game, open_input(arguments, game), arguments.options);
  } catch (const Error& error) {
    if (error.kind() == ErrorKind::limit) print(answers, arguments.json, output);
    throw;
  }
  print(answers, arguments.json, output);
  return Exit::done;
}

}  // namespace whowins::cli
