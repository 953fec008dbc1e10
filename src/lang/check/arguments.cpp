#include "lang/check/arguments.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "lang/check/constants.hpp"

namespace whowins::lang {
namespace {

std::string callee_name(const Expr& call) { return call.plain_name() + "()"; }

std::string usage_hint(const Expr& call, std::span<const Parameter> parameters) {
  // The receiver of a method stands before the dot, and not in the brackets.
  if (call.is_method_call() && !parameters.empty()) parameters = parameters.subspan(1);

  std::vector<std::string> names;
  for (const Parameter& parameter : parameters) {
    if (is_capture_keyword(parameter.name)) continue;
    // A built-in has a copy of a repeated parameter for each argument.
    if (!names.empty() && (&parameter - 1)->name == parameter.name) {
      names.back() = '*' + parameter.name;
      continue;
    }
    names.push_back(concat(parameter.takes_the_rest ? "*" : "", parameter.name, parameter.fallback ? "=..." : ""));
  }
  return concat("it is called as ", call.text, '(', joined(names, ", "), ')');
}

// Tells each argument its parameter, and appends the defaults of those that are left out.
void match_arguments(const SourceFile& file, Expr& call, std::span<const Parameter> parameters) {
  if (const std::optional<Misfit> problem = misfit(call, parameters)) {
    throw file.error(problem->span, problem->cause, problem->hint);
  }
  for (std::size_t k = 0; k < call.args.size(); ++k) call.args[k].parameter = parameter_of(call, k, parameters);

  std::vector<Expr> bound;
  std::vector<bool> given(parameters.size());
  const auto rest_at = [&](Span span, std::size_t parameter) {
    return Expr{.kind = ExprKind::tuple, .span = span, .parameter = parameter};
  };
  for (Expr& arg : call.args) {
    const std::size_t parameter = arg.parameter;
    if (parameters[parameter].takes_the_rest) {
      if (!given[parameter]) bound.push_back(rest_at(arg.span, parameter));
      bound.back().span.end = std::max(bound.back().span.begin, arg.span.end);
      bound.back().args.push_back(std::move(arg));
    } else if (!given[parameter]) {
      bound.push_back(std::move(arg));
    }
    given[parameter] = true;
  }

  for (std::size_t k = 0; k < parameters.size(); ++k) {
    if (given[k]) continue;
    Expr& filled_in = bound.emplace_back(parameters[k].fallback.value_or(rest_at(call.span, k)));
    walk(filled_in, [&](Expr& part) { part.span = call.span; });
    fold_constants(file, filled_in);
    filled_in.parameter = k;
    filled_in.is_default = true;
  }

  call.args = std::move(bound);
  for (std::size_t k = 0; k < call.args.size(); ++k) call.args[k].written_at = k;
}

}  // namespace

std::string capture_keyword(std::size_t slot) { return concat('^', slot); }
bool is_capture_keyword(std::string_view keyword) { return keyword.starts_with('^'); }

// It gives the number of parameters if there is none for the argument.
std::size_t parameter_of(const Expr& call, std::size_t argument, std::span<const Parameter> parameters) {
  const std::string& keyword = call.args[argument].keyword;
  for (std::size_t k = 0; k < parameters.size(); ++k) {
    const Parameter& parameter = parameters[k];
    const bool fits = keyword.empty() ? parameter.takes_the_rest || (k == argument && !parameter.is_keyword_only)
                                      : parameter.name == keyword && !parameter.takes_the_rest;
    if (fits) return k;
  }
  return parameters.size();
}

std::optional<Misfit> misfit(const Expr& call, std::span<const Parameter> parameters) {
  std::vector<bool> given(parameters.size());
  for (std::size_t k = 0; k < call.args.size(); ++k) {
    const Expr& arg = call.args[k];
    const std::size_t parameter = parameter_of(call, k, parameters);
    if (parameter == parameters.size()) {
      return Misfit{arg.span,
                    arg.keyword.empty() ? concat("too many arguments for ", callee_name(call))
                                        : concat(callee_name(call), " has no parameter ", in_quotes(arg.keyword)),
                    usage_hint(call, parameters)};
    }
    if (given[parameter] && !arg.keyword.empty() && !arg.is_default) {
      return Misfit{arg.span, concat("the argument ", in_quotes(arg.keyword), " is given twice")};
    }
    given[parameter] = true;
  }

  for (std::size_t k = 0; k < parameters.size(); ++k) {
    if (given[k] || parameters[k].fallback || parameters[k].takes_the_rest) continue;
    return Misfit{call.span, concat(callee_name(call), " lacks its argument ", in_quotes(parameters[k].name)),
                  usage_hint(call, parameters)};
  }
  return std::nullopt;
}

std::vector<Parameter> parameters_of(const BuiltinInfo& builtin, const Expr& call) {
  std::vector<Parameter> parameters;
  for (const BuiltinParameter& declared : builtin.parameters.all()) {
    Parameter parameter{.name = std::string(declared.name), .is_keyword_only = declared.is_keyword_only};
    std::ptrdiff_t copies = 1;
    switch (declared.presence) {
      case BuiltinParameter::Presence::required: break;
      case BuiltinParameter::Presence::optional: parameter.fallback = Expr(); break;
      case BuiltinParameter::Presence::defaulted:
        parameter.fallback = Expr{.kind = ExprKind::integer, .value = declared.fallback};
        break;
      case BuiltinParameter::Presence::repeated:
        copies = std::max(copies, std::ranges::count(call.args, std::string(), &Expr::keyword));
        break;
    }
    parameters.insert(parameters.end(), static_cast<std::size_t>(copies), parameter);
  }
  return parameters;
}

void bind_arguments(const SourceFile& file, Expr& call, const BuiltinInfo& builtin) {
  const std::vector<Parameter> parameters = parameters_of(builtin, call);
  match_arguments(file, call, parameters);
  std::ranges::sort(call.args, {}, &Expr::parameter);
  call.kind = ExprKind::builtin;
  call.builtin = &builtin;

  // As in `s.split(None, 1)`, None stands for an argument that is left out.
  for (std::size_t k = 0; k < call.args.size(); ++k) {
    const bool is_optional = parameters[k].fallback && parameters[k].fallback->is(ExprKind::absent);
    const Accepts accepts = builtin.accepts(k, call.args.size());
    if (is_optional && accepts == Accepts::string && call.args[k].is(ExprKind::none))
      call.args[k].kind = ExprKind::absent;
  }
  if (!call.is(Builtin::range)) return;

  // The only bound of `range(n)` is its stop.
  Expr& start = call.args[0];
  Expr& stop = call.args[1];
  if (stop.is(ExprKind::absent)) {
    std::swap(start, stop);
    start.kind = ExprKind::integer;
    start.value = 0;
  }
}

void bind_arguments(const SourceFile& file, Expr& call, std::span<const Parameter> parameters) {
  match_arguments(file, call, parameters);
  call.kind = ExprKind::call;
}

}  // namespace whowins::lang
