// Lets one way through a choice change containers in place, by undoing the changes before the next way starts.
#pragma once

#include <set>
#include <vector>

#include "lang/ir/builder.hpp"
#include "lang/ir/changes.hpp"
#include "lang/ir/ir.hpp"

namespace whowins::ir {

/// Follows one path through a function, and knows which containers a later way will need as they are now. An undo
/// stands just before the first change, so a way that is rejected earlier pays nothing for it.
class Undoing {
 public:
  Undoing(const Program& program, const Changes& changes, Builder& build)
      : program_(&program), changes_(&changes), build_(&build) {}

  /// At a choice, after which no container counts as new any longer.
  void forget_new_containers() { made_since_.clear(); }
  /// At a choice: the next way needs all that this variable holds.
  void protect(const Expr& variable);
  /// Appends the undos that must come before the first of these statements. The others are all that follow it.
  void prepare_for_first(Block& rest, Block& undos);
  /// The same for one expression or a whole block.
  void prepare_for(const Expr& expr, Block& undos);
  void prepare_for(const Block& block, Block& undos);

 private:
  [[nodiscard]] bool is_protected(const Expr& expr) const;
  [[nodiscard]] bool lies_in_protected(const Expr& list) const;
  [[nodiscard]] bool changes_one_place(const Expr& expr) const;
  void fix_indices(Expr& place, const Block& rest);
  [[nodiscard]] bool may_change(const Expr& expr, const Families& families) const;

  const Program* program_;
  const Changes* changes_;
  Builder* build_;
  std::vector<Expr> protected_;       // those variables that have no undo yet
  std::set<std::size_t> made_since_;  // the locals that hold a container made since the last choice
};

}  // namespace whowins::ir
