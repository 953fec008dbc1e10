// This file resolves the names and calls in expressions.
#include <algorithm>

#include "base/text.hpp"
#include "lang/check/arguments.hpp"
#include "lang/check/constants.hpp"
#include "lang/check/resolver.hpp"
#include "lang/syntax/parser.hpp"
#include "lang/syntax/ways_around.hpp"

namespace whowins::lang {
namespace {

std::optional<Int> value_of_player(std::string_view name) {
  if (name == "ALICE") return 1;
  if (name == "BOB") return -1;
  if (name == "DRAW") return 0;
  return std::nullopt;
}

// Whether the function may still use a closure or an iterator that it was given after it has returned.
bool keeps_arguments(const Function& function) { return function.is_generator || !function.result_annotation.empty(); }

}  // namespace

void Resolver::expression(Expr& expr, Use use) {
  try {
    fold_constants(file_, expr);
  } catch (const Error& error) {
    errors_.add(error);
    expr.become({.kind = ExprKind::error, .span = expr.span});
  }
  resolve(expr, use);
}

void Resolver::resolve(Expr& expr, Use use) {
  try {
    resolve_parts(expr, use);
    expr.iterated = use == Use::iterated;
  } catch (const Error& error) {
    errors_.add(error);
    if (errors_.is_full() || !error.diagnostic().others.empty()) errors_.throw_if_any();
    expr.become({.kind = ExprKind::error, .span = expr.span});
  }
}

void Resolver::resolve_parts(Expr& expr, Use use) {
  const bool is_percent_format =
      expr.is(ExprKind::binary) && expr.op == Operator::modulo && expr.left().is(ExprKind::string);
  if (expr.is(ExprKind::name) || expr.is(ExprKind::attribute)) {
    reference(expr);
  } else if (expr.is(ExprKind::named_call) || expr.is(ExprKind::value_call)) {
    call(expr, use);
    expr.is_transient = use == Use::iterated && !is_in_loop_header_;
  } else if (expr.is(ExprKind::definition)) {
    expr.kind = ExprKind::closure;
    resolve_inner_function(expr, expr.callee);
  } else if (expr.is(ExprKind::generator) && use == Use::as_value) {
    lift_generator(expr);
  } else if (expr.has_clauses()) {
    comprehension(expr);
  } else if (expr.is(ExprKind::assignment)) {
    resolve(expr.assigned(), Use::as_value);
    target(expr.target());
  } else if (is_percent_format) {
    expr.become(expand_percent_format(file_, module_, expr));
    expression(expr);
  } else {
    const bool ends_in_container = expr.is(ExprKind::compare) && is_membership(expr.comparisons.back().op);
    for (Expr& arg : expr.args) {
      const bool is_iterated = expr.is(ExprKind::starred) || (ends_in_container && &arg == &expr.args.back());
      resolve(arg, is_iterated ? Use::iterated : Use::as_value);
    }
  }

  if (expr.is(ExprKind::index)) replace_named_number(expr.subscript());
}

void Resolver::target(Expr& expr) {
  if (expr.is_display() || expr.is(ExprKind::starred)) {
    for (Expr& part : expr.args) target(part);
    return;
  }

  const bool is_name = expr.is(ExprKind::name);
  expression(expr);
  if (!is_name || expr.is_variable() || expr.is(ExprKind::error)) return;
  errors_.add(file_.error(expr.span, concat(in_quotes(expr.text), " is also a function")));
  expr = {.kind = ExprKind::error, .span = expr.span};
}

void Resolver::replace_named_number(Expr& subscript) const {
  const auto found = named_numbers_.find(subscript.text);
  if (!subscript.is(ExprKind::global) || found == named_numbers_.end()) return;
  subscript.kind = ExprKind::integer;
  subscript.value = found->second;
  subscript.text.clear();
}

void Resolver::comprehension(Expr& expr) {
  // As in Python, the first iterable is the only part that belongs to the scope outside.
  Expr& first_clause = expr.clauses().front();
  resolve(first_clause.iterable(), Use::iterated);

  const std::size_t outer = scope_.size();
  for (const Expr& clause : expr.clauses()) {
    for_each_assigned(clause.target(), [&](const Expr& name) {
      const std::span<const Named> own = std::span(scope_).subspan(outer);
      if (std::ranges::find(own, name.text, &Named::name) == own.end()) add_local(name);
    });
  }

  for (Expr& clause : expr.clauses()) {
    target(clause.target());
    if (&clause != &first_clause) resolve(clause.iterable(), Use::iterated);
    for (Expr& condition : clause.conditions()) resolve(condition, Use::as_value);
  }
  resolve(expr.element(), Use::as_value);
  scope_.resize(outer);
}

// Resolves a name or an attribute that is not called.
void Resolver::reference(Expr& expr) {
  const Meaning meaning = meaning_of(expr);
  if (expr.is(ExprKind::attribute) && meaning.is(Meaning::Kind::unknown)) {
    // This is a method, together with the value that it belongs to.
    resolve(expr.operand(), Use::as_value);
    aim_at_library(expr, {Meaning::Kind::method, 0, "", expr.text});
    expr.kind = ExprKind::closure;
    return;
  }

  expr.args.clear();
  switch (meaning.kind) {
    case Meaning::Kind::local:
      expr.kind = ExprKind::local;
      expr.slot = meaning.index;
      return;
    case Meaning::Kind::global:
      expr.kind = ExprKind::global;
      expr.global = meaning.index;
      return;
    case Meaning::Kind::function: expr.kind = ExprKind::closure; return aim_at_function(expr, meaning.index);
    case Meaning::Kind::member:
    case Meaning::Kind::method: return member(expr, meaning);
    case Meaning::Kind::refused: expr.kind = ExprKind::error; return;
    case Meaning::Kind::module:
      throw file_.error(expr.span, concat(in_quotes(expr.text), " is a module, and no value"));
    case Meaning::Kind::annotation:
      throw file_.error(expr.span, concat(in_quotes(expr.plain_name()), " can stand only in an annotation"));
    case Meaning::Kind::unknown:
    case Meaning::Kind::outer:
    case Meaning::Kind::cache_clear: break;
  }
  throw unknown(expr, meaning);
}

// A constant of the prelude is a literal, and takes the place of its name.
void Resolver::member(Expr& expr, const Meaning& meaning) {
  if (const std::optional<Int> value = value_of_player(meaning.name); value && meaning.module == "builtins") {
    expr.kind = ExprKind::integer;
    expr.names_a_player = true;
    expr.value = *value;
  } else if (std::optional<Expr> literal = Prelude::constant(module_, meaning.module, meaning.name, expr.span);
             literal && builtin_for(meaning) == nullptr) {
    expr.become(std::move(*literal));
    expression(expr);
  } else {
    aim_at_library(expr, meaning);
    if (expr.is(ExprKind::error)) return;
    if (meaning.is(Meaning::Kind::member)) expr.overloads = prelude_.overloads(meaning.module, meaning.name);
    expr.kind = ExprKind::closure;
  }
}

void Resolver::call(Expr& expr, Use use) {
  if (expr.is(ExprKind::value_call) && expr.operand().is(ExprKind::definition)) {
    const std::size_t function = expr.operand().callee;
    expr.args.erase(expr.args.begin());
    expr.kind = ExprKind::named_call;
    return resolve_inner_function(expr, function);
  }

  Meaning meaning = meaning_of(expr);
  if (expr.is_method_call() && meaning.is(Meaning::Kind::unknown)) {
    meaning = {Meaning::Kind::method, 0, "", expr.text};
  } else if (expr.is_method_call()) {
    // What stands before the dot is a module or a class, and so no argument.
    expr.args.erase(expr.args.begin());
    expr.text = expr.plain_name();
  }

  if (expand_shorthand(expr, meaning)) return expression(expr, use);
  if (meaning.is(Meaning::Kind::member) || meaning.is(Meaning::Kind::method)) return call_library(expr, meaning, use);

  if (expr.is(ExprKind::named_call) && !meaning.is(Meaning::Kind::function)) {
    const Span callee{expr.span.begin, expr.span.begin + static_cast<std::uint32_t>(expr.text.size())};
    expr.args.insert(expr.args.begin(), name_at(callee, std::exchange(expr.text, {})));
    expr.kind = ExprKind::value_call;
    if (meaning.is(Meaning::Kind::refused)) expr.operand().kind = ExprKind::error;
  }
  for (Expr& arg : expr.args) resolve(arg, Use::as_value);
  if (meaning.is(Meaning::Kind::function)) aim_at_function(expr, meaning.index);
}

// Most calls of built-ins are bound here, so that a generator among their arguments can run in place. The others wait
// for the types that tell their overloads apart.
void Resolver::call_library(Expr& call, const Meaning& meaning, Use use) {
  try {
    aim_at_library(call, meaning);
  } catch (const Error&) {
    for (Expr& arg : call.args) resolve(arg, Use::as_value);
    throw;
  }
  if (call.is(ExprKind::error)) return;
  simplify_keywords(call, meaning);

  const BuiltinInfo* builtin = call.candidate;
  const bool is_method = meaning.is(Meaning::Kind::method);
  const bool has_rivals =
      is_method ? Prelude::has_method(meaning.name) : Prelude::defines(meaning.module, meaning.name);
  const bool is_settled = builtin != nullptr && !call.has_starred() &&
                          (!has_rivals || (!is_method && (use == Use::iterated || !builtin->is_used_up()) &&
                                           !misfit(call, parameters_of(*builtin, call))));
  if (is_settled) {
    bind_arguments(file_, call, *builtin);
    if (builtin->form == Builtin::show_as && take_drawing(call.operand())) return;
    for (std::size_t k = 0; k < call.args.size(); ++k) {
      const bool is_iterable = is_iterated(builtin->accepts(k, call.args.size()));
      resolve(call.args[k], is_iterable || (k == 0 && call.picks_from_one_iterable()) ? Use::iterated : Use::as_value);
    }
    return;
  }

  if (!is_method) call.overloads = prelude_.overloads(meaning.module, meaning.name);
  const bool uses_up_arguments = !is_method && std::ranges::none_of(call.overloads, [&](std::size_t overload) {
    return keeps_arguments(module_.functions[overload]);
  });
  for (Expr& arg : call.args) {
    resolve(arg, Use::as_value);
    arg.is_transient = uses_up_arguments || (is_method && arg.keyword == "key");
  }
}

// The function that draws a position becomes an entry point, so nothing is left for `show_as` to do when it runs.
bool Resolver::take_drawing(Expr& argument) {
  if (!argument.is(ExprKind::name)) return false;
  const Meaning meaning = meaning_of(argument);
  const auto function = module_.top_level_functions.find(argument.text);
  if (function == module_.top_level_functions.end() || !meaning.is(Meaning::Kind::function) ||
      meaning.index != function->second) {
    return false;
  }

  if (!module_.drawing.empty() && module_.drawing != argument.text) {
    throw file_.error(argument.span, concat("show_as() has been given ", in_quotes(module_.drawing), " already"),
                      "one function draws all positions");
  }
  module_.drawing = argument.text;
  argument = {.kind = ExprKind::absent, .span = argument.span};
  return true;
}

// A default that is not a literal is passed by the caller, who can see its variable.
void Resolver::aim_at_function(Expr& use, std::size_t function) {
  use.overloads = {function};
  for (const Parameter& parameter : module_.functions[function].signature) {
    if (!parameter.fallback) continue;
    Expr value = *parameter.fallback;
    value.keyword = parameter.name;
    value.is_default = true;
    expression(value);
    use.args.push_back(std::move(value));
  }
}

void Resolver::aim_at_library(Expr& use, const Meaning& meaning) {
  if (exists(meaning)) {
    use.candidate = builtin_for(meaning);
    if (meaning.is(Meaning::Kind::method)) use.text = meaning.name;
    if (meaning.is(Meaning::Kind::member)) use.text = use.plain_name();
  } else if (meaning.module == "builtins" && module_.spoiled_names.contains(meaning.name)) {
    use.become({.kind = ExprKind::error, .span = use.span});
  } else {
    throw unknown(use, meaning);
  }
}

const BuiltinInfo* Resolver::builtin_for(const Meaning& meaning) {
  if (meaning.is(Meaning::Kind::method) || meaning.module == "builtins") return find_builtin(meaning.name);
  return find_builtin(Prelude::builtin_behind(meaning.module, meaning.name));
}

bool Resolver::exists(const Meaning& meaning) {
  if (builtin_for(meaning) != nullptr) return true;
  return meaning.is(Meaning::Kind::method) ? Prelude::has_method(meaning.name)
                                           : Prelude::defines(meaning.module, meaning.name);
}

Error Resolver::unknown(const Expr& expr, const Meaning& meaning) const {
  const std::string name = expr.plain_name();
  const Span span{expr.span.begin, std::min(expr.span.end, expr.span.begin + static_cast<std::uint32_t>(name.size()))};
  const bool is_of_module = meaning.is(Meaning::Kind::member) && meaning.module != "builtins";
  const std::string full_name = is_of_module ? concat(meaning.module, '.', meaning.name) : name;
  if (const std::string_view advice = way_around(full_name); !advice.empty() && !meaning.is(Meaning::Kind::method)) {
    return file_.error(span, concat(in_quotes(full_name), " is not supported"), advice);
  }

  std::string advice = did_you_mean(name, candidates(expr, meaning));
  if (is_of_module) return file_.error(span, concat("there is no ", in_quotes(full_name), " here"), advice);
  if (meaning.is(Meaning::Kind::method))
    return file_.error(span, concat("there is no method ", in_quotes(name)), advice);

  for (const std::string& module : Prelude::importable()) {
    if (module == name) advice = concat("write 'import ", name, "' at the top");
    if (Prelude::defines(module, name)) advice = concat("write 'from ", module, " import ", name, "' at the top");
  }
  if (is_local_of_start(expr)) advice = concat("to use it outside start(), write 'global ", name, "' there");
  return file_.error(span, concat(expr.is(ExprKind::name) ? "unknown name " : "unknown function ", in_quotes(name)),
                     advice);
}

bool Resolver::is_local_of_start(const Expr& expr) const {
  const auto start = module_.top_level_functions.find("start");
  if (start == module_.top_level_functions.end() || !expr.is(ExprKind::name) || current_ == Module::kConstants)
    return false;
  return count_bindings(module_.functions[start->second].body).contains(expr.text);
}

// Returns the names that an unknown one may be a misspelling of.
std::vector<std::string> Resolver::candidates(const Expr& expr, const Meaning& meaning) const {
  const bool is_method = meaning.is(Meaning::Kind::method);
  if (!is_method && meaning.module != "builtins") return Prelude::names_in(meaning.module);

  std::vector<std::string> names;
  if (!is_method) {
    for (const Named& named : scope_) names.push_back(named.name);
    for (const auto& [name, known] : top_level_) names.push_back(name);
    if (expr.is(ExprKind::name)) {
      names.insert(names.end(), {"ALICE", "BOB", "DRAW", "True", "False", "None"});
      return names;
    }
  }

  for (const BuiltinInfo& builtin : all_builtins()) {
    if (builtin.is_method() == is_method) names.emplace_back(builtin.name.substr(is_method ? 1 : 0));
  }
  for (std::string& name : is_method ? Prelude::method_names() : Prelude::names_in("builtins"))
    names.push_back(std::move(name));
  std::erase_if(names, [](const std::string& name) { return name.starts_with('_'); });
  return names;
}

}  // namespace whowins::lang
