#include "commands/discover/measures.hpp"

#include <algorithm>

#include "base/hash.hpp"

namespace whowins::commands::discover {
namespace {

// Each step of the rules takes about as long as this many items of a sequence, and a row as long as a few items.
constexpr UInt kItemsInAStep = 12;
constexpr UInt kItemsInARow = 5;
// The sequences of small inputs have up to about this many items on average.
constexpr std::size_t kUsualLength = 16;

template <class Item>
UInt hash_of_items(std::span<const Item> items, UInt seed) {
  return hash_bytes({reinterpret_cast<const char*>(items.data()), items.size_bytes()}, seed);
}

// A level is a cost on the scale of the grammar. Nearly all measures of the lowest levels are ones that solutions use,
// and few of the higher ones are, so the cost as a term rises slowly at first.
int cost_as_a_term(int level) { return std::max(2 + level / 2, level); }

const Source* root_of(const Recipe& recipe) { return recipe.step == nullptr ? recipe.source : root_of(*recipe.parent); }

bool is_near_its_source(const Recipe& recipe) { return recipe.step == nullptr || recipe.parent->step == nullptr; }

bool is_only_a_partner(const Recipe& recipe) { return recipe.step != nullptr && recipe.step->partner == Partner::only; }

// A slice of a slice, or of a map, is nearly always a sequence that is made in another way too.
bool may_follow(const Step& step, const Recipe& recipe) {
  if (!accepts(step.takes, recipe.sort) || is_only_a_partner(recipe)) return false;
  if (step.form != Step::Form::slice || recipe.step == nullptr) return true;
  return recipe.step->form != Step::Form::slice && recipe.step->form != Step::Form::map;
}

UInt family_of(const Recipe& recipe) {
  const auto cost = static_cast<UInt>(recipe.cost);
  if (recipe.step == nullptr) return folded_multiply(cost, static_cast<UInt>(recipe.sort));
  // Steps that differ only in a digit, as the tests of two remainders do, are alike. So are two slices.
  const std::string_view pattern = recipe.step->pattern;
  const UInt kind = recipe.step->form == Step::Form::slice ? 0 : hash_bytes(pattern.substr(0, pattern.size() - 1));
  return folded_multiply(family_of(*recipe.parent) + cost, kind);
}

}  // namespace

// Aggregates that pick an item, such as the first and the last, are alike too.
UInt Measure::family() const {
  if (recipe == nullptr) return 0;
  return hash_bytes(aggregate->pattern.starts_with("$[") ? "" : aggregate->pattern, family_of(*recipe));
}

Measures::Measures(const SourceSet& sources, Observations rows, std::size_t most_kept, Meter& meter)
    : sources_(sources),
      rows_(rows),
      most_kept_(most_kept),
      meter_(meter),
      seen_(meter.memory()),
      wide_(&meter.memory()),
      made_{std::pmr::vector<Cell>(&meter.memory())} {}

Cells Measures::observed(const Source& source, std::size_t row) const {
  return (*rows_[row])[static_cast<std::size_t>(&source - sources_.all.data())];
}

void Measures::enumerate(int cost, Receiver receive) {
  for (const Source& source : sources_.all) {
    if ((source.sort != Sort::number && source.sort != Sort::truth) || 1 + source.cost / 2 != cost) continue;
    Column column{};
    for (std::size_t row = 0; row < kRows; ++row) column[row] = observed(source, row)[0];
    receive({.cost = cost, .source = &source}, column);
  }

  receive_ = &receive;
  for (int level = 0; level <= cost; ++level) {
    if (cost_as_a_term(level) != cost) continue;
    const std::size_t cheaper = kept_.size();
    for (const Sequence& sequence : kept_) aggregate(*sequence.recipe, sequence.table, level - sequence.recipe->cost);
    add_sources(level);
    for (std::size_t k = 0; k < cheaper; ++k) {
      for (const Step& step : steps()) extend(kept_[k], step, level);
    }
  }
  receive_ = nullptr;
}

void Measures::add_sources(int level) {
  for (const Source& source : sources_.all) {
    if (!is_sequence(source.sort) || source.cost != level) continue;
    made_.cells.clear();
    for (std::size_t row = 0; row < kRows; ++row) {
      const Cells items = observed(source, row);
      made_.cells.insert(made_.cells.end(), items.begin(), items.end());
      made_.starts[row + 1] = static_cast<std::uint32_t>(made_.cells.size());
    }
    offer({source.sort, level, &source}, nullptr);
  }
}

// Takes the step in each way that leads to a sequence of this level.
void Measures::extend(Sequence& sequence, const Step& step, int level) {
  const int rest = level - sequence.recipe->cost - step.cost;
  if (rest < 0 || !may_follow(step, *sequence.recipe)) return;

  if (step.form == Step::Form::zip || step.form == Step::Form::filter) {
    zip(sequence, step, level);
  } else if (step.argument == Sort::nothing) {
    if (rest == 0) take_step(sequence, step, level, nullptr, nullptr);
  } else {
    for (const Source& source : sources_.all) {
      if (source.sort == step.argument && source.cost == rest) take_step(sequence, step, level, &source, nullptr);
    }
  }
}

// Most pairs of sequences have nothing to do with each other, so a partner must be related in one of three ways.
void Measures::zip(Sequence& sequence, const Step& step, int level) {
  const Recipe& own = *sequence.recipe;
  const Sort wanted = step.form == Step::Form::filter ? Sort::truths : own.sort;
  const int rest = level - own.cost - step.cost;

  // It is one step from the sequence itself. The list grows meanwhile, but only by sequences that are too dear.
  for (std::size_t k = 0; k < sequence.children.size(); ++k) {  // NOLINT(modernize-loop-convert)
    const Sequence& child = *sequence.children[k];
    const bool suits =
        step.form == Step::Form::filter ? child.shape == sequence.shape : child.recipe->step->partner != Partner::never;
    if (suits && child.recipe->sort == wanted && child.recipe->cost - own.cost == rest)
      take_step(sequence, step, level, nullptr, &child);
  }

  // Or it is as long on every row, and either comes from another source or is another test of the same items.
  if (!is_near_its_source(own)) return;
  for (std::size_t k = 0; k < kept_.size() && kept_[k].recipe->cost < level; ++k) {
    const Recipe& other = *kept_[k].recipe;
    if (other.sort != wanted || kept_[k].shape != sequence.shape || !is_near_its_source(other)) continue;
    // To take one step on both sides is one idea, so it is paid for once.
    if (other.cost - (other.step != nullptr && other.step == own.step ? own.step->cost : 0) != rest) continue;
    if (root_of(other) != root_of(own) || own.sort == Sort::truths)
      take_step(sequence, step, level, nullptr, &kept_[k]);
  }
}

void Measures::take_step(Sequence& from, const Step& step, int level, const Source* argument, const Sequence* partner) {
  if (receive_ == nullptr || sources_.draft.hides_part_of(step.pattern)) return;
  const Table& table = from.table;
  meter_.spend(3 * (table.cells.size() + kItemsInARow * kRows) / kItemsInAStep);

  wide_.resize(std::max(wide_.size(), table.cells.size() + kRows));
  Int* end = wide_.data();
  for (std::size_t row = 0; row < kRows; ++row) {
    Cells second;
    if (argument != nullptr) second = observed(*argument, row);
    if (partner != nullptr) second = partner->table.row(row);
    end = step.apply(table.row(row), second, end);
    made_.starts[row + 1] = static_cast<std::uint32_t>(end - wide_.data());
  }

  if (!std::all_of(wide_.data(), end, fits_a_cell)) return;
  made_.cells.resize(made_.starts.back());
  std::transform(wide_.data(), end, made_.cells.begin(), [](Int item) { return static_cast<Cell>(item); });
  const Sort sort = step.gives == Sort::nothing ? from.recipe->sort : step.gives;
  offer({sort, level, argument, &step, from.recipe, partner != nullptr ? partner->recipe : nullptr}, &from);
}

// Measures the sequence that has just been made, unless an earlier one has the same items.
void Measures::offer(const Recipe& recipe, Sequence* parent) {
  const UInt shape = hash_of_items<std::uint32_t>(made_.starts, 0);
  if (made_.cells.empty() || !seen_.insert(hash_of_items<Cell>(made_.cells, shape + static_cast<UInt>(recipe.sort))))
    return;

  const Recipe& lasting = recipes_.emplace_back(recipe);
  aggregate(lasting, made_, 0);
  if (kept_.size() == most_kept_ || kept_cells_ > most_kept_ * kRows * kUsualLength) return;
  kept_cells_ += made_.cells.size();

  Table copy{std::pmr::vector<Cell>(made_.cells, &meter_.memory()), made_.starts};
  kept_.push_back({&lasting, std::move(copy), shape, {}});
  if (parent != nullptr) parent->children.push_back(&kept_.back());
}

void Measures::aggregate(const Recipe& recipe, const Table& table, int cost_of_aggregate) {
  if (is_only_a_partner(recipe)) return;
  for (const Aggregate& aggregate : aggregates()) {
    if (receive_ == nullptr) return;
    if (aggregate.cost != cost_of_aggregate || !accepts(aggregate.takes, recipe.sort)) continue;
    if (sources_.draft.hides_part_of(aggregate.pattern)) continue;
    meter_.spend((table.cells.size() + kItemsInARow * kRows) / kItemsInAStep);

    Column column{};
    std::size_t row = 0;
    for (; row < kRows; ++row) {
      const Int value = aggregate.apply(table.row(row));
      if (!fits_a_cell(value)) break;
      column[row] = static_cast<Cell>(value);
    }
    const Measure measure{cost_as_a_term(recipe.cost + aggregate.cost), nullptr, &aggregate, &recipe};
    if (row == kRows && !(*receive_)(measure, column)) receive_ = nullptr;
  }
}

}  // namespace whowins::commands::discover
