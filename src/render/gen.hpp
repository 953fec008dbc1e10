#pragma once

#include <span>
#include <string>
#include <string_view>

#include <whowins/gen.hpp>

namespace whowins::render {

/// Lists the tests that were written to `folder`, and says what they lack. `wrong_programs` names those of the request.
std::string test_set_text(const TestSet& set, std::string_view folder, std::span<const std::string> wrong_programs);

/// Gives the same as one line of JSON, without the contents of the files.
std::string test_set_json(const TestSet& set, std::string_view folder, std::span<const std::string> wrong_programs);

}  // namespace whowins::render
