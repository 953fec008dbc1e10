// Makes sure that no process that this one starts outlives it.
#pragma once

#include <functional>

namespace whowins::cli {

/// From now on, a descendant whose parent ends becomes this process's child, even if it has left its group.
void adopt_orphans();

/// Calls `spawn`, for which the caller has blocked all signals. Never returns once `end_children` has begun.
void spawn_unless_ending(const std::function<void()>& spawn);

/// Never returns once `end_children` has begun, so that a child that it ends is not taken to have crashed.
void wait_if_ending();

/// Ends every child since `adopt_orphans` and its group, and waits for them. Safe in a signal handler.
void end_children();

}  // namespace whowins::cli
