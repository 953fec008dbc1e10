#include "backend/cpp/trust.hpp"

#include <algorithm>

#include "lang/ir/builder.hpp"
#include "lang/ir/prune.hpp"
#include "lang/ir/walk.hpp"

namespace whowins::cpp {
namespace {

using ir::Expr;
using ir::Primitive;

bool are_single_words(const Expr& choices) {
  const auto is_word = [](const Expr& item) {
    return item.is(Expr::Kind::text) && item.text.find(' ') == std::string::npos;
  };
  return choices.is_any({Primitive::make_list, Primitive::make_tuple}) &&
         std::ranges::all_of(choices.operands, is_word);
}

// The operand of a read that says how much of the input it takes, if any does.
const Expr* extent_of(const Expr& read) {
  if (read.is(Primitive::read_edges)) return &read.operands.back();
  const bool has_extent = read.is_any({Primitive::read_list, Primitive::read_permutation, Primitive::read_tree}) ||
                          (read.is(Primitive::read_choice) && !are_single_words(read.operands.front()));
  return has_extent ? &read.operands.front() : nullptr;
}

// A bound that is a literal stays, because it costs nothing and may tell the sign of what is read.
void drop_bounds(Expr& read) {
  const Expr* extent = extent_of(read);
  for (Expr& operand : read.operands) {
    if (&operand != extent && !operand.is(Expr::Kind::integer)) operand = ir::nothing(operand.span, ir::int_type());
  }
}

void drop_check(Expr& expr) {
  if (expr.is(Expr::Kind::primitive) && ir::effects_of(expr.primitive).reads_input) drop_bounds(expr);
  // What is left has no effect of its own, so pruning keeps only what its operands do.
  if (expr.is_any({Primitive::end_line, Primitive::limit_sum})) expr.primitive = Primitive::make_tuple;
  if (expr.is_any({Primitive::checked, Primitive::unreserved})) {
    Expr value = std::move(expr.operands.front());
    value.type = expr.type;
    expr = std::move(value);
  }
}

}  // namespace

void drop_checks(ir::Program& program) {
  for (ir::Function& function : program.functions) ir::rewrite(function.body, [](Expr& expr) { drop_check(expr); });
}

void remove_needless_work(const lang::Program& checked, ir::Program& program, std::span<const std::size_t> entry_points,
                          bool searches) {
  // Rejections have become jumps, apart from those in the helpers of a function that was unfolded. Any other would
  // reject the input, or the only way through an answer.
  const auto helper_rejects = [&](const Expr& expr) {
    return !ir::functions_run_by(expr).empty() && ir::own_effects(program, expr).rejects;
  };
  const bool rejects = std::ranges::any_of(std::span(program.functions).subspan(checked.functions.size()),
                                           [&](const ir::Function& one) { return has_any(one.body, helper_rejects); });

  const ir::Effects needed{
      .reads_input = true, .changes_game = true, .chooses = true, .rejects = rejects, .needs_engine = searches};
  ir::prune(program, checked.globals.size(),
            {.entry_points = {entry_points.begin(), entry_points.end()}, .effects = needed, .checks = false});
}

}  // namespace whowins::cpp
