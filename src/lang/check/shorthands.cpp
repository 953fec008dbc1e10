// Some calls are short for other Python that is quicker, or that has a plainer type. These functions write that out.
#include <algorithm>

#include "base/text.hpp"
#include "lang/check/resolver.hpp"
#include "lang/syntax/parser.hpp"
#include "lang/syntax/templates.hpp"

namespace whowins::lang {
namespace {

bool has_plain_arguments(const Expr& call) {
  return !call.has_starred() && std::ranges::all_of(call.args, [](const Expr& arg) { return arg.keyword.empty(); });
}

// `float("inf")` in any of its spellings is the only float.
std::optional<Expr> infinity_from(const Expr& call) {
  if (call.args.size() != 1 || !call.operand().is(ExprKind::string)) return std::nullopt;
  const std::string text = lowercase(trimmed(call.operand().text));
  const bool has_sign = text.starts_with('-') || text.starts_with('+');
  const std::string_view word = std::string_view(text).substr(has_sign ? 1 : 0);
  if (word != "inf" && word != "infinity") return std::nullopt;
  return Expr{.kind = ExprKind::infinity, .span = call.span, .value = text.starts_with('-') ? -1 : 1};
}

// `dict(a=1)` is `dict({"a": 1})`. This is for a call that has only keywords after its `first` arguments.
void gather_keywords(Expr& call, std::size_t first) {
  if (call.args.size() <= first || call.args[first].keyword.empty()) return;

  Expr pairs{.kind = ExprKind::list, .span = call.span};
  for (Expr& value : std::span(call.args).subspan(first)) {
    Expr key{.kind = ExprKind::string, .span = value.span, .text = std::exchange(value.keyword, {})};
    pairs.args.push_back({.kind = ExprKind::tuple, .span = value.span, .args = operands(std::move(key), value)});
  }
  call.args.resize(first);
  call.args.push_back(library_call("dict", call.span, operands(std::move(pairs))));
}

}  // namespace

// Says whether it has changed the call, which must then be resolved anew.
bool Resolver::expand_shorthand(Expr& call, const Meaning& meaning) {
  if (meaning.is("builtins", "map")) return expand_mapping(call, /*is_filter=*/false);
  if (meaning.is("builtins", "filter")) return expand_mapping(call, /*is_filter=*/true);
  if (meaning.is("itertools", "starmap")) return expand_starmap(call);
  if (meaning.is("operator", "itemgetter")) return expand_item_getter(call);

  if (std::optional<Expr> infinity = infinity_from(call); infinity && meaning.is("builtins", "float")) {
    call.become(std::move(*infinity));
  } else if (meaning.is(Meaning::Kind::method) && meaning.name == ".format" && !call.args.empty()) {
    call.become(expand_format_method(file_, call));
  } else if (meaning.is(Meaning::Kind::cache_clear) && call.args.empty()) {
    const bool is_top_level = meaning_of(meaning.name).is(Meaning::Kind::global);
    call.become(
        expand(module_, call.span, is_top_level ? "_forget(_0)" : "_0.clear()", {name_at(call.span, meaning.name)}));
  } else {
    return false;
  }
  return true;
}

// With a function that is known here, `map` and `filter` become generator expressions, which can run in place.
bool Resolver::expand_mapping(Expr& call, bool is_filter) {
  const bool is_plain = call.args.size() == 2 && has_plain_arguments(call);
  if (!is_plain && (is_filter || !call.has_starred())) return false;
  const Expr& function = call.operand();
  if (is_filter && function.is(ExprKind::none)) {
    call.become(expand(module_, call.span, "(item_ for item_ in _1 if item_)", call.args));
    return true;
  }
  if (!is_known_function(function)) return false;

  if (is_plain) {
    call.become(expand(module_, call.span,
                       is_filter ? "(item_ for item_ in _1 if _0(item_))" : "(_0(item_) for item_ in _1)", call.args));
  } else {
    const Expr rows = library_call("zip", call.span, {call.args.begin() + 1, call.args.end()});
    call.become(expand(module_, call.span, "(_0(*row_) for row_ in _1)", {function, rows}));
  }
  return true;
}

// Only a known function can take a tuple whose size is not known, such as one from `combinations`.
bool Resolver::expand_starmap(Expr& call) {
  if (call.args.size() != 2 || !has_plain_arguments(call) || !is_known_function(call.operand())) return false;
  call.become(expand(module_, call.span, "(_0(*row_) for row_ in _1)", call.args));
  return true;
}

// Whether it may be written where it is called. Any other expression, and a default, would be evaluated at each call.
bool Resolver::is_known_function(const Expr& function) const {
  const Meaning meaning = function.is(ExprKind::named_call) ? Meaning() : meaning_of(function);
  const auto has_default = [](const Parameter& parameter) { return parameter.fallback.has_value(); };
  return meaning.is(Meaning::Kind::function) || meaning.is(Meaning::Kind::member) ||
         meaning.is(Meaning::Kind::method) ||
         (function.is(ExprKind::definition) &&
          std::ranges::none_of(module_.functions[function.callee].signature, has_default));
}

// The prelude fixes only arguments by position. `partial(f, k=v)` is `lambda *rest, k=v: f(*rest, k=k)`.
void Resolver::fix_keywords_in_lambda(Expr& call) {
  const auto has_keyword = [](const Expr& arg) { return !arg.keyword.empty(); };
  const auto keywords = std::ranges::find_if(call.args, has_keyword);
  if (keywords == call.args.end() || keywords == call.args.begin() || !is_known_function(call.operand())) return;

  std::string parameters;
  std::string passed;
  for (auto arg = keywords; arg != call.args.end(); ++arg) {
    parameters += concat(", fixed", arg - keywords, "_=0");
    passed += concat(", ", arg->keyword, "=fixed", arg - keywords, '_');
  }
  Expr lambda =
      expand(module_, call.span, concat("lambda *rest_", parameters, ": _0(*rest_", passed, ')'), {call.operand()});
  for (auto arg = keywords; arg != call.args.end(); ++arg) {
    module_.functions[lambda.callee].signature.at(static_cast<std::size_t>(arg - keywords) + 1).fallback->become(*arg);
  }

  call.args.erase(keywords, call.args.end());
  call.operand() = std::move(lambda);
}

// A tuple of several types needs its index as a literal.
bool Resolver::expand_item_getter(Expr& call) {
  const auto is_literal = [](const Expr& arg) { return arg.is(ExprKind::integer) && arg.keyword.empty(); };
  if (call.args.empty() || !std::ranges::all_of(call.args, is_literal)) return false;

  std::vector<std::string> items;
  items.reserve(call.args.size());
  for (const Expr& index : call.args) items.push_back(concat("whole_[", index.value, ']'));
  call.become(expand(module_, call.span, concat("lambda whole_: (", joined(items, ", "), ')'), {}));
  return true;
}

// Prepares the keywords of a call of the library for choosing among overloads.
void Resolver::simplify_keywords(Expr& call, const Meaning& meaning) {
  if (meaning.is("builtins", "dict") || meaning.is("collections", "Counter")) gather_keywords(call, 0);
  if (meaning.name == ".update" || meaning.name == ".subtract") gather_keywords(call, 1);
  if (meaning.is("functools", "partial")) fix_keywords_in_lambda(call);

  // For most keywords, None is what Python has as the default, and so is the same as leaving them out.
  std::erase_if(call.args, [](const Expr& arg) {
    const bool takes_any_value = arg.keyword.empty() || arg.keyword == "default" || arg.keyword == "fillvalue";
    return arg.is(ExprKind::none) && !takes_any_value;
  });

  for (Expr& arg : call.args) {
    if (arg.keyword != "key" || !arg.is(ExprKind::named_call) || !meaning_of(arg).is("functools", "cmp_to_key"))
      continue;
    if (arg.args.size() != (arg.is_method_call() ? 2U : 1U)) continue;
    arg = Expr(std::move(arg.args.back()));
    arg.keyword = "_order";
  }
}

}  // namespace whowins::lang
