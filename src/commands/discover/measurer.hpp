#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "commands/discover/measures.hpp"
#include "game/rules.hpp"

namespace whowins::commands::discover {

/// Takes every measure of a case, by running them all as one function of the rules. A measure that does not compile, or
/// that fails on some case, is dropped for good, and from then on gives 0.
class Measurer {
 public:
  /// A value for each measure.
  using Row = std::vector<Int>;

  Measurer(const lang::Program& program, const MeasureSet& measures, Meter& meter);

  /// Gives one row, or one for each part if the measures are of parts. Gives nothing if that is too slow.
  std::optional<std::vector<Row>> measure(const game::Case& entered);
  [[nodiscard]] bool is_dropped(std::size_t index) const { return dropped_[index]; }

 private:
  std::string write_code();
  void compile();
  bool drop_culprits(const Error& error);
  void drop_users_of(std::string_view name);

  const lang::Program& program_;
  const MeasureSet& measures_;
  Meter& meter_;
  std::vector<bool> dropped_;
  std::unique_ptr<game::Rules> rules_;

  // These say what was written on each line of the added code, so that the place of an error names its culprit.
  std::map<UInt, std::size_t> measure_on_line_;
  std::map<UInt, const Definition*> definition_on_line_;
};

}  // namespace whowins::commands::discover
