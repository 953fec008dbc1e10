#pragma once

#include <optional>
#include <string>
#include <vector>

#include "input/lookahead.hpp"
#include "input/reader.hpp"

namespace whowins::input {

/// The numbers of one case that have the game's own names as labels. They may stand anywhere in the case, so each is
/// kept here from when it is seen until the game asks for it.
class LabelledNumbers {
 public:
  explicit LabelledNumbers(Reader& reader) : reader_(reader) {}

  void clear() { numbers_.clear(); }

  /// Returns the game's name for a label if it is that of a single number, and otherwise "".
  [[nodiscard]] std::string_view name_of_number(std::string_view label) const;

  /// Takes and keeps the value at which the reader stands, whose label has such a name.
  void pass();
  /// Does the same for the value at which a lookahead stands. The reader will pass it later.
  void keep(Lookahead& ahead);
  /// Looks for this name past the lists ahead, as far as all single values have labels.
  void fetch(std::string_view name);

  /// Says whether a number with this name is kept and not yet used.
  [[nodiscard]] bool has(std::string_view name) const { return find(name, Use::waiting) < numbers_.size(); }
  /// Returns false if the reader has passed a number with this name, and the game has used it.
  [[nodiscard]] bool expects(std::string_view name) const;
  /// Gives the number that it `has`.
  Int use(std::string_view name, const Wanted& wanted);

  /// Returns the label of a number that was used and that the reader has still to pass, or null if there is none.
  [[nodiscard]] const Label* used_ahead() const;
  /// Drops the numbers that the reader has not passed. At the end of a case, they are those of the next.
  void forget_those_ahead();
  /// Throws if a number is kept that the game never asked for.
  void refuse_unused() const;

 private:
  enum class Use { waiting, used };

  struct Number {
    std::string_view name;
    Label label;
    Place place;
    std::string token;
    bool is_passed = false;
    Use use = Use::waiting;
  };

  // Returns the count of numbers if none matches.
  [[nodiscard]] std::size_t find(std::string_view name, Use state) const;
  [[nodiscard]] bool has_seen(std::string_view name) const {
    return has(name) || find(name, Use::used) < numbers_.size();
  }
  Number& number_at(const Label& label, const Place& place);

  Reader& reader_;
  std::vector<Number> numbers_;
};

}  // namespace whowins::input
