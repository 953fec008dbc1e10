// A `*` in a call becomes plain arguments, such as `f(t[0], t[1])` for `f(*t)`. A tuple's type says how many those are.
// For any other sequence the parameters do, and its length is checked when the call runs.
#include <algorithm>

#include "base/text.hpp"
#include "lang/check/arguments.hpp"
#include "lang/check/inference.hpp"
#include "lang/syntax/parser.hpp"

namespace whowins::lang {
namespace {

Expr number_at(Span span, std::size_t value) {
  return {.kind = ExprKind::integer, .span = span, .value = static_cast<Int>(value)};
}

Expr compound(ExprKind kind, std::vector<Expr> args) {
  return {.kind = kind, .span = args.front().span, .args = std::move(args)};
}

Expr builtin_call(const SourceFile& file, std::string_view name, std::vector<Expr> args) {
  Expr call = compound(ExprKind::named_call, std::move(args));
  call.text = name;
  bind_arguments(file, call, *find_builtin(name));
  return call;
}

bool is_starred(const Expr& arg) { return arg.is(ExprKind::starred); }
bool takes_the_rest(const Parameter& parameter) { return parameter.takes_the_rest; }

// What a parameter gets if the sequence ends before it, or nothing if it needs a value.
std::optional<Expr> fallback_in(const Expr& call, const Parameter& parameter) {
  const auto passed = std::ranges::find(call.args, parameter.name, &Expr::keyword);
  std::optional<Expr> fallback = passed != call.args.end() ? *passed : parameter.fallback;
  if (fallback) fallback->keyword.clear();
  return fallback;
}

// The parameters from `first` on that arguments by position can reach.
std::span<const Parameter> open_parameters(const Expr& call, std::span<const Parameter> parameters, std::size_t first) {
  const auto is_closed = [&](const Parameter& parameter) {
    const auto is_given = [&](const Expr& arg) { return arg.keyword == parameter.name && !arg.is_default; };
    const bool has_no_value = parameter.fallback && fallback_in(call, parameter)->is(ExprKind::absent);
    return parameter.is_keyword_only || parameter.takes_the_rest || has_no_value ||
           std::ranges::any_of(call.args, is_given);
  };
  const auto named = std::ranges::find_if(parameters, is_closed) - parameters.begin();
  return parameters.first(static_cast<std::size_t>(named)).subspan(std::min(first, static_cast<std::size_t>(named)));
}

}  // namespace

// Returns two expressions for the sequence: one that evaluates it and checks its length, and one that names it again.
std::pair<Expr, Expr> Inference::named_once(Expr whole, std::size_t least, std::optional<std::size_t> most) {
  const Span span = whole.span;
  Expr again = whole;
  Expr checked =
      builtin_call(program_.file, "_spread",
                   operands(std::move(whole), number_at(span, least), number_at(span, most.value_or(INT32_MAX))));
  if (again.is_variable()) return {std::move(checked), std::move(again)};

  again = add_variable(current_function(), types_, "arguments", span);
  return {compound(ExprKind::assignment, operands(again, std::move(checked))), again};
}

// Spreads the tuples of a fixed size, and makes all else that has a star a sequence. Says whether the types allowed
// that.
bool Inference::spread_tuples(Expr& call) {
  const auto is_unknown = [](const Expr& arg) { return is_starred(arg) && known(arg.operand()).is(TypeKind::unknown); };
  const auto is_tuple = [](const Expr& arg) { return is_starred(arg) && known(arg.operand()).is(TypeKind::tuple); };
  if ((std::ranges::any_of(call.args, is_unknown) && !may_guess()) ||
      (std::ranges::any_of(call.args, is_tuple) && !may_commit())) {
    return false;
  }

  std::vector<Expr> spread;
  for (Expr& arg : call.args) {
    if (!is_tuple(arg)) {
      if (is_starred(arg) && !known(arg.operand()).is(TypeKind::list)) {
        arg.operand() = builtin_call(program_.file, "tuple", operands(std::move(arg.operand())));
      }
      spread.push_back(std::move(arg));
      continue;
    }

    const std::size_t size = known(arg.operand()).items.size();
    if (size == 0 && !arg.operand().is_variable() && !arg.operand().args.empty()) {
      throw error(arg.span, "this is always empty, so it gives no arguments", "leave it out");
    }
    auto [first, again] = named_once(std::move(arg.operand()), size, size);
    for (std::size_t k = 0; k < size; ++k) {
      spread.push_back(compound(ExprKind::index, operands(k == 0 ? first : again, number_at(arg.span, k))));
    }
  }

  call.args = std::move(spread);
  for (Expr& arg : call.args) infer(is_starred(arg) ? arg.operand() : arg);
  return true;
}

// Chooses the function, and leaves a star only among the arguments that its `*rest` takes.
void Inference::spread_lists(Expr& call) {
  const auto fits_any_number = [&](std::size_t overload) {
    const std::vector<Parameter>& signature = module_.functions[overload].signature;
    const auto is_taken = [&](const Expr& arg) {
      return arg.keyword.empty() || std::ranges::find(signature, arg.keyword, &Parameter::name) != signature.end();
    };
    return std::ranges::any_of(signature, takes_the_rest) && std::ranges::all_of(call.args, is_taken);
  };

  std::vector<Parameter> parameters;
  if (const auto found = std::ranges::find_if(call.overloads, fits_any_number); found != call.overloads.end()) {
    call.overloads = {std::size_t{*found}};
    call.candidate = nullptr;
    parameters = module_.functions[call.overloads.front()].signature;
  } else if (call.candidate != nullptr) {
    const bool takes_position = call.candidate->form == Builtin::value_of;
    parameters = parameters_of(*call.candidate,
                               {.args = std::vector<Expr>(takes_position ? program_.position->items.size() : 0)});
  } else if (!call.overloads.empty()) {
    parameters = module_.functions[call.overloads.front()].signature;
  }

  spread_over(call, parameters);
  for (Expr& arg : call.args) infer(is_starred(arg) ? arg.operand() : arg);
}

void Inference::spread_over(Expr& call, std::span<const Parameter> parameters) {
  const auto star = std::ranges::find_if(call.args, is_starred);
  auto end = std::ranges::find_if(call.args, [](const Expr& arg) { return !arg.keyword.empty(); });
  std::span<const Parameter> open =
      open_parameters(call, parameters, static_cast<std::size_t>(star - call.args.begin()));
  const bool has_rest = std::ranges::any_of(parameters, takes_the_rest);
  if (open.empty() && has_rest) return;
  if (open.empty()) throw error(star->span, concat("too many arguments for ", call.plain_name(), "()"));

  // Arguments after the star keep their own types if it is clear which parameters they are for.
  const auto needs_value = [&](const Parameter& parameter) { return !fallback_in(call, parameter); };
  const auto after = static_cast<std::size_t>(end - star - 1);
  if (!has_rest && after < open.size() && std::none_of(star + 1, end, is_starred) &&
      std::ranges::all_of(open, needs_value)) {
    open = open.first(open.size() - after);
    end = star + 1;
  }

  const Span span = star->span;
  const auto least = static_cast<std::size_t>(std::ranges::count_if(open, needs_value));
  auto [first, again] = named_once(end == star + 1 ? star->operand() : compound(ExprKind::tuple, {star, end}), least,
                                   has_rest ? std::nullopt : std::optional(open.size()));
  std::vector<Expr> spread(call.args.begin(), star);
  for (std::size_t k = 0; k < open.size(); ++k) {
    const Expr& whole = k == 0 ? first : again;
    if (k < least) {
      spread.push_back(compound(ExprKind::index, operands(whole, number_at(span, k))));
      continue;
    }
    Expr is_there =
        compound(ExprKind::compare, operands(builtin_call(program_.file, "len", operands(whole)), number_at(span, k)));
    is_there.comparisons = {{Operator::greater}};
    Expr item = compound(ExprKind::index, operands(again, number_at(span, k)));
    spread.push_back(compound(ExprKind::conditional,
                              operands(std::move(is_there), std::move(item), fallback_in(call, open[k]).value())));
  }

  if (has_rest) {
    Expr rest = compound(ExprKind::slice, operands(again, number_at(span, open.size()), Expr(), Expr()));
    spread.push_back(compound(ExprKind::starred, operands(std::move(rest))));
  }
  spread.insert(spread.end(), end, call.args.end());
  call.args = std::move(spread);
}

}  // namespace whowins::lang
