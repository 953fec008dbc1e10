// An inner function gets the variables that it uses of those around it as further arguments.
//
// Most are simply passed. That is wrong only if a variable changes while an inner function holds its value: because the
// inner function assigns to it, or because a closure or a generator is still alive when the owner does. Such a variable
// lives in a *cell*, and the cell is passed.
#include <algorithm>
#include <map>
#include <set>

#include "base/text.hpp"
#include "lang/check/arguments.hpp"
#include "lang/check/names.hpp"
#include "lang/syntax/parser.hpp"

namespace whowins::lang {
namespace {

using Slots = std::set<std::size_t>;

// Calls `visit` on each local that the statement itself assigns to, also in its expressions.
template <class Visit>
void for_each_assigned_local(const Stmt& stmt, const Visit& visit) {
  const auto visit_target = [&](const Expr& target) {
    for_each_assigned(target, [&](const Expr& name) {
      if (name.is(ExprKind::local)) visit(name.slot);
    });
  };
  std::ranges::for_each(targets_of(stmt), visit_target);
  for (const Expr& whole : stmt.exprs) {
    walk(whole, [&](const Expr& expr) {
      if (expr.is(ExprKind::assignment) || expr.is(ExprKind::clause)) visit_target(expr.target());
    });
  }
}

void mark_walked_arguments(const Module& module, Expr& call) {
  if (!call.is(ExprKind::named_call) || call.overloads.size() != 1 || call.has_starred()) return;
  const std::vector<Parameter>& signature = module.functions[call.overloads.front()].signature;
  if (std::ranges::none_of(signature, &Parameter::is_only_walked) || misfit(call, signature)) return;
  for (std::size_t k = 0; k < call.args.size(); ++k) {
    call.args[k].is_transient |= signature[parameter_of(call, k, signature)].is_only_walked;
  }
}

class CapturePasser {
 public:
  CapturePasser(Module& module, Family& family) : module_(module), family_(family) {
    for (const std::size_t member : family.members) members_[member] = {};
  }

  void run() {
    for (const std::size_t member : family_.members) {
      walk(module_.functions[member].body, [&](Expr& expr) { mark_walked_arguments(module_, expr); });
    }
    while (find_captures()) {
    }
    for (const std::size_t member : family_.members) find_cells(member);
    for (const std::size_t member : family_.members) rewrite(member);
  }

 private:
  struct Member {
    Slots captures;
    // Those of its captures that a closure or a generator made during its call may hold afterwards.
    Slots leaks;
  };

  // Null unless the expression calls a member, or makes a closure of one.
  [[nodiscard]] const Member* member_used_by(const Expr& expr) const {
    const auto found = expr.overloads.size() == 1 ? members_.find(expr.overloads.front()) : members_.end();
    return found == members_.end() ? nullptr : &found->second;
  }

  // Adds the slots whose values may still be held after the expression has been evaluated.
  void add_leaks(const Expr& expr, Slots& leaks) const {
    const Member* used = member_used_by(expr);
    if (used == nullptr) return;
    const bool lives_on = expr.is(ExprKind::closure) || module_.functions[expr.overloads.front()].is_generator;
    const Slots& held = lives_on && !expr.is_transient ? used->captures : used->leaks;
    leaks.insert(held.begin(), held.end());
  }

  // One round, which says whether it found anything new.
  bool find_captures() {
    bool has_changed = false;
    for (auto& [index, member] : members_) {
      Member found;
      walk(module_.functions[index].body, [&](const Expr& expr) {
        if (expr.is(ExprKind::local)) found.captures.insert(expr.slot);
        if (const Member* used = member_used_by(expr))
          found.captures.insert(used->captures.begin(), used->captures.end());
        add_leaks(expr, found.leaks);
      });

      const auto is_own = [&, owner = index](std::size_t slot) { return family_.owners[slot] == owner; };
      std::erase_if(found.captures, is_own);
      std::erase_if(found.leaks, is_own);
      has_changed |= found.captures != member.captures || found.leaks != member.leaks;
      member = std::move(found);
    }
    return has_changed;
  }

  [[nodiscard]] bool is_captured(std::size_t slot) const {
    return std::ranges::any_of(members_, [&](const auto& entry) { return entry.second.captures.contains(slot); });
  }

  // Goes through the statements in order. Within a loop, any of them may come after any other.
  void find_cells(std::size_t member) {
    Slots leaks;
    const auto add_leaks_of = [&](const Expr& expr) { add_leaks(expr, leaks); };
    walk_statements(module_.functions[member].body, [&](const Stmt& stmt) {
      for (const Expr& expr : stmt.exprs) walk(expr, add_leaks_of);
      if (stmt.kind == StmtKind::for_loop || stmt.kind == StmtKind::while_loop) walk(stmt.blocks.front(), add_leaks_of);

      for_each_assigned_local(stmt, [&](std::size_t slot) {
        if (family_.owners[slot] != member || leaks.contains(slot)) cells_.insert(slot);
      });
      // A `:=` can run between the items of a generator that is otherwise used up at once.
      for_each_named_target(stmt, [&](const Expr& name) {
        if (name.is(ExprKind::local) && is_captured(name.slot)) cells_.insert(name.slot);
      });
    });
  }

  [[nodiscard]] Expr local(std::size_t slot, Span span) const {
    return {.kind = ExprKind::local, .span = span, .text = family_.names[slot], .slot = slot};
  }

  void rewrite(Expr& expr) {
    for (Expr& arg : expr.args) rewrite(arg);
    if (expr.is(ExprKind::local) && cells_.contains(expr.slot)) {
      expr.kind = ExprKind::cell;
      expr.args = operands(local(expr.slot, expr.span));
    } else if (const Member* used = member_used_by(expr)) {
      for (const std::size_t slot : used->captures) {
        expr.args.emplace_back(local(slot, expr.span)).keyword = capture_keyword(slot);
      }
    }
  }

  void rewrite(std::size_t index) {
    Function& function = module_.functions[index];
    walk_statements(function.body, [&](Stmt& stmt) {
      for (Expr& expr : stmt.exprs) rewrite(expr);
    });
    make_cells(index);
    for (const std::size_t slot : members_[index].captures) {
      function.parameters.push_back(local(slot, function.span));
      function.signature.push_back({.name = capture_keyword(slot), .span = function.span, .is_keyword_only = true});
    }
  }

  // The function starts by making the cells that it owns. A parameter gets a new slot, and is put into its cell.
  void make_cells(std::size_t index) {
    Function& function = module_.functions[index];
    const Span span = function.span;
    Block prologue;
    for (const std::size_t slot : cells_) {
      if (family_.owners[slot] != index) continue;
      const Expr new_cell{.kind = ExprKind::builtin, .span = span, .builtin = find_builtin("_new_cell")};
      prologue.push_back({StmtKind::assign, span, {new_cell, local(slot, span)}});

      const auto parameter = std::ranges::find(function.parameters, slot, &Expr::slot);
      if (parameter == function.parameters.end()) continue;
      parameter->slot = family_.owners.size();
      family_.owners.push_back(index);
      family_.names.push_back(parameter->text);
      const Expr content{.kind = ExprKind::cell, .span = span, .args = {local(slot, span)}, .text = parameter->text};
      prologue.push_back({StmtKind::assign, span, {*parameter, content}});
    }
    function.body.insert(function.body.begin(), prologue.begin(), prologue.end());
  }

  Module& module_;
  Family& family_;
  std::map<std::size_t, Member> members_;
  Slots cells_;
};

}  // namespace

void find_walked_parameters(Module& module, const Family& family) {
  Function& root = module.functions[family.members.front()];
  if (root.is_generator || root.parameters.size() != root.signature.size()) return;

  Slots kept;
  for (const std::size_t member : family.members) {
    walk(module.functions[member].body, [&](const Expr& expr) {
      if (expr.is(ExprKind::local) && (!expr.iterated || member != family.members.front())) kept.insert(expr.slot);
    });
  }
  for (std::size_t k = 0; k < root.signature.size(); ++k) {
    root.signature[k].is_only_walked = !root.signature[k].takes_the_rest && !kept.contains(root.parameters[k].slot);
  }
}

void pass_captures(Module& module, Family& family) {
  if (family.members.size() > 1) CapturePasser(module, family).run();
}

}  // namespace whowins::lang
