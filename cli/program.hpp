#pragma once

#include <string>
#include <vector>

#include "analysis/check.hpp"
#include "arguments.hpp"

namespace whowins::cli {

/// The user's solution, run without a shell and within limits of time, memory and output.
analysis::Answerer program_answerer(std::string_view command, const Arguments& arguments);

}  // namespace whowins::cli
