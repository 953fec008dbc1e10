#include "lang/ir/progress.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "lang/ir/changes.hpp"
#include "lang/ir/offers.hpp"
#include "lang/ir/walk.hpp"

namespace whowins::ir {
namespace {

// Only signs matter here, so a bound beyond this counts as none, and no sum of two bounds overflows.
constexpr Int kNoBound = Int{1} << 40;

struct Interval {
  Int least = -kNoBound;
  Int most = kNoBound;

  static Interval of(Int least, Int most) {
    return {least <= -kNoBound ? -kNoBound : std::min(least, kNoBound - 1),
            most >= kNoBound ? kNoBound : std::max(most, 1 - kNoBound)};
  }
  Interval operator-() const { return {-most, -least}; }
  Interval operator+(Interval b) const {
    return of(std::min(least, b.least) == -kNoBound ? -kNoBound : least + b.least,
              std::max(most, b.most) == kNoBound ? kNoBound : most + b.most);
  }
  Interval operator&(Interval b) const { return {std::max(least, b.least), std::min(most, b.most)}; }
  Interval operator|(Interval b) const { return {std::min(least, b.least), std::max(most, b.most)}; }
};

// What is known of an int, or of each item of a list or tuple.
struct Estimate {
  Interval value;
  Interval change;  // how far it lies above the coordinate, as that was before the move

  Estimate operator|(const Estimate& b) const { return {value | b.value, change | b.change}; }
};

// Follows one coordinate through the move, and notes its change in each offer.
class ChangeFinder {
 public:
  ChangeFinder(const Program& program, std::span<const std::size_t> setters)
      : program_(program), setters_(setters), changes_(program) {}

  std::vector<Interval> changes_in(const Function& move, const Coordinate& coordinate) {
    move_ = &move;
    fields_ = coordinate.fields;
    Locals locals{{coordinate.parameter, {.change = {0, 0}}}};
    follow(move.body, locals);
    return std::exchange(found_, {});
  }

 private:
  using Locals = std::map<std::size_t, Estimate>;

  void follow(const Block& block, Locals& locals) {
    for (const Stmt& stmt : block) {
      for_each_expression(stmt, [&](const Expr& expr) {
        const bool goes_on = expr.is(Primitive::offer) && !expr.operands[offered_position].is(Expr::Kind::nothing);
        if (goes_on) found_.push_back(field_of(expr.operands[offered_position], fields_, locals).change);
      });

      if (const auto* assign = stmt.as<Assign>()) {
        locals[assign->target.index] = estimate(assign->value, locals);
      } else if (stmt.as<If>() != nullptr) {
        follow_arms(stmt, locals);
      } else {
        follow_loop(stmt, locals);
      }
    }
  }

  void follow_arms(const Stmt& branch, Locals& locals) {
    std::optional<Locals> after;
    for_each_block(branch, [&](const Block& arm) {
      Locals inside = locals;
      follow(arm, inside);
      if (!after) after = inside;
      for (auto& [local, known] : *after) known = known | inside[local];
    });
    locals = std::move(*after);
  }

  // Nothing is known of what a loop or a labelled block assigns, apart from the variable of the loop.
  void follow_loop(const Stmt& stmt, Locals& locals) {
    Estimate item;
    if (const auto* loop = stmt.as<ForEach>()) item = estimate(loop->sequence, locals);
    if (const auto* loop = stmt.as<ForRange>()) item = in_range(loop->start, loop->stop, loop->step, locals);

    const std::optional<Variable> variable = assigned_by(stmt);
    for_each_block(stmt, [&](const Block& body) {
      std::erase_if(
          locals, [&](const auto& entry) { return assigns(body, {entry.first}) || variable == Variable{entry.first}; });
      Locals inside = locals;
      if (variable) inside[variable->index] = item;
      follow(body, inside);
    });
  }

  Estimate in_range(const Expr& start, const Expr& stop, const Expr& step, const Locals& locals) {
    const Interval stride = estimate(step, locals).value;
    if (stride.least <= 0 && stride.most >= 0) return {};

    const Interval onwards = stride.least > 0 ? Interval{0, kNoBound} : Interval{-kNoBound, 0};
    const Interval short_of = stride.least > 0 ? Interval{-kNoBound, -1} : Interval{1, kNoBound};
    const Estimate from = estimate(start, locals);
    const Estimate to = estimate(stop, locals);
    return {(from.value + onwards) & (to.value + short_of), (from.change + onwards) & (to.change + short_of)};
  }

  Estimate field_of(const Expr& expr, std::span<const std::size_t> fields, const Locals& locals) {
    if (fields.empty()) return estimate(expr, locals);
    if (expr.is(Primitive::make_tuple)) return field_of(expr.operands[fields.front()], fields.subspan(1), locals);
    if (!expr.is(Expr::Kind::conditional)) return {};
    return field_of(expr.operands[1], fields, locals) | field_of(expr.operands[2], fields, locals);
  }

  Estimate estimate(const Expr& expr, const Locals& locals) {
    using enum Primitive;
    const auto operand = [&](std::size_t k) { return estimate(expr.operands[k], locals); };
    if (expr.is(Expr::Kind::integer)) return {Interval::of(expr.number, expr.number)};
    if (expr.is(Expr::Kind::variable)) return of_variable(expr, locals);
    if (expr.is(Expr::Kind::conditional)) return operand(1) | operand(2);
    if (expr.is_any({minimum, maximum})) return operand(0) | operand(1);
    if (expr.is_any({element, field, choose_item, sorted, copy, slice})) return operand(0);
    if (expr.is(choose_number)) return in_range(expr.operands[0], expr.operands[1], expr.operands[2], locals);
    if (expr.is(read)) return {{operand(0).value.least, operand(1).value.most}};
    if (expr.is(read_list)) return {{operand(1).value.least, operand(2).value.most}};
    if (expr.is_any({add, subtract, multiply, power})) return of_arithmetic(expr, operand(0), operand(1));
    if (!expr.is_any({make_list, make_tuple}) || expr.operands.empty()) return {};

    Estimate any = operand(0);
    for (std::size_t k = 1; k < expr.operands.size(); ++k) any = any | operand(k);
    return any;
  }

  static Estimate of_arithmetic(const Expr& expr, const Estimate& a, const Estimate& b) {
    if (expr.is(Primitive::add)) return {a.value + b.value, (a.change + b.value) & (a.value + b.change)};
    if (expr.is(Primitive::subtract)) return {a.value + -b.value, a.change + -b.value};
    const bool is_positive = a.value.least > 0 && (expr.is(Primitive::power) || b.value.least > 0);
    return is_positive ? Estimate{{1, kNoBound}} : Estimate();
  }

  Estimate of_variable(const Expr& variable, const Locals& locals) {
    if (may_change(*variable.type)) return {};
    if (!variable.variable.is_global) {
      const auto found = locals.find(variable.variable.index);
      return found == locals.end() ? Estimate() : found->second;
    }

    // While its assignments are being looked at, nothing is known of a global.
    const auto [entry, is_new] = globals_.try_emplace(variable.variable.index);
    if (!is_new) return entry->second;
    std::optional<Estimate> any;
    for (const std::size_t setter : setters_) {
      walk_statements(program_.functions[setter].body, [&](const Stmt& stmt) {
        if (assigned_by(stmt) != variable.variable) return;
        const Estimate one = stmt.as<Assign>() != nullptr ? estimate(stmt.as<Assign>()->value, {}) : Estimate();
        any = any ? *any | one : one;
      });
    }
    return entry->second = any.value_or(Estimate());
  }

  // Whether the items of such a list may be others than those with which it was made.
  [[nodiscard]] bool may_change(const Type& type) const {
    Families families;
    add_families(type, families);
    return std::ranges::any_of(setters_, [&](std::size_t setter) { return changes_.touches(setter, families); }) ||
           has_any(move_->body, [&](const Expr& expr) { return changes_.touches(expr, families); });
  }

  const Program& program_;
  std::span<const std::size_t> setters_;
  const Changes changes_;
  const Function* move_ = nullptr;
  std::span<const std::size_t> fields_;
  std::map<std::size_t, Estimate> globals_;
  std::vector<Interval> found_;
};

}  // namespace

// A cycle cannot hold a move that changes a coordinate which no move changes back. Without those moves, the same may
// hold for another coordinate.
bool always_progresses(const Program& program, const Function& move, std::span<const Coordinate> coordinates,
                       std::span<const std::size_t> setters) {
  if (coordinates.empty()) return false;
  ChangeFinder finder(program, setters);
  std::vector<std::vector<Interval>> offers;  // the change of each coordinate, for those that a cycle may hold
  for (const Coordinate& coordinate : coordinates) {
    const std::vector<Interval> changes = finder.changes_in(move, coordinate);
    offers.resize(changes.size());
    for (std::size_t k = 0; k < changes.size(); ++k) offers[k].push_back(changes[k]);
  }

  for (std::size_t before = 0; std::exchange(before, offers.size()) != offers.size();) {
    for (std::size_t k = 0; k < coordinates.size(); ++k) {
      Interval any{0, 0};
      for (const std::vector<Interval>& offer : offers) any = any | offer[k];
      if (any.least < 0 && any.most > 0) continue;
      std::erase_if(offers,
                    [&](const std::vector<Interval>& offer) { return offer[k].least > 0 || offer[k].most < 0; });
    }
  }
  return offers.empty();
}

}  // namespace whowins::ir
