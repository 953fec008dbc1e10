#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include <whowins/grundy.hpp>

namespace whowins::render {

/// Gives a summary: the first values, the largest, and the period.
std::string grundy_text(const GrundyValues& values);
std::string grundy_json(const GrundyValues& values);

/// Gives a scatter plot of heaps 0 to `last`. Points that fall on one pixel merge, so its size has a bound.
std::string grundy_svg(const GrundyValues& values, std::int64_t last, std::string_view game);

enum class GrundyList { values, csv };

/// Hands a line for each heap from 0 to `last` to `write`, in large pieces. With a period the list may be all but
/// endless, so `write` should throw when it has had enough.
void write_grundy_list(const GrundyValues& values, std::int64_t last, GrundyList list,
                       const std::function<void(std::string_view)>& write);

}  // namespace whowins::render
