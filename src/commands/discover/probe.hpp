#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "commands/discover/sources.hpp"
#include "game/rules.hpp"

namespace whowins::commands::discover {

/// Evaluates all the sources of a case, by running them as one function of the rules. A source that does not compile,
/// or that fails on some case, is dropped for good: its sort becomes `nothing`.
class Probe {
 public:
  Probe(const lang::Program& program, SourceSet& sources, Meter& meter);

  /// Gives one observation, or one for each part. Gives nothing if that is too slow, or if a value is too large.
  std::optional<std::vector<Observation>> observe(const game::Case& entered);

 private:
  [[nodiscard]] std::string code() const;
  void compile();
  bool drop_culprits(const Error& error);

  const lang::Program& program_;
  SourceSet& sources_;
  Meter& meter_;
  std::string name_;  // of the function
  std::unique_ptr<game::Rules> rules_;
};

}  // namespace whowins::commands::discover
