#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "commands/discover/sources.hpp"
#include "inputs/inputs.hpp"

namespace whowins::commands::discover {

/// Evaluates all the sources of a case, by running them as one function of the rules. A source that does not compile,
/// or that fails on some case, is dropped for good: its sort becomes `nothing`.
class Probe {
 public:
  Probe(const lang::Program& program, SourceSet& sources, Meter& meter);

  /// Gives one observation, or one for each part. Gives nothing if that is too slow, or if a value is too large. But a
  /// source that is too large even for a small input is dropped.
  std::optional<std::vector<Observation>> observe(const inputs::MadeInput& input);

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

/// Whether the input is small enough to be an example without ruling out terms, or slowing down every measure.
bool is_comfortable(const inputs::MadeInput& input);

}  // namespace whowins::commands::discover
