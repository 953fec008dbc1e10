#include <algorithm>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "lang/check/inference.hpp"
#include "lang/check/names.hpp"

namespace whowins::lang {
namespace {

constexpr std::string_view kOneType = "a variable, a position and the elements of a list each keep one type";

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
