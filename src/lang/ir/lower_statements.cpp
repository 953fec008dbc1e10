// Lowers the statements that direct the flow of control.
#include <algorithm>

#include "lang/check/names.hpp"
#include "lang/ir/lowering.hpp"

namespace whowins::ir {
namespace {

// An `if` or `elif`, with the statements that must run before its condition can be tested.
struct PreparedArm {
  Block preparation;
  If::Arm arm;
};

// Each `elif` that needs statements moves into the `else` of the one before it.
Block nested_arms(std::span<PreparedArm> arms, Block otherwise) {
  Block statements = std::move(arms.front().preparation);
  If branch;
  do {
    branch.arms.push_back(std::move(arms.front().arm));
    arms = arms.subspan(1);
  } while (!arms.empty() && arms.front().preparation.empty());

  branch.otherwise = arms.empty() ? std::move(otherwise) : nested_arms(arms, std::move(otherwise));
  statements.push_back({std::move(branch)});
  return statements;
}

// The arms follow one another instead, and each leaves the whole when it is done.
Labelled arms_in_a_row(std::span<PreparedArm> arms, Block otherwise, Label label) {
  Labelled whole{label};
  for (PreparedArm& prepared : arms) {
    prepared.arm.body.push_back({Break{prepared.arm.condition.span, label}});
    for (Stmt& stmt : nested_arms({&prepared, 1}, {})) whole.body.push_back(std::move(stmt));
  }
  for (Stmt& stmt : otherwise) whole.body.push_back(std::move(stmt));
  return whole;
}

}  // namespace

void Lowering::block(const lang::Block& statements) {
  std::vector<Variable> of_outer_statement = std::move(assigned_in_expressions_);
  for (const lang::Stmt& stmt : statements) {
    assigned_in_expressions_.clear();
    for_each_named_target(stmt, [&](const lang::Expr& name) {
      if (name.is_variable()) assigned_in_expressions_.push_back(variable_of(name));
    });
    statement(stmt);
  }
  assigned_in_expressions_ = std::move(of_outer_statement);
}

void Lowering::statement(const lang::Stmt& stmt) {
  using enum lang::StmtKind;
  switch (stmt.kind) {
    case expression: return build_.evaluate(any_value(stmt.value()));
    case assign: return assignment(stmt);
    case augment: return Lowering::augment(stmt);
    case remove:
      for (const lang::Expr& target : stmt.exprs) Lowering::remove(target);
      return;
    case branch: return Lowering::branch(stmt);
    case while_loop:
    case for_loop: return loop(stmt);
    case break_loop: return build_.emit({Break{stmt.span, loops_.back().after}});
    case continue_loop: return build_.emit({Continue{stmt.span, loops_.back().next_pass}});
    case return_value:
      if (returns_variables() && stmt.returns_variables()) return return_with_variables(stmt);
      return return_from(stmt.span, stmt.exprs.empty() ? nullptr : &stmt.value());
    case yield_value: return build_.emit({Yield{any_value(stmt.value())}});
    case global:
    case nonlocal: return;
  }
}

void Lowering::branch(const lang::Stmt& stmt) {
  std::vector<PreparedArm> arms(stmt.exprs.size());
  for (std::size_t k = 0; k < arms.size(); ++k) {
    arms[k].preparation = build_.capture([&] { arms[k].arm.condition = condition(stmt.exprs[k]); });
    arms[k].arm.body = build_.nested(stmt.span, [&] { block(stmt.blocks[k]); });
  }
  Block otherwise;
  if (stmt.blocks.size() > arms.size()) otherwise = build_.nested(stmt.span, [&] { block(stmt.blocks.back()); });

  // Nesting reads better, but a chain of `elif` may be of any length.
  constexpr std::ptrdiff_t kMostNestedArms = 4;
  const auto is_prepared = [](const PreparedArm& arm) { return !arm.preparation.empty(); };
  if (std::ranges::count_if(arms, is_prepared) <= kMostNestedArms) {
    build_.emit(nested_arms(arms, std::move(otherwise)));
  } else {
    build_.emit({arms_in_a_row(arms, std::move(otherwise), build_.new_label())});
  }
}

void Lowering::loop(const lang::Stmt& stmt) {
  const Label label = build_.new_label();
  const auto emit_loop = [&](Label after) {
    if (stmt.kind == lang::StmtKind::while_loop) return while_loop(stmt, {after, label});

    opening_ = &stmt;
    const lang::Expr& target = stmt.target();
    // After an `else` that does not end, the target can be read although the loop might have had no pass.
    const lang::Expr* own_target = after == label ? &target : nullptr;
    for_each(open(stmt.value(), target.type), own_target, label, [&](Expr item, Label innermost) {
      assign(target, std::move(item));
      loop_body(stmt, {after, innermost});
    });
    opening_ = nullptr;
  };

  const bool has_else = stmt.blocks.size() > 1;
  if (!has_else) return emit_loop(label);

  // A `break` skips the `else` too.
  Labelled whole{build_.new_label()};
  whole.body = build_.nested(stmt.span, [&] {
    emit_loop(whole.label);
    block(stmt.blocks.back());
  });
  build_.emit({std::move(whole)});
}

void Lowering::while_loop(const lang::Stmt& stmt, LoopLabels labels) {
  While loop{{stmt.span, labels.next_pass}, boolean(stmt.span, true)};
  loop.body = build_.nested(stmt.span, [&] {
    Expr goes_on;
    Block preparation = build_.capture([&] { goes_on = condition(stmt.value()); });
    if (preparation.empty()) {
      loop.condition = std::move(goes_on);
    } else {
      build_.emit(std::move(preparation));
      build_.when(negation(std::move(goes_on)), [&] { build_.emit({Break{stmt.span, loop.label}}); });
    }
    loop_body(stmt, labels);
  });
  build_.emit({std::move(loop)});
}

void Lowering::loop_body(const lang::Stmt& stmt, LoopLabels labels) {
  const lang::Stmt* const opening = std::exchange(opening_, nullptr);
  loops_.push_back(labels);
  block(stmt.blocks.front());
  loops_.pop_back();
  opening_ = opening;
}

void Lowering::return_from(Span span, const lang::Expr* returned) {
  if (source_.is_generator || gives_no_value(source_)) {
    if (returned != nullptr) build_.evaluate(any_value(*returned));
    build_.emit({Return{span}});
  } else if (returned != nullptr) {
    build_.emit({Return{span, returned_value(*returned)}});
  } else if (source_.result->may_be(lang::kNone) && !checked_.is_entry_point(source_)) {
    build_.emit({Return{span, none(span, *source_.result)}});
  } else {
    fail(span, "the function ends here without returning a value",
         "end every path with 'return', or rule it out with require()");
  }
}

// The position comes first, as computing it may read the input or change the variables.
void Lowering::return_with_variables(const lang::Stmt& stmt) {
  Expr position = build_.saved(returned_value(stmt.value()), "position");
  Expr result = sequence_of(stmt.span, *checked_.claimed, any_values(stmt.exprs.back().args));
  if (purpose_ == Purpose::everything) {
    result = sequence_of(stmt.span, *function_.result, operands(std::move(position), std::move(result)));
  }
  build_.emit({Return{stmt.span, std::move(result)}});
}

Expr Lowering::returned_value(const lang::Expr& returned) {
  if (source_.returns_text) return answer_text(any_value(returned));
  if (&source_ == checked_.result || &source_ == checked_.claim) return value(returned);
  if (&source_ != checked_.start && &source_ != checked_.move) return any_value(returned);

  // The engine takes several values as a tuple of fixed size, and the parts of a sum as a list.
  const std::size_t size = checked_.position->items.size();
  if (checked_.is_sum && (size == 1 || &source_ == checked_.move)) return value(returned);
  if (size == 1) return any_value(returned);
  if (returned.type->is(TypeKind::tuple) && !checked_.is_sum) return value(returned);

  std::vector<Expr> values = parts_of(any_value(returned), size);
  if (checked_.is_sum) values.front() = checked(std::move(values.front()), lang::kNone);
  return sequence_of(returned.span, *source_.result, std::move(values));
}

// The items of a list or tuple are joined by spaces.
Expr Lowering::answer_text(Expr answer) {
  const Span span = answer.span;
  const Type& type = *answer.type;
  if (type.is(TypeKind::list)) {
    return apply(Primitive::spaced_text, span, string_type(), operands(checked(std::move(answer), lang::kNone)));
  }
  if (!type.is(TypeKind::tuple)) return text_of(std::move(answer));

  std::vector<Expr> pieces;
  for (Expr& part : parts_of(std::move(answer), type.items.size())) {
    if (!pieces.empty()) pieces.push_back(text(span, " "));
    pieces.push_back(text_of(std::move(part)));
  }
  return pieces.empty() ? text(span, "") : fold(Primitive::concatenate, string_type(), std::move(pieces));
}

// `guarded` is the value whose use the failure prevents. Where nothing needs that value, the test may be left out too.
void Lowering::fail(Span span, std::string_view cause, std::string_view hint, std::optional<Expr> guarded) {
  std::vector<Expr> all = operands(text(span, cause), text(span, hint));
  if (guarded) all.push_back(std::move(*guarded));
  build_.evaluate(apply(Primitive::fail, span, none_type(), std::move(all)));
}

}  // namespace whowins::ir
