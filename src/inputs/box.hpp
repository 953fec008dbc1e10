#pragma once

#include <optional>
#include <vector>

#include "inputs/inputs.hpp"

namespace whowins::inputs {

/// The inputs whose sizes are at most `length`, and whose numbers are at most `magnitude` from 0. Their words use only
/// the first `magnitude` letters. Their trees are numbered outwards from vertex 1.
struct Box {
  UInt length = 0;
  UInt magnitude = 0;
};

/// Runs through the choices in a box like an odometer: `while (walk.advance()) maker.make(walk);`.
class BoxWalk final : public Chooser {
 public:
  explicit BoxWalk(Box box) : box_(box) {}

  /// Moves to the next choices. Returns false after the last.
  bool advance();
  Int pick(const Draw& draw) override;
  [[nodiscard]] bool allows_repair() const override { return false; }

  /// The least length, and the least magnitude, that would have let in a choice that the box has so far kept out.
  [[nodiscard]] std::optional<UInt> next_length() const { return next_length_; }
  [[nodiscard]] std::optional<UInt> next_magnitude() const { return next_magnitude_; }

 private:
  // One decision, which runs through its values from the simplest on.
  struct Wheel {
    UInt position;
    UInt last;
  };

  game::Bounds within_box(const Draw& draw);

  Box box_;
  std::vector<Wheel> wheels_;
  std::size_t used_ = 0;  // how many wheels the current input has asked for
  bool has_started_ = false;
  std::optional<UInt> next_length_;
  std::optional<UInt> next_magnitude_;
};

}  // namespace whowins::inputs
