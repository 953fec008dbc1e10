#pragma once

#include <string>

#include <whowins/explain.hpp>

namespace whowins::render {

/// Gives styled text. It has a heading if the input has several cases.
std::string explanation_text(const Explanation& explanation);

/// Gives only the reason and the moves by outcome, for a player who has the position before them.
std::string why_text(const Explanation& explanation);

/// Gives one line of JSON.
std::string explanation_json(const Explanation& explanation);

}  // namespace whowins::render
