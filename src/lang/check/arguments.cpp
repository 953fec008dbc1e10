// This file matches the arguments of a call with parameters, by position and by keyword.
#include <algorithm>
#include <optional>
#include <utility>

#include "base/text.hpp"
#include "lang/check/names.hpp"
#include "lang/syntax/ways_around.hpp"

namespace whowins::lang {
namespace {

struct Parameter {
  std::string name;
  std::optional<Expr> fallback;
  bool is_keyword_only = false;
};

std::string callee_name(const Expr& call) { return call.plain_name() + "()"; }

std::string usage_hint(const Expr& call, std::span<const Parameter> parameters) {
  // The receiver of a method stands before the dot, and not in the brackets.
  if (call.is_method_call()) parameters = parameters.subspan(1);

  std::string list;
  for (const Parameter& parameter : parameters) {
    list += concat(list.empty() ? "" : ", ", parameter.name, parameter.fallback ? "=..." : "");
  }
  return concat("it is called as ", call.text, '(', list, ')');
}

std::size_t parameter_named(const SourceFile& file, const Expr& call, const Expr& arg,
                            std::span<const Parameter> parameters) {
  const auto found = std::ranges::find(parameters, arg.keyword, &Parameter::name);
  if (found != parameters.end()) return static_cast<std::size_t>(found - parameters.begin());
  if (arg.keyword == "key") throw file.error(arg.span, "'key=' is not supported", way_around("key"));
  throw file.error(arg.span, concat(callee_name(call), " has no parameter ", in_quotes(arg.keyword)),
                   usage_hint(call, parameters));
}

// Tells each argument its parameter, and appends the defaults of those that are left out.
void match_arguments(const SourceFile& file, Expr& call, std::span<const Parameter> parameters) {
  std::vector<bool> given(parameters.size());
  for (std::size_t k = 0; k < call.args.size(); ++k) {
    Expr& arg = call.args[k];
    if (arg.keyword.empty() && (k >= parameters.size() || parameters[k].is_keyword_only)) {
      throw file.error(arg.span, concat("too many arguments for ", callee_name(call)), usage_hint(call, parameters));
    }
    arg.parameter = arg.keyword.empty() ? k : parameter_named(file, call, arg, parameters);
    if (given[arg.parameter]) {
      throw file.error(arg.span, concat("the argument ", in_quotes(arg.keyword), " is given twice"));
    }
    given[arg.parameter] = true;
  }

  for (std::size_t k = 0; k < parameters.size(); ++k) {
    const std::optional<Expr>& fallback = parameters[k].fallback;
    if (given[k]) continue;
    if (!fallback) {
      throw file.error(call.span, concat(callee_name(call), " lacks its argument ", in_quotes(parameters[k].name)),
                       usage_hint(call, parameters));
    }
    Expr& filled_in = call.args.emplace_back(*fallback);
    filled_in.parameter = k;
    filled_in.is_default = true;
  }

  for (std::size_t k = 0; k < call.args.size(); ++k) call.args[k].written_at = k;
}

// A repeated parameter, such as that of `max`, becomes one for each argument that the call gives by position.
std::vector<Parameter> parameters_of(const BuiltinInfo& builtin, const Expr& call) {
  std::vector<Parameter> parameters;
  for (const BuiltinParameter& declared : builtin.parameters.all()) {
    Parameter parameter{std::string(declared.name), std::nullopt, declared.is_keyword_only};
    std::ptrdiff_t copies = 1;
    switch (declared.presence) {
      case BuiltinParameter::Presence::required: break;
      case BuiltinParameter::Presence::optional: parameter.fallback = Expr{.span = call.span}; break;
      case BuiltinParameter::Presence::defaulted:
        parameter.fallback = Expr{.kind = ExprKind::integer, .span = call.span, .value = declared.fallback};
        break;
      case BuiltinParameter::Presence::repeated:
        copies = std::max(copies, std::ranges::count(call.args, std::string(), &Expr::keyword));
        break;
    }
    parameters.insert(parameters.end(), static_cast<std::size_t>(copies), parameter);
  }
  return parameters;
}

}  // namespace

void bind_arguments(const SourceFile& file, Expr& call, const BuiltinInfo& builtin) {
  match_arguments(file, call, parameters_of(builtin, call));
  std::ranges::sort(call.args, {}, &Expr::parameter);
  call.kind = ExprKind::builtin;
  call.builtin = &builtin;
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

void bind_arguments(const SourceFile& file, Expr& call, std::span<const Expr> parameters) {
  std::vector<Parameter> all;
  for (const Expr& parameter : parameters) {
    const bool has_default = !parameter.args.empty();
    all.push_back({parameter.text, has_default ? std::optional(parameter.operand()) : std::nullopt});
  }
  match_arguments(file, call, all);
  call.kind = ExprKind::call;
}

}  // namespace whowins::lang
