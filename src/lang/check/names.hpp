// Name resolution is the first pass after parsing. It needs no types.
#pragma once

#include "lang/syntax/error_list.hpp"
#include "lang/syntax/tree.hpp"

namespace whowins::lang {

class Prelude;

/// Finds what each name and call refers to, fills `globals`, and folds constants. Each local gets its `slot` and its
/// `variable`. Afterwards no function is nested: one that was takes what it captures as further parameters.
void resolve_names(const SourceFile& file, Module& module, Prelude& prelude, ErrorList& errors);

/// A top-level function and all those inside it, whose names share one numbering.
struct Family {
  std::vector<std::size_t> members;
  /// For each slot, the member whose own variable it is.
  std::vector<std::size_t> owners;
  std::vector<std::string> names;
};

/// Finds the parameters of the top-level function that are `is_only_walked`.
void find_walked_parameters(Module& module, const Family& family);

/// Makes the members independent of each other, by passing each the variables that it uses of those around it.
void pass_captures(Module& module, Family& family);

/// Splits the names of a resolved function into its `variables`, and gives each local its `variable`.
void split_variables(const SourceFile& file, Function& function);

/// Calls `visit` on each name, local or global, that a target assigns to.
template <class E, class Visit>
void for_each_assigned(E& target, const Visit& visit) {
  if (target.is_display() || target.is(ExprKind::starred)) {
    for (auto& part : target.args) for_each_assigned(part, visit);
  } else if (target.is(ExprKind::name) || target.is_variable()) {
    visit(target);
  }
}

/// Returns the expressions of a statement that it assigns to or deletes. They come after all its others.
template <class S>
auto targets_of(S& stmt) {
  const std::span exprs(stmt.exprs);
  if (stmt.kind == StmtKind::remove) return exprs;
  const bool assigns =
      stmt.kind == StmtKind::assign || stmt.kind == StmtKind::augment || stmt.kind == StmtKind::for_loop;
  return exprs.subspan(assigns ? 1 : exprs.size());
}

/// Calls `visit` on the target of each `:=` in the statement itself.
template <class Visit>
void for_each_named_target(const Stmt& stmt, const Visit& visit) {
  for (const Expr& whole : stmt.exprs) {
    walk(whole, [&](const Expr& expr) {
      if (expr.is(ExprKind::assignment)) visit(expr.target());
    });
  }
}

}  // namespace whowins::lang
