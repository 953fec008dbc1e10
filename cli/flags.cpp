// This is the only file that sees CLI11, which is slow to compile.
#include "flags.hpp"

#include <charconv>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <optional>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "render/format.hpp"
#include "render/text.hpp"

namespace whowins::cli {
namespace {

// Takes a number off the front of a text, or returns 0 if it starts with none. Emscripten's `from_chars` reads no
// fraction, and `strtod` alone would also take signs, spaces, "nan" and hexadecimal.
double take_decimal(std::string_view& text) {
  const std::string digits(text.substr(0, text.find_first_not_of("0123456789.eE+-")));
  if (digits.starts_with('+')) return 0;

  char* stop = nullptr;
  const double number = std::strtod(digits.c_str(), &stop);
  text.remove_prefix(static_cast<std::size_t>(stop - digits.c_str()));
  return number;
}

std::chrono::duration<double> parse_seconds(std::string_view flag, const std::string& text) {
  // The clock counts nanoseconds in 64 bits, and both of these fit.
  constexpr double kShortest = 1e-9;
  constexpr double kLongest = 1e9;

  std::string_view rest = text;
  const double seconds = take_decimal(rest);
  if (!rest.empty() || seconds < kShortest || seconds > kLongest) {
    throw bad_value(flag, "a positive number of seconds", text);
  }
  return std::chrono::duration<double>(seconds);
}

// Returns the bytes in a unit such as "k", "mb" or "gib". All of them are powers of 1024.
std::optional<double> bytes_in_unit(std::string_view unit) {
  if (unit.empty()) return 1;

  const std::size_t prefix = std::string_view("kmgt").find(unit[0]);
  const std::string_view rest = unit.substr(1);
  if (prefix == std::string_view::npos || (!rest.empty() && rest != "b" && rest != "ib")) return std::nullopt;
  return std::ldexp(1.0, 10 * (static_cast<int>(prefix) + 1));
}

std::uint64_t parse_memory_size(const std::string& text) {
  // No work fits in less than the first, and sums of sizes below the second cannot overflow.
  constexpr double kLeastBytes = 0x1p20;
  constexpr double kTooManyBytes = 0x1p62;

  std::string_view unit = text;
  const double number = take_decimal(unit);
  const double bytes = number * bytes_in_unit(render::lowercase(unit)).value_or(0);

  const bool is_in_range = bytes >= kLeastBytes && bytes < kTooManyBytes;
  if (!is_in_range) {
    throw bad_value("--max-memory", "a size of 1M or more, such as 512M or 4G", text);
  }
  return static_cast<std::uint64_t>(bytes);
}

Method parse_method(std::string_view text) {
  if (text == "search") return Method::search;
  if (text == "claim") return Method::claim;
  throw bad_value("--by", "'search' or 'claim'", text);
}

Format parse_format(std::string_view text) {
  if (text == "text") return Format::text;
  if (text == "csv") return Format::csv;
  if (text == "svg") return Format::svg;
  throw bad_value("--format", "'text', 'csv' or 'svg'", text);
}

}  // namespace

Error bad_value(std::string_view flag, std::string_view wanted, std::string_view found) {
  return {ErrorKind::usage, render::format("{} takes {}, not {}", flag, wanted, render::in_quotes(found))};
}

std::uint64_t parse_count(std::string_view flag, const std::string& text, std::uint64_t least, std::uint64_t most,
                          std::string_view wanted) {
  std::uint64_t number = 0;
  const char* end = text.data() + text.size();
  const auto [stop, problem] = std::from_chars(text.data(), end, number);

  if (problem != std::errc() || stop != end || number < least || number > most) throw bad_value(flag, wanted, text);
  return number;
}

Flags::Flags(std::string_view command, std::string_view summary, Options& options)
    : app_(std::make_unique<CLI::App>(std::string(summary), render::format("whowins {}", command))), options_(options) {
  // `parse` reports a surplus argument itself, with a better hint than CLI11's.
  app_->allow_extras();
}

Flags::~Flags() = default;

void Flags::required(const std::string& name, const std::string& help, std::string& value) {
  app_->add_option(name, value, help)->type_name("")->required();
}

void Flags::optional(const std::string& name, const std::string& help, std::string& value) {
  app_->add_option(name, value, help)->type_name("");
}

void Flags::flag(const std::string& name, const std::string& help, bool& is_given) {
  app_->add_flag(name, is_given, help);
}

void Flags::option(const std::string& name, const std::string& placeholder, const std::string& help,
                   const Handler& take) {
  app_->add_option_function<std::string>(name, take, help)->type_name(placeholder);
}

void Flags::option(const std::string& name, const std::string& placeholder, const std::string& help,
                   std::string& value) {
  option(name, placeholder, help, [&value](const std::string& text) { value = text; });
}

void Flags::repeatable(const std::string& name, const std::string& placeholder, const std::string& help,
                       std::vector<std::string>& values) {
  option(name, placeholder, help + "; may be repeated", [&values](const std::string& text) { values.push_back(text); });
  app_->get_option(name)->trigger_on_parse();
}

void Flags::seconds(const std::string& name, const std::string& help, std::chrono::duration<double>& value) {
  option(name, "SECONDS", help, [name, &value](const std::string& text) { value = parse_seconds(name, text); });
}

void Flags::exclusive(std::initializer_list<const char*> names) {
  for (const auto* later = names.begin(); later != names.end(); ++later) {
    for (const auto* earlier = names.begin(); earlier != later; ++earlier) {
      app_->get_option(*later)->excludes(app_->get_option(*earlier));
    }
  }
}

void Flags::game(std::string& name_or_path) {
  required("GAME", "A name from 'whowins games', a rule file, or an octal code", name_or_path);
}

void Flags::input(std::string& file) {
  file = "-";
  optional("FILE", "The input; standard input if left out or '-'", file);
  cases();
}

void Flags::cases() {
  app_->add_flag_callback(
      "--cases", [this] { options_.cases = Cases::counted; }, "The input starts with the number of cases");
  app_->add_flag_callback(
      "--single", [this] { options_.cases = Cases::single; }, "The input is one case, with no such number");
  exclusive({"--cases", "--single"});
}

void Flags::method() {
  option("--by", "search|claim", "Use exact search, or the known solution (default for a named game)",
         [this](const std::string& text) { options_.method = parse_method(text); });
}

void Flags::seed() {
  option("--seed", "N", "Decides the inputs that are made up (default: 1)", [this](const std::string& text) {
    options_.seed =
        parse_count("--seed", text, 0, std::numeric_limits<std::uint64_t>::max(), "a whole number from 0 up");
  });
}

void Flags::json(bool& is_given) { flag("--json", "Print one JSON object a line", is_given); }

void Flags::format(Format& format) {
  option("--format", "text|csv|svg", "Print text, CSV or a picture",
         [&format](const std::string& text) { format = parse_format(text); });
}

void Flags::limits(const std::string& timeout_help) {
  option("--threads", "N", "Use at most N threads (default: one for each core)", [this](const std::string& text) {
    const std::string wanted = render::format("a number from 1 to {}", Options::kMostThreads);
    options_.threads = static_cast<unsigned>(parse_count("--threads", text, 1, Options::kMostThreads, wanted));
  });
  option("--timeout", "SECONDS", timeout_help,
         [this](const std::string& text) { options_.timeout = parse_seconds("--timeout", text); });
  option("--max-memory", "SIZE", "Give up past this size, such as 512M (default: half the memory)",
         [this](const std::string& text) { options_.max_memory = parse_memory_size(text); });
}

bool Flags::parse(std::span<const char* const> words) {
  try {
    app_->parse(static_cast<int>(words.size()), words.data());
  } catch (const CLI::CallForHelp&) {
    return false;
  } catch (const CLI::ParseError& error) {
    throw Error({.kind = ErrorKind::usage, .cause = render::printable(error.what()), .hint = help_hint()});
  }

  for (const std::string& extra : app_->remaining()) {
    if (extra != "--") throw surplus_argument(extra);
  }
  return true;
}

std::string Flags::help() const { return std::string(render::trimmed(app_->help())); }

std::string Flags::help_hint() const { return render::format("see '{} --help'", app_->get_name()); }

Error Flags::surplus_argument(const std::string& argument) const {
  if (!argument.starts_with('-')) {
    return Error({.kind = ErrorKind::usage,
                  .cause = "one argument too many: " + render::in_quotes(argument),
                  .hint = help_hint()});
  }

  std::vector<std::string> names;
  for (const CLI::Option* known : app_->get_options()) names.push_back(known->get_name());
  const std::string suggestion = render::did_you_mean(argument.substr(0, argument.find('=')), names);
  return Error({.kind = ErrorKind::usage,
                .cause = "there is no option " + render::in_quotes(argument),
                .hint = suggestion.empty() ? help_hint() : suggestion});
}

}  // namespace whowins::cli
