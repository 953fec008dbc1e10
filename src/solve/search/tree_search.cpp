#include "solve/search/tree_search.hpp"

namespace whowins::search {

TreeSearch::TreeSearch(game::Rules& rules, Meter& meter, bool uses_canonical, Style style)
    : Search(rules, meter, style == Style::fast && uses_canonical == rules.traits().has_canonical),
      uses_canonical_(uses_canonical),
      symmetric_(rules.traits().symmetric),
      largest_value_(rules.traits().unit_values ? 1 : kInfinity),
      canonical_(meter.memory()) {}

void TreeSearch::forget() {
  Search::forget();
  proofs_ = 0;
}

void TreeSearch::begin_case() {
  const Int payoff = rules_.endless_payoff().value_or(0);
  endless_worth_ = rules_.traits().scores ? sign(payoff) * kInfinity : payoff;
}

Entry& TreeSearch::entry_of(game::PositionView position) {
  if (!uses_canonical_) return entry_of(key(position.bytes, position.mover));
  canonical_.truncate(0);
  rules_.append_canonical(position.bytes, canonical_);
  return entry_of(key(canonical_.from(0), position.mover));
}

void TreeSearch::throw_overflow(game::Bytes position) {
  throw game::Overflow(
      rules_.fault("overflow: the value of the game does not fit in 64 bits", rules_.show(position), ""));
}

}  // namespace whowins::search
