#pragma once

#include <functional>
#include <vector>

#include <whowins/options.hpp>

namespace whowins {

/// More threads than this would only take memory, since each has a stack and a search has a table for each.
inline constexpr unsigned kMostThreads = Options::kMostThreads;

/// Returns `requested`, or for 0 the number of cores that this process may use, but from 1 to `kMostThreads`.
unsigned thread_count(unsigned requested);

/// Threads that work beside the caller and are joined on destruction. `work` gets a number from 1 and must not throw.
/// If the system refuses a thread there are fewer, so the caller must be able to do all the work itself.
class ThreadGroup {
 public:
  ThreadGroup(unsigned count, const std::function<void(unsigned)>& work);
  ThreadGroup(const ThreadGroup&) = delete;
  ThreadGroup& operator=(const ThreadGroup&) = delete;
  ~ThreadGroup();

 private:
  struct Member;

  std::vector<Member> members_;
};

}  // namespace whowins
