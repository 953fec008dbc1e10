#pragma once

#include <functional>
#include <string_view>

#include <whowins/solve.hpp>

namespace whowins::render {

/// Hands a line of JSON for each answer to `write`, in large pieces. `Answers::print` does the same for plain text.
void write_answers_json(const Answers& answers, const std::function<void(std::string_view)>& write);

}  // namespace whowins::render
