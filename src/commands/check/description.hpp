#pragma once

#include <string>

#include "oracle/sample.hpp"

namespace whowins::commands::check {

/// Says in a sentence what a file holds, as in "3 cases with 900 values: n is 299; each item of a is 1". It is empty
/// for a file that is small enough to be read.
std::string description_of(const oracle::CaseOrder& cases);

}  // namespace whowins::commands::check
