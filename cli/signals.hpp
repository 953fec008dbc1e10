#pragma once

#include <csignal>

namespace whowins::cli {

/// Makes every fatal signal that can be caught tidy up before it ends the process: it erases the line of progress and
/// ends all children. A closed pipe becomes a failed write.
void handle_signals();

/// Undoes that in a child that is about to run another program. It is safe after `vfork`.
void restore_signals();

/// Holds back all signals from this thread for as long as it lives.
class SignalsHeld {
 public:
  SignalsHeld();
  SignalsHeld(const SignalsHeld&) = delete;
  SignalsHeld& operator=(const SignalsHeld&) = delete;
  ~SignalsHeld() { release(); }

  /// Lets them through already. It is safe after `vfork`.
  void release() const;

 private:
  sigset_t before_{};
};

}  // namespace whowins::cli
