// This file finds what each scope declares, and looks names up in the scopes.
#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "lang/check/constants.hpp"
#include "lang/check/resolver.hpp"
#include "lang/syntax/parser.hpp"
#include "lang/syntax/ways_around.hpp"

namespace whowins::lang {
namespace {

// Splitting variables copies a state with a slot for each name at every branch, and this bounds that work.
constexpr std::size_t kMostNames = 2000;

template <class Visit>
void for_each_bound_in(const Block& block, const Visit& visit) {
  walk_statements(block, [&](const Stmt& stmt) {
    for_each_named_target(stmt, visit);
    for (const Expr& target : targets_of(stmt)) for_each_assigned(target, visit);
  });
}

template <class Visit>
void for_each_declared(const Function& function, StmtKind kind, const Visit& visit) {
  walk_statements(function.body, [&](const Stmt& stmt) {
    if (stmt.kind == kind) std::ranges::for_each(stmt.exprs, visit);
  });
}

// An inner function that declares a name nonlocal may bind it anew.
void count_nonlocal_bindings(const Module& module, const Function& outer, std::map<std::string, int>& bindings) {
  walk(outer.body, [&](const Expr& expr) {
    if (!expr.is(ExprKind::definition)) return;
    const Function& inner = module.functions[expr.callee];
    for_each_declared(inner, StmtKind::nonlocal, [&](const Expr& name) {
      if (const auto bound = bindings.find(name.text); bound != bindings.end()) ++bound->second;
    });
    count_nonlocal_bindings(module, inner, bindings);
  });
}

// With several targets, as in `a, b = c, d = x`, the value is needed more than once.
bool iterates_its_value(const Stmt& stmt) {
  if (stmt.kind == StmtKind::for_loop) return true;
  if (stmt.kind != StmtKind::assign || targets_of(stmt).size() != 1) return false;
  return stmt.target().is_display() || stmt.target().is(ExprKind::slice);
}

bool is_class(std::string_view name) { return class_named(name) != 0; }

bool is_only_for_annotations(std::string_view module) {
  return module == "typing" || module == "collections.abc" || module == "__future__";
}

// What is left is enough for its callers to be checked.
void give_up_on(Function& function) {
  function.body = {{StmtKind::return_value, function.span, {Expr{.kind = ExprKind::error, .span = function.span}}}};
  function.is_generator = false;
  function.variables.clear();
}

}  // namespace

std::map<std::string, int> count_bindings(const Block& block) {
  std::map<std::string, int> counts;
  for_each_bound_in(block, [&](const Expr& name) { ++counts[name.text]; });
  return counts;
}

void resolve_names(const SourceFile& file, Module& module, Prelude& prelude, ErrorList& errors) {
  Resolver(file, module, prelude, errors).resolve_file();
}

void Resolver::resolve_file() {
  declare_top_level();
  std::vector<Family> families{resolve_members(Module::kConstants)};
  for (const auto& [name, index] : module_.top_level_functions) families.push_back(resolve_members(index));

  // What a call captures depends on what its callee does with the arguments, so all must be resolved first.
  for (const Family& family : families) find_walked_parameters(module_, family);
  for (Family& family : families) separate_members(family);
}

void Resolver::declare_imports(const Function& function, std::vector<Named>& into) {
  for (const Import& import : function.imports) {
    Meaning meaning{import.name.empty() || import.name == "*" ? Meaning::Kind::module : Meaning::Kind::member, 0,
                    import.module, import.name};
    if (is_only_for_annotations(import.module)) {
      meaning.kind = Meaning::Kind::annotation;
    } else if (!Prelude::can_import(import.module)) {
      const std::string_view advice = way_around(import.module);
      errors_.add(file_.error(import.span, concat("the module ", in_quotes(import.module), " is not supported"),
                              advice.empty() ? "there are " + listed(Prelude::importable(), "and") : advice));
      meaning.kind = Meaning::Kind::refused;
    }
    into.push_back({import.alias, std::move(meaning)});
  }
}

void Resolver::declare_top_level() {
  Block& body = module_.functions[Module::kConstants].body;
  declare_imports(module_.functions[Module::kConstants], top_level_imports_);
  const std::map<std::string, int> own_names = count_bindings(body);
  std::erase_if(
      body, [&](const Stmt& stmt) { return is_type_alias(stmt) && !own_names.contains(stmt.value().sequence().text); });

  // As in Python the last claim counts, so that a new one can simply be appended.
  const auto defines_claim = [](const Stmt& stmt) {
    return stmt.kind == StmtKind::assign && stmt.value().is(ExprKind::definition) && stmt.target().text == "claim";
  };
  while (std::ranges::count_if(body, defines_claim) > 1) body.erase(std::ranges::find_if(body, defines_claim));

  for (const auto& [name, meaning] : take_definitions(body, count_bindings(body))) {
    Function& defined = module_.functions[meaning.index];
    defined.is_top_level = true;
    top_level_.emplace(name, meaning);
    if (!module_.top_level_functions.emplace(name, meaning.index).second) {
      errors_.add(file_.error(defined.span, concat(name, "() is defined twice"), "remove one of the two"));
    }
  }
  refuse_late_imports();
  declare_globals();
  return_claimed_variables();
}

// For a claim such as `def claim(*, n)`, each `return` of `start` also gives those variables.
void Resolver::return_claimed_variables() {
  const auto start = module_.top_level_functions.find("start");
  const auto claim = module_.top_level_functions.find("claim");
  if (start == module_.top_level_functions.end() || claim == module_.top_level_functions.end()) return;
  if (!module_.functions[claim->second].takes_only_keywords()) return;

  Block& body = module_.functions[start->second].body;
  const std::map<std::string, int> own_names = count_bindings(body);
  Expr variables{.kind = ExprKind::tuple, .span = module_.functions[claim->second].span};
  for (const Parameter& parameter : module_.functions[claim->second].signature) {
    Expr& variable = variables.args.emplace_back(name_at(parameter.span, parameter.name));
    if (own_names.contains(parameter.name) || meaning_of(parameter.name).is(Meaning::Kind::global)) continue;

    errors_.add(file_.error(parameter.span, concat("start() has no variable ", in_quotes(parameter.name)),
                            "the names after the '*' of a claim are those of variables to which start() assigns"));
    variable.kind = ExprKind::error;
  }
  walk_statements(body, [&](Stmt& stmt) {
    if (stmt.returns_a_value()) stmt.exprs.push_back(variables);
  });
}

// The file's own names hide imported ones, which is what Python does unless the import comes later.
void Resolver::refuse_late_imports() const {
  for (const Import& import : module_.functions[Module::kConstants].imports) {
    for (const auto& [name, index] : module_.top_level_functions) {
      const bool is_imported = import.alias == name || (import.alias == "*" && Prelude::defines(import.module, name));
      if (!is_imported || import.span.begin < module_.functions[index].span.begin) continue;
      errors_.add(
          file_.error(import.span, concat("this replaces the file's own ", name, "()"), "import it at the top"));
    }
  }
}

// A global is assigned outside all functions, or by `start` after it has declared the name `global`.
void Resolver::declare_globals() {
  const auto declare = [&](const Expr& name, bool of_case) {
    const auto [entry, is_new] = top_level_.emplace(name.text, Meaning{Meaning::Kind::global, module_.globals.size()});
    if (is_new) module_.globals.push_back({name.text});
    if (!entry->second.is(Meaning::Kind::global)) {
      return errors_.add(file_.error(name.span, concat(in_quotes(name.text), " is also a function")));
    }
    ++assignments_[name.text];
    module_.globals[entry->second.index].of_case |= of_case;
  };

  for_each_bound_in(module_.functions[Module::kConstants].body, [&](const Expr& name) { declare(name, false); });
  const auto start = module_.top_level_functions.find("start");
  if (start == module_.top_level_functions.end()) return;

  const Function& reader = module_.functions[start->second];
  std::set<std::string> names;
  for_each_declared(reader, StmtKind::global, [&](const Expr& name) { names.insert(name.text); });
  for_each_bound_in(reader.body, [&](const Expr& name) {
    if (names.contains(name.text)) declare(name, true);
  });
}

// Whether it is like `Board = list[list[int]]`, which only annotations can use.
bool Resolver::is_type_alias(const Stmt& stmt) const {
  if (stmt.kind != StmtKind::assign || !stmt.value().is(ExprKind::index)) return false;
  const Meaning generic = meaning_of(stmt.value().sequence());
  return generic.is(Meaning::Kind::annotation) ||
         (generic.is(Meaning::Kind::member) && is_class(lowercase(generic.name)));
}

void Resolver::resolve_family(std::size_t root) {
  Family family = resolve_members(root);
  separate_members(family);
}

Family Resolver::resolve_members(std::size_t root) {
  family_ = {};
  resolve_function(root);
  return std::move(family_);
}

void Resolver::separate_members(Family& family) {
  const std::size_t root = family.members.front();
  const bool is_spoiled = module_.functions[root].is_spoiled && root != Module::kConstants;
  if (is_spoiled) give_up_on(module_.functions[root]);
  pass_captures(module_, family);
  for (const std::size_t index : family.members) {
    Function& member = module_.functions[index];
    member.slots = family.owners.size();
    member.is_builtin = !home_.empty();
    try {
      split_variables(file_, member);
    } catch (const Error& error) {
      if (!is_spoiled) errors_.add(error);
      give_up_on(member);
      split_variables(file_, member);
    }
  }
}

void Resolver::resolve_function(std::size_t index) {
  const std::size_t outer = std::exchange(current_, index);
  const bool was_in_loop_header = std::exchange(is_in_loop_header_, false);
  const std::size_t scope_start = scope_.size();
  family_.members.push_back(index);

  std::vector<Named> inner_functions;
  if (index != Module::kConstants) {
    declare_imports(function(), scope_);
    const std::size_t own_names = scope_.size();
    declare_parameters(function());
    declare_outer_names(function());

    // A name with no other binding stands for its function, which can then be called directly.
    std::map<std::string, int> bindings = count_bindings(function().body);
    for (const Named& named : std::span(scope_).subspan(own_names)) ++bindings[named.name];
    count_nonlocal_bindings(module_, function(), bindings);
    inner_functions = take_definitions(function().body, bindings);
    scope_.insert(scope_.end(), inner_functions.begin(), inner_functions.end());
    declare_locals(function(), own_names);
  }

  for (const Named& inner : inner_functions) resolve_function(inner.meaning.index);
  walk_statements(function().body, [&](Stmt& stmt) { statement(stmt); });

  scope_.resize(scope_start);
  is_in_loop_header_ = was_in_loop_header;
  current_ = outer;
}

void Resolver::declare_parameters(Function& function) {
  for (const Parameter& parameter : function.signature) {
    if (std::ranges::find(function.parameters, parameter.name, &Expr::text) != function.parameters.end()) {
      errors_.add(
          file_.error(parameter.span, concat("the parameter ", in_quotes(parameter.name), " is declared twice")));
    }
    Expr& local = function.parameters.emplace_back(name_at(parameter.span, parameter.name));
    local.slot = add_local(local);
    local.kind = ExprKind::local;
  }
}

void Resolver::declare_outer_names(const Function& function) {
  const auto refuse_parameter = [&](const Expr& name) {
    const auto same = std::ranges::find(function.signature, name.text, &Parameter::name);
    if (same == function.signature.end()) return;
    errors_.add(file_.error(same->span, concat("the parameter ", in_quotes(name.text), " is declared twice")));
  };

  for_each_declared(function, StmtKind::global, [&](const Expr& name) {
    refuse_parameter(name);
    scope_.push_back({name.text, {Meaning::Kind::outer}});
  });
  for_each_declared(function, StmtKind::nonlocal, [&](const Expr& name) {
    refuse_parameter(name);
    Meaning meaning = meaning_of(name.text);
    if (!meaning.is(Meaning::Kind::local)) {
      errors_.add(file_.error(name.span, concat("no function around this one has a variable ", in_quotes(name.text))));
      meaning.kind = Meaning::Kind::refused;
    }
    scope_.push_back({name.text, std::move(meaning)});
  });
}

// The names of the function that are not its locals are in the scope already, from `scope_start` on.
void Resolver::declare_locals(const Function& function, std::size_t scope_start) {
  const auto declare = [&](const Expr& name) {
    const std::span<Named> own = std::span(scope_).subspan(scope_start);
    const auto known = std::ranges::find(own, name.text, &Named::name);
    if (known == own.end()) {
      add_local(name);
    } else if (known->meaning.is(Meaning::Kind::outer) && !(function.is_top_level && function.name == "start")) {
      errors_.add(file_.error(
          name.span, concat(in_quotes(name.text), " is a constant, which only start() may set"),
          "what changes during play belongs in the position, and a counter in a variable that is 'nonlocal'"));
      known->meaning.kind = Meaning::Kind::refused;
    }
  };

  // A `:=` in a generator expression binds in the function around it.
  const bool is_generator_expression = function.is_lambda && function.is_generator;
  walk_statements(function.body, [&](const Stmt& stmt) {
    if (!is_generator_expression) for_each_named_target(stmt, declare);
    for (const Expr& target : targets_of(stmt)) for_each_assigned(target, declare);
  });
}

std::size_t Resolver::add_local(const Expr& name) {
  const std::size_t slot = family_.owners.size();
  if (slot >= kMostNames) {
    errors_.add(file_.error(name.span, concat("a function may have up to ", kMostNames, " names")));
    errors_.throw_if_any();
  }
  family_.owners.push_back(current_);
  family_.names.push_back(name.text);
  scope_.push_back({name.text, {Meaning::Kind::local, slot}});
  return slot;
}

void Resolver::statement(Stmt& stmt) {
  if (stmt.kind == StmtKind::global || stmt.kind == StmtKind::nonlocal) stmt.exprs.clear();
  if (stmt.returns_a_value() && function().is_generator) {
    errors_.add(file_.error(stmt.span, "a generator cannot return a value", "yield it"));
  }

  const std::span<Expr> targets = targets_of(stmt);
  is_in_loop_header_ = stmt.kind == StmtKind::for_loop;
  for (Expr& value : std::span(stmt.exprs).first(stmt.exprs.size() - targets.size())) {
    if (stmt.kind == StmtKind::augment) {
      // On a list, `+=` takes the elements of its right side.
      expression(value.left());
      expression(value.right(), value.op == Operator::add ? Use::iterated : Use::as_value);
    } else {
      expression(value, iterates_its_value(stmt) ? Use::iterated : Use::as_value);
    }
  }
  is_in_loop_header_ = false;
  for (Expr& each : targets) target(each);

  if (current_ == Module::kConstants) note_named_number(stmt);
}

// A tuple's index must be known before the program runs, and may have a name.
void Resolver::note_named_number(const Stmt& stmt) {
  if (stmt.kind != StmtKind::assign) return;
  const auto note = [&](const Expr& target, const Expr& value) {
    if (!target.is(ExprKind::global)) return;
    module_.globals[target.global].is_cache |= value.is(ir::Primitive::make_cache);
    if (value.is(ExprKind::integer) && assignments_[target.text] == 1) named_numbers_[target.text] = value.value;
  };

  const Expr& value = stmt.value();
  const Expr& target = stmt.target();
  note(target, value);
  if (!value.is(ExprKind::tuple) || !target.is(ExprKind::tuple) || value.args.size() != target.args.size()) return;
  if (value.has_starred() || target.has_starred()) return;
  for (std::size_t k = 0; k < value.args.size(); ++k) note(target.args[k], value.args[k]);
}

Resolver::Meaning Resolver::meaning_of(const std::string& name) const {
  const auto find_in = [&](const std::vector<Named>& names) -> std::optional<Meaning> {
    for (std::size_t k = names.size(); k-- > 0;) {
      const auto& [known, meaning] = names[k];
      if (known == name) return meaning;
      if (known != "*" || name.starts_with('_')) continue;

      // A member that is not supported must still hide the built-in of its name, as `math.pow` does.
      Meaning member{Meaning::Kind::member, 0, meaning.module, name};
      if (exists(member) || !way_around(concat(meaning.module, '.', name)).empty()) return member;
    }
    return std::nullopt;
  };

  if (const std::optional<Meaning> inner = find_in(scope_); inner && !inner->is(Meaning::Kind::outer)) return *inner;
  if (const auto own = top_level_.find(name); own != top_level_.end()) return own->second;
  if (const std::optional<Meaning> imported = find_in(top_level_imports_)) return *imported;

  if (home_.empty())
    return {name.starts_with('_') ? Meaning::Kind::unknown : Meaning::Kind::member, 0, "builtins", name};
  if (Prelude::defines(home_, name)) return {Meaning::Kind::member, 0, std::string(home_), name};
  if (name == "builtins" || Prelude::can_import(name)) return {Meaning::Kind::module, 0, name};
  return {Meaning::Kind::member, 0, "builtins", name};
}

// Only a name or an attribute can have one. So can a call of either, which gives that of the function.
Resolver::Meaning Resolver::meaning_of(const Expr& expr) const {
  if (!expr.is(ExprKind::name) && !expr.is(ExprKind::attribute) && !expr.is(ExprKind::named_call)) return {};
  if (expr.is_method_call() && !expr.is(ExprKind::name)) return meaning_after_dot(expr.operand(), expr.plain_name());
  return expr.is_library ? Meaning{Meaning::Kind::member, 0, "builtins", expr.text} : meaning_of(expr.text);
}

// It is unknown where the owner is a value, of which this is a method.
Resolver::Meaning Resolver::meaning_after_dot(const Expr& owner, const std::string& name) const {
  Meaning before = owner.is(ExprKind::named_call) ? Meaning() : meaning_of(owner);
  if (before.is(Meaning::Kind::module)) {
    return {name.starts_with('_') && home_.empty() ? Meaning::Kind::unknown : Meaning::Kind::member, 0, before.module,
            name};
  }
  if (before.is(Meaning::Kind::annotation) || before.is(Meaning::Kind::refused)) return before;
  if (before.is(Meaning::Kind::function) && name == "cache_clear" && module_.functions[before.index].is_cached) {
    return {Meaning::Kind::cache_clear, 0, "", concat(owner.text, "__cache")};
  }
  if (!before.is(Meaning::Kind::member)) return {};

  // The prelude writes `dict.fromkeys` as `dict__fromkeys`.
  Meaning of_class{Meaning::Kind::member, 0, before.module, concat(before.name, "__", name)};
  if (exists(of_class)) return of_class;
  return is_class(before.name) ? Meaning{Meaning::Kind::method, 0, "", '.' + name} : Meaning();
}

}  // namespace whowins::lang
