// Python lets a name change its type, as in `s = list(s)`. To keep that and still type statically, assignments form
// one variable only where they reach a common use.
#include <map>
#include <optional>
#include <utility>

#include "base/disjoint_sets.hpp"
#include "base/text.hpp"
#include "lang/check/names.hpp"

namespace whowins::lang {
namespace {

// Follows every path through a function, and keeps track of which definition of each name reaches each use.
class VariableSplitter {
 public:
  VariableSplitter(const SourceFile& file, Function& function)
      : file_(file), function_(function), now_{std::vector<std::size_t>(function.slots, kUnset)} {}

  void run() {
    for (Expr& parameter : function_.parameters) assign(parameter);
    block(function_.body);
    function_.reaches_its_end = now_.is_reachable;
    make_variables(group_used_definitions());
  }

 private:
  // The first definition stands for a name that has no value.
  static constexpr std::size_t kUnset = 0;

  // An assignment, or the meeting of several where paths join.
  struct Definition {
    std::vector<std::size_t> sources;
    bool is_used = false;
    bool may_be_unset = false;
  };

  // The definition that holds in each slot at one point of the function.
  struct State {
    std::vector<std::size_t> slots;
    bool is_reachable = true;
  };

  // The states in which the body of a loop is left early.
  struct Jumps {
    State of_break;
    State of_continue;
  };

  struct Occurrence {
    Expr* name;
    std::size_t definition;
  };

  std::size_t define(std::vector<std::size_t> sources = {}) {
    definitions_.push_back({std::move(sources)});
    return definitions_.size() - 1;
  }

  void join(State& into, const State& other) {
    if (!into.is_reachable) into = other;
    if (!other.is_reachable) return;
    for (std::size_t k = 0; k < into.slots.size(); ++k) {
      if (into.slots[k] != other.slots[k]) into.slots[k] = define({into.slots[k], other.slots[k]});
    }
  }

  [[nodiscard]] State nowhere() const { return {now_.slots, false}; }

  void use(Expr& expr) {
    if (expr.is(ExprKind::local)) {
      std::size_t& definition = now_.slots[expr.slot];
      if (definition == kUnset && now_.is_reachable) {
        throw file_.error(expr.span, concat(in_quotes(expr.text), " is used before it is assigned"),
                          "a function that assigns to a name has a variable of its own by that name");
      }
      // Code that cannot be reached still needs a variable for each name.
      if (definition == kUnset) definition = define();
      definitions_[definition].is_used = true;
      occurrences_.push_back({&expr, definition});
    } else if (expr.is(ExprKind::comprehension) || expr.is(ExprKind::generator)) {
      comprehension(expr);
    } else if (expr.is(ExprKind::assignment)) {
      use(expr.assigned());
      assign_in_expression(expr.target());
    } else {
      const bool skips_operands = expr.is(ExprKind::logical_and) || expr.is(ExprKind::logical_or) ||
                                  expr.is(ExprKind::conditional) || expr.comparisons.size() > 1;
      const bool was_certain = is_certain_;
      for (Expr& arg : expr.args) {
        use(arg);
        is_certain_ &= !skips_operands;
      }
      is_certain_ = was_certain;
    }
  }

  // A `:=` may be skipped, or run in a loop, so it goes on with the variable that its name has.
  void assign_in_expression(Expr& target) {
    if (!target.is(ExprKind::local)) return use(target);
    std::size_t& definition = now_.slots[target.slot];
    if (definition == kUnset) definition = is_certain_ ? define() : define({kUnset});
    definitions_[definition].is_used = true;
    occurrences_.push_back({&target, definition});
  }

  // A later clause may assign to a name that an earlier one has set. The next pass of a loop between them sees that.
  void comprehension(Expr& expr) {
    // For each of its names that is set, the definition at the head of the next loop, once there is such a loop.
    std::map<std::size_t, std::optional<std::size_t>> heads;
    const bool was_certain = is_certain_;
    for (Expr& clause : expr.clauses()) {
      use(clause.iterable());
      is_certain_ = false;
      for (auto& [slot, head] : heads) {
        if (!head) head = now_.slots[slot] = define({now_.slots[slot]});
      }

      assign(clause.target());
      for_each_assigned(clause.target(), [&](const Expr& name) {
        std::optional<std::size_t>& head = heads[name.slot];
        if (head) definitions_[*head].sources.push_back(now_.slots[name.slot]);
        head.reset();
      });
      for (Expr& condition : clause.conditions()) use(condition);
    }
    use(expr.element());
    is_certain_ = was_certain;
  }

  void assign(Expr& target) {
    if (target.is(ExprKind::local)) {
      now_.slots[target.slot] = define();
      occurrences_.push_back({&target, now_.slots[target.slot]});
    } else if (target.is_display() || target.is(ExprKind::starred)) {
      for (Expr& part : target.args) assign(part);
    } else {
      use(target);
    }
  }

  void block(Block& statements) {
    for (Stmt& stmt : statements) statement(stmt);
  }

  void statement(Stmt& stmt) {
    switch (stmt.kind) {
      case StmtKind::branch: branch(stmt); break;
      case StmtKind::while_loop:
      case StmtKind::for_loop: loop(stmt); break;
      case StmtKind::break_loop: jump(loops_.back().of_break); break;
      case StmtKind::continue_loop: jump(loops_.back().of_continue); break;
      case StmtKind::remove:
        for (Expr& target : stmt.exprs) {
          use(target);
          if (target.is(ExprKind::local)) now_.slots[target.slot] = kUnset;
        }
        break;
      case StmtKind::assign:
      case StmtKind::augment:
        use(stmt.value());
        for (Expr& target : targets_of(stmt)) assign(target);
        break;
      case StmtKind::expression:
        use(stmt.value());
        if (stmt.value().never_returns()) now_.is_reachable = false;
        break;
      case StmtKind::return_value:
        for (Expr& value : stmt.exprs) use(value);
        function_.returns_values |= !stmt.exprs.empty();
        now_.is_reachable = false;
        break;
      case StmtKind::yield_value: use(stmt.value()); break;
      case StmtKind::global:
      case StmtKind::nonlocal: break;
    }
  }

  void jump(State& destination) {
    join(destination, now_);
    now_.is_reachable = false;
  }

  void branch(Stmt& stmt) {
    State after = nowhere();
    for (std::size_t k = 0; k < stmt.exprs.size(); ++k) {
      use(stmt.exprs[k]);
      State otherwise = now_;
      block(stmt.blocks[k]);
      join(after, now_);
      now_ = std::move(otherwise);
    }

    const bool has_else = stmt.blocks.size() > stmt.exprs.size();
    if (has_else) block(stmt.blocks.back());
    join(now_, after);
  }

  // A generator in the header of a `for` runs between the passes, and so sees what they assign.
  static bool evaluates_header_once(const Stmt& loop) {
    if (loop.kind != StmtKind::for_loop) return false;
    bool has_generator = false;
    walk(loop.value(), [&](const Expr& part) { has_generator |= part.is(ExprKind::generator); });
    return !(loop.value().is_lazy() && has_generator);
  }

  static bool is_while_true(const Stmt& loop) {
    const Expr& condition = loop.value();
    const bool is_literal = condition.is(ExprKind::boolean) || condition.is(ExprKind::integer);
    return loop.kind == StmtKind::while_loop && is_literal && condition.value != 0;
  }

  // Gives each slot that the loop assigns a new definition, in which its value before the loop will meet with that at
  // the end of a pass. Returns these definitions by their slots.
  std::map<std::size_t, std::size_t> define_loop_heads(const Stmt& loop) {
    std::map<std::size_t, std::size_t> heads;
    const auto add_head = [&](const Expr& name) {
      if (!name.is(ExprKind::local) || heads.contains(name.slot)) return;
      now_.slots[name.slot] = heads[name.slot] = define({now_.slots[name.slot]});
    };
    const auto add_heads = [&](const Stmt& stmt) {
      for (const Expr& target : targets_of(stmt)) for_each_assigned(target, add_head);
      for_each_named_target(stmt, add_head);
    };
    add_heads(loop);
    walk_statements(loop.blocks[0], add_heads);
    return heads;
  }

  void loop(Stmt& stmt) {
    Expr& header = stmt.value();
    const bool is_evaluated_once = evaluates_header_once(stmt);
    if (is_evaluated_once) use(header);
    const std::map<std::size_t, std::size_t> heads = define_loop_heads(stmt);
    if (!is_evaluated_once) use(header);
    State exhausted = is_while_true(stmt) ? nowhere() : now_;

    loops_.push_back({nowhere(), nowhere()});
    if (stmt.kind == StmtKind::for_loop) assign(stmt.target());
    block(stmt.blocks[0]);
    const Jumps jumps = std::move(loops_.back());
    loops_.pop_back();

    join(now_, jumps.of_continue);
    if (now_.is_reachable) {
      for (const auto& [slot, head] : heads) definitions_[head].sources.push_back(now_.slots[slot]);
    }

    now_ = std::move(exhausted);
    const bool has_else = stmt.blocks.size() > 1;
    if (has_else) block(stmt.blocks[1]);
    join(now_, jumps.of_break);
  }

  // Puts each definition that is used in one group with all those that meet in it.
  DisjointSets group_used_definitions() {
    std::vector<std::size_t> waiting;
    for (std::size_t k = 0; k < definitions_.size(); ++k) {
      if (definitions_[k].is_used) waiting.push_back(k);
    }

    DisjointSets groups(definitions_.size());
    while (!waiting.empty()) {
      const std::size_t meeting = waiting.back();
      waiting.pop_back();
      for (const std::size_t source : definitions_[meeting].sources) {
        if (source == kUnset) {
          definitions_[meeting].may_be_unset = true;
          continue;
        }
        groups.join(source, meeting);
        if (!definitions_[source].is_used) waiting.push_back(source);
        definitions_[source].is_used = true;
      }
    }

    for (std::size_t k = 0; k < definitions_.size(); ++k) {
      definitions_[groups.find(k)].may_be_unset |= definitions_[k].may_be_unset;
    }
    return groups;
  }

  // Makes a variable of each group, and tells every occurrence of a name which variable it is.
  void make_variables(DisjointSets groups) {
    std::map<std::size_t, std::size_t> variable_of_group;
    for (const auto& [expr, definition] : occurrences_) {
      const std::size_t group = groups.find(definition);
      const auto [entry, is_new] = variable_of_group.emplace(group, variable_of_group.size());
      if (is_new) function_.variables.push_back({expr->text, expr->slot, definitions_[group].may_be_unset});
      expr->variable = entry->second;
    }
  }

  const SourceFile& file_;
  Function& function_;
  std::vector<Definition> definitions_{1};
  std::vector<Occurrence> occurrences_;
  State now_;
  std::vector<Jumps> loops_;
  bool is_certain_ = true;  // The expression at hand runs exactly once whenever its statement does.
};

}  // namespace

void split_variables(const SourceFile& file, Function& function) { VariableSplitter(file, function).run(); }

}  // namespace whowins::lang
