// The only file that sees CLI11, which is slow to compile.
#include "arguments.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "base/cpu.hpp"
#include "base/integers.hpp"
#include "base/text.hpp"
#include "base/threads.hpp"
#include "commands.hpp"

namespace whowins::cli {
namespace {

Error bad_value(std::string_view flag, std::string_view wanted, std::string_view found) {
  return {ErrorKind::usage, concat(flag, " takes ", wanted, ", not ", in_quotes(found))};
}

template <class Number>
Number number_in(std::string_view flag, const std::string& text, Number lo, Number hi, std::string_view wanted) {
  Number number{};
  const char* end = text.data() + text.size();
  const auto [stop, problem] = std::from_chars(text.data(), end, number);
  if (problem != std::errc() || stop != end || !(number >= lo && number <= hi)) throw bad_value(flag, wanted, text);
  return number;
}

std::chrono::duration<double> seconds(std::string_view flag, const std::string& text) {
  return std::chrono::duration<double>(number_in(flag, text, 1e-9, 1e9, "a positive number of seconds"));
}

std::uint64_t memory_size(const std::string& text) {
  double number = 0;
  const char* end = text.data() + text.size();
  const auto [stop, problem] = std::from_chars(text.data(), end, number, std::chars_format::fixed);
  const std::string unit = lowercase(std::string_view(stop, end));
  const std::size_t power = unit.empty() ? std::string_view::npos : std::string_view("kmgt").find(unit[0]);
  const bool has_unit =
      power != std::string_view::npos && (unit.size() == 1 || unit.substr(1) == "b" || unit.substr(1) == "ib");
  const double bytes = has_unit ? std::ldexp(number, 10 * (static_cast<int>(power) + 1)) : number;
  const bool in_range = bytes >= 0x1p20 && bytes < 0x1p62;
  if (problem != std::errc() || (!has_unit && !unit.empty()) || !in_range) {
    throw bad_value("--max-memory", "a size of 1M or more, such as 512M or 4G", text);
  }
  return static_cast<std::uint64_t>(bytes);
}

// Declares the flags of one command.
class Flags {
 public:
  Flags(CLI::App& app, Arguments& arguments) : app_(app), arguments_(arguments) {}

  void games() {
    app_.add_option("NAME", arguments_.game, "Show this game's rules and input format")->type_name("");
    app_.add_flag("--source", arguments_.source, "Print its rule file");
  }

  void solve() {
    game();
    input();
    method();
    json();
    limits();
  }

  void explain() { solve(); }

  void play() {
    game();
    app_.add_option("FILE", arguments_.file, "The input with the first position")->type_name("")->required();
    cases();
    choice("--as", {"alice", "bob"}, "Your side (default: the one that moves first)", arguments_.side);
    limits();
  }

  void table() {
    game();
    format();
    repeatable("--range", "NAME=LO..HI", "Widen, narrow or fix (NAME=VALUE) a variable of start()", arguments_.ranges);
    limits("Leave cells unknown after this long (default: 1.2, or 30 with a range)");
  }

  void check() {
    game();
    option("--program", "COMMAND", "Check this program, which reads standard input, instead of the claim",
           [this](const std::string& text) { arguments_.program = text; });
    program_timeout();
    option("--save", "FILE", "Write a failing input here", [this](const std::string& text) { arguments_.save = text; });
    seed();
    limits("Look for a mistake for this long (default: 5)");
  }

  void export_claim() { game(); }

  void gen() {
    game();
    option("--out", "DIR", "The folder for the tests (default: tests)",
           [this](const std::string& text) { arguments_.out = text; });
    repeatable("--kill", "COMMAND", "Add a test that breaks this wrong solution", arguments_.kill);
    program_timeout();
    seed();
    limits("Stop looking for tests after this long");
  }

  void discover() {
    game();
    seed();
    limits("Look for a formula for this long (default: 20)");
  }

  void grundy() {
    game();
    option("--to", "N", "The last heap (default: 100000, or 1000 for a rule file)", [this](const std::string& text) {
      arguments_.last_heap = number_in<Int>("--to", text, 0, kIntMax, "a heap size from 0 to 2^63 - 1, in digits");
    });
    auto* values = app_.add_flag("--values", arguments_.values, "Print the value of each heap, one a line");
    auto* formats = format()->excludes(values);
    json();
    app_.get_option("--json")->excludes(values)->excludes(formats);
    limits();
  }

 private:
  void seed() {
    option("--seed", "N", "Decides the inputs that are made up (default: 1)", [this](const std::string& text) {
      arguments_.options.seed =
          number_in("--seed", text, std::uint64_t{0}, ~std::uint64_t{0}, "a whole number from 0 up");
    });
  }

  void program_timeout() {
    option("--program-timeout", "SECONDS", "The time for one run of a program (default: 3)",
           [this](const std::string& text) { arguments_.program_timeout = seconds("--program-timeout", text); });
  }

  void choice(const std::string& name, const std::vector<std::string>& words, const std::string& help,
              std::string& chosen) {
    option(name, joined(words, "|"), help, [name, words, &chosen](const std::string& text) {
      chosen = lowercase(text);
      if (std::ranges::find(words, chosen) == words.end()) throw bad_value(name, listed(words, "or"), text);
    });
  }

  void repeatable(const std::string& name, const std::string& value, const std::string& help,
                  std::vector<std::string>& all) {
    option(name, value, help + "; may be repeated", [&all](const std::string& text) {
      all.push_back(text);
    })->trigger_on_parse();
  }

  CLI::Option* option(const std::string& name, const std::string& value, const std::string& help,
                      const std::function<void(const std::string&)>& take) {
    return app_.add_option_function<std::string>(name, take, help)->type_name(value);
  }

  void game() {
    app_.add_option("GAME", arguments_.game, "A name from 'whowins games', a rule file, or an octal code")
        ->type_name("")
        ->required();
  }
  void json() { app_.add_flag("--json", arguments_.json, "Print one JSON object a line"); }

  void input() {
    app_.add_option("FILE", arguments_.file, "The input; standard input if left out or '-'")->type_name("");
    cases();
  }

  void cases() {
    Options& options = arguments_.options;
    auto* counted = app_.add_flag_callback(
        "--cases", [&] { options.cases = Cases::counted; }, "The input starts with the number of cases");
    app_.add_flag_callback(
            "--single", [&] { options.cases = Cases::single; }, "The input is one case, with no such number")
        ->excludes(counted);
  }

  CLI::Option* format() {
    return option("--format", "text|csv|svg", "Print text, CSV or a picture", [this](const std::string& text) {
      if (text != "text" && text != "csv" && text != "svg") throw bad_value("--format", "'text', 'csv' or 'svg'", text);
      arguments_.format = text == "text" ? Format::text : text == "csv" ? Format::csv : Format::svg;
    });
  }

  void method() {
    option("--by", "search|claim", "Use exact search, or the known solution (default for a named game)",
           [this](const std::string& text) {
             if (text != "search" && text != "claim") throw bad_value("--by", "'search' or 'claim'", text);
             arguments_.options.method = text == "search" ? Method::search : Method::claim;
           });
  }

  void limits(const std::string& timeout_help = "Give up after this long") {
    Options& options = arguments_.options;
    option("--threads", "N", "Use at most N threads (default: one for each core)", [&](const std::string& text) {
      options.threads = number_in("--threads", text, 1U, kMostThreads, concat("a number from 1 to ", kMostThreads));
    });
    option("--timeout", "SECONDS", timeout_help,
           [&](const std::string& text) { options.timeout = seconds("--timeout", text); });
    option("--max-memory", "SIZE", "Give up past this size, such as 512M (default: half the memory)",
           [&](const std::string& text) { options.max_memory = memory_size(text); });
  }

  CLI::App& app_;
  Arguments& arguments_;
};

struct CommandInfo {
  std::string_view name;
  Command run;
  void (Flags::*declare)();
  std::string_view summary;
  std::string_view examples;
};

constexpr std::array kCommands{
    CommandInfo{"solve", run_solve, &Flags::solve, "Print who wins each case, as a judge expects",
                "  whowins solve buckets input.txt\n"
                "  whowins solve my.game input.txt --timeout 10\n"
                "  echo 'piles = [5, 8, 2]' | whowins solve chocolate\n"},
    CommandInfo{"explain", run_explain, &Flags::explain,
                "Show who wins and why, the first moves and a line of best play",
                "  echo '[3, 4, 5]' | whowins explain nim\n"},
    CommandInfo{"play", run_play, &Flags::play, "Play against perfect play",
                "  whowins play kayles input.txt --as bob\n"},
    CommandInfo{"table", run_table, &Flags::table, "Show the outcomes of small inputs, to spot a pattern",
                "  whowins table wythoff\n"
                "  whowins table nim --range n=2 --format svg > nim.svg\n"},
    CommandInfo{"check", run_check, &Flags::check, "Find the smallest input on which a solution is wrong",
                "  whowins check chocolate --program ./a.out\n"
                "  whowins check my.game --save failing.txt\n"},
    CommandInfo{"discover", run_discover, &Flags::discover, "Derive a formula from the rules, as a claim()",
                "  whowins discover my.game >> my.game\n"},
    CommandInfo{"export", run_export, &Flags::export_claim, "Print the claim as one C++ file to submit",
                "  whowins export my.game > solution.cpp\n"},
    CommandInfo{"gen", run_gen, &Flags::gen, "Write a set of tests for a problem",
                "  whowins gen buckets --out tests --kill 'python3 greedy.py'\n"},
    CommandInfo{"grundy", run_grundy, &Flags::grundy, "Compute the Grundy values of a heap game, and prove its period",
                "  whowins grundy 0.77\n"
                "  whowins grundy my.game --to 50 --values\n"
                "  whowins grundy grundys-game --to 1000000 --format svg > plot.svg\n"},
    CommandInfo{"games", run_games, &Flags::games, "List the games, or show one's rules and input format",
                "  whowins games nim --source > my.game\n"
                "  whowins games multiples\n"},
};

std::string overview() {
  std::string text =
      "whowins says who wins an Alice-and-Bob game.\n\nUsage: whowins COMMAND [ARGUMENTS]\n\nCommands:\n";
  std::string examples;
  for (const CommandInfo& command : kCommands) {
    text += concat("  ", command.name, std::string(10 - command.name.size(), ' '), command.summary, '\n');
    examples += command.examples.substr(0, command.examples.find('\n') + 1);
  }
  return concat(text, "\nExamples:\n", examples,
                "\n'whowins COMMAND --help' shows a command's options, and 'whowins --version' the version.\n");
}

const CommandInfo& command_named(std::string_view name) {
  std::vector<std::string> names{"--help", "--version"};
  for (const CommandInfo& command : kCommands) {
    if (command.name == name) return command;
    names.emplace_back(command.name);
  }
  std::string advice = did_you_mean(name, names);
  if (const auto games = Game::names(); std::ranges::find(games, name) != games.end() || name.ends_with(".game")) {
    advice = concat("did you mean 'whowins solve ", printable(name), "'?");
  }
  throw Error({.kind = ErrorKind::usage,
               .cause = concat("there is no command ", in_quotes(name)),
               .hint = advice.empty() ? "'whowins --help' lists them" : advice});
}

Error surplus_argument(const CLI::App& app, const std::string& argument) {
  std::vector<std::string> flags;
  for (const CLI::Option* option : app.get_options()) flags.push_back(option->get_name());
  const bool is_flag = argument.starts_with('-');
  const std::string advice = is_flag ? did_you_mean(argument.substr(0, argument.find('=')), flags) : "";
  return Error({.kind = ErrorKind::usage,
                .cause = concat(is_flag ? "there is no option " : "one argument too many: ", in_quotes(argument)),
                .hint = advice.empty() ? concat("see '", app.get_name(), " --help'") : advice});
}

}  // namespace

std::optional<Arguments> parse_arguments(int argc, const char* const* argv, Output& output) {
  if (argc < 2) throw Error(ErrorKind::usage, "a command is needed\n\n" + std::string(trimmed(overview())));
  const std::string_view first = argv[1];
  if (first == "--version") {
    output.write(concat("whowins ", version(), " (", kernel_name(default_kernel()), " kernels)\n"));
    return std::nullopt;
  }
  const bool wants_help = first == "--help" || first == "-h" || first == "help";
  if (wants_help && argc == 2) {
    output.write(overview());
    return std::nullopt;
  }
  // Only the chosen command's flags are declared: a judge-size job takes little longer than declaring them all.
  const CommandInfo& command = command_named(argv[wants_help ? 2 : 1]);
  Arguments arguments{.command = command.run};
  CLI::App app(std::string(command.summary), concat("whowins ", command.name));
  app.allow_extras();
  Flags flags(app, arguments);  // its callbacks run during the parse
  (flags.*command.declare)();
  try {
    if (wants_help) throw CLI::CallForHelp();
    app.parse(argc - 1, argv + 1);
  } catch (const CLI::CallForHelp&) {
    output.write(concat(trimmed(app.help()), "\n\nExamples:\n", command.examples));
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    throw Error({.kind = ErrorKind::usage,
                 .cause = printable(error.what()),
                 .hint = concat("see '", app.get_name(), " --help'")});
  }
  for (const std::string& extra : app.remaining()) {
    if (extra != "--") throw surplus_argument(app, extra);
  }
  return arguments;
}

}  // namespace whowins::cli
