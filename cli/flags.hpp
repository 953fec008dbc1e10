#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <whowins/error.hpp>
#include <whowins/options.hpp>

namespace CLI {  // NOLINT(*-identifier-naming): this is CLI11's name
class App;
}

namespace whowins::cli {

enum class Format { text, csv, svg };

/// The arguments of one command. Whatever a declaration refers to must live until `parse` returns.
class Flags {
 public:
  using Handler = std::function<void(const std::string& text)>;

  /// The shared flags write to `options`.
  Flags(std::string_view command, std::string_view summary, Options& options);
  ~Flags();

  // These declare arguments of the command's own. `placeholder` stands for the value in the help.

  void required(const std::string& name, const std::string& help, std::string& value);
  void optional(const std::string& name, const std::string& help, std::string& value);
  void flag(const std::string& name, const std::string& help, bool& is_given);
  /// `take` checks and stores the value, and throws a `bad_value` for a wrong one.
  void option(const std::string& name, const std::string& placeholder, const std::string& help, const Handler& take);
  void option(const std::string& name, const std::string& placeholder, const std::string& help, std::string& value);
  void repeatable(const std::string& name, const std::string& placeholder, const std::string& help,
                  std::vector<std::string>& values);
  void seconds(const std::string& name, const std::string& help, std::chrono::duration<double>& value);
  /// Allows at most one of these flags, which must have been declared.
  void exclusive(std::initializer_list<const char*> names);

  // These declare the arguments that several commands share.

  void game(std::string& name_or_path);
  /// Declares FILE and the flags of `cases`. `open_input` opens the file.
  void input(std::string& file);
  /// Declares --cases and --single.
  void cases();
  /// Declares --by.
  void method();
  void seed();
  void json(bool& is_given);
  void format(Format& format);
  /// Declares --threads, --timeout and --max-memory.
  void limits(const std::string& timeout_help = "Give up after this long");

  /// Reads the words of the command line, the first of which is the command's name. Returns false if they ask for
  /// help. Throws a usage error if they are wrong.
  [[nodiscard]] bool parse(std::span<const char* const> words);
  [[nodiscard]] std::string help() const;

 private:
  [[nodiscard]] std::string help_hint() const;
  [[nodiscard]] Error surplus_argument(const std::string& argument) const;

  std::unique_ptr<CLI::App> app_;
  Options& options_;
};

/// Makes the error "FLAG takes WANTED, not 'FOUND'".
Error bad_value(std::string_view flag, std::string_view wanted, std::string_view found);

/// Reads a whole number from `least` to `most`, or throws a `bad_value`.
std::uint64_t parse_count(std::string_view flag, const std::string& text, std::uint64_t least, std::uint64_t most,
                          std::string_view wanted);

}  // namespace whowins::cli
