// This file resolves what defines a function: `def`, lambdas, and generator expressions that are kept as values.
#include <algorithm>

#include "base/text.hpp"
#include "lang/check/constants.hpp"
#include "lang/check/resolver.hpp"
#include "lang/syntax/parser.hpp"
#include "lang/syntax/templates.hpp"

namespace whowins::lang {
namespace {

// A cache never forgets here. That shows only in side effects, and with this many entries no real file notices.
constexpr Int kSmallestCache = 128;

bool is_plain_literal(const Expr& expr) {
  return expr.is(ExprKind::integer) || expr.is(ExprKind::boolean) || expr.is(ExprKind::string) ||
         expr.is(ExprKind::none);
}

Expr tuple_of(Span span, std::vector<Expr> items) {
  if (items.size() == 1) return std::move(items.front());
  return {.kind = ExprKind::tuple, .span = span, .args = std::move(items)};
}

}  // namespace

// Finds the functions that are the only meaning of their names. Outside all functions, that is every `def`.
std::vector<Resolver::Named> Resolver::take_definitions(Block& body, const std::map<std::string, int>& bindings) {
  std::vector<Named> defined;
  walk_statements(body, [&](Stmt& stmt) {
    if (stmt.kind != StmtKind::assign || stmt.exprs.size() != 2) return;
    if (!stmt.value().is(ExprKind::definition) || !stmt.target().is(ExprKind::name)) return;

    const bool is_top_level_def = current_ == Module::kConstants && !module_.functions[stmt.value().callee].is_lambda;
    if (is_top_level_def || bindings.at(stmt.target().text) == 1) take_definition(stmt, defined);
  });
  return defined;
}

// What is left of the statement computes the defaults, which Python does once, and makes the cache.
void Resolver::take_definition(Stmt& stmt, std::vector<Named>& defined) {
  const std::size_t index = stmt.value().callee;
  const Span span = stmt.value().span;
  Function& written = module_.functions[index];
  written.name = stmt.target().text;
  defined.push_back({written.name, {Meaning::Kind::function, index}});

  std::vector<Expr> names;
  std::vector<Expr> values;
  for (Parameter& parameter : written.signature) {
    if (!parameter.fallback || is_plain_literal(*parameter.fallback)) continue;
    names.push_back(name_at(parameter.fallback->span, concat(written.name, "__", parameter.name)));
    values.push_back(std::exchange(*parameter.fallback, names.back()));
  }

  if (asks_for_cache(written)) {
    names.push_back(name_at(span, concat(written.name, "__cache")));
    values.push_back(library_call(current_ == Module::kConstants ? "_new_cache" : "dict", span, {}));
    const std::size_t uncached = add_cache(index, names.back());
    defined.push_back({module_.functions[uncached].name, {Meaning::Kind::function, uncached}});
  }

  if (names.empty()) {
    stmt = {StmtKind::expression, span, {Expr{.kind = ExprKind::none, .span = span}}};
  } else {
    stmt.exprs = operands(tuple_of(span, std::move(values)), tuple_of(span, std::move(names)));
  }
}

bool Resolver::asks_for_cache(const Function& function) {
  bool asks = false;
  for (const Expr& decorator : function.decorators) {
    const Meaning meaning = meaning_of(decorator);
    asks |= meaning.is("functools", "cache") || meaning.is("functools", "lru_cache");
    if (meaning.is(Meaning::Kind::refused)) continue;
    if (!meaning.is("functools", "cache") && !meaning.is("functools", "lru_cache")) {
      errors_.add(file_.error(decorator.span, "the only decorators are cache and lru_cache",
                              "bring them in with 'from functools import cache, lru_cache'"));
      continue;
    }

    for (const Expr& arg : decorator.args) {
      Expr size = arg;
      if (size.is(ExprKind::integer)) expression(size);
      if (!size.is(ExprKind::integer) || size.value >= kSmallestCache) continue;
      errors_.add(file_.error(arg.span, "a cache that forgets so soon is not supported", "write @cache"));
    }
  }
  return asks;
}

// Moves the body into a function of its own, whose index it returns. The first one looks in the cache before it calls
// that.
std::size_t Resolver::add_cache(std::size_t index, const Expr& cache) {
  Function& wrapper = module_.functions[index];
  Function& uncached = module_.functions.emplace_back(wrapper);
  const std::size_t uncached_index = module_.functions.size() - 1;
  uncached.name += "__uncached";

  const Span span = wrapper.span;
  std::vector<Expr> arguments;
  for (Parameter& parameter : uncached.signature) {
    parameter = {parameter.name, parameter.span};
    arguments.push_back(name_at(parameter.span, parameter.name));
  }

  // The cache of an inner function is a local like any other. That of the others must outlive the moves.
  const std::string_view body = current_ == Module::kConstants ? R"(
key_ = _1
if key_ in _0:
    return _0[key_]
return _remember(_0, key_, _2))"
                                                               : R"(
key_ = _1
if key_ in _0:
    return _0[key_]
_0[key_] = result_ = _2
return result_)";
  wrapper.body = expand_block(
      module_, span, body, {cache, tuple_of(span, arguments), call_of(name_at(span, uncached.name), span, arguments)});
  wrapper.imports.clear();
  wrapper.is_generator = false;
  wrapper.is_cached = true;
  return uncached_index;
}

// Makes a closure or a call run a function that has no name of its own. The defaults become arguments of that use.
void Resolver::resolve_inner_function(Expr& use, std::size_t index) {
  Function& inner = module_.functions[index];
  if (!inner.decorators.empty()) {
    errors_.add(file_.error(inner.span, "a function with a decorator needs a name that nothing else has"));
  }

  use.text = inner.name;
  use.overloads = {index};
  for (Parameter& parameter : inner.signature) {
    if (!parameter.fallback) continue;
    Expr& value = use.args.emplace_back(std::exchange(*parameter.fallback, {}));
    value.keyword = parameter.name;
    value.is_default = true;
  }
  for (Expr& arg : use.args) expression(arg);
  resolve_function(index);
}

// Makes the expression the call of a generator function. As in Python, its first iterable is evaluated at once.
void Resolver::lift_generator(Expr& generator) {
  const Span span = generator.span;
  Function lifted{.name = "generator", .span = span, .is_lambda = true, .is_generator = true};
  std::vector<Expr> arguments;
  const auto pass = [&](Expr& operand) {
    const std::string name = hidden_name(concat("source", std::string(arguments.size(), '\'')));
    lifted.signature.push_back({name, span});
    arguments.push_back(std::exchange(operand, name_at(operand.span, name)));
  };

  // A range that is passed would take the memory of a list, so its bounds are passed instead.
  Expr& source = generator.clauses().front().iterable();
  if (source.is(ExprKind::named_call) && meaning_of(source).is("builtins", "range") && !source.has_starred()) {
    if (source.args.size() == 3)
      source.args.back() = library_call("_step", span, operands(std::move(source.args.back())));
    std::ranges::for_each(source.args, pass);
  } else {
    pass(source);
  }

  lifted.body = expand_block(module_, span, "yield from _0", {generator});
  generator.become({.kind = ExprKind::named_call, .span = span, .args = std::move(arguments)});
  module_.functions.push_back(std::move(lifted));
  resolve_inner_function(generator, module_.functions.size() - 1);
}

}  // namespace whowins::lang
