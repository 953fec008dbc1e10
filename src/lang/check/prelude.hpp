// The prelude is the part of Python's library that is written in the rule language, in lang/prelude. No back end knows
// of it, and only the functions that a file uses are ever parsed. lang/prelude/builtins.py explains its conventions.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lang/syntax/tree.hpp"

namespace whowins::lang {

struct PreludeFile {
  std::string_view name;
  /// All that it defines, so that no text is searched for a name that a rule file merely might mean.
  std::span<const std::string_view> defined;
  std::string_view text;
};

/// The build generates this function from the files.
std::span<const PreludeFile> prelude_files();

class Prelude {
 public:
  /// It adds the functions that it is asked for to this module, with their names resolved.
  explicit Prelude(Module& module) : module_(module) {}

  /// The written functions of this name, in their order.
  std::vector<std::size_t> overloads(std::string_view module, std::string_view name);
  /// The same for a method of any type. The name starts with its dot.
  std::vector<std::size_t> methods(std::string_view name);

  static std::vector<std::string> importable();
  static bool can_import(std::string_view module);
  static bool defines(std::string_view module, std::string_view name);
  static bool has_method(std::string_view name);
  /// The value of a line such as `digits = "0123456789"`, with its names not yet resolved.
  static std::optional<Expr> constant(Module& into, std::string_view module, std::string_view name, Span span);
  /// The built-in that a line such as `gcd = builtins.gcd` names, or "".
  static std::string_view builtin_behind(std::string_view module, std::string_view name);

  static std::vector<std::string> names_in(std::string_view module);
  static std::vector<std::string> method_names();

 private:
  Module& module_;
  std::map<std::string, std::vector<std::size_t>> loaded_;
};

}  // namespace whowins::lang
