#ifdef __linux__
#include <pthread.h>
#include <sched.h>
#endif

#include "platform/threads.hpp"

namespace whowins::platform {

unsigned usable_cores() {
#ifdef __linux__
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) return static_cast<unsigned>(CPU_COUNT(&cores));
#endif
  return std::thread::hardware_concurrency();
}

// Linux starts a thread on its parent's core, and may leave both there for longer than a whole job takes.
void move_to_another_core([[maybe_unused]] std::thread& thread) {
#ifdef __linux__
  cpu_set_t cores;
  const int mine = sched_getcpu();
  if (mine < 0 || sched_getaffinity(0, sizeof cores, &cores) != 0 || CPU_COUNT(&cores) < 2) return;

  cpu_set_t others = cores;
  CPU_CLR(static_cast<std::size_t>(mine), &others);
  pthread_setaffinity_np(thread.native_handle(), sizeof others, &others);
  pthread_setaffinity_np(thread.native_handle(), sizeof cores, &cores);
#endif
}

}  // namespace whowins::platform
