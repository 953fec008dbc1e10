// These are the type rules of statements, and of the targets that they assign to.
#include "base/text.hpp"
#include "lang/check/inference.hpp"
#include "lang/check/names.hpp"

namespace whowins::lang {

// The statements inside this one get calls of their own.
void Inference::statement(Stmt& stmt) {
  switch (stmt.kind) {
    case StmtKind::expression: infer(stmt.value()); break;
    case StmtKind::assign: assignment(stmt); break;
    case StmtKind::augment: augment(stmt); break;
    case StmtKind::remove:
      for (Expr& target : stmt.exprs) deletion(target);
      break;
    case StmtKind::branch:
    case StmtKind::while_loop:
      for (Expr& condition : stmt.exprs) truth(condition);
      break;
    case StmtKind::for_loop: iteration(stmt.value(), stmt.target()); break;
    case StmtKind::return_value:
      if (stmt.returns_variables()) return_variables(stmt.exprs.back());
      if (stmt.returns_a_value()) return return_value(stmt.value());
      return return_nothing();
    case StmtKind::yield_value:
      flow(stmt.value(), infer(stmt.value()), TypeSolver::find(current_function().result)->items.front(),
           concat("what ", current_function().name, "() yields"));
      break;
    case StmtKind::break_loop:
    case StmtKind::continue_loop:
    case StmtKind::global:
    case StmtKind::nonlocal: break;
  }
}

void Inference::assignment(Stmt& stmt) {
  Expr& value = stmt.value();
  infer(value);
  const bool is_method_without_result =
      value.is_method_call() &&
      (value.is(ExprKind::call)
           ? !program_.functions[value.callee].returns_values && !program_.functions[value.callee].is_generator
           : value.builtin != nullptr && value.builtin->returns == Returns::nothing);
  if (is_method_without_result) {
    throw error(stmt.target().span, "the value assigned here is None",
                "the call on the right returns nothing; sorted(a) returns a list, but a.sort() does not");
  }

  for (Expr& target : targets_of(stmt)) {
    flow(value, type_of(target), "the target");
    assign(target);
  }
}

void Inference::deletion(Expr& target) {
  infer(target);
  if (target.is(ExprKind::index) || target.is(ExprKind::slice)) {
    expect_changeable(target.sequence(), "what 'del' removes from");
  } else if (!target.is(ExprKind::local) && !target.is(ExprKind::error)) {
    throw error(target.span, "only a local variable, an element or a slice can be deleted");
  }
}

void Inference::iteration(Expr& iterable, Expr& target) {
  infer(iterable);
  flow_items(iterable, type_of(target), "the loop's variable");
  assign(target);
}

void Inference::return_value(Expr& value) {
  const Function& function = current_function();
  infer(value);
  if (&function == program_.start || &function == program_.move) return return_position(value);

  const bool gives_outcome = function.returns_text || &function == program_.result || &function == program_.claim;
  if (gives_outcome && known(value).may_be(kBool | kMixedLogic)) {
    throw error(value.span, concat(function.name, "() cannot return a bool, because False would mean a draw"),
                "write 'ALICE if ... else BOB', or int(...) for a number");
  }
  if (!function.returns_text) flow(value, function.result, concat("the result of ", function.name, "()"));
}

// The engine has no use for None, so what it calls fails instead where it ends without a value.
void Inference::return_nothing() {
  const Function& function = current_function();
  const bool needs_value = function.returns_text || (is_entry_point(current_) && &function != program_.constants);
  if (!needs_value && !function.is_generator) types_.give(function.result, kNone);
}

void Inference::augment(Stmt& stmt) {
  Expr& operation = stmt.value();
  Expr& left = operation.left();
  type_of(operation);
  infer(operation.right());
  if (infer(left)->is_table()) {
    operator_of_table(operation, "i");
  } else if (!augment_list(operation)) {
    infer(operation);
  }

  if (!stmt.target().is(ExprKind::absent)) {
    flow(operation, type_of(stmt.target()), "the target");
    return assign(stmt.target());
  }

  if (left.is(ExprKind::error)) return;

  // An element or a slice is evaluated only once, so it stands only on the left of the operation.
  const Expr& container = left.sequence();
  expect_changeable(container, "what is assigned into");
  if (known(container).is(TypeKind::dict)) return store_entry(left, operation);
  if (!known(container).is(TypeKind::list)) return;
  flow(operation, left.is(ExprKind::slice) ? container.type : types_.list_item(container.type),
       "an element of the list");
}

// On a list `+=` takes any iterable, unlike `+`. Returns false if this is no such operation, and true also while that
// is not known yet.
bool Inference::augment_list(Expr& operation) {
  const Expr& left = operation.left();
  const Expr& right = operation.right();
  if (known(left).is(TypeKind::unknown) && !known(right).may_be(kList | kRange)) return !may_guess();
  if (known(left).own_classes() == kTuple || !known(left).is(TypeKind::list)) {
    if (!known(right).may_be(kList | kRange) || operation.op != Operator::add) return false;
    expect_class(left, kList, "what a list is added to");
    return true;
  }

  expect_changeable(left, "what is changed");
  if (operation.op != Operator::add) return false;
  flow_items(right, types_.list_item(left.type), "an element of the list");
  flow(left, left.type, operation.type, "the list", kNone);
  return true;
}

// The caller has given the target the type of the value that it gets.
void Inference::assign(Expr& target) {
  if (target.is_variable()) {
    flow(target, type_of_variable(target), in_quotes(target.text));
  } else if (target.is(ExprKind::cell)) {
    flow(target, content_of(target), concat(in_quotes(target.text), ", which an inner function shares,"));
  } else if (target.is_display()) {
    unpack(target);
  } else if (!target.is(ExprKind::error)) {
    assign_into(target);
  }
}

// The target is an element or a slice.
void Inference::assign_into(Expr& target) {
  Expr& container = target.sequence();
  const Type* type = infer(container);
  for (Expr& index : target.indices()) infer(index);
  expect_changeable(container, "what is assigned into");
  if (type->is(TypeKind::dict) && target.is(ExprKind::index)) return store_entry(target, target);

  expect(container, TypeKind::list, "what is assigned into");
  if (!known(container).is(TypeKind::list)) return;
  for (Expr& index : target.indices()) number(index, "an index");

  Type* item = types_.list_item(container.type);
  if (target.is(ExprKind::index)) {
    flow(target, item, "an element of the list");
  } else {
    flow_items(target, item, "an element of the list");
  }
}

void Inference::unpack(Expr& target) {
  const Type& type = known(target);
  const std::size_t parts = target.args.size();
  const bool has_star = target.has_starred();
  if (type.is(TypeKind::unknown) && may_guess() && !has_star) types_.shape_tuple(target.type, parts);

  // A tuple of the wrong size may yet be widened.
  const bool has_wrong_size =
      type.is(TypeKind::tuple) && (has_star ? type.items.size() < parts - 1 : type.items.size() != parts);
  if (has_wrong_size && !may_guess() && errors_.empty()) return;
  if (type.is(TypeKind::number) || has_wrong_size) {
    throw error(target.span, concat("cannot unpack ", type_name(type), " into ", counted(parts, "value")));
  }

  const std::vector<Type*> items = type.is(TypeKind::tuple) ? type.items : std::vector<Type*>();
  for (std::size_t next = 0; Expr & part : target.args) {
    const bool is_starred = part.is(ExprKind::starred);
    Expr& inner = is_starred ? part.operand() : part;
    Type* receiver = is_starred ? types_.give(type_of(inner), kList)->items.front() : type_of(inner);
    if (type.is(TypeKind::tuple)) {
      const std::size_t end = next + (is_starred ? items.size() + 1 - parts : 1);
      for (; next < end; ++next) flow(inner, items[next], receiver, "the target");
    } else {
      flow_items(target, receiver, "the target");
    }
    assign(inner);
  }
}

}  // namespace whowins::lang
