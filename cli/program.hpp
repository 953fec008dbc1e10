#pragma once

#include <string>
#include <vector>

#include <whowins/options.hpp>

#include "commands/check/check.hpp"

namespace whowins::cli {

/// The user's solution, run without a shell and within limits of time, memory and output.
analysis::Answerer program_answerer(std::string_view command, std::chrono::duration<double> timeout,
                                    const Options& options);

}  // namespace whowins::cli
