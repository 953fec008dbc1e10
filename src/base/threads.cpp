#include "base/threads.hpp"

#include <algorithm>
#include <thread>

#include "platform/threads.hpp"

namespace whowins {

// This keeps <thread> out of the header.
struct ThreadGroup::Member {
  std::thread thread;
};

unsigned thread_count(unsigned requested) {
  return std::clamp(requested != 0 ? requested : platform::usable_cores(), 1U, kMostThreads);
}

ThreadGroup::ThreadGroup(unsigned count, const std::function<void(unsigned)>& work) {
  // With room for all, nothing can throw between a thread's start and its being kept.
  members_.reserve(count);
  for (unsigned number = 1; number <= count; ++number) {
    try {
      members_.push_back({std::thread(work, number)});
    } catch (...) {
      break;  // The system has no more threads to give, or no more memory.
    }
    platform::move_to_another_core(members_.back().thread);
  }
}

ThreadGroup::~ThreadGroup() {
  for (Member& member : members_) member.thread.join();
}

}  // namespace whowins
