#include "solve/formulas/chocolate.hpp"

#include <algorithm>
#include <array>

namespace whowins::formulas {
namespace {

// Whether a value is negative or below the bound, either of which shows in a sign bit. Only then does a run of values
// need a closer look, and this pass is faster than comparisons are.
bool any_below(std::span<const Int> values, Int bound) {
  UInt signs = 0;
  for (const Int value : values) {
    signs |= static_cast<UInt>(value) | (static_cast<UInt>(value) - static_cast<UInt>(bound));
  }
  return signs >> 63 != 0;
}

void read_stacks(input::CaseReader& reader, input::Sink auto& sink) {
  const auto length = reader.length(kLengthField, {"the number of stacks", 1});
  if (reader.list(kListField, length, {"a stack size", 0}, sink) == 0) {
    throw reader.reader().error_ahead("expected at least one stack, found an empty list");
  }
}

void answer_chocolate(input::CaseReader& reader, game::AnswerLog& log) {
  ChocolateTally tally(fold_kernel(reader));
  read_stacks(reader, tally);
  log.add(tally.result().winner);
}

void load_chocolate(input::CaseReader& reader, game::Numbers& values) {
  input::Collector collector{values, 0};
  read_stacks(reader, collector);
  values.push_back(0);  // the pointer
}

}  // namespace

bool ChocolateTally::add(std::span<const Int> stacks) {
  const Int least = with_kernel(kernel_, [&] {
    Int smallest = least_;
    if (!any_below(stacks, smallest)) return smallest;
    for (const Int size : stacks) smallest = std::min(smallest, size);
    return smallest;
  });
  if (least < 0) return false;

  if (least < least_) {
    least_ = least;
    first_least_ = count_ + static_cast<UInt>(std::ranges::find(stacks, least) - stacks.begin());
  }
  count_ += stacks.size();
  return true;
}

void ChocolateTally::merge(const ChocolateTally& later) {
  if (later.least_ < least_) {
    least_ = later.least_;
    first_least_ = count_ + later.first_least_;
  }
  count_ += later.count_;
}

ChocolateResult ChocolateTally::result() const {
  // The count of moves may wrap, which keeps its parity.
  const UInt moves = static_cast<UInt>(least_) * count_ + first_least_;
  return {moves % 2 == 1 ? Winner::alice : Winner::bob, least_, static_cast<std::size_t>(first_least_)};
}

constinit const CoreGame kChocolate{"chocolate",      kListNames,     input::CaseFormat::single,
                                    answer_chocolate, load_chocolate, chocolate_strategy};

}  // namespace whowins::formulas

whowins::ChocolateResult whowins::chocolate(std::span<const std::int64_t> stacks) {
  if (stacks.empty()) throw Error(ErrorKind::input, "chocolate needs at least one stack");
  formulas::ChocolateTally tally(default_kernel());
  if (!tally.add(stacks)) throw formulas::negative_size(stacks, "stack");
  return tally.result();
}
