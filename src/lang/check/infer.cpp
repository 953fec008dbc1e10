// This file drives the passes of inference, and has the relations and errors that all its rules use.
#include "base/errors.hpp"
#include "base/text.hpp"
#include "lang/check/inference.hpp"

namespace whowins::lang {
namespace {

constexpr std::string_view kOneType = "a variable, a position and the elements of a list each keep one type";

// Gives the advice for a value that is not of the kind that its use needs.
std::string_view conversion_hint(TypeKind found, TypeKind needed) {
  if (found == TypeKind::string && needed == TypeKind::number) return "int(s) converts a str";
  if (found == TypeKind::number && needed == TypeKind::string) return "str(n) converts an int";
  return "";
}

std::string_view kind_name(TypeKind kind) {
  switch (kind) {
    case TypeKind::number: return "an int";
    case TypeKind::string: return "a str";
    case TypeKind::list: return "a list";
    case TypeKind::tuple: return "a tuple";
    case TypeKind::none: return "None";
    case TypeKind::unknown: break;
  }
  return "a value";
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

  // Guesses wait until nothing else moves, so that an error shows the use that is wrong.
  types_.allow_backward_flow();
  may_guess_ = true;
  repeat_until_stable();

  // A type that has been settled as an int may let a waiting rule go on.
  settle_unknown_types();
  while (types_.take_progress()) {
    repeat_until_stable();
    settle_unknown_types();
  }
  check_outcomes();
}

void Inference::repeat_until_stable() {
  for (bool has_progress = true; has_progress;) {
    const std::size_t functions_before = program_.functions.size();
    for (current_ = 0; current_ < program_.functions.size(); ++current_) {
      connect_entry_point();
      walk_statements(current_function().body, [&](Stmt& stmt) { statement(stmt); });
    }
    has_progress = types_.take_progress() || functions_before != program_.functions.size();
  }
}

// What nothing determines, such as the items of a list that stays empty, is an int.
void Inference::settle_unknown_types() {
  Span at;
  const auto settle = [&](Type*& type) { type = types_.finish(type); };
  try {
    for (current_ = 0; current_ < program_.functions.size(); ++current_) {
      Function& function = current_function();
      walk(function.body, [&](Expr& expr) {
        at = expr.span;
        expr.type = types_.finish(type_of(expr));
      });
      for (Expr& parameter : function.parameters) settle(parameter.type);
      for (Variable& variable : function.variables) settle(variable.type);
      settle(function.result);
    }

    current_ = 0;
    for (Global& global : program_.globals) settle(global.type);
    settle(program_.position);
  } catch (const TypeSolver::Mismatch& problem) {
    throw mismatch(at, problem, "");
  }
}

Type* Inference::type_of(Expr& expr) {
  if (expr.type == nullptr) expr.type = types_.make();
  return expr.type;
}

Type* Inference::element_type_of(const Expr& iterable) {
  Type*& type = element_types_[&iterable];
  if (type == nullptr) type = types_.make();
  return type;
}

Type* Inference::type_of_variable(const Expr& name) const {
  return name.is(ExprKind::global) ? program_.globals[name.global].type
                                   : current_function().variables[name.variable].type;
}

void Inference::flow(const Expr& at, Type* from, Type* to, std::string_view role) {
  try {
    types_.flow(from, to);
  } catch (const TypeSolver::Mismatch& problem) {
    throw mismatch(at.span, problem,
                   concat(role, " has the type ", type_name(*to), ", but here it gets ", type_name(*from)));
  }
}

void Inference::flow_items(const Expr& iterable, Type* to, std::string_view role) {
  const Type& type = known(iterable);
  if (type.is(TypeKind::number) || type.is(TypeKind::none)) {
    throw error(iterable.span, concat("expected a sequence, found ", type_name(type)),
                type.is(TypeKind::number) ? "range(n) gives the numbers below n" : "");
  }

  if (type.is(TypeKind::unknown) && may_guess_) types_.list_item(iterable.type);
  if (type.is(TypeKind::string)) flow(iterable, str_, to, role);
  for (Type* item : type.items) flow(iterable, item, to, role);
}

void Inference::match(const Expr& at, Type* a, Type* b) {
  try {
    types_.match(a, b);
  } catch (const TypeSolver::Mismatch& problem) {
    if (problem.endless) throw mismatch(at.span, problem, "");
    throw error(at.span, concat("cannot compare ", type_name(*a), " with ", type_name(*b)));
  }

  for (Type* side : {TypeSolver::find(a), TypeSolver::find(b)}) {
    if (side->may_be_range) throw error(at.span, "a range cannot be compared", kMakeList);
    if (side->is(TypeKind::none)) throw error(at.span, "this compares the result of a call that returns nothing");
    if (side->may_be_mixed_logic()) {
      throw error(at.span, "this compares an 'and' or 'or' of different types", "wrap that in bool(...)");
    }
  }
}

void Inference::match_items(const Expr& at, Type* value, const Expr& sequence) {
  flow_items(sequence, element_type_of(sequence), "an element");
  match(at, value, element_type_of(sequence));
}

void Inference::expect(const Expr& expr, TypeKind kind, std::string_view role) {
  const Type& type = known(expr);
  if (type.is(TypeKind::unknown) && may_guess_) types_.shape(expr.type, kind, kind == TypeKind::list ? 1 : 0);

  if (!type.is(TypeKind::unknown) && !type.is(kind)) {
    throw error(expr.span, concat(role, " must be ", kind_name(kind), ", not ", type_name(type)),
                conversion_hint(type.kind, kind));
  }
  if (type.may_be_mixed_logic()) {
    throw error(expr.span, "this comes from an 'and' or 'or' of different types, so only its truth is known",
                "wrap that in bool(...)");
  }
}

// A helper may be wrong for one caller only, so an error in it names the call.
Error Inference::error(Span span, std::string_view cause, std::string_view advice) const {
  Error error = program_.file.error(span, cause, advice);
  if (current_ >= origins_.size() || is_entry_point(current_) || current_function().is_builtin) return error;
  return with_note(error, concat("note: in ", current_function().name, "(), as it is called on line ",
                                 program_.file.locate(origins_[current_].call).line));
}

Error Inference::mismatch(Span span, TypeSolver::Mismatch problem, std::string_view cause) const {
  return error(span, problem.endless ? "the type of this would contain itself, or nest too deep" : cause, kOneType);
}

}  // namespace whowins::lang
