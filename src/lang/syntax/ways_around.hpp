#pragma once

#include <string_view>

namespace whowins::lang {

/// How to do without a name, method or keyword of Python's that the subset lacks. Empty if it is none of those.
std::string_view way_around(std::string_view name);

}  // namespace whowins::lang
