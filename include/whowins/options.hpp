#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

namespace whowins {

class Input;

/// Whether an input starts with a count of cases.
enum class Cases {
  usual,    ///< As the game's own format has it.
  counted,  ///< It does.
  single,   ///< It does not, and holds one case.
};

/// How a case is answered.
enum class Method {
  usual,   ///< A named game by its known solution, if it has one, and a rule file by search.
  search,  ///< By exact search.
  claim,   ///< By the known solution, or the file's `claim`.
};

/// How any piece of work is done. Set members by name: more may be added at the end.
struct Options {
  /// No work uses more threads than this, whatever `threads` says.
  static constexpr unsigned kMostThreads = 256;

  Cases cases = Cases::usual;
  Method method = Method::usual;
  /// The most threads to use. 0 means one for each core.
  unsigned threads = 0;
  std::optional<std::chrono::duration<double>> timeout = std::nullopt;
  /// In bytes. 0 means half of the machine's memory, or of what the process's control group allows.
  std::uint64_t max_memory = 0;
  /// Work ends soon after this turns true. A signal handler or another thread may set it.
  const std::atomic<bool>* cancel = nullptr;
  /// Gets a line for people a few times a second during long work, from one thread at a time.
  std::function<void(std::string_view)> on_progress = nullptr;
  /// Decides the inputs that are made up.
  std::uint64_t seed = 1;
  /// With false, `solve` may leave out the winner of a case whose text does not depend on it, which spares a search.
  bool needs_winners = true;
  /// For `check` and `generate_tests`: a judge's input, whose line ends the made-up inputs then copy. The call reads
  /// it.
  Input* layout_sample = nullptr;
  /// For the solutions that those two run: whether "Yes" counts as "YES".
  bool ignores_case = false;
};

}  // namespace whowins
