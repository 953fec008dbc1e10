#include "children.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <charconv>
#include <csignal>
#include <cstring>
#include <string_view>
#include <utility>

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

pid_t leading_number(std::string_view text) {
  pid_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

// The fourth field of /proc/PID/stat. The second is a name in brackets, which may hold anything.
pid_t parent_of(int proc, const char* pid) {
  const int folder = openat(proc, pid, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  const int file = openat(folder, "stat", O_RDONLY | O_CLOEXEC);
  std::array<char, 256> text{};
  const ssize_t size = read(file, text.data(), text.size());
  close(file);
  close(folder);
  const std::string_view line(text.data(), size > 0 ? static_cast<std::size_t>(size) : 0);
  const std::size_t name_end = line.rfind(')');
  return name_end == std::string_view::npos || name_end + 4 >= line.size() ? 0
                                                                           : leading_number(line.substr(name_end + 4));
}

// Uses no call that allocates.
template <class Visit>
void for_each_child(const Visit& visit) {
  const int proc = open("/proc", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  alignas(dirent64) std::array<char, 4096> entries{};
  for (ssize_t size = 0; (size = getdents64(proc, entries.data(), entries.size())) > 0;) {
    for (std::size_t at = 0; at < static_cast<std::size_t>(size);) {
      const auto* entry = reinterpret_cast<const dirent64*>(&entries[at]);
      at += entry->d_reclen;
      const pid_t child = leading_number(entry->d_name);
      if (child > 0 && parent_of(proc, entry->d_name) == getpid()) visit(child);
    }
  }
  close(proc);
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
