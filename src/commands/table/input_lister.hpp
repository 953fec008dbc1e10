#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <whowins/table.hpp>

#include "inputs/box.hpp"
#include "inputs/inputs.hpp"
#include "inputs/skipped.hpp"

namespace whowins::commands {

/// The inputs that were found in a box.
struct BoxListing {
  inputs::Box box;
  std::vector<inputs::MadeInput> inputs;
  /// Whether the walk reached the end of the box.
  bool is_whole = true;
  /// The least length, and the least magnitude, at which a larger box would hold more.
  std::optional<UInt> next_length;
  std::optional<UInt> next_magnitude;
};

/// Lists a game's inputs for a table, a box at a time, and leaves most of the table's time to the search.
class InputLister {
 public:
  enum class Lengths { up_to_the_box, exactly_the_box };

  InputLister(game::Rules& rules, Meter& meter, const TableRequest& request, Seconds table_time);

  /// Gives up after `most` inputs, if few attempts are valid, or if it is late. `on_draw` sees every decision.
  BoxListing list(inputs::Box box, Lengths lengths, std::size_t most,
                  const std::function<void(const inputs::Draw&)>& on_draw = nullptr);

  /// Holds the reads with these field numbers to narrower bounds, in place of any earlier ones.
  void set_windows(std::map<std::uint32_t, game::Bounds> windows) { maker_.windows = std::move(windows); }

  [[nodiscard]] bool is_late() const { return meter_.budget().elapsed() > deadline_; }
  [[nodiscard]] static Error out_of_time();

  /// Counts the inputs on which `start` overflowed.
  [[nodiscard]] const inputs::Skipped& skipped() const { return skipped_; }
  void restart_overflow_count();

 private:
  void note_any_overflow();

  Meter& meter_;
  inputs::InputMaker maker_;
  Seconds deadline_;
  inputs::Skipped skipped_;
  /// Boxes overlap, so an input may be met several times, and must count only once.
  std::set<std::string> overflowed_texts_;
};

}  // namespace whowins::commands
