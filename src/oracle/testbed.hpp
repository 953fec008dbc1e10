#pragma once

#include <optional>

#include "oracle/deadline.hpp"
#include "oracle/file_builder.hpp"
#include "oracle/oracle.hpp"

namespace whowins::oracle {

/// Owns the parts with which `check`, `gen` and `discover` try a game on made-up inputs. All share one meter, so they
/// are for one thread, and any work on them ends in `OutOfSteps` once the deadline has passed.
class Testbed {
 public:
  /// `time` sets the deadline, and `options.timeout` is not used. Throws if the constants of the rules fail.
  Testbed(const search::Setup& setup, const Options& options, std::optional<Seconds> time,
          inputs::LineEnds line_ends = {});

  [[nodiscard]] const game::Traits& traits() const { return worker_.rules->traits(); }
  /// All the steps that have been taken so far.
  [[nodiscard]] UInt steps() const { return worker_.meter.steps(); }
  [[nodiscard]] bool is_late() { return deadline_.stops_at(); }
  /// Another copy of the rules, for a search of its own, whose steps count here too.
  [[nodiscard]] std::unique_ptr<game::Rules> copy_rules() { return make_rules_(worker_.meter); }

  [[nodiscard]] Budget& budget() { return budget_; }
  [[nodiscard]] Deadline& deadline() { return deadline_; }
  [[nodiscard]] Meter& meter() { return worker_.meter; }
  [[nodiscard]] game::Rules& rules() const { return *worker_.rules; }
  [[nodiscard]] search::Search& search() const { return *worker_.search; }
  [[nodiscard]] inputs::InputMaker& maker() { return maker_; }
  [[nodiscard]] Oracle& oracle() { return oracle_; }
  [[nodiscard]] FileBuilder& files() { return files_; }

 private:
  game::RulesMaker make_rules_;
  Budget budget_;
  Deadline deadline_;
  search::Worker worker_;
  inputs::InputMaker maker_;
  Oracle oracle_;
  FileBuilder files_;
};

}  // namespace whowins::oracle
