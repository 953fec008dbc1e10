#include "command_words.hpp"

#include <whowins/error.hpp>

#include "platform/process.hpp"
#include "render/format.hpp"
#include "render/text.hpp"

namespace whowins::cli {
namespace {

enum class Quoting { none, single_quotes, double_quotes };

// Whether a backslash takes the special meaning from this character. In double quotes it does so for only a few.
bool can_be_escaped(char c, Quoting quoting) {
  if (platform::has_backslashes_in_paths()) return false;
  switch (quoting) {
    case Quoting::none: return true;
    case Quoting::single_quotes: return false;
    case Quoting::double_quotes: return std::string_view("\"\\$`").find(c) != std::string_view::npos;
  }
  return false;
}

// The quoting after this character. It differs from that before only if the character opens or closes a quote.
Quoting quoting_after(char c, Quoting before) {
  switch (before) {
    case Quoting::none:
      if (c == '"') return Quoting::double_quotes;
      return c == '\'' ? Quoting::single_quotes : before;
    case Quoting::single_quotes: return c == '\'' ? Quoting::none : before;
    case Quoting::double_quotes: return c == '"' ? Quoting::none : before;
  }
  return before;
}

}  // namespace

std::vector<std::string> command_words(std::string_view command) {
  std::vector<std::string> words;
  bool is_in_word = false;
  Quoting quoting = Quoting::none;
  for (std::size_t at = 0; at < command.size(); ++at) {
    const char c = command[at];
    if (quoting == Quoting::none && (c == ' ' || c == '\t' || c == '\n')) {
      is_in_word = false;
      continue;
    }
    if (!is_in_word) words.emplace_back();
    is_in_word = true;

    if (c == '\\' && at + 1 < command.size() && can_be_escaped(command[at + 1], quoting)) {
      words.back() += command[++at];
    } else if (const Quoting after = quoting_after(c, quoting); after != quoting) {
      quoting = after;
    } else {
      words.back() += c;
    }
  }

  if (quoting != Quoting::none) {
    throw Error(ErrorKind::usage,
                render::format("the command {} has a quote that is never closed", render::in_quotes(command)));
  }
  if (words.empty()) throw Error(ErrorKind::usage, "the command to run is empty");
  return words;
}

}  // namespace whowins::cli
