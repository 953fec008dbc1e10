#include "base/threads.hpp"

#ifdef __linux__
#include <pthread.h>
#include <sched.h>
#endif

#include <algorithm>

namespace whowins {
namespace {

unsigned usable_cores() {
#ifdef __linux__
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) return static_cast<unsigned>(CPU_COUNT(&cores));
#endif
  return std::thread::hardware_concurrency();
}

// Linux starts a thread on its parent's core, and may leave both there for longer than a whole job takes.
void move_to_another_core([[maybe_unused]] std::jthread& thread) {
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

}  // namespace

unsigned thread_count(unsigned requested) {
  return std::clamp(requested != 0 ? requested : usable_cores(), 1U, kMostThreads);
}

ThreadGroup::ThreadGroup(unsigned count, const std::function<void(unsigned)>& work) {
  threads_.reserve(count);
  for (unsigned number = 1; number <= count; ++number) {
    try {
      move_to_another_core(threads_.emplace_back(work, number));
    } catch (...) {
      break;  // the system has no more threads to give, or no more memory
    }
  }
}

}  // namespace whowins
