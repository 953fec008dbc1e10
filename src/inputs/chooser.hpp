// The decisions by which an input is made, and whoever takes them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

#include "game/feed.hpp"

namespace whowins::inputs {

/// What a decision is for.
enum class Role {
  size,     ///< A length, or the number of vertices.
  number,   ///< A value that is read alone.
  element,  ///< A value in a list.
  letter,   ///< An index into the letters of a word, or into the words of a choice.
  parent,   ///< The parent of the next vertex of a tree.
  vertex,   ///< One end of an edge.
  shuffle,  ///< The seed by which a tree is renumbered, or 0 to leave it as it is.
};

/// Whether a decision in this role is a value of the input, as opposed to a part of its shape or its spelling.
constexpr bool is_numeric(Role role) { return role == Role::number || role == Role::element; }

/// One decision that is asked of a chooser.
struct Draw {
  /// The `game::Field::id` of the read that asks.
  std::uint32_t field = 0;
  Role role = Role::number;
  /// The values that are allowed, of which there is at least one.
  game::Bounds bounds;
  /// Whether the caller narrowed these bounds, and so wants every value within them.
  bool is_pinned = false;
  /// How many more values the input may have.
  UInt room = 0;
  /// The name of the field, which may be empty.
  std::string_view name;
  /// For a letter of a word: the characters that the values stand for.
  std::string_view letters;
  /// For an item of a list or a word: its index, and how many there are.
  UInt index = 0;
  UInt count = 1;

  /// The allowed value that is nearest to 0.
  [[nodiscard]] constexpr Int simplest() const { return std::clamp<Int>(0, bounds.lo, bounds.hi); }
  /// One size may count several lists, or edges with their two ends, so it takes only a third of the room.
  [[nodiscard]] UInt room_for_a_size() const { return room / 3; }
};

/// How large the sizes and the numbers of an input may be.
struct Scale {
  UInt length = 0;
  UInt magnitude = 0;
};

/// A chooser throws this to give up an input halfway.
struct NoInput {};

/// What is made of a graph's edges. Except with `any`, the graph is connected if it has enough edges, and has no loop
/// and no edge twice.
enum class GraphShape { any, simple, acyclic };

/// Takes the decisions that make one input.
class Chooser {
 public:
  Chooser() = default;
  Chooser(const Chooser&) = delete;
  Chooser& operator=(const Chooser&) = delete;
  virtual ~Chooser() = default;

  /// Returns a value within the bounds of the draw.
  virtual Int pick(const Draw& draw) = 0;
  /// Whether a value that must differ from the others may be replaced by one that does. If not, the input is given up.
  [[nodiscard]] virtual bool allows_repair() const { return true; }
  [[nodiscard]] virtual GraphShape graph_shape() const { return GraphShape::any; }
};

/// How far apart two values are, which may be more than an `Int` can hold.
constexpr UInt distance_between(Int a, Int b) {
  return static_cast<UInt>(std::max(a, b)) - static_cast<UInt>(std::min(a, b));
}

/// The value within the bounds that is nearest to this one.
constexpr Int nearest_within(Wide value, game::Bounds bounds) {
  return static_cast<Int>(std::clamp<Wide>(value, bounds.lo, bounds.hi));
}

/// The allowed values that are at most `reach` from the simplest.
constexpr game::Bounds around_simplest(const Draw& draw, UInt reach) {
  return {nearest_within(Wide{draw.simplest()} - reach, draw.bounds),
          nearest_within(Wide{draw.simplest()} + reach, draw.bounds)};
}

}  // namespace whowins::inputs
