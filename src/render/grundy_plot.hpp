#pragma once

#include <string>
#include <string_view>

#include <whowins/grundy.hpp>

namespace whowins::render {

/// An SVG scatter plot of heaps 0 to `last`. Points that fall on one pixel merge, so its size has a bound.
std::string grundy_plot(std::string_view game, const GrundyValues& values, std::int64_t last);

}  // namespace whowins::render
