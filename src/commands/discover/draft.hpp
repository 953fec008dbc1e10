// The text of a function in the rule language, while it is being written.
#pragma once

#include <initializer_list>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace whowins::commands::discover {

/// Keeps the names of a function apart, and collects the statements that must come before its result.
class Draft {
 public:
  /// The loop variables, which patterns call X, Y and I.
  struct LoopNames {
    std::string x;
    std::string y;
    std::string i;
  };

  /// `taken` are the names that the rules define.
  Draft(std::vector<std::string> parameters, std::set<std::string> taken);

  [[nodiscard]] const std::vector<std::string>& parameters() const { return parameters_; }
  [[nodiscard]] const LoopNames& loop_names() const { return loop_names_; }

  /// A name that nothing else has.
  std::string fresh(std::string_view stem);
  /// A name for the value of an expression, which is then computed once. A name stands for itself.
  std::string named(const std::string& expression, std::string_view stem);
  /// Whether the pattern calls a function that a parameter hides.
  [[nodiscard]] bool hides_part_of(std::string_view pattern) const;

  /// Fills in a pattern. X, Y and I become the loop variables, unless they are among the `arguments`. An argument gets
  /// brackets unless it is a single operand, or has brackets or commas on both sides.
  [[nodiscard]] std::string filled(std::string_view pattern,
                                   std::initializer_list<std::pair<char, std::string_view>> arguments = {}) const;

  /// Returns the assignments of the values that have been named since the last call.
  std::string take_assignments();
  /// A whole function, with the imports and helpers that the body needs, and then the body.
  [[nodiscard]] std::string function(std::string_view name, std::string_view signature, std::string_view body) const;

 private:
  std::vector<std::string> parameters_;
  std::set<std::string> taken_;
  LoopNames loop_names_;
  std::vector<std::pair<std::string, std::string>> named_;  // each expression with its name
};

/// Whether the code has this name as a whole word.
bool mentions(std::string_view code, std::string_view name);

/// Whether an expression has no operator outside its brackets and quotes.
bool is_operand(std::string_view expression);

/// Moves each line in by one level.
std::string indented(std::string_view code);

/// A string as the rule language writes it.
std::string string_literal(std::string_view text);

}  // namespace whowins::commands::discover
