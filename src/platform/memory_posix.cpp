#include "platform/memory.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdio>

#include "base/text.hpp"

namespace whowins {
namespace {

struct Hierarchy {
  std::string_view controller;  // as /proc/self/cgroup names it; v2 has none
  std::string_view mount;
  std::string_view limit_file;
};

constexpr std::array<Hierarchy, 3> kHierarchies{{{"", "/sys/fs/cgroup", "/memory.max"},
                                                 {"", "/sys/fs/cgroup/unified", "/memory.max"},
                                                 {"memory", "/sys/fs/cgroup/memory", "/memory.limit_in_bytes"}}};

// Empty if the file cannot be read. File streams would add to the start-up time of every command.
std::string start_of_file(const std::string& path) {
  std::FILE* file = std::fopen(path.c_str(), "re");
  if (file == nullptr) return {};
  std::array<char, 1 << 14> text{};
  const std::size_t size = std::fread(text.data(), 1, text.size(), file);
  static_cast<void>(std::fclose(file));
  return {text.data(), size};
}

// Each line of /proc/self/cgroup is `NUMBER:CONTROLLER,CONTROLLER:PATH`.
std::string_view own_group(std::string_view memberships, std::string_view controller) {
  for (const std::string_view line : split(memberships, '\n')) {
    const std::vector<std::string_view> fields = split(line, ':');
    if (fields.size() < 3) continue;
    const std::vector<std::string_view> controllers = split(fields[1], ',');
    if (std::ranges::find(controllers, controller) != controllers.end()) {
      return line.substr(fields[0].size() + fields[1].size() + 2);
    }
  }
  return {};
}

}  // namespace

std::optional<std::uint64_t> control_group_limit(const std::string& root) {
  const std::string memberships = start_of_file(root + "/proc/self/cgroup");
  std::optional<std::uint64_t> lowest;
  for (const auto& [controller, mount, limit_file] : kHierarchies) {
    // A container may have mounted only its own branch, while the path still starts at the host's root.
    std::string_view group = own_group(memberships, controller);
    while (!group.empty() && access(concat(root, mount, group).c_str(), F_OK) != 0) {
      group.remove_prefix(std::min(group.find('/', 1), group.size()));
    }

    for (bool is_root = false; !is_root; group = group.substr(0, group.rfind('/'))) {
      is_root = group.find('/') == std::string_view::npos;
      const std::string text = start_of_file(concat(root, mount, group, limit_file));
      std::uint64_t limit = 0;
      if (std::from_chars(text.data(), text.data() + text.size(), limit).ec == std::errc()) {
        lowest = std::min(lowest.value_or(limit), limit);
      }
    }
  }
  return lowest;
}

std::uint64_t available_memory() {
  const auto physical =
      static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
  return std::min(physical, control_group_limit().value_or(physical));
}

}  // namespace whowins
