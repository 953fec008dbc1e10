// Python lets a name change its type, as in `s = list(s)`. To keep that and still type statically, assignments form
// one variable only where they reach a common use.
#include <algorithm>
#include <map>
#include <utility>

#include "base/text.hpp"
#include "lang/check/names.hpp"

namespace whowins::lang {
namespace {

class VariableSplitter {
 public:
  VariableSplitter(const SourceFile& file, Function& function)
      : file_(file), function_(function), now_{std::vector<std::size_t>(function.slots, kUnset)} {}

  void run() {
    for (Expr& parameter : function_.parameters) assign(parameter);
    block(function_.body);
    function_.reaches_its_end = now_.reachable;
    join_what_is_used();
    name_variables();
  }

 private:
  static constexpr std::size_t kUnset = 0;

  // An assignment, or the meeting of several where paths join.
  struct Definition {
    std::vector<std::size_t> meets;
    std::size_t group = 0;
    bool used = false;
    bool may_be_unset = false;
  };
  // The definition that holds in each slot at one point of the function.
  struct State {
    std::vector<std::size_t> slots;
    bool reachable = true;
  };
  struct Loop {
    State after;
    State next_pass;
  };

  std::size_t define(std::vector<std::size_t> meets = {}) {
    definitions_.push_back({std::move(meets), definitions_.size()});
    return definitions_.size() - 1;
  }

  void join(State& into, const State& other) {
    if (!into.reachable) into = other;
    for (std::size_t k = 0; other.reachable && k < into.slots.size(); ++k) {
      if (into.slots[k] != other.slots[k]) into.slots[k] = define({into.slots[k], other.slots[k]});
    }
  }

  [[nodiscard]] State nowhere() const { return {now_.slots, false}; }

  void use(Expr& expr) {
    if (expr.is(ExprKind::local)) {
      std::size_t& definition = now_.slots[expr.index];
      if (definition == kUnset && now_.reachable) {
        throw file_.error(expr.span, concat(in_quotes(expr.text), " is used before it is assigned"),
                          "a function that assigns to a name has a variable of its own by that name");
      }
      if (definition == kUnset) definition = define();
      definitions_[definition].used = true;
      occurrences_.emplace_back(&expr, definition);
    } else if (expr.is(ExprKind::clause)) {
      use(expr.args[1]);
      assign(expr.args[0]);
      for (Expr& condition : std::span(expr.args).subspan(2)) use(condition);
    } else {
      for (Expr& arg : expr.args) use(arg);
    }
  }

  void assign(Expr& target) {
    if (target.is(ExprKind::local)) {
      occurrences_.emplace_back(&target, now_.slots[target.index] = define());
    } else if (target.is(ExprKind::tuple) || target.is(ExprKind::list)) {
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
      case StmtKind::branch: return branch(stmt);
      case StmtKind::while_loop:
      case StmtKind::for_loop: return loop(stmt);
      case StmtKind::break_loop: join(loops_.back().after, now_); break;
      case StmtKind::continue_loop: join(loops_.back().next_pass, now_); break;
      case StmtKind::remove:
        for (Expr& target : stmt.exprs) {
          use(target);
          if (target.is(ExprKind::local)) now_.slots[target.index] = kUnset;
        }
        break;
      default:
        if (!stmt.exprs.empty()) use(stmt.exprs[0]);
        for (Expr& target : targets_of(stmt)) assign(target);
    }
    function_.returns_values |= stmt.kind == StmtKind::return_value && !stmt.exprs.empty();
    if (leaves(stmt)) now_.reachable = false;
  }

  static bool leaves(const Stmt& stmt) {
    if (stmt.kind != StmtKind::expression) {
      return stmt.kind == StmtKind::return_value || stmt.kind == StmtKind::break_loop ||
             stmt.kind == StmtKind::continue_loop;
    }
    return stmt.exprs[0].is(ExprKind::builtin) && info(stmt.exprs[0].builtin).signature.ends_with('x');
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
    if (stmt.blocks.size() > stmt.exprs.size()) block(stmt.blocks.back());
    join(now_, after);
  }

  void loop(Stmt& stmt) {
    const bool is_for = stmt.kind == StmtKind::for_loop;
    // A generator runs between the passes, and so sees what they assign.
    bool runs_once = is_for;
    walk(stmt.exprs[0],
         [&](const Expr& part) { runs_once &= !(stmt.exprs[0].is_lazy() && part.is(ExprKind::generator)); });
    if (runs_once) use(stmt.exprs[0]);
    // What the loop assigns meets, at its head, with what its end will turn out to hold.
    std::map<std::size_t, std::size_t> heads;
    const auto add_heads = [&](const Stmt& inner) {
      for (const Expr& target : targets_of(inner)) {
        for_each_assigned(target, [&](const Expr& name) {
          if (!name.is(ExprKind::local) || heads.contains(name.index)) return;
          now_.slots[name.index] = heads[name.index] = define({now_.slots[name.index]});
        });
      }
    };
    add_heads(stmt);
    walk_statements(stmt.blocks[0], add_heads);

    if (!runs_once) use(stmt.exprs[0]);
    State exhausted = now_;
    const Expr& condition = stmt.exprs[0];
    if (!is_for && (condition.is(ExprKind::boolean) || condition.is(ExprKind::integer)) && condition.value != 0) {
      exhausted.reachable = false;
    }
    loops_.push_back({nowhere(), nowhere()});
    if (is_for) assign(stmt.exprs[1]);
    block(stmt.blocks[0]);
    const Loop ends = std::move(loops_.back());
    loops_.pop_back();
    join(now_, ends.next_pass);
    for (const auto& [slot, head] : heads) {
      if (now_.reachable) definitions_[head].meets.push_back(now_.slots[slot]);
    }
    now_ = std::move(exhausted);
    if (stmt.blocks.size() > 1) block(stmt.blocks[1]);
    join(now_, ends.after);
  }

  std::size_t group_of(std::size_t definition) {
    while (definitions_[definition].group != definition) {
      definition = definitions_[definition].group = definitions_[definitions_[definition].group].group;
    }
    return definition;
  }

  void join_what_is_used() {
    std::vector<std::size_t> waiting;
    for (std::size_t k = 0; k < definitions_.size(); ++k) {
      if (definitions_[k].used) waiting.push_back(k);
    }
    while (!waiting.empty()) {
      const std::size_t meeting = waiting.back();
      waiting.pop_back();
      for (const std::size_t source : definitions_[meeting].meets) {
        definitions_[meeting].may_be_unset |= source == kUnset;
        if (source == kUnset) continue;
        definitions_[group_of(source)].group = group_of(meeting);
        if (!std::exchange(definitions_[source].used, true)) waiting.push_back(source);
      }
    }
    for (std::size_t k = 0; k < definitions_.size(); ++k) {
      definitions_[group_of(k)].may_be_unset |= definitions_[k].may_be_unset;
    }
  }

  void name_variables() {
    std::map<std::size_t, std::size_t> variables;
    for (const auto& [expr, definition] : occurrences_) {
      const std::size_t group = group_of(definition);
      const auto [entry, added] = variables.emplace(group, variables.size());
      if (added) function_.variables.push_back({expr->text, expr->index, definitions_[group].may_be_unset});
      expr->index = entry->second;
    }
  }

  const SourceFile& file_;
  Function& function_;
  std::vector<Definition> definitions_{1};
  std::vector<std::pair<Expr*, std::size_t>> occurrences_;
  State now_;
  std::vector<Loop> loops_;
};

}  // namespace

void split_variables(const SourceFile& file, Function& function) { VariableSplitter(file, function).run(); }

}  // namespace whowins::lang
