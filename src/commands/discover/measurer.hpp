#pragma once

#include "commands/discover/measures.hpp"
#include "oracle/oracle.hpp"

namespace whowins::discover {

/// The rules of the game with this code added at their end. Throws if that does not compile.
using Extender = std::function<game::RulesMaker(std::string_view code)>;

/// Takes every measure of a case, by running them as one claim. A measure that fails on some case is dropped for good.
class Probe {
 public:
  Probe(const lang::Program& program, const Vocabulary& vocabulary, const Extender& extend, Meter& meter);

  /// All measures, or those of each part in turn. Nothing if that is too slow.
  std::optional<std::vector<Int>> measure(const game::Case& entered);
  [[nodiscard]] bool is_dropped(std::size_t index) const { return dropped_[index]; }

 private:
  void compile();
  bool drop_culprit(const Error& error);

  const lang::Program& program_;
  const Vocabulary& vocabulary_;
  const Extender& extend_;
  Meter& meter_;
  std::vector<bool> dropped_;
  std::unique_ptr<game::Rules> rules_;
  std::vector<std::string> lines_;  // of the added code
};

}  // namespace whowins::discover
