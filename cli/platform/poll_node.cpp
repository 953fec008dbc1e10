// Replaces Emscripten's `poll`, which fails on the files of Node and never waits.
#include <poll.h>
#include <unistd.h>

#include <cassert>

#include "platform/host_node.hpp"

// The command only ever waits for one file. Any but standard input is said to be ready, and then blocks by itself.
// NOLINTNEXTLINE(*-inconsistent-declaration-parameter-name): the C library's header gives them no names
extern "C" int poll(pollfd* files, [[maybe_unused]] nfds_t count, int milliseconds) {
  assert(count == 1);
  const bool is_ready =
      files->fd != STDIN_FILENO || whowins::cli::platform::host().call<bool>("waitForInput", milliseconds);
  files->revents = is_ready ? files->events : short{0};
  return is_ready ? 1 : 0;
}
