// These functions match the arguments of a call with parameters, by position and by keyword.
//
// An argument with a keyword that `is_default` is dropped if the call gives that parameter too. One with a `*` counts
// as a single argument, so it must be among those that a `*rest` takes.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "lang/syntax/tree.hpp"

namespace whowins::lang {

/// The keyword under which an inner function gets a variable of those around it. No file can write it.
std::string capture_keyword(std::size_t slot);
bool is_capture_keyword(std::string_view keyword);

/// A repeated parameter, such as that of `max`, becomes one for each argument that the call gives by position.
std::vector<Parameter> parameters_of(const BuiltinInfo& builtin, const Expr& call);

/// Why the arguments do not fit.
struct Misfit {
  Span span;
  std::string cause;
  std::string hint;
};

std::optional<Misfit> misfit(const Expr& call, std::span<const Parameter> parameters);

/// The parameter that an argument is for, in a call that fits.
std::size_t parameter_of(const Expr& call, std::size_t argument, std::span<const Parameter> parameters);

/// Puts the arguments of a call of a built-in in the order of its parameters, with the defaults filled in.
void bind_arguments(const SourceFile& file, Expr& call, const BuiltinInfo& builtin);

/// Gives each argument of a call its `parameter`, adds the defaults, and makes a tuple of those for a `*rest`.
void bind_arguments(const SourceFile& file, Expr& call, std::span<const Parameter> parameters);

}  // namespace whowins::lang
