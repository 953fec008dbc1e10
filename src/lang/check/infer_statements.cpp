#include <algorithm>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "lang/check/inference.hpp"
#include "lang/check/names.hpp"

namespace whowins::lang {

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

}  // namespace whowins::lang
