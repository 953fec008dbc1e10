// Matches the arguments of a call with parameters, by position and by keyword.
#include <algorithm>
#include <optional>
#include <utility>

#include "base/text.hpp"
#include "lang/check/names.hpp"

namespace whowins::lang {
namespace {

struct Parameter {
  std::string name;
  std::optional<Expr> fallback;
  bool keyword_only = false;
};

std::string callee_name(const Expr& call) { return concat(call.text.substr(call.text.starts_with('.') ? 1 : 0), "()"); }

std::string usage_hint(const Expr& call, std::span<const Parameter> parameters) {
  std::string list;
  for (const Parameter& parameter : parameters.subspan(call.text.starts_with('.') ? 1 : 0)) {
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

void match_arguments(const SourceFile& file, Expr& call, std::span<const Parameter> parameters) {
  std::vector<bool> given(parameters.size());
  for (std::size_t k = 0; k < call.args.size(); ++k) {
    Expr& arg = call.args[k];
    if (arg.keyword.empty() && (k >= parameters.size() || parameters[k].keyword_only)) {
      throw file.error(arg.span, concat("too many arguments for ", callee_name(call)), usage_hint(call, parameters));
    }
    arg.parameter = arg.keyword.empty() ? k : parameter_named(file, call, arg, parameters);
    if (given[arg.parameter])
      throw file.error(arg.span, concat("the argument ", in_quotes(arg.keyword), " is given twice"));
    given[arg.parameter] = true;
  }
  for (std::size_t k = 0; k < parameters.size(); ++k) {
    const std::optional<Expr>& fallback = parameters[k].fallback;
    if (given[k]) continue;
    if (!fallback) {
      throw file.error(call.span, concat(callee_name(call), " lacks its argument ", in_quotes(parameters[k].name)),
                       usage_hint(call, parameters));
    }
    call.args.emplace_back(*fallback).parameter = k;
  }
}

std::vector<Parameter> parameters_of(const BuiltinInfo& builtin, const Expr& call) {
  std::vector<Parameter> parameters;
  bool keyword_only = false;
  for (const std::string_view word : split(builtin.parameters, ' ')) {
    if (word.starts_with('*')) {
      const auto positional = std::ranges::count(call.args, std::string(), &Expr::keyword);
      if (word != "*")
        parameters.resize(static_cast<std::size_t>(std::max<std::ptrdiff_t>(positional, 1)),
                          {std::string(word.substr(1))});
      keyword_only = true;
    } else if (!word.empty()) {
      const std::size_t mark = word.find_first_of("=?");
      Parameter& parameter = parameters.emplace_back(Parameter{std::string(word.substr(0, mark)), {}, keyword_only});
      if (mark == std::string_view::npos) continue;
      const std::string number(word.substr(mark + 1));
      parameter.fallback = Expr{.kind = number.empty() ? ExprKind::absent : ExprKind::integer,
                                .span = call.span,
                                .value = number.empty()    ? 0
                                         : number == "max" ? kIntMax
                                                           : std::stoll(number)};
    }
  }
  return parameters;
}

}  // namespace

void bind_arguments(const SourceFile& file, Expr& call, const BuiltinInfo& builtin) {
  match_arguments(file, call, parameters_of(builtin, call));
  std::ranges::sort(call.args, {}, &Expr::parameter);
  call.kind = ExprKind::builtin;
  call.builtin = builtin.id;
  if (call.is(Builtin::range) && call.args[1].is(ExprKind::absent)) {
    call.args[1] = std::exchange(call.args[0], Expr{.kind = ExprKind::integer, .span = call.span});
  }
}

void bind_arguments(const SourceFile& file, Expr& call, std::span<const Expr> parameters) {
  std::vector<Parameter> all;
  for (const Expr& parameter : parameters) {
    all.push_back({parameter.text, parameter.args.empty() ? std::nullopt : std::optional(parameter.args[0])});
  }
  match_arguments(file, call, all);
  call.kind = ExprKind::call;
}

}  // namespace whowins::lang
