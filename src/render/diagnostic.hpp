#pragma once

#include <string>
#include <string_view>

#include <whowins/error.hpp>

namespace whowins::render {

/// Lays out an error as a compiler does, in styled text. `control` is the front end's name for the diagnostic's remedy,
/// such as a flag, and completes the hint. It is empty where there is no remedy.
std::string diagnostic_text(const Diagnostic& diagnostic, std::string_view control);

}  // namespace whowins::render
