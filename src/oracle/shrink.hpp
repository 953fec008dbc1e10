#pragma once

#include <functional>

#include "oracle/oracle.hpp"

namespace whowins::analysis {

/// Whether `a` has fewer values than `b`, or else simpler ones.
bool is_smaller(const MadeInput& a, const MadeInput& b);

/// Makes a failing input smaller, with fewer values or else simpler ones, until no single change keeps it failing.
/// Each smaller input is offered to `still_fails`, at most `most_tries` times and only until the judge is late.
void shrink(Oracle& judge, MadeInput input, std::size_t most_tries,
            const std::function<bool(const MadeInput&)>& still_fails);

}  // namespace whowins::analysis
