// Writes what `unfold_choices` and `offer_moves` leave in a function, and the questions that it asks the search.
#include <utility>

#include "backend/cpp/function_writer.hpp"
#include "base/errors.hpp"
#include "base/text.hpp"
#include "lang/ir/offers.hpp"
#include "lang/ir/walk.hpp"

namespace whowins::cpp {

// The visitor has defaults for a move without points that passes the turn.
Code FunctionWriter::offer(const ir::Expr& expr) {
  const ir::Expr& points = expr.operands[ir::offered_points];
  const ir::Expr& next = expr.operands[ir::offered_mover];
  const ir::Expr& options = expr.operands[ir::offered_options];
  const bool passes = next.is(ir::Expr::Kind::nothing);
  const bool ends = next.is_integer(0);

  std::vector<std::string> parts{offered_position(expr.operands[ir::offered_position]), value(points).text};
  parts.push_back(passes ? "turn_passes" : ends ? "game_ends" : applied("turn_goes_to", value(next).text).text);
  if (!options.operands.empty()) {
    parts.push_back(initialiser(options));
  } else if (passes) {
    parts.resize(points.is_integer(0) ? 1 : 2);
  }
  return {concat(visit_, '(', joined(parts, ", "), ')'), Precedence::atom, Width::boolean};
}

// The visitor of a sum takes any range, so pieces that are written out need no memory from the heap.
std::string FunctionWriter::offered_position(const ir::Expr& position) {
  const bool is_written_out = position.is(ir::Primitive::make_list) || position.is(ir::Expr::Kind::nothing);
  if (!unit_.checked.is_sum || !is_written_out) return initialiser(position);
  return concat("array<", unit_.type(*unit_.submitted.search->state), ", ", position.operands.size(), '>',
                initialiser(position));
}

Code FunctionWriter::value_of(const ir::Expr& expr) {
  if (!unit_.submitted.search) {
    const Error error = unit_.checked.file.error(
        expr.span, "a claim that reaches value_of() cannot be exported, because that needs the search");
    throw with_advice(error, "", "compute the answer in claim() itself, or export the search", Remedy::use_search);
  }

  const std::string values = arguments(std::span(expr.operands).first(expr.operands.size() - 1));
  const std::string position = expr.operands.size() == 2 ? values : concat('{', values, '}');
  return {concat(unit_.value_of, '(', position, ", ", value(expr.operands.back()).text, ')')};
}

// A helper that was not inlined rejects a way, or ends the game, by an exception.
void FunctionWriter::replay_loop(const ir::While& loop) {
  Helpers& helpers = unit_.helpers;
  const std::string replay = unit_.names.for_variable("replay");
  const std::string head = concat("for (", helpers.use("Replay"), ' ', replay, "; ", replay, ".next();)");
  const bool helpers_play =
      (!visit_.empty() && ir::delegates_play(unit_.submitted.program, function_)) ||
      has_any(loop.body, [](const ir::Expr& expr) { return expr.is(ir::Primitive::points_scored); });
  const bool helpers_reject = has_any(loop.body, [&](const ir::Expr& expr) {
    return !ir::functions_run_by(expr).empty() && expr.effects.overlap({.chooses = true, .rejects = true});
  });
  if (!helpers_play && !helpers_reject) return loop_body(head, loop);

  braced(head, [&] {
    if (helpers_play) {
      line(concat(helpers.use("move_points"), " = 0;"));
      line(concat(helpers.use("next_player"), " = -current_player;"));
    }
    loop_body("try", loop, "", /*needs_braces=*/true);
    line(concat("catch (const ", helpers.use("Rejection"), "&) {}"));
    if (!helpers_play) return;

    const std::string end = unit_.names.for_variable("end");
    braced(concat("catch (const ", helpers.use("GameOver"), "& ", end, ')'), [&] {
      line(concat("if (", visit_, "({}, move_points + current_player * ", end, ".payoff, game_ends)) return;"));
    });
  });
}

void FunctionWriter::undo(const ir::Expr& expr) {
  const std::string keeper = unit_.names.for_variable("undo");
  if (expr.is(ir::Primitive::undo_all)) {
    line(concat(unit_.helpers.use("Undo"), ' ', keeper, ';'));
    return keep_contents(keeper, value(expr.operands.front()).text, *expr.operands.front().type);
  }

  const Names::Scope scope(unit_.names);
  const std::string old = unit_.names.for_variable("old");
  const std::string item = element(expr).text;
  line(concat(unit_.helpers.use("AtExit"), ' ', keeper, "([&, ", old, " = ", item, "] { ", item, " = ", old, "; });"));
}

void FunctionWriter::keep_contents(const std::string& keeper, const std::string& place, const ir::Type& type) {
  const auto keep = [&](const std::string& pointer) { line(concat(keeper, ".keep(", pointer, ");")); };
  const auto keep_items = [&](const std::string& items) {
    if (!unit_.representation.holds_shared_parts(*type.items.back())) return;
    const Names::Scope scope(unit_.names);
    const std::string item = unit_.names.for_variable("item");
    braced(concat("for (const auto& ", item, " : ", items, ')'),
           [&] { keep_contents(keeper, item, *type.items.back()); });
  };

  switch (type.kind) {
    case ir::TypeKind::list:
      keep(unit_.representation.is_shared(type) ? place + ".store()" : '&' + place);
      return keep_items(place);
    case ir::TypeKind::dict: keep(place + ".store()"); return keep_items(place + ".values()");
    case ir::TypeKind::set: return keep(place + ".store()");
    case ir::TypeKind::cell: keep(place); return keep_contents(keeper, concat("(*", place, ')'), type.item());
    case ir::TypeKind::tuple:
      for (std::size_t k = 0; k < type.items.size(); ++k) keep_contents(keeper, field_of(place, k), type.item(k));
      return;
    // Where one of these has a state that may change, the whole function is replayed and makes it afresh.
    case ir::TypeKind::function:
    case ir::TypeKind::iterator:
    case ir::TypeKind::number:
    case ir::TypeKind::string:
    case ir::TypeKind::none:
    case ir::TypeKind::unknown: return;
  }
}

}  // namespace whowins::cpp
