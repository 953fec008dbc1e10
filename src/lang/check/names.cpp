#include "lang/check/names.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "base/text.hpp"
#include "lang/check/constants.hpp"
#include "lang/syntax/ways_around.hpp"

namespace whowins::lang {
namespace {

constexpr std::size_t kMostNames = 2000;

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
    for (Function& function : module_.functions) {
      for (Expr& parameter : function.parameters) parameter.args.clear();
    }
  }

 private:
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

  void declare_globals() {
    const auto declare = [&](const Expr& name) -> Global& {
      if (functions_.contains(name.text))
        throw file_.error(name.span, concat(in_quotes(name.text), " is also a function"));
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
    if (function_->slots == kMostNames)
      throw file_.error(name.span, concat("a function may have up to ", kMostNames, " names"));
    scope_.emplace_back(name.text, function_->slots);
    return function_->slots++;
  }

  [[nodiscard]] std::optional<std::size_t> find_local(const std::string& name) const {
    for (std::size_t k = scope_.size(); k-- > 0;) {
      if (scope_[k].first == name) return scope_[k].second;
    }
    return std::nullopt;
  }

  void statement(Stmt& stmt) {
    if (stmt.kind == StmtKind::global) stmt.exprs.clear();
    const std::size_t values = stmt.exprs.size() - targets_of(stmt).size();
    const bool iterates = stmt.kind == StmtKind::for_loop ||
                          (stmt.kind == StmtKind::assign && std::ranges::all_of(targets_of(stmt), takes_elements));
    for (std::size_t k = 0; k < values; ++k) {
      fold_constants(file_, stmt.exprs[k]);
      if (stmt.kind == StmtKind::augment && stmt.exprs[k].op == Operator::add) {
        resolve(stmt.exprs[k].args[0], false);
        resolve(stmt.exprs[k].args[1], true);
      } else {
        resolve(stmt.exprs[k], iterates && stmt.exprs.size() == 2);
      }
    }
    for (Expr& target : targets_of(stmt)) expression(target);
    if (function_ == &module_.constants) note_named_number(stmt);
  }

  static bool takes_elements(const Expr& target) {
    return target.is(ExprKind::tuple) || target.is(ExprKind::list) || target.is(ExprKind::slice);
  }

  // A tuple's index must be known before the program runs, and may have a name.
  void note_named_number(const Stmt& stmt) {
    if (stmt.kind != StmtKind::assign) return;
    const auto note = [&](const Expr& target, const Expr& value) {
      if (target.is(ExprKind::global) && value.is(ExprKind::integer) && assignments_[target.text] == 1) {
        named_numbers_[target.text] = value.value;
      }
    };
    const Expr& value = stmt.exprs[0];
    const Expr& target = stmt.exprs[1];
    note(target, value);
    if (!value.is(ExprKind::tuple) || !target.is(ExprKind::tuple) || value.args.size() != target.args.size()) return;
    for (std::size_t k = 0; k < value.args.size(); ++k) note(target.args[k], value.args[k]);
  }

  void expression(Expr& expr) {
    fold_constants(file_, expr);
    resolve(expr, false);
  }

  void resolve(Expr& expr, bool iterated) {
    expr.iterated = iterated;
    switch (expr.kind) {
      case ExprKind::name: return name(expr);
      case ExprKind::named_call: call(expr); break;
      case ExprKind::comprehension:
      case ExprKind::generator: comprehension(expr); break;
      case ExprKind::compare: comparison(expr); break;
      default:
        for (Expr& arg : expr.args) resolve(arg, false);
    }
    if (expr.is(ExprKind::index) && expr.args[1].is(ExprKind::global) && named_numbers_.contains(expr.args[1].text)) {
      expr.args[1].kind = ExprKind::integer;
      expr.args[1].value = named_numbers_[std::exchange(expr.args[1].text, {})];
    }
  }

  void comparison(Expr& chain) {
    const bool ends_in_container = is_membership(chain.comparisons.back());
    for (Expr& side : chain.args) resolve(side, ends_in_container && &side == &chain.args.back());
  }

  void comprehension(Expr& expr) {
    const std::size_t outer = scope_.size();
    const std::span clauses = std::span(expr.args).first(expr.args.size() - 1);
    resolve(clauses[0].args[1], true);  // the only part that belongs to the scope outside
    for (const Expr& clause : clauses) {
      for_each_assigned(clause.args[0], [&](const Expr& name) {
        const auto is_same = [&](const auto& local) { return local.first == name.text; };
        if (std::ranges::none_of(std::span(scope_).subspan(outer), is_same)) add_local(name);
      });
    }
    for (Expr& clause : clauses) {
      for (std::size_t k = 0; k < clause.args.size(); ++k) {
        if (k != 1 || &clause != clauses.data()) resolve(clause.args[k], k == 1);
      }
    }
    resolve(expr.args.back(), false);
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
    } else if (expr.text == "ALICE" || expr.text == "BOB" || expr.text == "DRAW") {
      expr.kind = ExprKind::integer;
      expr.names_a_player = true;
      expr.value = expr.text == "ALICE" ? 1 : expr.text == "BOB" ? -1 : 0;
    } else {
      throw unknown(expr, expr.span);
    }
  }

  void call(Expr& expr) {
    const Span callee{expr.span.begin,
                      expr.span.begin + static_cast<std::uint32_t>(expr.text.size()) - (expr.text[0] == '.' ? 1 : 0)};
    if (find_local(expr.text) || globals_.contains(expr.text)) {
      throw file_.error(callee, concat(in_quotes(expr.text), " is a variable here, so it cannot be called"),
                        "give the variable another name");
    }
    if (const auto function = functions_.find(expr.text); function != functions_.end()) {
      for (Expr& arg : expr.args) resolve(arg, false);
      expr.callee = function->second;
      return bind_arguments(file_, expr, module_.functions[expr.callee].parameters);
    }
    const BuiltinInfo* builtin = find_builtin(expr.text);
    if (builtin == nullptr) throw unknown(expr, callee);
    bind_arguments(file_, expr, *builtin);
    for (std::size_t k = 0; k < expr.args.size(); ++k) {
      const bool is_iterable = is_iterated(builtin->accepts(k, expr.args.size()));
      resolve(expr.args[k], is_iterable || (k == 0 && expr.picks_from_one_iterable()));
    }
  }

  [[nodiscard]] Error unknown(const Expr& expr, Span span) const {
    const bool is_method = expr.text[0] == '.';
    const std::string name = expr.text.substr(is_method ? 1 : 0);
    if (const std::string_view advice = way_around(expr.text); !advice.empty()) {
      return file_.error(span, concat(in_quotes(name), " is not supported"), advice);
    }
    const char* what = is_method                 ? "there is no method "
                       : expr.is(ExprKind::name) ? "unknown name "
                                                 : "unknown function ";
    return file_.error(span, concat(what, in_quotes(name)),
                       is_local_of_start(expr) ? concat("to use it outside start(), write 'global ", name, "' there")
                                               : did_you_mean(name, candidates(expr)));
  }

  [[nodiscard]] bool is_local_of_start(const Expr& expr) const {
    const auto start = functions_.find("start");
    bool found = false;
    if (start == functions_.end() || !expr.is(ExprKind::name) || function_ == &module_.constants) return false;
    for_each_assigned_in(module_.functions[start->second].body,
                         [&](const Expr& name) { found |= name.text == expr.text; });
    return found;
  }

  [[nodiscard]] std::vector<std::string> candidates(const Expr& expr) const {
    std::vector<std::string> names;
    const bool is_method = expr.text[0] == '.';
    if (expr.is(ExprKind::name)) {
      for (const auto& local : scope_) names.push_back(local.first);
      for (const auto& global : globals_) names.push_back(global.first);
      names.insert(names.end(), {"ALICE", "BOB", "DRAW", "True", "False"});
      return names;
    }
    for (const auto& function : functions_) {
      if (!is_method) names.push_back(function.first);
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
  std::map<std::string, int> assignments_;  // to each global
  std::map<std::string, Int> named_numbers_;
  Function* function_ = nullptr;
  std::vector<std::pair<std::string, std::size_t>> scope_;  // names and slots, innermost last
};

}  // namespace

void resolve_names(const SourceFile& file, Module& module) { Resolver(file, module).run(); }

}  // namespace whowins::lang
