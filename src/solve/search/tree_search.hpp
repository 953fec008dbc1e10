#pragma once

#include <algorithm>

#include "solve/search/search.hpp"

namespace whowins::search {

/// A search of whole positions, whose table holds bounds on the value of each to its mover. Alpha-beta and retrograde
/// analysis both narrow those bounds through this class, and the strategy reads them.
class TreeSearch : public Search {
 public:
  /// With `uses_canonical`, positions of one canonical form share an entry.
  TreeSearch(game::Rules& rules, Meter& meter, bool uses_canonical, Style style);

  void forget() override;
  std::unique_ptr<game::Strategy> strategy(game::Case entered, Fallback fallback) final;

  [[nodiscard]] bool uses_canonical() const { return uses_canonical_; }
  /// Whether the values of the current case come from the tabulation, and so leave no bounds in the table. Where
  /// endless play is worth more than any total, only retrograde analysis sees that every move scores the right way.
  [[nodiscard]] bool is_tabulating() const { return has_tabulation() && magnitude(endless_worth_) != kInfinity; }
  /// No position's value is further from 0.
  [[nodiscard]] Int largest_value() const { return largest_value_; }

  /// What endless play is worth to Alice in the current case. Where points count, that is more than any total: it is
  /// one of the infinities, and so then are both bounds of a position from which play never ends.
  [[nodiscard]] Int endless_worth() const { return endless_worth_; }

  /// Whether the key of a position with this mover has the mark for Bob.
  [[nodiscard]] bool marks_bob(game::Player mover) const { return !symmetric_ && mover == game::kBob; }
  /// `bytes` must be in canonical form if the search uses that.
  [[nodiscard]] Key key(game::Bytes bytes, game::Player mover) const { return {bytes, marks_bob(mover)}; }

  // These give what is known of a position without any search, and add an entry if there is none.
  Entry& entry_of(const Key& key) { return table_.entry_of(key); }
  Entry& entry_of(game::PositionView position);

  [[nodiscard]] Bounds bounds_of(const Entry& entry) const {
    const Bounds bounds = table_.bounds_of(entry);
    return {std::max(bounds.lo, -largest_value_), std::min(bounds.hi, largest_value_)};
  }
  /// When a position was last shown to be better, or worse, than endless play, and by more than was known. Along best
  /// play this only falls, so a player who wants the game to end cannot go round in circles.
  [[nodiscard]] static Int proved_at(const Entry& entry) { return entry.number; }

  /// Narrows an entry's bounds to these, where they are tighter.
  void record(Entry& entry, Bounds proved) {
    const Bounds known = bounds_of(entry);
    const Int endless = entry.bob != 0 ? -endless_worth_ : endless_worth_;
    table_.set_bounds(entry, {std::max(known.lo, proved.lo), std::min(known.hi, proved.hi)});
    if (proved.lo > std::max(known.lo, endless) || proved.hi < std::min(known.hi, endless)) entry.number = ++proofs_;
  }

  /// Throws `Overflow`, which blames this position, unless the value lies strictly between the infinities.
  Int checked_value(Wide value, game::Bytes position) {
    if (value >= kInfinity || value <= -kInfinity) throw_overflow(position);
    return static_cast<Int>(value);
  }

 protected:
  void begin_case() override;

 private:
  [[noreturn]] void throw_overflow(game::Bytes position);

  bool uses_canonical_;
  bool symmetric_;
  Int largest_value_;
  Int endless_worth_ = 0;
  ByteBuffer canonical_;      // the form of the position that was last looked up
  std::uint32_t proofs_ = 0;  // the clock of `proved_at`
};

}  // namespace whowins::search
