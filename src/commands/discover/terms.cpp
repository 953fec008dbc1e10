#include "commands/discover/terms.hpp"

#include <algorithm>
#include <map>

namespace whowins::commands::discover {
namespace {

// With very few sources, the limits may never be reached.
constexpr int kDearestTerm = 12;
constexpr int kDearestMeasure = 11;
// One sequence in this many measures is kept for further steps. The others are too dear to have any.
constexpr std::size_t kMeasuresForAKeptSequence = 8;
// This is for looking at a column once or twice, and keeping it.
constexpr UInt kStepsForAColumn = 40;

// A term that only happens to be the same on every row would be a far-fetched way to write a number.
bool varies(const Column& values) {
  return std::ranges::any_of(values, [&](Cell value) { return value != values[0]; });
}

}  // namespace

Terms::Terms(const SourceSet& sources, Observations rows, Limits limits, Meter& meter)
    : sources_(sources),
      limits_(limits),
      meter_(meter),
      grammar_(sources, rows, limits.measures / kMeasuresForAKeptSequence, meter),
      terms_(&meter.memory()),
      columns_(&meter.memory()),
      column_of_(&meter.memory()),
      seen_(meter.memory()) {
  if (limits.measures > 0) enumerate();
}

Terms::Terms(const Terms& all, std::span<const TermId> keys, Observations rows, std::size_t operations)
    : Terms(all.sources_, rows, {0, operations, all.has_products()}, all.meter_) {
  for (const TermId key : keys) {
    if (!known_as(all.values(key))) append({.cost = 1, .measure = all[key].measure}, all.values(key));
  }
  enumerate();
}

void Terms::enumerate() {
  for (int cost = 1; cost <= kDearestTerm; ++cost) {
    add_measures(cost);
    add_constants(cost);
    relate_siblings(cost);
    add_operations(cost);
    level_ends_.push_back(static_cast<TermId>(terms_.size()));
  }
}

std::ranges::iota_view<TermId, TermId> Terms::of_cost(int cost) const {
  if (cost <= 0 || cost >= std::ssize(level_ends_)) return {};
  const auto level = static_cast<std::size_t>(cost);
  return {level_ends_[level - 1], level_ends_[level]};
}

// A bound in the rules often shows in a formula as its neighbour, as K does in `n % (K + 1)`.
int Terms::cost_of_constant(Int value) const {
  const auto size = static_cast<Int>(magnitude(value));
  const auto nearest = sources_.constants.lower_bound(size - 1);
  if (size <= 2) return 1;
  if (size <= 4 || (nearest != sources_.constants.end() && *nearest <= size + 1)) return 2;
  return size <= 10 ? 4 : 2 + static_cast<int>(bit_length(size));
}

void Terms::add_constants(int cost) {
  std::set<Int> constants{1, 2, 3, 4, 5, 6, 7, 8, 9, 10};
  for (const Int constant : sources_.constants) constants.insert({constant - 1, constant, constant + 1});
  for (const Int value : constants) {
    if (cost_of_constant(value) == cost) constant(static_cast<Cell>(value));
  }
}

void Terms::add_measures(int cost) {
  if (cost > kDearestMeasure || limits_.measures == 0) return;
  grammar_.enumerate(cost, [&](const Measure& measure, const Column& values) {
    if (limits_.measures > 0 && varies(values) && !known_as(values)) {
      append({.cost = cost, .measure = &measures_.emplace_back(measure)}, values);
      --limits_.measures;
    }
    return limits_.measures > 0;
  });
}

// Two measures of one family are one idea when they are set side by side, so such a term pays for only one of them.
void Terms::relate_siblings(int cost) {
  constexpr int kDearestSibling = 4;
  constexpr std::size_t kLargestFamily = 5;

  if (measures_.empty()) return;
  for (const Basic basic : {Basic::subtract, Basic::distance, Basic::least}) {
    const int cost_of_sibling = cost - operation(basic).cost;
    if (cost_of_sibling > kDearestSibling) continue;

    std::map<UInt, std::vector<TermId>> families;
    for (const TermId id : of_cost(cost_of_sibling)) {
      const Measure* measure = terms_[id].measure;
      if (measure == nullptr || measure->recipe == nullptr) continue;
      std::vector<TermId>& family = families[measure->family()];
      if (family.size() == kLargestFamily) continue;
      for (const TermId sibling : family) attempt(operation(basic), sibling, id, cost);
      family.push_back(id);
    }
  }
}

// Where the limit cuts a cost short, the terms with one very cheap operand are the ones to have.
void Terms::add_operations(int cost) {
  for (int cheap_cost = 0; 2 * cheap_cost < cost; ++cheap_cost) {
    for (const Operation& operation : operations()) {
      const bool is_unary = operation.arity == Operation::unary;
      if (is_unary != (cheap_cost == 0) || sources_.draft.hides_part_of(operation.pattern)) continue;
      add_pairs(operation, cost - operation.cost - cheap_cost, cheap_cost);
    }
  }
}

void Terms::add_pairs(const Operation& operation, int dear_cost, int cheap_cost) {
  if (dear_cost < cheap_cost) return;
  const int cost = operation.cost + dear_cost + cheap_cost;
  for (const TermId dear : of_cost(dear_cost)) {
    if (limits_.operations == 0) return;
    const std::size_t before = terms_.size();

    if (operation.arity == Operation::unary) attempt(operation, dear, dear, cost);
    for (const TermId cheap : of_cost(cheap_cost)) {
      if (cheap > dear) break;
      // Of two operands of one cost, the earlier is written first, which puts a constant last.
      const auto [left, right] = dear_cost == cheap_cost ? std::pair(cheap, dear) : std::pair(dear, cheap);
      attempt(operation, left, right, cost);
      if (operation.arity == Operation::ordered) attempt(operation, right, left, cost);
    }
    limits_.operations -= std::min(limits_.operations, terms_.size() - before);
  }
}

void Terms::attempt(const Operation& operation, TermId left, TermId right, int cost) {
  const int constants = int{terms_[left].is_constant()} + int{terms_[right].is_constant()};
  const bool is_product = constants == 0 && &operation == &discover::operation(Basic::multiply);
  // A quotient such as `1 // n` is only an obscure way to write a condition.
  const bool is_obscure = operation.binding == Phrase::product && operation.arity == Operation::ordered &&
                          terms_[left].is_constant() && values(left)[0] <= 4;
  if (constants == 2 || is_obscure || (is_product && !limits_.has_products)) return;

  meter_.spend(operation.steps);
  Column result;  // NOLINT(*-member-init): written before it is read
  if (!operation.meaning.on_columns(values(left), values(right), result) || !varies(result)) return;

  // At one cost, arithmetic reads better than a measure: `min(a) - 1` rather than `min(x - 1 for x in a)`.
  const Term term{cost, nullptr, &operation, left, right};
  const std::optional<TermId> known = known_as(result);
  if (!known) {
    append(term, result);
  } else if (terms_[*known].cost == cost && terms_[*known].measure != nullptr && !terms_[*known].is_truth()) {
    terms_[*known] = term;
  }
}

// If no term has these values yet, the caller must append one.
std::optional<TermId> Terms::known_as(const Column& values) {
  const UInt hash = hash_of(values);
  return seen_.insert(hash, terms_.size()) ? std::nullopt : seen_.find(hash);
}

TermId Terms::append(const Term& term, const Column& values) {
  meter_.spend(kStepsForAColumn);
  column_of_.push_back(&columns_.emplace_back(values));
  terms_.push_back(term);
  return static_cast<TermId>(terms_.size() - 1);
}

TermId Terms::constant(Cell value) { return append({.cost = cost_of_constant(value)}, constant_column(value)); }

std::optional<TermId> Terms::combine(const Operation& operation, TermId left, TermId right) {
  Column result{};
  if (!operation.meaning.on_columns(values(left), values(right), result)) return std::nullopt;
  return append({terms_[left].cost + terms_[right].cost + operation.cost, nullptr, &operation, left, right}, result);
}

TermId Terms::look_up(std::vector<Cell> table, TermId index, int cost_of_table) {
  Column entries{};
  std::ranges::transform(values(index), entries.begin(), [&](Cell number) {
    return table[static_cast<std::size_t>(floor_remainder<Int>(number, std::ssize(table)))];
  });
  const int cost = terms_[index].cost + cost_of_table;
  return append({.cost = cost, .left = index, .right = index, .table = &tables_.emplace_back(std::move(table))},
                entries);
}

std::optional<TermId> Terms::plus(TermId term, Cell offset) {
  if (offset == 0) return term;
  return combine(operation(offset > 0 ? Basic::add : Basic::subtract), term, constant(std::abs(offset)));
}

void Terms::for_each_pair(std::size_t most_pairs, int limit, Callback<bool(TermId, TermId)> visit) const {
  for (int total = 2; total < std::min(limit, 2 * kDearestTerm); ++total) {
    for (int left_cost = total - 1; left_cost > 0; --left_cost) {
      const auto rights = of_cost(total - left_cost);
      if (rights.empty()) continue;
      for (const TermId left : of_cost(left_cost)) {
        for (const TermId right : rights) {
          if (most_pairs-- == 0 || !visit(left, right)) return;
        }
      }
    }
  }
}

}  // namespace whowins::commands::discover
