// Valid inputs of any game, made by running its `start` with each read as a choice.
#pragma once

#include <bitset>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "game/rules.hpp"
#include "inputs/chooser.hpp"
#include "inputs/line_ends.hpp"
#include "inputs/tape.hpp"

namespace whowins::inputs {

/// What one call of a `read` built-in gave.
struct Reading {
  std::uint32_t field = 0;
  std::string name;
  Value value;
  bool is_size = false;
};

/// What one case adds to a sum that the rules limit over all the cases of a file.
struct LimitedSum {
  Wide total = 0;
  /// The most that the cases before it may add up to.
  Wide room = kIntMax;

  [[nodiscard]] Wide limit() const { return total + room; }
};

/// A valid case, with its text, the decisions that made it, and how large it is.
struct MadeInput {
  game::Case entered;
  /// The case alone, in the lines that programs expect.
  std::string text;
  Tape tape;
  /// Empty unless `InputMaker::keeps_readings` is set.
  std::vector<Reading> readings;
  /// The key is the place of the limit in the rules.
  std::map<std::uint32_t, LimitedSum> sums;

  UInt values = 0;           ///< How many numbers and letters it has.
  UInt length = 0;           ///< Its largest size.
  UInt magnitude = 0;        ///< That of its largest number, or the count of letters up to the last one that it uses.
  UInt alphabet = 0;         ///< The most letters, or words, that one read could choose from.
  std::bitset<128> letters;  ///< The characters that its words use, by their codes.
  bool has_numbers = false;
  bool has_letters = false;
  bool allows_negatives = false;
  bool has_tree = false;
};

/// What an overflow costs in steps, most of it to throw the exception and to word its message.
inline constexpr UInt kStepsForAnOverflow = 3000;
/// What any other exception costs.
inline constexpr UInt kStepsForAnException = 400;

/// Answers each read of `start` by asking a chooser, and writes the values down as a judge would.
class InputMaker final : game::Feed {
 public:
  /// The usual limit on the values of an input. Search rarely reaches inputs that have more.
  static constexpr UInt kFewValues = 5000;
  /// The limit for an input at the limits of the rules. It leaves room for a list of a million, which few judges pass.
  static constexpr UInt kMostValues = 3'000'000;

  InputMaker(game::Rules& rules, Meter& meter) : rules_(rules), meter_(meter) {}

  /// Makes the first case of a file, or else the case that follows `before`. Returns nothing if these choices give no
  /// valid case with up to `most_values`.
  std::optional<MadeInput> make(Chooser& chooser, UInt most_values = kFewValues, const game::Case* before = nullptr);
  /// The same for an input of any size, up to `value_limit()`.
  std::optional<MadeInput> make_large(Chooser& chooser) { return make(chooser, value_limit()); }
  /// `kMostValues`, or fewer if the memory limit cannot hold the copies that a check makes of such an input.
  [[nodiscard]] UInt value_limit() const;

  /// Whether the last attempt was too large, too slow or overflowed, rather than invalid.
  [[nodiscard]] bool gave_up() const { return gave_up_; }
  /// The error of the last attempt, if `start` overflowed.
  [[nodiscard]] const std::optional<Error>& overflow() const { return overflow_; }
  /// What a failed attempt had read when it ended.
  [[nodiscard]] const std::string& text_so_far() const { return made_.text; }
  /// The text of the last attempt, if that was the mark that ends an input.
  [[nodiscard]] const std::optional<std::string>& end_mark() const { return end_mark_; }

  /// The limit of each sum that any attempt has come to, by its place.
  [[nodiscard]] const std::map<std::uint32_t, Int>& sum_limits() const { return sum_limits_; }
  /// How much of that sum an input may take.
  [[nodiscard]] Wide share_of_sum(std::uint32_t place) const;

  /// Narrower bounds for the variables with these names, and for these fields. A word's are those of its length.
  std::map<std::string, game::Bounds, std::less<>> ranges;
  std::map<std::uint32_t, game::Bounds> windows;
  /// Whether an input lists its `readings`.
  bool keeps_readings = false;
  /// Whether an input may lack a position that is too hard to compute, where the claim does not need that.
  bool may_leave_out_position = false;
  /// How much of each limited sum an input must leave for the other cases of its file.
  std::map<std::uint32_t, Wide> reserved_sums;
  /// An input may take only one of this many equal shares of the rest.
  UInt shares_of_sums = 1;
  /// These go before the usual line ends, and those that the rules ask for.
  LineEnds line_ends;

 private:
  using Edges = std::vector<std::pair<Int, Int>>;

  Int number(const game::Field& field, game::Bounds bounds) override;
  void list(const game::Field& field, UInt length, game::Bounds bounds, bool distinct, game::Numbers& values) override;
  std::string word(const game::Field& field, std::string_view letters, game::Bounds length) override;
  std::size_t choice(const game::Field& field, std::span<const std::string> words) override;
  void edges(const game::Field& field, Int vertices, UInt count, bool tree, game::Numbers& ends) override;
  void limit_sum(std::uint32_t place, Int value, Int most) override;
  void note(game::Layout layout) override;

  std::optional<MadeInput> attempt(Chooser& chooser, UInt most_values, const game::Case* before, game::Purpose purpose);

  [[nodiscard]] Draw draw_for(const game::Field& field, Role role, game::Bounds bounds) const;
  Int pick(const Draw& draw) { return record(draw, chooser_->pick(draw)); }
  Int record(const Draw& draw, Int value);
  void note_letters(std::string_view word);
  void make_room(UInt values);

  void tree_edges(const game::Field& field, Int vertices, game::Numbers& ends);
  void graph_edges(const game::Field& field, Int vertices, UInt count, game::Numbers& ends);
  Edges simple_edges(const game::Field& field, Int vertices, UInt count);

  void begin_read(const game::Field& field);
  void end_read(const game::Field& field);
  void write(std::string_view token);
  void write_numbers(const game::Field& field, const game::Numbers& numbers, UInt usual_row);
  void end_line();
  // Ends the line, unless the rules say themselves where their lines end.
  void suggest_line_end() {
    if (!rules_.traits().ends_its_lines) end_line();
  }
  void keep_reading(const game::Field& field, const std::function<Value()>& value);

  game::Rules& rules_;
  Meter& meter_;
  std::map<std::uint32_t, Int> sum_limits_;

  // These belong to the current attempt.
  Chooser* chooser_ = nullptr;
  MadeInput made_;
  UInt most_values_ = 0;
  UInt values_in_pass_ = 0;  // how many the current pass of a loop has read
  std::optional<std::uint32_t> last_field_;
  std::size_t end_of_last_read_ = 0;  // in the text
  UInt loops_ended_ = 0;              // since the last read
  std::optional<std::string> end_mark_;
  bool gave_up_ = false;
  std::optional<Error> overflow_;
};

}  // namespace whowins::inputs
