#include "base/errors.hpp"
#include "base/text.hpp"
#include "load/access.hpp"
#include "solve/octal/grundy_sequence.hpp"
#include "solve/search/sums.hpp"

namespace whowins {

struct HeapTable {
  octal::Values values;
  std::optional<octal::Period> period;
  std::size_t shift = 0;  // as in `HeapGame`
};

namespace {

// Runs `work`, which fills `values`, and tells of its progress both meanwhile and if it meets a limit.
template <class Work>
void with_progress(Meter& meter, const octal::Values& values, std::size_t shift, Int last, const Work& work) {
  const auto done = [&] { return values.size() - std::min(values.size(), shift); };
  meter.describe = [&] { return concat("heap ", grouped(done()), " of ", grouped(static_cast<UInt>(last))); };
  try {
    work();
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::limit || done() <= 1) throw;
    const std::string reached = grouped(done() - 1);
    throw with_note(error, concat("heaps 0 to ", reached, " were computed, with no period proved"));
  }
}

HeapTable table_by_engine(const game::HeapGame& game, Int last, Meter& meter) {
  octal::GrundySequence sequence(game.rules, meter);
  const auto shift = static_cast<Int>(game.shift);
  with_progress(meter, sequence.values(), game.shift, last,
                [&] { sequence.extend_to(std::min(last, kIntMax - shift) + shift); });
  const std::optional<octal::Period> period = sequence.period();
  return {std::move(sequence).take_values(), period, game.shift};
}

HeapTable table_by_search(const Game& game, Int last, Meter& meter) {
  const std::unique_ptr<game::Rules> rules = detail::Access::of(game).rules()(meter);
  if (!rules->traits().parts_are_heaps) {
    throw Error({.kind = ErrorKind::usage,
                 .cause = concat(printable(game.name()), " is not a game of heaps"),
                 .hint = "grundy takes an octal code such as 0.77, or rules whose part_move takes one integer and "
                         "needs nothing else from the input"});
  }
  if (static_cast<UInt>(last) > octal::kLastHeap) {
    throw Error(ErrorKind::limit, concat("a table of values may go up to heap ", grouped(octal::kLastHeap)));
  }
  search::Sums sums(*rules, meter);
  sums.enter({});
  HeapTable table{octal::Values(meter.memory())};
  ByteBuffer part(meter.memory());
  with_progress(meter, table.values, 0, last, [&] {
    for (Int heap = 0; heap <= last; ++heap) {
      part.truncate(0);
      rules->append_heap(heap, part);
      table.values.push_back(static_cast<octal::Value>(sums.grundy(part.from(0))));
    }
  });
  return table;
}

}  // namespace

struct GrundyValues::State {
  State(const Game& game, std::optional<Int> last, const Options& options)
      : budget(options), table(compute(game, last)), largest_at(find_largest()) {}

  [[nodiscard]] std::size_t count() const { return table.values.size() - table.shift; }

  Budget budget;  // owns the table's memory
  HeapTable table;
  std::size_t largest_at;

 private:
  HeapTable compute(const Game& game, std::optional<Int> last) {
    Meter meter(budget);
    const game::HeapGame* heap_game = detail::Access::of(game).heap_game();
    return heap_game != nullptr ? table_by_engine(*heap_game, last.value_or(100'000), meter)
                                : table_by_search(game, last.value_or(1'000), meter);
  }

  [[nodiscard]] std::size_t find_largest() const {
    return table.values.visit([&](const auto& values) {
      const auto own = std::span(values).subspan(table.shift);
      return static_cast<std::size_t>(std::ranges::find(own, std::ranges::max(own)) - own.begin());
    });
  }
};

GrundyValues::GrundyValues(std::shared_ptr<const State> state) : state_(std::move(state)) {}

Int GrundyValues::last_heap() const { return static_cast<Int>(state_->count()) - 1; }
Int GrundyValues::largest() const { return state_->table.values[state_->largest_at + state_->table.shift]; }
Int GrundyValues::largest_at() const { return static_cast<Int>(state_->largest_at); }

Int GrundyValues::at(Int heap) const {
  const auto& [values, period, shift] = state_->table;
  if (heap < 0 || (!period && heap > last_heap())) {
    throw Error(ErrorKind::usage,
                concat("there is no value for heap ", heap, ": heaps 0 to ", last_heap(), " were computed"));
  }
  const std::size_t index = static_cast<std::size_t>(heap) + shift;
  return values[period ? period->fold(index) : index];
}

std::optional<Int> GrundyValues::preperiod() const {
  const auto& [values, period, shift] = state_->table;
  return period ? std::optional(static_cast<Int>(std::max(period->start, shift) - shift)) : std::nullopt;
}

std::optional<Int> GrundyValues::period() const {
  const auto& period = state_->table.period;
  return period ? std::optional(static_cast<Int>(period->length)) : std::nullopt;
}

GrundyValues grundy(const Game& game, std::optional<Int> last_heap, const Options& options) {
  if (last_heap && *last_heap < 0) throw Error(ErrorKind::usage, concat("there is no heap of size ", *last_heap));
  return GrundyValues(std::make_shared<const GrundyValues::State>(game, last_heap, options));
}

}  // namespace whowins
