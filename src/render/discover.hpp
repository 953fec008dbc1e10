#pragma once

#include <string>

#include <whowins/discover.hpp>

namespace whowins::render {

/// Says on one line what the claim was tested on and how long that took, or why there is no claim.
std::string discovery_summary(const Discovery& discovery);

/// Gives the comment that stands above a claim that was found. It starts with an empty line, so that it can be appended
/// to any rule file.
std::string discovery_comment(const Discovery& discovery);

/// Gives one line of JSON.
std::string discovery_json(const Discovery& discovery);

}  // namespace whowins::render
