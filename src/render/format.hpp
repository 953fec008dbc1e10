// fmt's format strings for a front end. Compiling `fmt::format` takes seconds, so only the renderers do it, and a front
// end calls it through here.
#pragma once

#include <string>

#include <fmt/core.h>

namespace whowins::render {

std::string format_arguments(fmt::string_view pattern, fmt::format_args arguments);

/// Does what `fmt::format` does, for strings, characters and numbers.
template <class... Arguments>
std::string format(fmt::format_string<const Arguments&...> pattern, const Arguments&... arguments) {
  return format_arguments(pattern, fmt::make_format_args(arguments...));
}

}  // namespace whowins::render
