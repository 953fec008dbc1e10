#include "signals.hpp"

#include <pthread.h>

#include <algorithm>
#include <array>

#include "platform/process.hpp"
#include "terminal.hpp"

namespace whowins::cli {
namespace {

// A write reports these as errors instead.
constexpr std::array kIgnored{SIGPIPE, SIGXFSZ};
// These cannot be caught, or do not end a process.
constexpr std::array kLeftAlone{SIGKILL, SIGSTOP, SIGTSTP, SIGTTIN, SIGTTOU, SIGCONT, SIGCHLD, SIGURG, SIGWINCH};

sigset_t handled;  // NOLINT(*-non-const-global-variables): a child reads it after vfork

void tidy_up_and_end(int signal) {
  erase_progress();
  platform::end_children();

  // Dying of the signal tells a calling shell to stop too. It arrives as this handler returns.
  static_cast<void>(std::signal(signal, SIG_DFL));
  static_cast<void>(std::raise(signal));
}

}  // namespace

void handle_signals() {
  for (const int signal : kIgnored) {
    static_cast<void>(std::signal(signal, SIG_IGN));
    sigaddset(&handled, signal);
  }

  struct sigaction tidy{};
  tidy.sa_handler = tidy_up_and_end;
  sigfillset(&tidy.sa_mask);
  for (int signal = 1; signal <= SIGRTMAX; ++signal) {
    if (std::ranges::find(kLeftAlone, signal) != kLeftAlone.end()) continue;

    // A signal that the caller ignores, as `nohup` does, stays ignored, and a sanitizer keeps its own handlers.
    struct sigaction before{};
    const bool is_default = sigaction(signal, nullptr, &before) == 0 && before.sa_handler == SIG_DFL;
    if (is_default && sigaction(signal, &tidy, nullptr) == 0) sigaddset(&handled, signal);
  }
}

void restore_signals() {
  for (int signal = 1; signal <= SIGRTMAX; ++signal) {
    if (sigismember(&handled, signal) == 1) static_cast<void>(std::signal(signal, SIG_DFL));
  }
}

SignalsHeld::SignalsHeld() {
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before_);
}

void SignalsHeld::release() const { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

}  // namespace whowins::cli
