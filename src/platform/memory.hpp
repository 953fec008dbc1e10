// Memory as the operating system gives it and limits it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

namespace whowins::platform {

/// A block of at least this size can lie in a huge page.
inline constexpr std::size_t kHugePageBytes = std::size_t{2} << 20;

/// Takes a block straight from the system, or returns null. It asks for huge pages, which spare a large table most of
/// its page faults and address translations.
void* map_pages(std::size_t bytes);
void unmap_pages(void* block, std::size_t bytes);

/// Returns the size of the machine's memory, or what the process's control group allows if that is less.
std::uint64_t available_memory();

/// Returns the lowest memory limit of this process's control group and of those above it, in Linux's cgroup v1 or v2.
/// `root` stands before `/proc` and `/sys`, so that a test can supply its own.
std::optional<std::uint64_t> control_group_limit(const std::string& root = "");

}  // namespace whowins::platform
