// Makes sure that no process that this one starts outlives it.
#pragma once

namespace whowins::cli {

/// From now on, a descendant whose parent ends becomes this process's child, even if it has left its group.
void adopt_orphans();

/// Ends every child and its group, and waits for them. Safe in a signal handler.
void end_children();

}  // namespace whowins::cli
