// These are the type rules of statements, and of the targets that they assign to.
#include "base/text.hpp"
#include "lang/check/inference.hpp"
#include "lang/check/names.hpp"

namespace whowins::lang {

// The statements inside this one get calls of their own.
void Inference::statement(Stmt& stmt) {
  switch (stmt.kind) {
    case StmtKind::expression: infer(stmt.value()); break;
    case StmtKind::assign:
      infer(stmt.value());
      for (Expr& target : targets_of(stmt)) {
        flow(stmt.value(), type_of(target), "the target");
        assign(target);
      }
      break;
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
      if (stmt.returns_a_value()) return_value(stmt.value());
      if (!current_function().returns_values) types_.shape(current_function().result, TypeKind::none);
      break;
    case StmtKind::break_loop:
    case StmtKind::continue_loop:
    case StmtKind::global: break;
  }
}

void Inference::deletion(Expr& target) {
  infer(target);
  if (target.is(ExprKind::index) || target.is(ExprKind::slice)) {
    expect(target.sequence(), TypeKind::list, "what 'del' removes from");
  } else if (!target.is(ExprKind::local)) {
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
  if (&function == program_.start || &function == program_.move) return_position(value);
  if (!function.returns_text) flow(value, function.result, concat("the result of ", function.name, "()"));
}

void Inference::augment(Stmt& stmt) {
  Expr& operation = stmt.value();
  Expr& left = operation.left();
  Expr& right = operation.right();

  // On a list `+=` takes any iterable, unlike `+`. So the rule waits until it is known whether this is a list.
  if (infer(left)->is(TypeKind::unknown) && !may_guess_ && !infer(right)->is(TypeKind::list)) return;
  if (operation.op == Operator::add && (known(left).is(TypeKind::list) || infer(right)->is(TypeKind::list))) {
    infer(right);
    expect(left, TypeKind::list, "what a list is added to");
    if (!known(left).is(TypeKind::list)) return;
    flow_items(right, types_.list_item(left.type), "an element of the list");
    flow(left, type_of(operation), "the list");
  } else {
    infer(operation);
  }

  if (!stmt.target().is(ExprKind::absent)) {
    flow(operation, type_of(stmt.target()), "the target");
    assign(stmt.target());
    return;
  }

  // An element or a slice is evaluated only once, so it stands only on the left of the operation.
  const Expr& list = left.sequence();
  expect(list, TypeKind::list, "what is assigned into");
  if (!known(list).is(TypeKind::list)) return;
  flow(operation, left.is(ExprKind::slice) ? list.type : types_.list_item(list.type), "an element of the list");
}

// The caller has given the target the type of the value that it gets.
void Inference::assign(Expr& target) {
  if (known(target).is(TypeKind::none)) {
    throw error(target.span, "the value assigned here is None",
                "the call on the right returns nothing; sorted(a) returns a list, but a.sort() does not");
  }

  if (target.is_variable()) {
    flow(target, type_of_variable(target), in_quotes(target.text));
  } else if (target.is_display()) {
    unpack(target);
  } else {
    assign_into_list(target);
  }
}

// The target is an element or a slice.
void Inference::assign_into_list(Expr& target) {
  Expr& list = target.sequence();
  const Type* type = infer(list);
  if (type->is(TypeKind::string)) {
    throw error(target.span, "a str cannot be changed", "build a new one, as in s[:i] + c + s[i + 1:]");
  }
  if (type->is(TypeKind::tuple))
    throw error(target.span, "a tuple cannot be changed", "build a new one, or use a list");
  expect(list, TypeKind::list, "what is assigned into");
  for (Expr& index : target.indices()) number(index, "an index");
  if (!known(list).is(TypeKind::list)) return;

  Type* item = types_.list_item(list.type);
  if (target.is(ExprKind::index)) {
    flow(target, item, "an element of the list");
  } else {
    flow_items(target, item, "an element of the list");
  }
}

void Inference::unpack(Expr& target) {
  const Type& type = known(target);
  const std::size_t parts = target.args.size();
  if (type.is(TypeKind::unknown) && may_guess_) types_.shape(target.type, TypeKind::tuple, parts);
  if (type.is(TypeKind::number) || (type.is(TypeKind::tuple) && type.items.size() != parts)) {
    throw error(target.span, concat("cannot unpack ", type_name(type), " into ", counted(parts, "value")));
  }

  for (std::size_t k = 0; k < parts; ++k) {
    Expr& part = target.args[k];
    if (type.is(TypeKind::tuple)) {
      flow(part, type.items[k], type_of(part), "the target");
    } else {
      flow_items(target, type_of(part), "the target");
    }
    assign(part);
  }
}

}  // namespace whowins::lang
