// A helper may be called with arguments of different types, so these rules give each call a typed copy of it.
#include "base/text.hpp"
#include "lang/check/inference.hpp"

namespace whowins::lang {
namespace {

// Helpers that each call the next with two types need exponentially many copies. This bounds the memory that all
// copies take.
constexpr std::size_t kMostTypedNodes = 1'000'000;
// A copy takes memory even if it has no expressions, so it counts as this many more.
constexpr std::size_t kNodesOfAFunction = 10;

// Turns `return a if c else b` into an `if` statement, so that the two may differ in type.
void split_conditional_returns(Block& body) {
  walk_statements(body, [](Stmt& stmt) {
    if (!stmt.returns_a_value() || !stmt.value().is(ExprKind::conditional)) return;

    const Expr conditional = std::move(stmt.value());
    stmt.kind = StmtKind::branch;
    stmt.exprs = {conditional.condition()};
    for (const Expr* value : {&conditional.if_true(), &conditional.if_false()}) {
      stmt.blocks.push_back({Stmt{StmtKind::return_value, value->span, {*value}}});
    }
  });
}

bool has_an_empty_list(const Function& function) {
  bool found = false;
  walk(function.body, [&](const Expr& expr) { found |= expr.is(ExprKind::list) && expr.args.empty(); });
  return found;
}

// Returns a key that two calls share if one typed copy can serve both, or "" if this call needs a copy of its own.
std::string sharing_key(const Expr& call, const Function& written, bool for_text) {
  std::string key = concat(call.callee, for_text ? " as text:" : ":");
  bool is_known = true;
  for (const Expr& arg : call.args) {
    const std::string signature = TypeSolver::signature(arg.type);
    is_known &= !signature.empty();
    key += concat(arg.parameter, '=', signature);
  }

  // An empty list may take another type from each caller.
  return is_known && !has_an_empty_list(written) ? key : "";
}

}  // namespace

// Makes a typed copy of a function, and returns its index.
std::size_t Inference::instantiate(const Function& function, Origin origin) {
  walk(function.body, [&](const Expr&) { ++nodes_; });
  nodes_ += kNodesOfAFunction;
  if (nodes_ > kMostTypedNodes) throw error(origin.call, "these helpers are called with too many different types");

  Function& typed = program_.functions.emplace_back(function);
  typed.index = origins_.size();
  origins_.push_back(origin);

  for (Variable& variable : typed.variables) variable.type = types_.make();
  for (Expr& parameter : typed.parameters) parameter.type = typed.variables[parameter.variable].type;
  typed.result = types_.make(!typed.returns_values && typed.reaches_its_end ? TypeKind::none : TypeKind::unknown);
  typed.returns_text = origin.for_text && typed.returns_values;
  if (typed.returns_text) {
    split_conditional_returns(typed.body);
    types_.flow(str_, typed.result);
  }
  return typed.index;
}

void Inference::call(Expr& expr) {
  for (Expr& arg : expr.args) {
    if (infer(arg)->is(TypeKind::none)) throw error(arg.span, "this returns nothing, so it cannot be an argument");
  }

  if (!expr.has_typed_callee) {
    expr.callee = typed_copy_for(expr);
    expr.has_typed_callee = true;
  }
  pass_arguments(expr);
  flow(expr, program_.functions[expr.callee].result, expr.type, "the call");
}

void Inference::pass_arguments(const Expr& call) {
  const Function& callee = program_.functions[call.callee];
  for (const Expr& arg : call.args) {
    const Expr& parameter = callee.parameters[arg.parameter];
    flow(arg, parameter.type, concat("the parameter ", in_quotes(parameter.text), " of ", callee.name, "()"));
  }
}

bool Inference::is_returned_as_text(const Expr& call) const {
  const Function& caller = current_function();
  bool found = false;
  if (caller.returns_text) for_each_returned(caller, [&](const Expr& value) { found |= &value == &call; });
  return found;
}

// Finds or makes the typed copy that a call runs. The call still refers to the function as it is written.
std::size_t Inference::typed_copy_for(const Expr& call) {
  const Origin origin{&module_.functions[call.callee], current_, call.span, is_returned_as_text(call)};

  // Recursion stays within one typed copy. An entry point has rules of its own for what it returns, so a call of it
  // gets another copy.
  for (std::size_t caller = current_; !is_entry_point(caller); caller = origins_[caller].caller) {
    if (origins_[caller].written == origin.written && origins_[caller].for_text == origin.for_text) return caller;
  }

  const std::string key = sharing_key(call, *origin.written, origin.for_text);
  if (const auto found = shared_copies_.find(key); found != shared_copies_.end()) return found->second;

  const std::size_t copy = instantiate(*origin.written, origin);
  if (!key.empty()) shared_copies_[key] = copy;
  return copy;
}

}  // namespace whowins::lang
