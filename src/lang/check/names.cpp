#include "lang/check/names.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "base/text.hpp"
#include "lang/check/constants.hpp"
#include "lang/syntax/ways_around.hpp"

namespace whowins::lang {
namespace {

// Splitting variables copies a state with a slot for each name at every branch, and this bounds that work.
constexpr std::size_t kMostNames = 2000;

// This says whether the elements of an expression are taken one by one, right where it stands.
enum class Use : std::uint8_t { as_value, iterated };

Use iterated_if(bool condition) { return condition ? Use::iterated : Use::as_value; }

std::optional<Int> value_of_player(std::string_view name) {
  if (name == "ALICE") return 1;
  if (name == "BOB") return -1;
  if (name == "DRAW") return 0;
  return std::nullopt;
}

template <class B, class Visit>
void for_each_assigned_in(B& block, const Visit& visit) {
  walk_statements(block, [&](auto& stmt) {
    for (auto& target : targets_of(stmt)) for_each_assigned(target, visit);
  });
}

std::set<std::string> declared_global(const Function& function) {
  std::set<std::string> names;
  walk_statements(function.body, [&](const Stmt& stmt) {
    if (stmt.kind != StmtKind::global) return;
    for (const Expr& name : stmt.exprs) names.insert(name.text);
  });
  return names;
}

class Resolver {
 public:
  Resolver(const SourceFile& file, Module& module) : file_(file), module_(module) {}

  void run() {
    declare_functions();
    declare_globals();

    for (Function& function : module_.functions) resolve_defaults(function);
    resolve(module_.constants);
    for (Function& function : module_.functions) resolve(function);

    // Each call now has its own copy of the defaults that it needs.
    for (Function& function : module_.functions) {
      for (Expr& parameter : function.parameters) parameter.args.clear();
    }
  }

 private:
  struct Local {
    std::string name;
    std::size_t slot = 0;
  };

  void declare_functions() {
    // As in Python the last claim counts, so that a new one can simply be appended.
    while (std::ranges::count(module_.functions, "claim", &Function::name) > 1) {
      module_.functions.erase(std::ranges::find(module_.functions, "claim", &Function::name));
    }
    for (const Function& function : module_.functions) {
      if (!functions_.emplace(function.name, functions_.size()).second) {
        throw file_.error(function.span, concat(function.name, "() is defined twice"), "remove one of the two");
      }
    }
  }

  // A global is assigned outside all functions, or by `start` after it has declared the name `global`.
  void declare_globals() {
    const auto declare = [&](const Expr& name) -> Global& {
      if (functions_.contains(name.text)) {
        throw file_.error(name.span, concat(in_quotes(name.text), " is also a function"));
      }
      const auto [entry, added] = globals_.emplace(name.text, module_.globals.size());
      if (added) module_.globals.push_back({name.text});
      ++assignments_[name.text];
      return module_.globals[entry->second];
    };

    for_each_assigned_in(module_.constants.body, declare);
    if (const auto start = functions_.find("start"); start != functions_.end()) {
      const Function& function = module_.functions[start->second];
      const std::set<std::string> names = declared_global(function);
      for_each_assigned_in(function.body, [&](const Expr& name) {
        if (names.contains(name.text)) declare(name).of_case = true;
      });
    }
  }

  void resolve_defaults(Function& function) {
    for (Expr& parameter : function.parameters) {
      for (Expr& fallback : parameter.args) expression(fallback);
    }
  }

  void resolve(Function& function) {
    function_ = &function;
    scope_.clear();
    if (&function != &module_.constants) declare_locals(function);
    walk_statements(function.body, [&](Stmt& stmt) { statement(stmt); });
    split_variables(file_, function);
  }

  void declare_locals(Function& function) {
    const std::set<std::string> outer = declared_global(function);
    for (Expr& parameter : function.parameters) {
      if (find_local(parameter.text) || outer.contains(parameter.text)) {
        throw file_.error(parameter.span, concat("the parameter ", in_quotes(parameter.text), " is declared twice"));
      }
      parameter.slot = add_local(parameter);
      parameter.kind = ExprKind::local;
    }

    for_each_assigned_in(function.body, [&](const Expr& name) {
      if (outer.contains(name.text) && function.name != "start") {
        throw file_.error(name.span, concat(in_quotes(name.text), " is a constant, which only start() may set"),
                          "what changes during play belongs in the position");
      }
      if (!outer.contains(name.text) && !find_local(name.text)) add_local(name);
    });
  }

  std::size_t add_local(const Expr& name) {
    if (function_->slots == kMostNames) {
      throw file_.error(name.span, concat("a function may have up to ", kMostNames, " names"));
    }
    scope_.push_back({name.text, function_->slots});
    return function_->slots++;
  }

  [[nodiscard]] std::optional<std::size_t> find_local(const std::string& name) const {
    for (std::size_t k = scope_.size(); k-- > 0;) {
      if (scope_[k].name == name) return scope_[k].slot;
    }
    return std::nullopt;
  }

  void statement(Stmt& stmt) {
    if (stmt.kind == StmtKind::global) stmt.exprs.clear();

    const std::span<Expr> targets = targets_of(stmt);
    for (Expr& value : std::span(stmt.exprs).first(stmt.exprs.size() - targets.size())) {
      fold_constants(file_, value);
      if (stmt.kind == StmtKind::augment && value.op == Operator::add) {
        // On a list, `+=` takes the elements of its right side.
        resolve(value.left(), Use::as_value);
        resolve(value.right(), Use::iterated);
      } else {
        resolve(value, iterated_if(iterates_its_value(stmt)));
      }
    }
    for (Expr& target : targets) expression(target);

    if (function_ == &module_.constants) note_named_number(stmt);
  }

  // With several targets, as in `a, b = c, d = x`, the value is needed more than once.
  static bool iterates_its_value(const Stmt& stmt) {
    if (stmt.kind == StmtKind::for_loop) return true;
    if (stmt.kind != StmtKind::assign || targets_of(stmt).size() != 1) return false;
    return stmt.target().is_display() || stmt.target().is(ExprKind::slice);
  }

  // A tuple's index must be known before the program runs, and may have a name.
  void note_named_number(const Stmt& stmt) {
    if (stmt.kind != StmtKind::assign) return;
    const auto note = [&](const Expr& target, const Expr& value) {
      if (target.is(ExprKind::global) && value.is(ExprKind::integer) && assignments_[target.text] == 1) {
        named_numbers_[target.text] = value.value;
      }
    };

    const Expr& value = stmt.value();
    const Expr& target = stmt.target();
    note(target, value);
    if (!value.is(ExprKind::tuple) || !target.is(ExprKind::tuple) || value.args.size() != target.args.size()) return;
    for (std::size_t k = 0; k < value.args.size(); ++k) note(target.args[k], value.args[k]);
  }

  void expression(Expr& expr) {
    fold_constants(file_, expr);
    resolve(expr, Use::as_value);
  }

  void resolve(Expr& expr, Use use) {
    expr.iterated = use == Use::iterated;
    if (expr.is(ExprKind::name)) {
      name(expr);
    } else if (expr.is(ExprKind::named_call)) {
      call(expr);
    } else if (expr.has_clauses()) {
      comprehension(expr);
    } else if (expr.is(ExprKind::compare)) {
      comparison(expr);
    } else {
      for (Expr& arg : expr.args) resolve(arg, Use::as_value);
    }

    if (expr.is(ExprKind::index)) replace_named_number(expr.subscript());
  }

  void replace_named_number(Expr& subscript) const {
    const auto found = named_numbers_.find(subscript.text);
    if (!subscript.is(ExprKind::global) || found == named_numbers_.end()) return;
    subscript.kind = ExprKind::integer;
    subscript.value = found->second;
    subscript.text.clear();
  }

  void comparison(Expr& chain) {
    const bool ends_in_container = is_membership(chain.comparisons.back());
    for (Expr& side : chain.args) resolve(side, iterated_if(ends_in_container && &side == &chain.args.back()));
  }

  void comprehension(Expr& expr) {
    // As in Python, the first iterable is the only part that belongs to the scope outside.
    Expr& first_clause = expr.clauses().front();
    resolve(first_clause.iterable(), Use::iterated);

    const std::size_t outer = scope_.size();
    for (const Expr& clause : expr.clauses()) {
      for_each_assigned(clause.target(), [&](const Expr& name) {
        const auto is_same = [&](const Local& local) { return local.name == name.text; };
        if (std::ranges::none_of(std::span(scope_).subspan(outer), is_same)) add_local(name);
      });
    }

    for (Expr& clause : expr.clauses()) {
      resolve(clause.target(), Use::as_value);
      if (&clause != &first_clause) resolve(clause.iterable(), Use::iterated);
      for (Expr& condition : clause.conditions()) resolve(condition, Use::as_value);
    }
    resolve(expr.element(), Use::as_value);
    scope_.resize(outer);
  }

  void name(Expr& expr) {
    if (const auto slot = find_local(expr.text)) {
      expr.kind = ExprKind::local;
      expr.slot = *slot;
    } else if (const auto global = globals_.find(expr.text); global != globals_.end()) {
      expr.kind = ExprKind::global;
      expr.global = global->second;
    } else if (functions_.contains(expr.text) || find_builtin(expr.text) != nullptr) {
      throw file_.error(expr.span, concat(in_quotes(expr.text), " is a function, and functions are not values"),
                        concat("call it: ", expr.text, "(...)"));
    } else if (const std::optional<Int> value = value_of_player(expr.text)) {
      expr.kind = ExprKind::integer;
      expr.names_a_player = true;
      expr.value = *value;
    } else {
      throw unknown(expr, expr.span);
    }
  }

  void call(Expr& expr) {
    const Span callee{expr.span.begin, expr.span.begin + static_cast<std::uint32_t>(expr.plain_name().size())};
    if (find_local(expr.text) || globals_.contains(expr.text)) {
      throw file_.error(callee, concat(in_quotes(expr.text), " is a variable here, so it cannot be called"),
                        "give the variable another name");
    }

    // A function of the file hides a built-in of the same name.
    if (const auto function = functions_.find(expr.text); function != functions_.end()) {
      for (Expr& arg : expr.args) resolve(arg, Use::as_value);
      expr.callee = function->second;
      bind_arguments(file_, expr, module_.functions[expr.callee].parameters);
      return;
    }

    const BuiltinInfo* builtin = find_builtin(expr.text);
    if (builtin == nullptr) throw unknown(expr, callee);
    bind_arguments(file_, expr, *builtin);
    for (std::size_t k = 0; k < expr.args.size(); ++k) {
      const bool is_iterable = is_iterated(builtin->accepts(k, expr.args.size()));
      resolve(expr.args[k], iterated_if(is_iterable || (k == 0 && expr.picks_from_one_iterable())));
    }
  }

  [[nodiscard]] Error unknown(const Expr& expr, Span span) const {
    const std::string name = expr.plain_name();
    if (const std::string_view advice = way_around(expr.text); !advice.empty()) {
      return file_.error(span, concat(in_quotes(name), " is not supported"), advice);
    }

    const std::string advice = is_local_of_start(expr)
                                   ? concat("to use it outside start(), write 'global ", name, "' there")
                                   : did_you_mean(name, candidates(expr));
    if (expr.is_method_call()) return file_.error(span, concat("there is no method ", in_quotes(name)), advice);
    return file_.error(span, concat(expr.is(ExprKind::name) ? "unknown name " : "unknown function ", in_quotes(name)),
                       advice);
  }

  [[nodiscard]] bool is_local_of_start(const Expr& expr) const {
    const auto start = functions_.find("start");
    if (start == functions_.end() || !expr.is(ExprKind::name) || function_ == &module_.constants) return false;

    bool found = false;
    for_each_assigned_in(module_.functions[start->second].body,
                         [&](const Expr& name) { found |= name.text == expr.text; });
    return found;
  }

  // Returns the names that an unknown one may be a misspelling of.
  [[nodiscard]] std::vector<std::string> candidates(const Expr& expr) const {
    std::vector<std::string> names;
    if (expr.is(ExprKind::name)) {
      for (const Local& local : scope_) names.push_back(local.name);
      for (const auto& global : globals_) names.push_back(global.first);
      names.insert(names.end(), {"ALICE", "BOB", "DRAW", "True", "False"});
      return names;
    }

    const bool is_method = expr.is_method_call();
    if (!is_method) {
      for (const auto& function : functions_) names.push_back(function.first);
    }
    for (const BuiltinInfo& builtin : all_builtins()) {
      if (builtin.is_method() == is_method) names.emplace_back(builtin.name.substr(is_method ? 1 : 0));
    }
    return names;
  }

  const SourceFile& file_;
  Module& module_;
  std::map<std::string, std::size_t> functions_;
  std::map<std::string, std::size_t> globals_;
  std::map<std::string, int> assignments_;  // This counts those to each global.
  std::map<std::string, Int> named_numbers_;
  Function* function_ = nullptr;
  std::vector<Local> scope_;  // The innermost names come last.
};

}  // namespace

void resolve_names(const SourceFile& file, Module& module) { Resolver(file, module).run(); }

}  // namespace whowins::lang
