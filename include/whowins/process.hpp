// What concerns the whole process rather than one call. Only a front end such as the command needs it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace whowins::process {

/// Names the vector instructions in use: "portable", "avx2" or "avx512". They are the fastest that the processor has,
/// unless the environment variable WHOWINS_KERNEL names others. Throws `Error` if the processor lacks those.
[[nodiscard]] std::string_view kernel();

// `Options::max_memory` covers the library's large structures. A program that does one piece of work at a time can
// make it cover all that the process holds: it replaces `operator new` and `operator delete`, and has them call these.

/// From now on the recorded heap counts towards every call's memory limit, and `expect_heap_room` holds it to this one.
/// 0 stands for the default, as in `Options`. No other thread may be at work.
void limit_heap(std::uint64_t max_memory);

/// Records that the heap has grown, or shrunk if `bytes` is negative. Any thread may call it, even before `main`. It
/// costs one atomic addition.
void record_heap_change(std::int64_t bytes) noexcept;

/// Throws if this many more bytes would take the heap well past the limit. The exception is both a `std::bad_alloc` and
/// an `Error` of the kind `limit`.
void expect_heap_room(std::size_t bytes);

}  // namespace whowins::process
