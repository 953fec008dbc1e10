#include "commands/discover/draft.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "game/value.hpp"

namespace whowins::commands::discover {
namespace {

// A function that patterns may call although it is not built in, and the code that provides it.
struct Provided {
  std::string_view name;
  std::string_view code;
};

constexpr auto kProvided = std::to_array<Provided>({
    {"accumulate", "from itertools import accumulate\n"},
    {"groupby", "from itertools import groupby\n"},
    {"reduce", "from functools import reduce\n"},
    {"factor_count",
     "def factor_count(number):\n"
     "    return 0 if number <= 1 else 1 + factor_count(number // divisors(number)[1])\n"},
    {"is_fibonacci",
     "def is_fibonacci(number):\n"
     "    low, high = 0, 1\n"
     "    while low < number:\n"
     "        low, high = high, low + high\n"
     "    return low == number\n"},
    {"cancelled_pairs",
     "def cancelled_pairs(items):\n"
     "    stack = []\n"
     "    for item in items:\n"
     "        if stack and stack[-1] == item:\n"
     "            stack.pop()\n"
     "        else:\n"
     "            stack.append(item)\n"
     "    return (len(items) - len(stack)) // 2\n"},
});

}  // namespace

Draft::Draft(std::vector<std::string> parameters, std::set<std::string> taken)
    : parameters_(std::move(parameters)), taken_(std::move(taken)) {
  taken_.insert(parameters_.begin(), parameters_.end());
  loop_names_ = {fresh("x"), fresh("y"), fresh("i")};
}

std::string Draft::fresh(std::string_view stem) {
  std::string name(stem);
  for (int number = 2; !taken_.insert(name).second; ++number) name = concat(stem, number);
  return name;
}

std::string Draft::named(const std::string& expression, std::string_view stem) {
  if (std::ranges::all_of(expression, is_name_character)) return expression;
  for (const auto& [known, name] : named_) {
    if (known == expression) return name;
  }
  return named_.emplace_back(expression, fresh(stem)).second;
}

bool Draft::hides_part_of(std::string_view pattern) const {
  return std::ranges::any_of(parameters_, [&](const std::string& name) {
    const std::size_t at = pattern.find(name + '(');
    return at != std::string_view::npos && (at == 0 || (!is_name_character(pattern[at - 1]) && pattern[at - 1] != '.'));
  });
}

std::string Draft::filled(std::string_view pattern,
                          std::initializer_list<std::pair<char, std::string_view>> arguments) const {
  const auto is_enclosed = [&](std::size_t at) {
    const std::string_view before = pattern.substr(0, at);
    const std::string_view after = pattern.substr(at + 1);
    return (before.empty() || before.ends_with('(') || before.ends_with(", ") || before.ends_with(" in ")) &&
           (after.empty() || after.starts_with(')') || after.starts_with(',') || after.starts_with(']'));
  };

  std::string text;
  for (std::size_t at = 0; at < pattern.size(); ++at) {
    const char c = pattern[at];
    const auto* argument = std::ranges::find(arguments, c, &std::pair<char, std::string_view>::first);
    if (argument != arguments.end()) {
      const std::string_view value = argument->second;
      text += is_operand(value) || is_enclosed(at) ? concat(value) : concat('(', value, ')');
    } else if (c == 'X') {
      text += loop_names_.x;
    } else if (c == 'Y') {
      text += loop_names_.y;
    } else if (c == 'I') {
      text += loop_names_.i;
    } else {
      text += c;
    }
  }
  return text;
}

std::string Draft::take_assignments() {
  std::string code;
  for (const auto& [expression, name] : std::exchange(named_, {})) code += concat(name, " = ", expression, '\n');
  return code;
}

std::string Draft::function(std::string_view name, std::string_view signature, std::string_view body) const {
  std::string code;
  for (const Provided& provided : kProvided) {
    if (mentions(body, provided.name) && std::ranges::count(parameters_, provided.name) == 0) code += provided.code;
  }
  return concat("def ", name, '(', signature, "):\n", indented(concat(code, body)));
}

bool mentions(std::string_view code, std::string_view name) {
  for (std::size_t at = code.find(name); at != std::string_view::npos; at = code.find(name, at + 1)) {
    const std::size_t end = at + name.size();
    if ((at == 0 || !is_name_character(code[at - 1])) && (end == code.size() || !is_name_character(code[end])))
      return true;
  }
  return false;
}

// All the code that is written here has spaces around its operators.
bool is_operand(std::string_view expression) {
  int depth = 0;
  char quote = 0;
  for (std::size_t at = 0; at < expression.size(); ++at) {
    const char c = expression[at];
    if (quote != 0) {
      if (c == '\\') ++at;
      if (c == quote) quote = 0;
    } else if (c == '\'' || c == '"') {
      quote = c;
    } else if (c == '(' || c == '[') {
      ++depth;
    } else if (c == ')' || c == ']') {
      --depth;
    } else if (c == ' ' && depth == 0) {
      return false;
    }
  }
  return true;
}

std::string indented(std::string_view code) {
  std::string text;
  for (const std::string_view line : split(trimmed(code), '\n')) text += concat("    ", line, '\n');
  return text;
}

std::string string_literal(std::string_view text) {
  return game::repr({.kind = Value::Kind::text, .text = std::string(text)});
}

}  // namespace whowins::commands::discover
