#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace whowins {

/// The lowest memory limit of this process's control group and of those above it, in cgroup v1 or v2. `root` stands
/// before `/proc` and `/sys`, so that a test can supply its own.
std::optional<std::uint64_t> control_group_limit(const std::string& root = "");

/// The machine's memory, or what the control group allows if that is less.
std::uint64_t available_memory();

}  // namespace whowins
