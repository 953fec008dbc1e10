#include "command_words.hpp"

#include <whowins/error.hpp>

#include "base/text.hpp"

namespace whowins::cli {

std::vector<std::string> command_words(std::string_view command) {
  std::vector<std::string> words;
  bool in_word = false;
  char quote = 0;
  for (std::size_t at = 0; at < command.size(); ++at) {
    const char c = command[at];
    if (quote == 0 && (c == ' ' || c == '\t' || c == '\n')) {
      in_word = false;
      continue;
    }
    if (!in_word) words.emplace_back();
    in_word = true;
    const bool escapes =
        c == '\\' && at + 1 < command.size() &&
        (quote == 0 || (quote == '"' && std::string_view("\"\\$`").find(command[at + 1]) != std::string_view::npos));
    if (escapes) {
      words.back() += command[++at];
    } else if (quote == 0 ? c == '"' || c == '\'' : c == quote) {
      quote = quote == 0 ? c : '\0';
    } else {
      words.back() += c;
    }
  }
  if (quote != 0)
    throw Error(ErrorKind::usage, concat("the command ", in_quotes(command), " has a quote that is never closed"));
  if (words.empty()) throw Error(ErrorKind::usage, "the command to run is empty");
  return words;
}

}  // namespace whowins::cli
