#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include <whowins/game.hpp>
#include <whowins/options.hpp>

namespace whowins {

/// The Grundy values of single heaps. It never changes, is cheap to copy, and may be shared between threads.
class GrundyValues {
 public:
  /// Returns the last heap that was computed.
  [[nodiscard]] std::int64_t last_heap() const;
  /// Returns the value of a heap from 0 to `last_heap()`, or of any size once there is a period, in constant time.
  /// Throws `Error` for any other heap.
  [[nodiscard]] std::int64_t at(std::int64_t heap) const;

  /// These are the least numbers with G(n + period) = G(n) for all n >= preperiod. They are empty unless that is
  /// proved.
  [[nodiscard]] std::optional<std::int64_t> preperiod() const;
  [[nodiscard]] std::optional<std::int64_t> period() const;

  /// These give the largest value up to `last_heap()`, and the first heap that has it.
  [[nodiscard]] std::int64_t largest() const;
  [[nodiscard]] std::int64_t largest_at() const;

 private:
  friend GrundyValues grundy(const Game& game, std::optional<std::int64_t> last_heap, const Options& options);
  struct State;
  explicit GrundyValues(std::shared_ptr<const State> state);
  std::shared_ptr<const State> state_;
};

/// Computes heaps 0 to `last_heap`, and stops early where it proves a period. The game is an octal code, a heap game
/// of the catalogue, or a rule file whose `part_move` takes one integer. Without `last_heap` it goes to 100,000, or
/// to 1,000 where it must search a rule file. An `Error` for a limit says how far it got.
[[nodiscard]] GrundyValues grundy(const Game& game, std::optional<std::int64_t> last_heap = std::nullopt,
                                  const Options& options = {});

}  // namespace whowins
