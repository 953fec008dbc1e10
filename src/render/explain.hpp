#pragma once

#include <cstdint>
#include <string>

#include <whowins/explain.hpp>

namespace whowins::render {

/// Gives styled text. It has a heading if the input has more `cases` than one.
std::string explanation_text(const Explanation& explanation, std::uint64_t cases);

/// Gives one line of JSON.
std::string explanation_json(const Explanation& explanation);

}  // namespace whowins::render
