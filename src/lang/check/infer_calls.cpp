#include <algorithm>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "lang/check/inference.hpp"
#include "lang/check/names.hpp"

namespace whowins::lang {
namespace {

constexpr std::size_t kMostTypedNodes = 1'000'000;
constexpr std::size_t kNodesOfAFunction = 10;  // what it costs beside its expressions

// Turns `return a if c else b` into an `if` statement, so that the two may differ in type.
void split_conditional_returns(Block& body) {
  walk_statements(body, [](Stmt& stmt) {
    if (stmt.kind != StmtKind::return_value || stmt.exprs.empty() || !stmt.exprs[0].is(ExprKind::conditional)) return;
    std::vector<Expr> parts = std::move(stmt.exprs[0].args);
    stmt.kind = StmtKind::branch;
    stmt.exprs = {parts[0]};
    for (const Expr& value : std::span(parts).subspan(1))
      stmt.blocks.push_back({Stmt{StmtKind::return_value, value.span, {value}}});
  });
}

}  // namespace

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
  if (!expr.has_typed_callee) bind(expr);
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
  const Function& caller = program_.functions[current_];
  bool found = false;
  if (caller.returns_text) for_each_returned(caller, [&](const Expr& value) { found |= &value == &call; });
  return found;
}

void Inference::bind(Expr& expr) {
  const Origin origin{&module_.functions[expr.callee], current_, expr.span, is_returned_as_text(expr)};
  expr.has_typed_callee = true;
  // Recursion stays within one typed copy. An entry point has rules of its own for what it returns, so it gets a twin.
  for (std::size_t caller = current_; origins_[caller].caller != caller; caller = origins_[caller].caller) {
    if (origins_[caller].written != origin.written || origins_[caller].for_text != origin.for_text) continue;
    expr.callee = caller;
    return;
  }
  std::string signature = concat(expr.callee, origin.for_text ? " as text:" : ":");
  for (const Expr& arg : expr.args) {
    const std::string part = TypeSolver::signature(arg.type);
    signature = part.empty() || signature.empty() ? "" : concat(signature, arg.parameter, '=', part);
  }
  // An empty list may take another type from each caller.
  walk(origin.written->body, [&](const Expr& part) {
    if (part.is(ExprKind::list) && part.args.empty()) signature.clear();
  });
  if (const auto found = by_signature_.find(signature); found != by_signature_.end()) {
    expr.callee = found->second;
    return;
  }
  expr.callee = instantiate(*origin.written, origin);
  if (!signature.empty()) by_signature_[signature] = expr.callee;
}

}  // namespace whowins::lang
