// A helper may be called with arguments of different types, so these rules give each call a typed copy of it.
#include <algorithm>

#include "base/text.hpp"
#include "lang/check/arguments.hpp"
#include "lang/check/inference.hpp"
#include "lang/syntax/templates.hpp"

namespace whowins::lang {
namespace {

// Helpers that each call the next with two types need exponentially many copies. This bounds the memory that all
// copies take.
constexpr std::size_t kMostTypedNodes = 1'000'000;
// A copy takes memory even if it has no expressions, so it counts as this many more.
constexpr std::size_t kNodesOfAFunction = 10;

// What becomes text may differ in type. So `return a if c else b` and `return a or b` turn into `if` statements, and
// `return [a, b]` into that of a tuple, which prints the same.
void loosen_returns(Function& function, TypeSolver& types) {
  walk_statements(function.body, [&](Stmt& stmt) {
    if (!stmt.returns_a_value()) return;
    Expr& value = stmt.value();
    const auto is_text = [](const Expr& item) { return item.is(ExprKind::string) || item.is(ExprKind::format); };
    if (value.is(ExprKind::list) && std::ranges::any_of(value.args, is_text)) value.kind = ExprKind::tuple;

    if (value.is(ExprKind::logical_or) && !value.is_guarded_or()) {
      const Expr first = add_variable(function, types, "first", value.span);
      const Expr test{.kind = ExprKind::assignment, .span = value.span, .args = {first, value.left()}};
      value.become({.kind = ExprKind::conditional, .span = value.span, .args = {test, first, value.right()}});
    }
    if (!value.is(ExprKind::conditional)) return;

    const Expr conditional = std::move(value);
    stmt.kind = StmtKind::branch;
    stmt.exprs = {conditional.condition()};
    for (const Expr* arm : {&conditional.if_true(), &conditional.if_false()}) {
      stmt.blocks.push_back({Stmt{StmtKind::return_value, arm->span, {*arm}}});
    }
  });
}

// Whether it makes an empty container or a None, which may take another type from each caller.
bool has_open_type(const Function& function) {
  bool found = false;
  walk(function.body, [&](const Expr& expr) {
    const bool makes_nothing = expr.args.empty() || expr.args.front().is(ExprKind::absent);
    found |= expr.is(ExprKind::none);
    found |= makes_nothing && (expr.is(ExprKind::list) || expr.is(Builtin::to_list) || expr.is(Builtin::to_set) ||
                               expr.is(Builtin::to_dict));
  });
  return found;
}

// Returns a key that two calls share if one typed copy can serve both, or "" if this call needs a copy of its own.
std::string sharing_key(const Expr& call, std::size_t written, const Function& function, bool for_text) {
  // Each place in the prelude's function becomes that of the call.
  if (function.is_builtin || !call.is(ExprKind::call)) return "";

  std::string key = concat(written, for_text ? " as text:" : ":");
  for (const Expr& arg : call.args) {
    const std::string signature = TypeSolver::signature(arg.type);
    if (signature.empty()) return "";
    key += concat(arg.parameter, '=', signature);
  }
  return has_open_type(function) ? "" : key;
}

// The classes that a parameter of the prelude takes, or 0 for all.
Classes classes_of(const Parameter& parameter) {
  Classes classes = 0;
  for (const std::string_view name : split(parameter.annotation, '|')) classes |= class_named(name);
  return (classes & kInt) != 0 ? classes | kBool | kInfinity : classes;
}

// An overload for a range gets its three bounds, so that the range takes no memory.
bool takes_bounds(const Parameter& parameter) { return parameter.annotation == "range"; }

bool has_kind_of(const Type& type, Classes classes) {
  for (Classes bit = 1; bit != 0 && bit <= classes; bit <<= 1) {
    if ((classes & bit) != 0 && (type.is(kind_of(bit)) || (bit == kTuple && type.is(TypeKind::tuple)))) return true;
  }
  return false;
}

}  // namespace

Expr add_variable(Function& typed, TypeSolver& types, std::string_view name, Span span) {
  Expr local{.kind = ExprKind::local,
             .span = span,
             .text = std::string(name),
             .slot = typed.slots++,
             .variable = typed.variables.size()};
  typed.variables.push_back({local.text, local.slot, false, types.make()});
  return local;
}

// Makes a typed copy of a function, and returns its index.
std::size_t Inference::instantiate(Origin origin) {
  const Function& function = module_.functions[origin.written];
  walk(function.body, [&](const Expr&) { ++nodes_; });
  nodes_ += kNodesOfAFunction;
  if (nodes_ > kMostTypedNodes) {
    errors_.add(error(origin.call, "these helpers are called with too many different types"));
    errors_.throw_if_any();
  }

  Function& typed = program_.functions.emplace_back(function);
  typed.index = origins_.size();
  typed.written = origin.written;
  origins_.push_back(origin);
  if (typed.is_builtin) move_to(typed, origin.call);

  for (Variable& variable : typed.variables) variable.type = types_.make();
  for (Expr& parameter : typed.parameters) parameter.type = typed.variables[parameter.variable].type;
  typed.result = types_.make();
  if (typed.is_generator) types_.add_callees(types_.give(typed.result, kIterator), {typed.index});
  typed.returns_text = origin.for_text && typed.returns_values;
  if (typed.returns_text) {
    loosen_returns(typed, types_);
    types_.give(typed.result, kStr);
  }

  // Nothing is known of the new function yet, so it is too early for a guess.
  enter(Stage::forwards);
  return typed.index;
}

// Decides what a call runs, as soon as the types of its arguments tell.
void Inference::bind(Expr& call) {
  for (Expr& arg : call.args) infer(arg.is(ExprKind::starred) ? arg.operand() : arg);
  if (call.has_starred() && !spread_tuples(call)) return;
  if (call.is_method_call() && call.overloads.empty()) call.overloads = prelude_.methods(call.text);
  if (call.has_starred()) spread_lists(call);

  // Where a built-in method has rivals in the prelude, they are those of tables or for other keywords.
  const BuiltinInfo* builtin = call.candidate;
  const bool has_receiver = call.is_method_call() && !call.args.empty();
  if (has_receiver && known(call.operand()).is(TypeKind::unknown) && !may_guess()) return;
  const bool is_for_table = has_receiver && known(call.operand()).is_table();
  if (builtin != nullptr && (call.overloads.empty() || (!is_for_table && !builtin->is_used_up() &&
                                                        !misfit(call, parameters_of(*builtin, call))))) {
    bind_arguments(program_.file, call, *builtin);
    return apply_rule(call);
  }

  const std::optional<std::size_t> written = overload_for(call, call.overloads);
  if (!written) return;
  const Function& function = module_.functions[*written];
  bind_arguments(program_.file, call, function.signature);
  for (Expr& arg : call.args) {
    if (function.is_builtin && takes_bounds(function.signature[arg.parameter])) {
      arg.become({.kind = ExprKind::tuple, .span = arg.span, .args = arg.args});
    }
    infer(arg);
  }
  call.callee = typed_copy_for(call, *written);
  call.has_typed_callee = true;
  apply_rule(call);
}

// Finds among the first `count` arguments one whose class the function does not take, or gives null. Returns nothing
// while their types are too little known.
std::optional<const Expr*> Inference::first_refused(const Expr& call, const Function& function, std::size_t count) {
  for (std::size_t k = 0; function.is_builtin && k < count; ++k) {
    const Expr& arg = call.args[k];
    const Parameter& parameter = function.signature[parameter_of(call, k, function.signature)];
    const Classes wanted = classes_of(parameter);
    if (wanted == 0) continue;
    const Type& type = known(arg);
    if (type.own_classes() == 0 && !may_guess()) return std::nullopt;

    const bool fits =
        type.own_classes() == 0 ? type.is(TypeKind::unknown) || has_kind_of(type, wanted) : type.may_be(wanted);
    if (takes_bounds(parameter) ? !arg.is(Builtin::range) : !fits) return &arg;
  }
  return nullptr;
}

// Returns the first that takes the arguments, or nothing while their types are too little known.
std::optional<std::size_t> Inference::overload_for(const Expr& call, std::span<const std::size_t> overloads) {
  std::optional<Misfit> problem;
  if (call.candidate != nullptr) problem = misfit(call, parameters_of(*call.candidate, call));
  const Expr* unwanted = nullptr;

  for (const std::size_t overload : overloads) {
    const Function& function = module_.functions[overload];
    std::optional<Misfit> own = misfit(call, function.signature);
    // A method of another type says nothing of how this one is called.
    const std::size_t judged = !own ? call.args.size() : std::size_t{call.is_method_call() && !call.args.empty()};

    const std::optional<const Expr*> refused = first_refused(call, function, judged);
    if (!refused) return std::nullopt;

    if (*refused != nullptr) {
      if (unwanted == nullptr || *refused > unwanted) unwanted = *refused;
    } else if (own) {
      // The last overload is the most general, and so makes the best example.
      if (call.candidate == nullptr || !problem) problem = std::move(own);
    } else {
      return overload;
    }
  }

  const bool is_receiver = call.is_method_call() && unwanted == call.args.data();
  if ((unwanted == nullptr || is_receiver) && problem) throw error(problem->span, problem->cause, problem->hint);
  if (unwanted == nullptr) throw error(call.span, concat(in_quotes(call.plain_name()), " cannot be called"));
  if (is_receiver) {
    throw error(call.span, concat(type_name(*unwanted->type), " has no method ", in_quotes(call.plain_name())));
  }
  throw error(unwanted->span, concat(call.plain_name(), "() cannot take ", type_name(*unwanted->type), " here"));
}

void Inference::call(Expr& expr) {
  const Function& callee = program_.functions[expr.callee];
  for (Expr& arg : expr.args) {
    infer(arg);
    pass_argument(arg, callee, arg.parameter);
  }
  flow(expr, callee.result, expr.type, "the call");
}

void Inference::pass_argument(const Expr& arg, const Function& callee, std::size_t parameter) {
  const Expr& local = callee.parameters[parameter];
  flow(arg, local.type, concat("the parameter ", in_quotes(local.text), " of ", callee.name, "()"));

  // The overload was chosen by the first class that was seen, and must suit the others too.
  const Parameter& declared = callee.signature[parameter];
  const Classes wanted = callee.is_builtin && !takes_bounds(declared) ? classes_of(declared) : 0;
  if (wanted == 0) return;
  if (known(arg).is(TypeKind::unknown) && may_guess()) types_.give(arg.type, wanted & (0 - wanted));
  if ((known(arg).own_classes() & ~wanted) == 0) return;
  throw error(arg.span, concat("this is ", type_name(known(arg)), ", and those differ in what is done here"),
              "convert it to one of them");
}

bool Inference::is_returned_as_text(const Expr& call) const {
  const Function& caller = current_function();
  bool found = false;
  if (caller.returns_text) for_each_returned(caller, [&](const Expr& value) { found |= &value == &call; });
  return found;
}

// Finds or makes the typed copy of a written function that a call or a closure runs.
std::size_t Inference::typed_copy_for(const Expr& call, std::size_t written) {
  const Function& function = module_.functions[written];
  const bool may_give_text = call.is(ExprKind::call) && !function.is_builtin && !function.is_generator;
  const Origin origin{written, current_, call.span, may_give_text && is_returned_as_text(call)};

  // A helper that is given a generator may well call itself with a list.
  const auto takes_like_arguments = [&](const Function& copy) {
    return std::ranges::none_of(call.args, [&](const Expr& arg) {
      const Type& given = known(arg);
      const Type& taken = known(copy.parameters[arg.parameter]);
      const bool both_known = !given.is(TypeKind::unknown) && !taken.is(TypeKind::unknown);
      return both_known && given.is(TypeKind::iterator) != taken.is(TypeKind::iterator);
    });
  };

  // Recursion stays within one typed copy. An entry point has rules of its own for what it returns, so a call of it
  // gets another copy.
  for (std::size_t caller = current_; !is_entry_point(caller); caller = origins_[caller].caller) {
    const bool is_same = origins_[caller].written == written && origins_[caller].for_text == origin.for_text;
    if (is_same && takes_like_arguments(program_.functions[caller])) return caller;
  }

  const std::string key = sharing_key(call, written, function, origin.for_text);
  if (const auto found = shared_copies_.find(key); found != shared_copies_.end()) return found->second;

  const std::size_t copy = instantiate(origin);
  if (!key.empty()) shared_copies_[key] = copy;
  return copy;
}

// A closure learns how many arguments it takes, and their types, from where it is called.
void Inference::closure(Expr& expr) {
  for (Expr& arg : expr.args) infer(arg);
  const std::vector<Type*> signature = types_.give(expr.type, kFunction)->items;
  if (signature.empty()) return;

  const std::size_t parameters = signature.size() - 1;
  if (!expr.has_typed_callee) {
    for (std::size_t k = 0; k < expr.args.size(); ++k) expr.args[k].parameter = parameters + k;
    expr.callee = typed_copy_for(expr, function_behind(expr, parameters));
    expr.has_typed_callee = true;
  }

  Function& callee = program_.functions[expr.callee];
  callee.is_closure = true;
  types_.add_callees(expr.type, {callee.index});
  for (std::size_t k = 0; k < parameters; ++k) pass_argument({.span = expr.span, .type = signature[k + 1]}, callee, k);
  for (const Expr& arg : expr.args) pass_argument(arg, callee, arg.parameter);
  flow(expr, callee.result, signature.front(), "the result of this function");
}

// Returns a written function that takes this many arguments and then those that the closure holds. Unless the closure's
// own function is one, that is a new one which only makes the call.
std::size_t Inference::function_behind(const Expr& closure, std::size_t parameters) {
  if (closure.overloads.size() == 1 && !module_.functions[closure.overloads.front()].is_builtin) {
    const std::vector<Parameter>& signature = module_.functions[closure.overloads.front()].signature;
    const auto is_plain = [](const Parameter& parameter) {
      return !parameter.is_keyword_only && !parameter.takes_the_rest;
    };
    if (signature.size() == parameters + closure.args.size() &&
        std::ranges::all_of(closure.args, is_capture_keyword, &Expr::keyword) &&
        std::ranges::all_of(std::span(signature).first(parameters), is_plain)) {
      return closure.overloads.front();
    }
  }

  Expr call{.kind = ExprKind::named_call,
            .text = closure.text,
            .candidate = closure.candidate,
            .overloads = closure.overloads};
  for (std::size_t k = 0; k < parameters + closure.args.size(); ++k) {
    // Only the receiver of a method is held without a keyword.
    const Expr* held = k < parameters ? nullptr : &closure.args[k - parameters];
    Expr& arg = *call.args.insert(held != nullptr && held->keyword.empty() ? call.args.begin() : call.args.end(),
                                  parameter_of_relay(k));
    if (held != nullptr) arg.keyword = held->keyword;
    arg.is_default = held != nullptr && held->is_default;
  }
  return add_relay(concat("call_", closure.plain_name()), std::move(call));
}

Expr Inference::parameter_of_relay(std::size_t index) {
  return {.kind = ExprKind::local, .text = "x", .slot = index, .variable = index};
}

// Writes a function that only makes this call, whose arguments are its parameters in any order. Returns its index.
std::size_t Inference::add_relay(std::string name, Expr call) {
  Function relay{.name = std::move(name),
                 .slots = call.args.size(),
                 .returns_values = true,
                 .reaches_its_end = false,
                 .is_builtin = true};
  for (std::size_t k = 0; k < call.args.size(); ++k) {
    const Expr& local = relay.parameters.emplace_back(parameter_of_relay(k));
    relay.signature.push_back({local.text});
    relay.variables.push_back({local.text, k});
  }
  relay.body.push_back({StmtKind::return_value, {}, {std::move(call)}});
  module_.functions.push_back(std::move(relay));
  return module_.functions.size() - 1;
}

void Inference::value_call(Expr& expr) {
  for (Expr& arg : expr.args) infer(arg.is(ExprKind::starred) ? arg.operand() : arg);
  const Type& callee = known(expr.operand());
  if (!callee.is(TypeKind::unknown) && !callee.is(TypeKind::function)) {
    const Expr& operand = expr.operand();
    if (operand.is_variable() || operand.is(ExprKind::cell)) {
      throw error(operand.span, concat(in_quotes(operand.text), " is a variable here, so it cannot be called"),
                  "give the variable another name");
    }
    throw error(operand.span, concat(type_name(callee), " cannot be called"), "is a comma or an operator missing?");
  }
  if (expr.operand().is(ExprKind::error) || (callee.is(TypeKind::unknown) && !may_guess())) return;
  if (expr.has_starred() && !spread_tuples(expr)) return;

  for (const Expr& arg : expr.args) {
    if (arg.keyword.empty() && !arg.is(ExprKind::starred)) continue;
    throw error(arg.span, "a function in a variable takes only arguments by position, whose number is known",
                "name the values one by one");
  }

  const std::size_t parameters = expr.args.size() - 1;
  if (!callee.items.empty() && callee.items.size() != 1 + parameters) {
    throw error(expr.span,
                concat("this function is called with ", counted(callee.items.size() - 1, "argument"), " elsewhere"));
  }
  const std::vector<Type*> signature = types_.shape_function(expr.operand().type, parameters)->items;
  for (std::size_t k = 1; k <= parameters; ++k) flow(expr.args[k], signature[k], "this parameter");
  flow(expr, signature.front(), expr.type, "the call");
}

}  // namespace whowins::lang
