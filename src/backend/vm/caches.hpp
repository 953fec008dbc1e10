#pragma once

#include <vector>

#include "backend/vm/values.hpp"
#include "base/memory.hpp"

namespace whowins::vm {

/// The results of cached functions. They outlast the move that computes them, so they are copied to a heap of their
/// own, which no choice takes back. Each cache is a dict there.
class Caches {
 public:
  explicit Caches(Meter& meter);

  Int make();
  /// Returns the copy of the result, which is a constant because every later call gives it too.
  Int remember(Int cache, const Type& type, Int key, Int result);
  /// It frees nothing, as the rules may still hold some of the results.
  void forget(Int cache);

  /// Keeps for good all that has been remembered so far, to which the constants of the file may refer.
  void settle();
  /// Empties all caches and frees the rest. No function of the rules may be running.
  void reset();
  [[nodiscard]] std::size_t bytes() const { return heap_.block_bytes(); }

 private:
  Int lasting_copy(Int value, const Type& type);

  Heap heap_;
  ByteBuffer packed_;
  std::vector<Int> caches_;
  Heap::Mark settled_;
};

}  // namespace whowins::vm
