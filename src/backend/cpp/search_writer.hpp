// Writes what ties the rules to a search of runtime/: the `Game` that it takes, and `value_of`.
#pragma once

#include <string>
#include <vector>

#include "backend/cpp/unit.hpp"

namespace whowins::cpp {

class SearchWriter {
 public:
  explicit SearchWriter(Unit& unit);

  /// What must stand before the functions of the rules.
  std::string declarations();
  /// What must stand after them.
  std::string definitions();
  /// Adds the statement that empties the table if the case that was just read has other constants than the last.
  void prepare_for_case(std::vector<std::string>& lines);
  /// Adds what `value_of` needs where the first position is not searched itself.
  void prepare_for_questions(const std::string& position, std::vector<std::string>& lines) const;

 private:
  using Lines = std::vector<std::string>;

  // A value as C++.
  struct Place {
    std::string text;
    const ir::Type* type;
  };

  [[nodiscard]] std::size_t values() const { return plan_.is_stretch.size(); }
  [[nodiscard]] bool has_stretch() const;
  [[nodiscard]] std::string value_in(const std::string& position, std::size_t index) const;
  [[nodiscard]] Place argument(std::size_t index) const;
  std::string call(std::size_t function, Lines& lines);
  std::string cut_out(std::size_t index);
  void clear_when_changed(const Lines& watched, std::string_view name, Lines& lines);

  std::string game();
  std::string key_function(std::size_t& ints);
  std::string copy_function();
  std::string moves_function();
  std::string payoff_function();
  Lines value_of();
  std::string state_function();

  Unit& unit_;
  const lang::Program& checked_;
  const SearchPlan& plan_;
  // The names of the search itself, of the function that finds offsets, and of the parameters that are written here.
  std::string search_;
  std::string state_of_;
  std::string position_;
  std::string state_;
  std::string mover_;
};

}  // namespace whowins::cpp
