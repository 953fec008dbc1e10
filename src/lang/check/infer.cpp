#include <algorithm>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "lang/check/inference.hpp"
#include "lang/check/names.hpp"

namespace whowins::lang {
namespace {

constexpr std::size_t kMostTypedNodes = 1'000'000;
constexpr std::size_t kNodesOfAFunction = 10;  // what it costs beside its expressions
constexpr std::string_view kOneType = "a variable, a position and the elements of a list each keep one type";

template <class Visit>
void for_each_returned(const Function& function, const Visit& visit) {
  walk_statements(function.body, [&](const Stmt& stmt) {
    if (stmt.kind == StmtKind::return_value && !stmt.exprs.empty()) visit(stmt.exprs[0]);
  });
}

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

void infer_types(const Module& module, Program& program) { Inference(module, program).run(); }

Inference::Inference(const Module& module, Program& program)
    : module_(module),
      program_(program),
      types_(program.types),
      int_(types_.make(TypeKind::number, kFromInt)),
      bool_(types_.make(TypeKind::number, kFromBool)),
      str_(types_.make(TypeKind::string)) {}

void Inference::run() {
  for (Global& global : program_.globals) global.type = types_.make();
  add_entry_points();
  repeat_until_stable();
  types_.allow_backward_flow();
  guessing_ = true;
  repeat_until_stable();
  finish();
  check_outcomes();
}

const Function* Inference::written(std::string_view name) const {
  const auto found = std::ranges::find(module_.functions, name, &Function::name);
  return found == module_.functions.end() ? nullptr : &*found;
}

void Inference::add_entry_points() {
  const Function* move = written("move");
  const Function* part_move = written("part_move");
  if (move != nullptr && part_move != nullptr)
    throw error(part_move->span, "a file defines either move() or part_move(), not both");
  program_.is_sum = part_move != nullptr;
  if (program_.is_sum) move = part_move;
  for (const std::string_view name : {"start", "move"}) {
    if ((name == "start" ? written(name) : move) != nullptr) continue;
    std::vector<std::string> names;
    names.reserve(module_.functions.size());
    for (const Function& function : module_.functions) names.push_back(function.name);
    const Function* misspelt = written(closest(name, names));
    throw error(misspelt != nullptr ? misspelt->span : Span{}, concat("the file defines no ", name, "()"),
                misspelt != nullptr ? concat("did you mean '", name, "'?")
                                    : "'whowins games nim --source' prints a file to start from");
  }
  const std::size_t size = move->parameters.size();
  if (size == 0) throw error(move->span, concat(move->name, "() needs the position as its parameters"));

  program_.position = types_.shape(types_.make(), TypeKind::tuple, size);
  if (program_.is_sum) types_.list_item(program_.position->items[0]);
  program_.constants = &program_.functions[instantiate(module_.constants, {.written = &module_.constants})];
  program_.start = add_entry_point("start", 0);
  program_.move = add_entry_point(move->name, size);
  program_.result = add_entry_point("result", size);
  program_.canonical = add_entry_point("canonical", size);
  program_.answer = add_entry_point("answer", size + 1);
  program_.claim = add_entry_point("claim", size);
}

Function* Inference::add_entry_point(std::string_view name, std::size_t parameters) {
  const Function* function = written(name);
  if (function == nullptr) return nullptr;
  if (function->parameters.size() != parameters) {
    std::string list = name == "answer" ? "value" : "";
    for (std::size_t k = 0; name != "start" && k < program_.move->parameters.size(); ++k) {
      list += concat(list.empty() ? "" : ", ", program_.move->parameters[k].text);
    }
    throw error(function->span, concat(name, "() must have ", counted(parameters, "parameter")),
                concat("write 'def ", name, '(', list, "):'"));
  }
  const bool for_text = (name == "answer" || name == "claim") && written("answer") != nullptr;
  return &program_.functions[instantiate(*function, {function, program_.functions.size(), {}, for_text})];
}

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

void Inference::repeat_until_stable() {
  for (bool progress = true; progress;) {
    const std::size_t functions = program_.functions.size();
    for (current_ = 0; current_ < program_.functions.size(); ++current_) {
      connect_entry_points();
      walk_statements(program_.functions[current_].body, [&](Stmt& stmt) { statement(stmt); });
    }
    progress = types_.take_progress() || functions != program_.functions.size();
  }
}

void Inference::connect_entry_points() {
  const Function* function = &program_.functions[current_];
  if (function == program_.answer) flow(function->parameters[0], int_, function->parameters[0].type, "the value");
  const bool gets_position =
      origins_[current_].caller == current_ && function != program_.constants && function != program_.start;
  if (gets_position) pass_position(function, function == program_.answer ? 1 : 0);
}

void Inference::pass_position(const Function* function, std::size_t first_parameter) {
  for (std::size_t k = 0; k < program_.position->items.size(); ++k) {
    const Expr& parameter = function->parameters[first_parameter + k];
    Type* value = program_.position->items[k];
    if (k == 0 && program_.is_sum && function == program_.move) value = types_.list_item(value);
    flow(parameter, value, parameter.type, in_quotes(parameter.text));
  }
}

void Inference::return_position(const Expr& value) {
  const bool returns_parts = program_.is_sum && &program_.functions[current_] == program_.move;
  const std::size_t size = program_.position->items.size();
  if (size == 1 || returns_parts)
    return flow(value, program_.position->items[0], program_.is_sum ? "the list of parts" : "the position");
  const Type& type = known(value);
  if (!type.is(TypeKind::unknown) && (!type.is(TypeKind::tuple) || type.items.size() != size)) {
    throw error(value.span, concat("a position is a tuple of ", size, " values, but this is ", type_name(type)),
                concat("return one value for each parameter of ", program_.move->name, "()"));
  }
  flow(value, program_.position, "the position");
}

// What nothing determines, such as the items of a list that stays empty, is an int.
void Inference::finish() {
  Span at;
  const auto settle = [&](Type*& type) { type = types_.finish(type); };
  try {
    for (bool again = true; again; again = types_.take_progress() && (repeat_until_stable(), true)) {
      for (current_ = 0; current_ < program_.functions.size(); ++current_) {
        Function& function = program_.functions[current_];
        walk(function.body, [&](Expr& expr) {
          at = expr.span;
          own(expr);
          settle(expr.type);
        });
        for (Expr& parameter : function.parameters) settle(parameter.type);
        for (Variable& variable : function.variables) settle(variable.type);
        settle(function.result);
      }
      current_ = 0;
      for (Global& global : program_.globals) settle(global.type);
      settle(program_.position);
    }
  } catch (const TypeSolver::Mismatch& problem) {
    throw mismatch(at, problem, "");
  }
}

void Inference::check_outcome(const Function& function) {
  if (!function.returns_values) throw error(function.span, concat(function.name, "() must return a value"));
  for_each_returned(function, [&](const Expr& value) {
    if ((value.type->sources & ~kFromInt) != 0) {
      throw error(value.span, concat(function.name, "() cannot return a bool, because False would mean a draw"),
                  "write 'ALICE if ... else BOB', or int(...) for a number");
    }
    function.returns_text ? check_printable(value, value.type)
                          : expect(value, TypeKind::number, concat("what ", function.name, "() returns"));
  });
}

void Inference::check_outcomes() {
  for (const Function& function : program_.functions) {
    current_ = function.index;
    const bool is_entry = &function == program_.result || &function == program_.answer || &function == program_.claim;
    if (is_entry || function.returns_text) check_outcome(function);
  }
  current_ = 0;
  for (const Function* function : {program_.start, program_.canonical}) {
    if (function != nullptr && !function->returns_values)
      throw error(function->span, concat(function->name, "() must return a position"));
  }
  if (!program_.move->returns_values && program_.move->reaches_its_end) {
    bool ends_the_game = false;
    walk(program_.move->body, [&](const Expr& expr) {
      ends_the_game |= expr.is(ExprKind::call) || expr.is(Builtin::require) || expr.never_returns();
    });
    if (!ends_the_game)
      throw error(program_.move->span, concat(program_.move->name, "() must return the next position"));
  }
}

void Inference::statement(Stmt& stmt) {
  Function& function = program_.functions[current_];
  switch (stmt.kind) {
    case StmtKind::expression: infer(stmt.exprs[0]); break;
    case StmtKind::assign:
      infer(stmt.exprs[0]);
      for (Expr& target : targets_of(stmt)) {
        flow(stmt.exprs[0], own(target), "the target");
        assign(target);
      }
      break;
    case StmtKind::augment: augment(stmt); break;
    case StmtKind::remove:
      for (Expr& target : stmt.exprs) {
        infer(target);
        if (target.is(ExprKind::index) || target.is(ExprKind::slice)) {
          expect(target.args[0], TypeKind::list, "what 'del' removes from");
        } else if (!target.is(ExprKind::local)) {
          throw error(target.span, "only a local variable, an element or a slice can be deleted");
        }
      }
      break;
    case StmtKind::branch:
    case StmtKind::while_loop:
      for (Expr& condition : stmt.exprs) truth(condition);
      break;
    case StmtKind::for_loop:
      infer(stmt.exprs[0]);
      flow_items(stmt.exprs[0], own(stmt.exprs[1]), "the loop's variable");
      assign(stmt.exprs[1]);
      break;
    case StmtKind::return_value:
      if (!stmt.exprs.empty()) return_value(stmt.exprs[0]);
      if (!function.returns_values) types_.shape(function.result, TypeKind::none);
      break;
    default: break;
  }
}

void Inference::return_value(Expr& value) {
  const Function& function = program_.functions[current_];
  infer(value);
  if (&function == program_.start || &function == program_.move) return_position(value);
  if (!function.returns_text) flow(value, function.result, concat("the result of ", function.name, "()"));
}

void Inference::augment(Stmt& stmt) {
  Expr& operation = stmt.exprs[0];
  Expr& left = operation.args[0];
  Expr& right = operation.args[1];
  if (infer(left)->is(TypeKind::unknown) && !guessing_ && !infer(right)->is(TypeKind::list)) return;
  if (operation.op == Operator::add && (known(left).is(TypeKind::list) || infer(right)->is(TypeKind::list))) {
    infer(right);
    expect(left, TypeKind::list, "what a list is added to");
    if (!known(left).is(TypeKind::list)) return;
    flow_items(right, types_.list_item(left.type), "an element of the list");
    flow(left, own(operation), "the list");
  } else {
    infer(operation);
  }
  if (stmt.exprs[1].is(ExprKind::absent)) {
    expect(left.args[0], TypeKind::list, "what is assigned into");
    if (known(left.args[0]).is(TypeKind::list)) {
      flow(operation, left.is(ExprKind::slice) ? left.args[0].type : types_.list_item(left.args[0].type),
           "an element of the list");
    }
  } else {
    flow(operation, own(stmt.exprs[1]), "the target");
    assign(stmt.exprs[1]);
  }
}

// The target's own type is that of the value it gets.
void Inference::assign(Expr& target) {
  if (known(target).is(TypeKind::none)) {
    throw error(target.span, "the value assigned here is None",
                "the call on the right returns nothing; sorted(a) returns a list, but a.sort() does not");
  }
  if (target.is(ExprKind::local))
    return flow(target, program_.functions[current_].variables[target.variable].type, in_quotes(target.text));
  if (target.is(ExprKind::global)) return flow(target, program_.globals[target.global].type, in_quotes(target.text));
  if (target.is(ExprKind::tuple) || target.is(ExprKind::list)) return unpack(target);
  Expr& list = target.args[0];
  if (const Type* type = infer(list); type->is(TypeKind::string) || type->is(TypeKind::tuple)) {
    throw error(
        target.span, concat("a ", type->is(TypeKind::string) ? "str" : "tuple", " cannot be changed"),
        type->is(TypeKind::string) ? "build a new one, as in s[:i] + c + s[i + 1:]" : "build a new one, or use a list");
  }
  expect(list, TypeKind::list, "what is assigned into");
  for (Expr& bound : std::span(target.args).subspan(1)) number(bound, "an index");
  if (!known(list).is(TypeKind::list)) return;
  Type* item = types_.list_item(list.type);
  target.is(ExprKind::index) ? flow(target, item, "an element of the list")
                             : flow_items(target, item, "an element of the list");
}

void Inference::unpack(Expr& target) {
  const Type& type = known(target);
  if (type.is(TypeKind::unknown) && guessing_) types_.shape(target.type, TypeKind::tuple, target.args.size());
  if (type.is(TypeKind::number) || (type.is(TypeKind::tuple) && type.items.size() != target.args.size())) {
    throw error(target.span, concat("cannot unpack ", type_name(type), " into ", counted(target.args.size(), "value")));
  }
  for (std::size_t k = 0; k < target.args.size(); ++k) {
    Expr& part = target.args[k];
    type.is(TypeKind::tuple) ? flow(part, type.items[k], own(part), "the target")
                             : flow_items(target, own(part), "the target");
    assign(part);
  }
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

Error Inference::error(Span span, std::string_view cause, std::string_view advice) const {
  Error error = program_.file.error(span, cause, advice);
  if (current_ >= origins_.size() || origins_[current_].caller == current_) return error;
  if (program_.functions[current_].is_builtin) return error;
  return with_note(error, concat("note: in ", program_.functions[current_].name, "(), as it is called on line ",
                                 program_.file.locate(origins_[current_].call).line));
}

Error Inference::mismatch(Span span, TypeSolver::Mismatch problem, std::string_view cause) const {
  return error(span, problem.endless ? "the type of this would contain itself, or nest too deep" : cause, kOneType);
}

}  // namespace whowins::lang
