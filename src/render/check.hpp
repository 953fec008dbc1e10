#pragma once

#include <string>

#include <whowins/check.hpp>

namespace whowins::render {

/// Gives styled text: what a pass covers, or the counterexample.
std::string check_text(const CheckReport& report);

/// Gives one line of JSON.
std::string check_json(const CheckReport& report);

}  // namespace whowins::render
