// The helpers that an exported file may need.
#pragma once

#include <string>
#include <string_view>

namespace whowins::emit {

bool is_helper(std::string_view name);
/// The definitions of the helpers that `code` uses, directly or through each other.
std::string helpers_for(std::string_view code);
/// Whether `code` has this name outside its strings, other than as a member.
bool mentions(std::string_view code, std::string_view name);

}  // namespace whowins::emit
