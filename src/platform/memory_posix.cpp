#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "platform/memory.hpp"

namespace whowins::platform {
namespace {

// A place where a system may have mounted a tree of control groups.
struct Hierarchy {
  std::string_view controller;  // This is its name in /proc/self/cgroup. In v2 there is none.
  std::string_view mount;
  std::string_view limit_file;
};

constexpr std::array<Hierarchy, 3> kHierarchies{{{"", "/sys/fs/cgroup", "/memory.max"},
                                                 {"", "/sys/fs/cgroup/unified", "/memory.max"},
                                                 {"memory", "/sys/fs/cgroup/memory", "/memory.limit_in_bytes"}}};

// The text is empty if the file cannot be read. File streams would add to the start-up time of every command.
std::string start_of_file(const std::string& path) {
  // The longest of these files has one short line for each of a dozen controllers.
  constexpr std::size_t kMostBytes = 1 << 14;

  std::FILE* file = std::fopen(path.c_str(), "re");
  if (file == nullptr) return {};
  std::array<char, kMostBytes> text{};
  const std::size_t size = std::fread(text.data(), 1, text.size(), file);
  static_cast<void>(std::fclose(file));
  return {text.data(), size};
}

// Removes the text up to the first separator, and the separator too, and returns that text.
std::string_view take_field(std::string_view& text, char separator) {
  const std::string_view field = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(field.size() + 1, text.size()));
  return field;
}

// Each line of /proc/self/cgroup is `NUMBER:CONTROLLER,CONTROLLER:PATH`.
std::string_view own_group(std::string_view memberships, std::string_view controller) {
  while (!memberships.empty()) {
    std::string_view line = take_field(memberships, '\n');
    if (std::count(line.begin(), line.end(), ':') < 2) continue;

    take_field(line, ':');
    std::string_view controllers = take_field(line, ':');
    if (controllers == controller) return line;
    while (!controllers.empty()) {
      if (take_field(controllers, ',') == controller) return line;
    }
  }
  return {};
}

// A file without a limit says `max`, or is missing.
std::optional<std::uint64_t> limit_in_file(const std::string& path) {
  const std::string text = start_of_file(path);
  std::uint64_t limit = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), limit).ec != std::errc()) return std::nullopt;
  return limit;
}

}  // namespace

#ifdef __wasm__
// WebAssembly has one block of memory that only grows. Its mmap is the allocator's, and also clears every byte.
// NOLINTBEGIN(*-no-malloc)
void* map_pages(std::size_t bytes) { return std::malloc(bytes); }
void unmap_pages(void* block, std::size_t /*bytes*/) { std::free(block); }
// NOLINTEND(*-no-malloc)
#else
void* map_pages(std::size_t bytes) {
  void* block = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (block == MAP_FAILED) return nullptr;
#ifdef MADV_HUGEPAGE
  madvise(block, bytes, MADV_HUGEPAGE);
#endif
  return block;
}

void unmap_pages(void* block, std::size_t bytes) { munmap(block, bytes); }
#endif

std::optional<std::uint64_t> control_group_limit(const std::string& root) {
  const std::string memberships = start_of_file(root + "/proc/self/cgroup");
  std::optional<std::uint64_t> lowest;
  for (const Hierarchy& hierarchy : kHierarchies) {
    const auto folder_of = [&](std::string_view group) {
      return std::string(root).append(hierarchy.mount).append(group);
    };

    // A container may have mounted only its own branch, while the path still starts at the host's root.
    std::string_view group = own_group(memberships, hierarchy.controller);
    while (!group.empty() && access(folder_of(group).c_str(), F_OK) != 0) {
      group.remove_prefix(std::min(group.find('/', 1), group.size()));
    }

    for (;;) {
      if (const auto limit = limit_in_file(folder_of(group).append(hierarchy.limit_file))) {
        lowest = std::min(lowest.value_or(*limit), *limit);
      }
      const std::size_t last_slash = group.rfind('/');
      if (last_slash == std::string_view::npos) break;
      group = group.substr(0, last_slash);
    }
  }
  return lowest;
}

std::uint64_t available_memory() {
  const auto physical =
      static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
  return std::min(physical, control_group_limit().value_or(physical));
}

}  // namespace whowins::platform
