#pragma once

#include <functional>

#include "oracle/testbed.hpp"

namespace whowins::oracle {

/// Whether `a` has fewer values than `b`, or as many and simpler ones.
bool is_smaller(const inputs::MadeInput& a, const inputs::MadeInput& b);

/// Makes a failing input smaller until no single change keeps it failing. Each smaller input is offered to
/// `still_fails`, at most `most_tries` times and only until the deadline. The last that it accepts is the smallest.
void shrink(Testbed& testbed, inputs::MadeInput input, std::size_t most_tries,
            const std::function<bool(const inputs::MadeInput&)>& still_fails);

}  // namespace whowins::oracle
