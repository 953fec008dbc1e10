// What the standard library's threads do not offer: which cores there are, and which of them a thread runs on.
#pragma once

#include <thread>

namespace whowins::platform {

/// Returns the number of cores that this process may use, or 0 if that is unknown.
unsigned usable_cores();

/// Moves a new thread off the caller's core, and then leaves it free to run on any. It does nothing if it cannot.
void move_to_another_core(std::thread& thread);

}  // namespace whowins::platform
