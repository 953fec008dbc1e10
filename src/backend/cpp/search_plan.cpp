#include "backend/cpp/search_plan.hpp"

#include <algorithm>
#include <array>

#include "lang/ir/builder.hpp"
#include "lang/ir/choices.hpp"
#include "lang/ir/edit.hpp"
#include "lang/ir/inlining.hpp"
#include "lang/ir/offers.hpp"
#include "lang/ir/progress.hpp"
#include "lang/ir/stretches.hpp"
#include "lang/ir/walk.hpp"

namespace whowins::cpp {
namespace {

// An array with more sides than this is nearly always sparse, and a packed key is then the smaller one.
constexpr std::size_t kMostIntsInKey = 6;

// Any value but an int or a tuple counts as too many.
std::size_t ints_in(const ir::Type& type) {
  if (type.is(ir::TypeKind::number)) return 1;
  if (!type.is(ir::TypeKind::tuple) || type.items.empty()) return kMostIntsInKey + 1;
  std::size_t count = 0;
  for (const ir::Type* item : type.items) count += ints_in(*item);
  return count;
}

std::size_t ints_in_key(const lang::Program& checked, const SearchPlan& plan) {
  if (plan.uses_canonical) return ints_in(*checked.canonical->result);
  std::size_t count = ints_in(*plan.state);
  for (std::size_t k = 1; checked.is_sum && k < checked.position->items.size(); ++k) {
    if (is_in_key_of_part(checked.position->item(k))) ++count;
  }
  return count;
}

const ir::Type* type_of_state(const lang::Program& checked, ir::Program& program, const std::vector<bool>& is_stretch) {
  if (checked.is_sum) return &checked.position->item(0).item();

  std::vector<ir::Type*> values = checked.position->items;
  ir::Type* offset = &program.types.emplace_back(ir::int_type());
  for (std::size_t k = 0; k < values.size(); ++k) {
    if (is_stretch[k]) values[k] = ir::add_tuple_type(program, {offset, offset});
  }
  return values.size() == 1 ? values.front() : ir::add_tuple_type(program, values);
}

std::vector<ir::Coordinate> coordinates_of(const lang::Program& checked, const SearchPlan& plan) {
  const std::size_t values = plan.is_stretch.size();
  std::vector<ir::Coordinate> coordinates;
  std::size_t next_offset = values;
  for (std::size_t k = 0; k < values; ++k) {
    const std::vector<std::size_t> fields(values == 1 ? 0 : 1, k);
    if (checked.position->item(k).is(ir::TypeKind::number)) coordinates.push_back({k, fields});
    for (std::size_t end = 0; plan.is_stretch[k] && end < 2; ++end) {
      coordinates.emplace_back(ir::Coordinate{next_offset++, fields}).fields.push_back(end);
    }
  }
  return coordinates;
}

// With points a repeat is an error, unless the case says what endless play is worth and is solved backwards at once.
bool may_cycle(const lang::Program& checked, const ir::Program& program, const SearchPlan& plan) {
  if (checked.is_sum || checked.scores) return false;
  const std::array setters{checked.constants->index, checked.start->index};
  return plan.uses_canonical ||
         !ir::always_progresses(program, program.functions[plan.move()], coordinates_of(checked, plan), setters);
}

}  // namespace

bool is_in_key_of_part(const ir::Type& fixed) { return fixed.is(ir::TypeKind::number); }

SearchPlan plan_search(const lang::Program& checked, ir::Program& program) {
  ir::Function move = ir::with_play_inlined(program, checked.move->index, checked.file);
  move.name = "for_each_move";

  // Offsets make a canonical form needless, unless it also merges other values of the position.
  SearchPlan plan;
  const std::size_t values = checked.position->items.size();
  const bool may_cut = !checked.is_sum && (checked.canonical == nullptr || values == 1);
  for (std::size_t k = 0; k < values; ++k) {
    plan.is_stretch.push_back(may_cut && ir::cut_by_offsets(program, move, k, values, checked.file));
  }
  plan.state = type_of_state(checked, program, plan.is_stretch);
  plan.uses_canonical = checked.canonical != nullptr && !plan.is_stretch.front();
  plan.has_int_key = ints_in_key(checked, plan) <= kMostIntsInKey;

  ir::offer_moves(program, move, checked.file);
  ir::unfold_choices(program, move, checked.file);
  // Only alpha-beta ranks moves by their options.
  ir::rewrite(move.body, [&](ir::Expr& expr) {
    if (!expr.is(ir::Primitive::offer)) return;
    if (plan.has_int_key || checked.is_sum || expr.operands[ir::offered_mover].is_integer(0)) {
      expr.operands[ir::offered_options].operands.clear();
    }
  });

  plan.rules = {program.functions.size()};
  program.functions.push_back(std::move(move));
  if (checked.result != nullptr) plan.rules.push_back(checked.result->index);
  if (plan.uses_canonical) plan.rules.push_back(checked.canonical->index);
  plan.may_cycle = may_cycle(checked, program, plan);
  return plan;
}

}  // namespace whowins::cpp
