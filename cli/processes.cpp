#include "processes.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <string_view>

#include "base/text.hpp"

namespace whowins::cli {
namespace {

// The files that are read here are far shorter.
using ProcText = std::array<char, 1024>;

std::string_view read_from(int folder, const char* name, ProcText& text) {
  const int file = openat(folder, name, O_RDONLY | O_CLOEXEC);
  const ssize_t size = read(file, text.data(), text.size());
  close(file);
  return {text.data(), size > 0 ? static_cast<std::size_t>(size) : 0};
}

template <class Number>
Number leading_number(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  Number number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

// From a field of /proc/PID/stat on, by the number that proc(5) gives it. The second is a name that may hold anything.
std::string_view stat_field(std::string_view stat, int number) {
  std::size_t space = stat.rfind(')');
  for (int field = 2; field < number && space != std::string_view::npos; ++field) space = stat.find(' ', space + 1);
  return space == std::string_view::npos ? "" : stat.substr(space);
}

// The resident bytes, with each page divided among the processes that share it. 0 if that cannot be read.
std::uint64_t proportional_bytes(pid_t id) {
  constexpr std::string_view kKey = "\nPss:";
  ProcText text{};
  const std::string_view rollup = read_from(AT_FDCWD, concat("/proc/", id, "/smaps_rollup").c_str(), text);
  const std::size_t key = rollup.find(kKey);
  return key == std::string_view::npos ? 0 : leading_number<std::uint64_t>(rollup.substr(key + kKey.size())) * 1024;
}

}  // namespace

void for_each_process(void (*visit)(const Process&, void* context), void* context) {
  constexpr int kParent = 4;
  constexpr int kResidentPages = 24;
  const int proc = open("/proc", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  alignas(dirent64) std::array<char, 4096> entries{};
  for (ssize_t size = 0; (size = getdents64(proc, entries.data(), entries.size())) > 0;) {
    for (std::size_t at = 0; at < static_cast<std::size_t>(size);) {
      const auto* entry = reinterpret_cast<const dirent64*>(&entries[at]);
      at += entry->d_reclen;
      const auto id = leading_number<pid_t>(entry->d_name);
      if (id <= 0) continue;

      const int folder = openat(proc, entry->d_name, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
      ProcText text{};
      const std::string_view stat = read_from(folder, "stat", text);
      close(folder);
      visit({id, leading_number<pid_t>(stat_field(stat, kParent)),
             leading_number<std::uint64_t>(stat_field(stat, kResidentPages))},
            context);
    }
  }
  close(proc);
}

std::vector<Process> process_tree(pid_t root) {
  std::vector<Process> tree;
  std::vector<Process> others;
  for_each_process([&](const Process& process) { (process.id == root ? tree : others).push_back(process); });
  for (std::size_t k = 0; k < tree.size(); ++k) {
    const pid_t parent = tree[k].id;
    std::ranges::copy_if(others, std::back_inserter(tree),
                         [&](const Process& other) { return other.parent == parent; });
  }
  return tree;
}

bool hold_more_than(const std::vector<Process>& processes, std::uint64_t bytes) {
  const auto resident = [](const Process& process) {
    return process.resident_pages * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
  };
  std::uint64_t total = 0;
  for (const Process& process : processes) {
    if (resident(process) > bytes) return true;
    total += resident(process);
  }
  if (total <= bytes) return false;

  // The exact figure walks the page tables, so it is asked for only now.
  total = 0;
  for (const Process& process : processes) total += proportional_bytes(process.id);
  return total > bytes;
}

}  // namespace whowins::cli
