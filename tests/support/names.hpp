#pragma once

#include <algorithm>
#include <string>

#include "base/text.hpp"

namespace whowins::test {

/// The text with only the characters that GoogleTest allows in a name.
inline std::string test_name(std::string text) {
  std::ranges::replace_if(text, [](char c) { return !is_name_character(c); }, '_');
  return text;
}

}  // namespace whowins::test
