// Valid inputs of any game, made by running its `start` with each read as a choice.
#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "game/rules.hpp"

namespace whowins::inputs {

enum class Role {
  size,     // a length, or the number of vertices
  number,   // a value that is read alone
  element,  // of a list
  letter,   // an index into the letters of a word, or the words of a choice
  parent,   // of the next vertex of a tree
  vertex,   // an end of an edge
  shuffle,  // 0, or the seed by which a tree is renumbered
};

/// Whether a decision in this role is a value of the input, as opposed to a part of its shape or its spelling.
constexpr bool is_numeric(Role role) { return role == Role::number || role == Role::element; }

/// One decision.
struct Draw {
  std::uint32_t field = 0;  // the `game::Field::id` of the read that asks
  Role role = Role::number;
  game::Bounds bounds;     // never empty
  bool is_pinned = false;  // the user chose these bounds
  UInt room = 0;           // how many more values the input may have

  /// The value nearest 0.
  [[nodiscard]] Int simplest() const { return std::clamp<Int>(0, bounds.lo, bounds.hi); }
};

/// Thrown to give up an input halfway.
struct NoInput {};

/// What is made of a graph's edges. But for `any`, the graph is connected if it can be, with no loop and no edge twice.
enum class GraphShape { any, simple, acyclic };

class Chooser {
 public:
  Chooser() = default;
  Chooser(const Chooser&) = delete;
  Chooser& operator=(const Chooser&) = delete;
  virtual ~Chooser() = default;

  /// A value within the bounds.
  virtual Int pick(const Draw& draw) = 0;
  /// Whether a value that must differ from the others may be replaced by one that does. If not, the input is given up.
  [[nodiscard]] virtual bool allows_repair() const { return true; }
  [[nodiscard]] virtual GraphShape graph_shape() const { return GraphShape::any; }
};

/// The decisions that made an input. Each place in the rules has a track of its own, so that a change to one value,
/// even a length, leaves the others where they were.
struct Track {
  std::uint32_t field = 0;
  Role role = Role::number;
  Int simplest = 0;
  std::vector<Int> values;

  [[nodiscard]] bool records(const Draw& draw) const { return field == draw.field && role == draw.role; }
};
using Tape = std::vector<Track>;

/// What one call of a `read` built-in gave.
struct Reading {
  std::uint32_t field = 0;
  std::string name;
  Value value;
  bool is_size = false;
};

struct MadeInput {
  game::Case entered;
  /// The case alone, in the lines that programs expect.
  std::string text;
  Tape tape;
  std::vector<Reading> readings;  // only if they were asked for
  UInt values = 0;                // numbers and letters
  UInt length = 0;                // the largest size
  UInt magnitude = 0;             // of the largest number, or the count of letters up to the last one used
  UInt alphabet = 0;              // the most letters, or words, that a read could choose from
  bool has_numbers = false;
  bool has_letters = false;
  bool allows_negatives = false;
  bool has_tree = false;
};

/// What an overflow costs in steps, most of it to throw the exception and to word its message.
inline constexpr UInt kStepsForAnOverflow = 3000;

class InputMaker final : game::Feed {
 public:
  static constexpr UInt kFewValues = 5000;
  static constexpr UInt kMostValues = 3'000'000;

  InputMaker(game::Rules& rules, Meter& meter) : rules_(rules), meter_(meter) {}

  /// Nothing if these choices give no valid case. It is the first of its file, or else follows the case `before`.
  std::optional<MadeInput> make(Chooser& chooser, UInt most_values = kFewValues, const game::Case* before = nullptr);
  /// Whether the last attempt was too large, too slow or overflowed, rather than invalid.
  [[nodiscard]] bool gave_up() const { return gave_up_; }
  /// The error of the last attempt, if `start` overflowed, and what it had read until then.
  [[nodiscard]] const std::optional<Error>& overflow() const { return overflow_; }
  [[nodiscard]] const std::string& text_so_far() const { return made_.text; }
  /// The text of the last attempt, if that was the mark that ends an input.
  [[nodiscard]] const std::optional<std::string>& end_mark() const { return end_mark_; }

  /// Narrower bounds for the variables with these names, and for these fields. A word's are those of its length.
  std::map<std::string, game::Bounds, std::less<>> ranges;
  std::map<std::uint32_t, game::Bounds> windows;
  bool keeps_readings = false;

 private:
  Int number(const game::Field& field, game::Bounds bounds) override;
  void list(const game::Field& field, UInt length, game::Bounds bounds, bool distinct, game::Numbers& values) override;
  std::string word(const game::Field& field, std::string_view letters, game::Bounds length) override;
  std::size_t choice(const game::Field& field, std::span<const std::string> words) override;
  void edges(const game::Field& field, Int vertices, UInt count, bool tree, game::Numbers& ends) override;
  void note(game::Layout layout) override;

  [[nodiscard]] Draw draw_for(const game::Field& field, Role role, game::Bounds bounds) const;
  Int pick(const Draw& draw) { return record(draw, chooser_->pick(draw)); }
  Int record(const Draw& draw, Int value);
  void make_room(UInt values);
  void tree_edges(const game::Field& field, Int vertices, game::Numbers& ends);
  void graph_edges(const game::Field& field, Int vertices, UInt count, game::Numbers& ends);
  std::vector<std::pair<Int, Int>> simple_edges(const game::Field& field, Int vertices, UInt count);
  void write(std::string_view token);
  void end_line();
  void suggest_line_end() {
    if (!rules_.traits().ends_its_lines) end_line();
  }
  void keep(const game::Field& field, const std::function<Value()>& value);

  game::Rules& rules_;
  Meter& meter_;
  Chooser* chooser_ = nullptr;
  MadeInput made_;
  UInt most_values_ = 0;
  UInt values_in_pass_ = 0;
  std::optional<std::string> end_mark_;
  bool gave_up_ = false;
  std::optional<Error> overflow_;
};

}  // namespace whowins::inputs
