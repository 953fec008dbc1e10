// Name resolution is the first pass after parsing. It needs no types.
#pragma once

#include "lang/syntax/tree.hpp"

namespace whowins::lang {

/// Finds what each name and call refers to, fills `globals`, and folds constants. Each local gets its `slot`.
void resolve_names(const SourceFile& file, Module& module);

/// Splits the names of a resolved function into its `variables`, and gives each local its `variable`.
void split_variables(const SourceFile& file, Function& function);

/// Puts the arguments of a call of a built-in in the order of its parameters, with the defaults filled in.
void bind_arguments(const SourceFile& file, Expr& call, const BuiltinInfo& builtin);

/// Gives each argument of a call its `parameter`, and adds the defaults.
void bind_arguments(const SourceFile& file, Expr& call, std::span<const Expr> parameters);

/// Calls `visit` on each name, local or global, that a target assigns to.
template <class E, class Visit>
void for_each_assigned(E& target, const Visit& visit) {
  if (target.is_display()) {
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

}  // namespace whowins::lang
