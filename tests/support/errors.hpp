#pragma once

#include <stdexcept>

#include <whowins/error.hpp>

namespace whowins::test {

/// The Error that `work` throws. The test fails if it throws none.
template <class Work>
Error error_of(const Work& work) {
  try {
    static_cast<void>(work());
  } catch (const Error& error) {
    return error;
  }
  throw std::logic_error("no Error was thrown");
}

}  // namespace whowins::test
