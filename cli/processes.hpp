// What /proc says about other processes.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <vector>

namespace whowins::cli {

struct Process {
  pid_t id = 0;
  pid_t parent = 0;
  std::uint64_t resident_pages = 0;
};

/// Calls `visit(process, context)` for each process of the system. It allocates nothing, and is safe in a signal
/// handler.
void for_each_process(void (*visit)(const Process&, void* context), void* context);

template <class Visit>
void for_each_process(Visit visit) {
  for_each_process([](const Process& process, void* context) { (*static_cast<Visit*>(context))(process); }, &visit);
}

/// A process and all that descend from it.
std::vector<Process> process_tree(pid_t root);

/// Whether these processes together have more than this many bytes in memory. A page that they share counts once.
bool hold_more_than(const std::vector<Process>& processes, std::uint64_t bytes);

}  // namespace whowins::cli
