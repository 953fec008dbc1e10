#pragma once

#include <functional>
#include <thread>
#include <vector>

namespace whowins {

inline constexpr unsigned kMostThreads = 256;

/// `requested`, or for 0 the number of cores that this process may use.
unsigned thread_count(unsigned requested);

/// Threads that work beside the caller and are joined on destruction. `work` gets a number from 1 and must not throw.
/// If the system refuses a thread there are fewer, so the caller must be able to do all the work itself.
class ThreadGroup {
 public:
  ThreadGroup(unsigned count, const std::function<void(unsigned)>& work);

 private:
  std::vector<std::jthread> threads_;
};

}  // namespace whowins
