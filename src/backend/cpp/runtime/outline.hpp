// The helpers of an exported program, in C++17. The build embeds this file with those that it includes, and `export`
// copies the sections that a program needs. A section starts at a line `// @NAME`, defines that name, and uses only the
// sections before it. A header with a comment is included only in a program that has the comment's text.
//
// Each helper does what the machine does, by an algorithm that is no slower, but trusts its arguments. All must be
// right with a 32-bit size_t and without __int128. None may use a macro in capitals, because a program may undefine
// those.
#pragma once

// @prologue
#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <cstring>     // std::mem
#include <deque>       // std::deque
#include <functional>  // std::function
#include <limits>      // std::numeric_limits
#include <memory>
#include <numeric>
#include <queue>  // std::priority_queue
#include <set>    // std::set
#include <string>
#include <tuple>
#include <utility>
#include <vector>

namespace solution {

using std::array, std::get, std::tuple, std::vector;
using namespace std::string_literals;
using Int = long long;

#include "values.hpp"

#include "input_output.hpp"

#include "numbers.hpp"

#include "sequences.hpp"

#include "strings.hpp"

#include "tables.hpp"

#include "control.hpp"

#include "choices.hpp"

#include "int_table.hpp"

#include "packed_table.hpp"

#include "search.hpp"

#include "alpha_beta.hpp"

#include "retrograde.hpp"

// @epilogue
}  // namespace solution

// @run_on_deep_stack
#ifdef __GLIBC__
#include <sys/resource.h>
#include <ucontext.h>
#endif

// The recursion may be deeper than the usual stack allows. Only the pages that it reaches take memory.
void run_on_deep_stack(void (*run)()) {
#ifdef __GLIBC__
  std::size_t size = 1 << 30;
  rlimit space{}, stack{};
  if (getrlimit(RLIMIT_AS, &space) == 0 && getrlimit(RLIMIT_STACK, &stack) == 0 && space.rlim_cur / 4 < size) {
    // Addresses are scarce, so it is best to let the usual stack grow, which takes none of them ahead of need.
    size = space.rlim_cur / 4;
    stack.rlim_cur = stack.rlim_max;
    if (stack.rlim_max >= size && setrlimit(RLIMIT_STACK, &stack) == 0) size = 0;
  }
  // A 32-bit process has few addresses even without a limit.
  if (sizeof size == 4) size = std::min<std::size_t>(size, 1 << 28);

  static ucontext_t outer, inner;
  static void* memory = size > 0 ? std::malloc(size) : nullptr;
  if (memory != nullptr && getcontext(&inner) == 0) {
    inner.uc_stack.ss_sp = memory;
    inner.uc_stack.ss_size = size;
    inner.uc_link = &outer;
    makecontext(&inner, run, 0);
    swapcontext(&outer, &inner);
    return;
  }
#endif
  run();
}
