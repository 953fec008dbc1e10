// Enumerates the measures of the grammar from cheap to dear. Sequences with equal items on all rows are one.
#pragma once

#include <deque>
#include <span>
#include <vector>

#include "base/callback.hpp"
#include "base/meter.hpp"
#include "commands/discover/grammar.hpp"
#include "commands/discover/hash_index.hpp"

namespace whowins::commands::discover {

/// How a sequence is made: it is a source, or a step from another sequence.
struct Recipe {
  Sort sort = Sort::numbers;
  int cost = 0;
  /// The source itself, or else the argument of the step, if it has one.
  const Source* source = nullptr;
  const Step* step = nullptr;
  const Recipe* parent = nullptr;
  /// The second sequence of a zip or a filter.
  const Recipe* partner = nullptr;
};

/// A number or a truth: a source, or else an aggregate of a sequence.
struct Measure {
  /// This is on the scale of terms.
  int cost = 1;
  const Source* source = nullptr;
  const Aggregate* aggregate = nullptr;
  const Recipe* recipe = nullptr;

  [[nodiscard]] bool is_truth() const { return (source != nullptr ? source->sort : aggregate->gives) == Sort::truth; }
  /// Measures that are made alike from different operands, such as the counts of two letters, have the same family.
  [[nodiscard]] UInt family() const;
};

/// An observation for each row.
using Observations = std::span<const Observation* const, kRows>;

class Measures {
 public:
  /// It is given each measure with its values, and returns whether more are wanted.
  using Receiver = Callback<bool(const Measure&, const Column&)>;

  /// Only the cheapest `most_kept` sequences are extended by further steps, or fewer if they are long.
  Measures(const SourceSet& sources, Observations rows, std::size_t most_kept, Meter& meter);

  /// Gives the measures of this cost. It must be called for 1, 2 and so on, until the receiver has had enough.
  void enumerate(int cost, Receiver receive);

 private:
  // The items of a sequence on all rows, one row after another.
  struct Table {
    std::pmr::vector<Cell> cells;
    std::array<std::uint32_t, kRows + 1> starts{};

    [[nodiscard]] Cells row(std::size_t k) const { return {cells.data() + starts[k], starts[k + 1] - starts[k]}; }
  };

  struct Sequence {
    const Recipe* recipe;
    Table table;
    UInt shape;  // a hash of the lengths of its rows
    std::vector<const Sequence*> children;
  };

  [[nodiscard]] Cells observed(const Source& source, std::size_t row) const;
  void add_sources(int level);
  void extend(Sequence& sequence, const Step& step, int level);
  void zip(Sequence& sequence, const Step& step, int level);
  void take_step(Sequence& from, const Step& step, int level, const Source* argument, const Sequence* partner);
  void offer(const Recipe& recipe, Sequence* parent);
  void aggregate(const Recipe& recipe, const Table& table, int cost_of_aggregate);

  const SourceSet& sources_;
  Observations rows_;
  std::size_t most_kept_;
  std::size_t kept_cells_ = 0;
  Meter& meter_;

  std::deque<Recipe> recipes_;
  std::deque<Sequence> kept_;  // in order of cost
  HashIndex seen_;
  const Receiver* receive_ = nullptr;  // it is null once no more are wanted

  // These hold the sequence that is being made.
  std::pmr::vector<Int> wide_;
  Table made_;
};

/// The measure in the rule language. What it would otherwise compute again and again gets a name in the draft.
std::string measure_text(const Measure& measure, Draft& draft);

}  // namespace whowins::commands::discover
