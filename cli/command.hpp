// What a command is. Each has one file, which ends in a `Registration`, and no other file needs to know of it.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include <whowins/options.hpp>

#include "flags.hpp"
#include "output.hpp"

namespace whowins::cli {

/// The exit codes, which docs/command-line.md promises.
enum class Exit { done = 0, finding = 1, error = 2, limit = 3 };

class Command {
 public:
  virtual ~Command() = default;

  /// Declares the arguments in the order of the help, each bound to a member that the parser then fills.
  virtual void declare(Flags& flags) = 0;

  /// Does the work. `options` holds what the shared flags have set, and shows progress if there is a terminal for it.
  virtual Exit run(const Options& options, Output& output) = 0;
};

struct CommandHelp {
  std::string_view name;
  /// The overview lists the commands by rising rank, which is the order in which a newcomer needs them.
  int rank = 0;
  std::string_view summary;
  /// Each example is an indented line. The overview shows the first.
  std::string_view examples;
};

/// Adds a command to the program when it is defined at namespace scope. That allocates nothing, and so adds nothing to
/// the start-up time.
class Registration {
 public:
  using Factory = std::unique_ptr<Command> (*)();

  Registration(const CommandHelp& help, Factory factory) noexcept;
  Registration(const Registration&) = delete;
  Registration& operator=(const Registration&) = delete;

  /// Returns every registration, by rank.
  static std::vector<const Registration*> all();

  [[nodiscard]] const CommandHelp& help() const { return help_; }
  [[nodiscard]] std::unique_ptr<Command> make() const { return factory_(); }

 private:
  CommandHelp help_;
  Factory factory_;
  const Registration* previous_;
};

template <class Type>
std::unique_ptr<Command> make_command() {
  return std::make_unique<Type>();
}

}  // namespace whowins::cli
