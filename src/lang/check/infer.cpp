// This file drives the passes of inference, and has the relations and errors that all its rules use.
#include "base/errors.hpp"
#include "base/text.hpp"
#include "lang/check/inference.hpp"

namespace whowins::lang {
namespace {

constexpr std::string_view kOneType = "a variable, a position and the elements of a list each keep one type";

}  // namespace

void infer_types(Module& module, Prelude& prelude, Program& program, ErrorList& errors) {
  Inference(module, prelude, program, errors).run();
}

void Inference::run() {
  for (Global& global : program_.globals) global.type = types_.make();
  add_entry_points();

  // A type that has been settled as an int may let a waiting rule go on.
  do {
    reach_fixed_point();
    if (!errors_.empty()) return;
    settle_unknown_types();
  } while (types_.take_progress());
  check_outcomes();
}

// After an error nothing is guessed, because a guess at what it left unknown would only give false errors.
void Inference::reach_fixed_point() {
  for (enter(Stage::forwards);;) {
    if (walk_functions()) continue;
    if (may_guess() || (may_commit() && !errors_.empty())) return;
    enter(may_commit() ? Stage::guessing : Stage::backwards);
  }
}

void Inference::enter(Stage stage) {
  stage_ = stage;
  types_.allow_backward_flow(may_commit());
}

// Says whether that has found anything new.
bool Inference::walk_functions() {
  const std::size_t functions_before = program_.functions.size();
  const Stage stage_before = stage_;
  for (current_ = 0; current_ < program_.functions.size(); ++current_) {
    Function& function = current_function();
    guarded(function.span, [&] {
      connect_entry_point();
      if (function.reaches_its_end) return_nothing();
    });
    walk_statements(function.body, [&](Stmt& stmt) {
      if (std::exchange(stmt.has_failed, true)) return;
      guarded(stmt.span, [&] {
        statement(stmt);
        stmt.has_failed = false;
      });
    });
  }
  const bool has_turned_back = stage_ != stage_before && errors_.empty();
  return types_.take_progress() || functions_before != program_.functions.size() || has_turned_back;
}

void Inference::guarded(Span span, Callback<void()> rule) {
  try {
    rule();
    return;
  } catch (const Error& error) {
    errors_.add(error);
  } catch (const TypeSolver::Mismatch& problem) {
    errors_.add(mismatch(span, problem, "the types here do not agree"));
  }
  if (errors_.is_full()) errors_.throw_if_any();
  if (may_guess()) enter(Stage::backwards);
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
        if (expr.element_type != nullptr) settle(expr.element_type);
      });
      for (Expr& parameter : function.parameters) settle(parameter.type);
      for (Variable& variable : function.variables) settle(variable.type);
      settle(function.result);
    }

    current_ = 0;
    for (Global& global : program_.globals) settle(global.type);
    settle(program_.position);
    if (program_.claimed != nullptr) settle(program_.claimed);
  } catch (const TypeSolver::Mismatch& problem) {
    throw mismatch(at, problem, "");
  }
}

Type* Inference::type_of(Expr& expr) {
  if (expr.type == nullptr) expr.type = types_.make();
  return expr.type;
}

Type* Inference::element_type_of(Expr& iterable) {
  if (iterable.element_type == nullptr) iterable.element_type = types_.make();
  return iterable.element_type;
}

Type* Inference::type_of_variable(const Expr& name) const {
  return name.is(ExprKind::global) ? program_.globals[name.global].type
                                   : current_function().variables[name.variable].type;
}

void Inference::flow(const Expr& at, Type* from, Type* to, std::string_view role, Classes dropped) {
  try {
    types_.flow(from, to, dropped);
  } catch (const TypeSolver::Mismatch& problem) {
    throw mismatch(at.span, problem,
                   concat(role, " has the type ", type_name(*to), ", but here it gets ", type_name(*from)));
  }
}

void Inference::flow_items(const Expr& iterable, Type* to, std::string_view role) {
  Type& type = known(iterable);
  switch (type.kind) {
    case TypeKind::unknown:
      if (may_guess()) flow(iterable, types_.list_item(&type), to, role);
      return;
    case TypeKind::string: return flow(iterable, &type, to, role, kNone);
    case TypeKind::dict: return flow_items_of_dict(iterable, to, role);
    case TypeKind::list:
    case TypeKind::set:
    case TypeKind::iterator:
    case TypeKind::tuple:
      // A flow may widen the tuple, which then has fewer items.
      // NOLINTNEXTLINE(modernize-loop-convert)
      for (std::size_t k = 0; k < type.items.size(); ++k) flow(iterable, type.items[k], to, role);
      return;
    case TypeKind::number:
    case TypeKind::function:
    case TypeKind::cell:
    case TypeKind::none: break;
  }
  throw error(iterable.span, concat("expected a sequence, found ", type_name(type)),
              type.is(TypeKind::number) ? "range(n) gives the numbers below n" : "");
}

void Inference::match(const Expr& at, Type* a, Type* b, Compares purpose) {
  // Matching may widen a tuple, so the first check sees the types as they were written.
  check_comparable(at, a, b, purpose);
  try {
    types_.match(a, b);
  } catch (const TypeSolver::Mismatch& problem) {
    if (problem.endless) throw mismatch(at.span, problem, "");
    throw error(at.span, concat("cannot compare ", type_name(*a), " with ", type_name(*b)));
  }
}

void Inference::match_items(const Expr& at, Type* value, Expr& sequence) {
  flow_items(sequence, element_type_of(sequence), "an element");
  match(at, value, element_type_of(sequence), Compares::for_equality);
}

// A helper may be wrong for one caller only, so an error in it names the call.
Error Inference::error(Span span, std::string_view cause, std::string_view advice) const {
  Error error = program_.file.error(span, cause, advice);
  if (current_ < origins_.size() && current_function().is_cached) {
    return with_note(error, "note: the arguments of a cached function are the keys of one dict, so they need one type");
  }
  if (current_ >= origins_.size() || is_entry_point(current_) || current_function().is_lambda) return error;
  if (current_function().is_builtin) return with_note(error, "note: this arises inside what is called here");
  return with_note(error, concat("note: in ", current_function().name, "(), as it is called on line ",
                                 program_.file.locate(origins_[current_].call).line));
}

Error Inference::mismatch(Span span, TypeSolver::Mismatch problem, std::string_view cause) const {
  return error(span, problem.endless ? "the type of this would contain itself, or nest too deep" : cause, kOneType);
}

}  // namespace whowins::lang
