#pragma once

#include <string>

#include <whowins/check.hpp>

namespace whowins::render {

/// Gives styled text: what a pass covers, or the counterexample.
std::string check_text(const CheckReport& report);

/// Gives the sentence about overflows alone, for a report in which inputs that are too hard to search are no news.
std::string overflows_text(SkippedInputs skipped);

/// Gives one line of JSON.
std::string check_json(const CheckReport& report);

}  // namespace whowins::render
