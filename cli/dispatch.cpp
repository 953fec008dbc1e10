#include "dispatch.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include <whowins/error.hpp>
#include <whowins/game.hpp>
#include <whowins/process.hpp>

#include "render/format.hpp"
#include "render/text.hpp"
#include "terminal.hpp"

namespace whowins::cli {
namespace {

std::string overview() {
  std::string commands;
  std::string examples;
  for (const Registration* command : Registration::all()) {
    const CommandHelp& help = command->help();
    commands += render::format("  {:<10}{}\n", help.name, help.summary);
    examples += help.examples.substr(0, help.examples.find('\n') + 1);
  }

  return render::format(
      "whowins says who wins an Alice-and-Bob game.\n\n"
      "Usage: whowins COMMAND [ARGUMENTS]\n\n"
      "Commands:\n{}\n"
      "Examples:\n{}\n"
      "'whowins COMMAND --help' shows a command's options, and 'whowins --version' the version.",
      commands, examples);
}

std::string hint_for_unknown_command(std::string_view name) {
  const std::vector<std::string> games = Game::names();
  if (std::ranges::find(games, name) != games.end() || name.ends_with(".game")) {
    return render::format("did you mean 'whowins solve {}'?", render::printable(name));
  }

  std::vector<std::string> names{"--help", "--version"};
  for (const Registration* command : Registration::all()) names.emplace_back(command->help().name);
  const std::string suggestion = render::did_you_mean(name, names);
  return suggestion.empty() ? "'whowins --help' lists them" : suggestion;
}

const Registration& find_command(std::string_view name) {
  for (const Registration* command : Registration::all()) {
    if (command->help().name == name) return *command;
  }
  throw Error({.kind = ErrorKind::usage,
               .cause = "there is no command " + render::in_quotes(name),
               .hint = hint_for_unknown_command(name)});
}

// Only the chosen command declares its flags, because declaring them all takes nearly as long as a judge's input.
Exit run_command(std::span<const char* const> words, bool wants_help, Output& output) {
  const Registration& registration = find_command(words[0]);
  const CommandHelp& help = registration.help();
  const std::unique_ptr<Command> command = registration.make();

  Options options;
  Flags flags(help.name, help.summary, options);
  command->declare(flags);
  if (wants_help || !flags.parse(words)) {
    output.write(render::format("{}\n\nExamples:\n{}", flags.help(), help.examples));
    return Exit::done;
  }

  process::limit_heap(options.max_memory);
  if (can_show_progress()) options.on_progress = show_progress;
  return command->run(options, output);
}

}  // namespace

Exit dispatch(std::span<const char* const> words, Output& output) {
  if (words.empty()) throw Error(ErrorKind::usage, "a command is needed\n\n" + overview());

  const std::string_view first = words[0];
  if (first == "--version") {
    output.write(render::format("whowins {} ({} kernels)\n", version(), process::kernel()));
    return Exit::done;
  }

  const bool wants_help = first == "--help" || first == "-h" || first == "help";
  if (wants_help && words.size() == 1) {
    output.write(overview() + '\n');
    return Exit::done;
  }
  return run_command(words.subspan(wants_help ? 1 : 0), wants_help, output);
}

}  // namespace whowins::cli
