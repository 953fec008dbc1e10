#include "children.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <charconv>
#include <csignal>
#include <cstring>
#include <string_view>

namespace whowins::cli {
namespace {

std::atomic<bool> may_have_children = false;  // NOLINT(*-non-const-global-variables): shared with the signal handler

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

// Uses no call that allocates. Returns whether there was a child.
bool end_each_child() {
  const int proc = open("/proc", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  alignas(dirent64) std::array<char, 4096> entries{};
  bool found = false;
  for (ssize_t size = 0; (size = getdents64(proc, entries.data(), entries.size())) > 0;) {
    for (std::size_t at = 0; at < static_cast<std::size_t>(size);) {
      const auto* entry = reinterpret_cast<const dirent64*>(&entries[at]);
      at += entry->d_reclen;
      const pid_t child = leading_number(entry->d_name);
      if (child <= 0 || parent_of(proc, entry->d_name) != getpid()) continue;
      kill(-child, SIGKILL);
      found |= kill(child, SIGKILL) == 0 && waitpid(child, nullptr, 0) == child;
    }
  }
  close(proc);
  return found;
}

}  // namespace

void adopt_orphans() {
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  may_have_children = true;
}

void end_children() {
  // The children of those that end become ours in turn.
  while (may_have_children && end_each_child()) continue;
}

}  // namespace whowins::cli
