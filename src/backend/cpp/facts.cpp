#include "backend/cpp/facts.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>

#include "lang/check/names.hpp"

namespace whowins::emit {
namespace {

void group_variables(const Function& function, Facts& facts) {
  facts.group.resize(function.variables.size());
  std::iota(facts.group.begin(), facts.group.end(), std::size_t{0});
  const auto join = [&](std::size_t a, std::size_t b) {
    const Type& first = *function.variables[a].type;
    const Type& second = *function.variables[b].type;
    if (shape(first) != shape(second) || first.is_bool() != second.is_bool()) return;
    const auto [kept, gone] = std::pair(facts.group[a], facts.group[b]);
    std::ranges::replace(facts.group, gone, kept);
  };
  std::map<std::size_t, std::size_t> latest;  // by slot
  for (const Expr& parameter : function.parameters) latest[function.variables[parameter.index].slot] = parameter.index;
  walk_statements(function.body, [&](const Stmt& stmt) {
    if (stmt.kind == StmtKind::augment && stmt.exprs[1].is(ExprKind::local))
      join(stmt.exprs[0].args[0].index, stmt.exprs[1].index);
    if (stmt.kind != StmtKind::assign || !stmt.exprs[1].is(ExprKind::local)) return;
    const std::size_t index = stmt.exprs[1].index;
    std::size_t& earlier = latest.try_emplace(function.variables[index].slot, index).first->second;
    if (!holds_lists(*function.variables[index].type)) join(earlier, index);
    earlier = index;
  });
}

// Calls `visit` on each local that is assigned, and says whether its value cannot be negative.
void for_each_assignment(const Function& function, const Facts& facts, const auto& visit) {
  const auto assign = [&](const Expr& target, bool is_natural) {
    lang::for_each_assigned(target, [&](const Expr& name) {
      if (name.is(ExprKind::local)) visit(name, is_natural && &name == &target);
    });
  };
  const auto loop = [&](const Expr& target, const Expr& items) {
    if (items.is(Builtin::enumerate) && is_unpacking(target)) {
      assign(target.args[0], facts.is_natural(items.args[1]));
      return assign(target.args[1], false);
    }
    assign(target, items.is(Builtin::range) && facts.is_natural(items.args[0]) && facts.is_natural(items.args[2]));
  };
  for (const Expr& parameter : function.parameters) assign(parameter, false);
  walk_statements(function.body, [&](const Stmt& stmt) {
    if (stmt.kind == StmtKind::for_loop) return loop(stmt.exprs[1], stmt.exprs[0]);
    if (stmt.kind == StmtKind::augment && stmt.exprs[0].type->is(TypeKind::list)) return;
    for (const Expr& target : targets_of(stmt)) assign(target, facts.is_natural(stmt.exprs[0]));
  });
  walk(function.body, [&](const Expr& expr) {
    if (expr.is(ExprKind::clause)) loop(expr.args[0], expr.args[1]);
  });
}

void study_variables(const Function& function, Facts& facts) {
  const std::size_t size = function.variables.size();
  facts.occurrences.resize(size);
  facts.assignments.resize(size);
  facts.may_be_negative.resize(size);
  walk(function.body, [&](const Expr& expr) {
    if (expr.is(ExprKind::local)) ++facts.occurrences[facts.group[expr.index]];
  });
  for_each_assignment(function, facts, [&](const Expr& name, bool) { ++facts.assignments[facts.group[name.index]]; });
  for (std::vector<bool> before; before != facts.may_be_negative;) {
    before = facts.may_be_negative;
    for_each_assignment(function, facts, [&](const Expr& name, bool is_natural) {
      if (!is_natural) facts.may_be_negative[facts.group[name.index]] = true;
    });
  }
}

void add_effects(const Function& function, Facts& facts) {
  const auto change = [&](const Expr& list, bool resizes) {
    facts.changed.insert(shape(*list.type));
    if (resizes) facts.resized.insert(shape(*list.type));
  };
  const auto store = [&](const auto& self, const Expr& target, bool removes) -> void {
    if (target.is(ExprKind::index) || target.is(ExprKind::slice))
      return change(target.args[0], removes || target.is(ExprKind::slice));
    for (const Expr& part : target.args) self(self, part, removes);
  };
  walk(function.body, [&](const Expr& expr) {
    if (!expr.is(ExprKind::builtin)) return;
    if (changes_its_list(expr.builtin)) change(expr.args[0], true);
    facts.has_outer_effects |= reads_input(expr.builtin) || expr.is(Builtin::set_turn) || expr.is(Builtin::stop);
  });
  walk_statements(function.body, [&](const Stmt& stmt) {
    for (const Expr& target : targets_of(stmt)) store(store, target, stmt.kind == StmtKind::remove);
    if (stmt.kind != StmtKind::augment) return;
    const Expr& left = stmt.exprs[0].args[0];
    store(store, left, false);
    if (left.type->is(TypeKind::list)) change(left, true);
  });
}

}  // namespace

std::string shape(const Type& type) {
  if (!type.is(TypeKind::list) && !type.is(TypeKind::tuple)) return type.is(TypeKind::string) ? "s" : "i";
  std::string items;
  for (const Type* item : type.items) items += shape(*item);
  return type.is(TypeKind::list) ? '[' + items + ']' : '(' + items + ')';
}

bool holds_lists(const Type& type) { return shape(type).find('[') != std::string::npos; }
bool is_variable(const Expr& expr) { return expr.is(ExprKind::local) || expr.is(ExprKind::global); }
bool is_unpacking(const Expr& target) { return target.is(ExprKind::tuple) || target.is(ExprKind::list); }

const Expr* root_of(const Expr& expr) {
  if (!expr.is(ExprKind::index)) return is_variable(expr) ? &expr : nullptr;
  // Any other index of a tuple goes through a copy.
  const bool is_in_place = expr.args[0].type->is(TypeKind::list) ||
                           (expr.args[0].type->is(TypeKind::tuple) && expr.args[1].is(ExprKind::integer));
  return is_in_place ? root_of(expr.args[0]) : nullptr;
}

bool Facts::is_reassigned(const Expr& variable) const {
  return variable.is(ExprKind::local) && assignments[group[variable.index]] > 1;
}

bool Facts::is_natural(const Expr& expr) const {
  const auto natural = [&](std::size_t k) { return is_natural(expr.args[k]); };
  if (expr.type != nullptr && expr.type->is(TypeKind::number) && expr.type->is_bool()) return true;
  switch (expr.kind) {
    case ExprKind::integer: return expr.value >= 0;
    case ExprKind::local: return !may_be_negative[group[expr.index]];
    case ExprKind::conditional: return natural(1) && natural(2);
    case ExprKind::binary:
      if (expr.op == Operator::modulo) return natural(1);
      if (expr.op == Operator::bit_and) return natural(0) || natural(1);
      return expr.op != Operator::subtract && natural(0) && natural(1);
    case ExprKind::builtin: {
      using enum Builtin;
      constexpr std::array kNatural{len, abs, gcd, isqrt, mex, count, index, ord, bit_count, bit_length};
      return expr.is(read) ? natural(0) : std::ranges::count(kNatural, expr.builtin) > 0;
    }
    default: return false;
  }
}

bool Facts::changes_around(const Type& type) const {
  const std::string inner = shape(type);
  return std::ranges::any_of(changed,
                             [&](const std::string& list) { return list.find(inner, 1) != std::string::npos; });
}

bool Facts::disturbs(const Type& type) const {
  const std::string outer = shape(type);
  return changes_around(type) ||
         std::ranges::any_of(changed, [&](const std::string& list) { return outer.find(list) != std::string::npos; });
}

bool Facts::stays_in_place(const Expr& sequence) const {
  const Expr* root = root_of(sequence);
  // Only `start` assigns to a global, and there it may do so at any time.
  if (root == nullptr || is_reassigned(*root) || (root->is(ExprKind::global) && has_outer_effects)) return false;
  return root == &sequence || !changes_around(*sequence.type);
}

std::vector<Facts> find_facts(const lang::Program& program) {
  std::vector<Facts> all(program.functions.size());
  for (const Function& function : program.functions) {
    Facts& facts = all[function.index];
    group_variables(function, facts);
    study_variables(function, facts);
    for (const Function* reached : program.reachable_from(function)) add_effects(*reached, facts);
    facts.has_outer_effects |= &function == program.constants || &function == program.start;
  }
  return all;
}

}  // namespace whowins::emit
