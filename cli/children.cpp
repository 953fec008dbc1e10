#include "children.hpp"

#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <utility>

#include "processes.hpp"

namespace whowins::cli {
namespace {

struct Family {
  std::atomic<bool> may_have_children = false;
  std::atomic<bool> is_ending = false;
  std::atomic<int> spawning = 0;
  /// Children that came with the process, such as the reader in `> >(tee log)`. They are not ours to end.
  std::array<pid_t, 64> inherited{};
};

Family family;  // NOLINT(*-non-const-global-variables): shared with the signal handler

template <class Visit>
void for_each_child(const Visit& visit) {
  for_each_process([&](const Process& process) {
    if (process.parent == getpid()) visit(process.id);
  });
}

}  // namespace

void adopt_orphans() {
  if (family.may_have_children) return;
  std::size_t count = 0;
  for_each_child([&](pid_t child) {
    if (count < family.inherited.size()) family.inherited[count++] = child;
  });
  // If the caller ignored this signal, the system would discard every exit status.
  static_cast<void>(std::signal(SIGCHLD, SIG_DFL));
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  family.may_have_children = true;
}

void spawn_unless_ending(const std::function<void()>& spawn) {
  ++family.spawning;
  if (!family.is_ending) spawn();
  --family.spawning;
  wait_if_ending();
}

void wait_if_ending() {
  while (family.is_ending) pause();
}

void end_children() {
  family.is_ending = true;
  while (family.spawning > 0) poll(nullptr, 0, 1);
  // The children of those that end become ours in turn.
  for (bool found = family.may_have_children; std::exchange(found, false);) {
    for_each_child([&](pid_t child) {
      if (std::ranges::find(family.inherited, child) != family.inherited.end()) return;
      kill(-child, SIGKILL);
      if (kill(child, SIGKILL) != 0) return;
      waitpid(child, nullptr, 0);
      found = true;
    });
  }
}

}  // namespace whowins::cli
