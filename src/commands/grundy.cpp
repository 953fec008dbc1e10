// The Grundy values of single heaps, from the octal engine where it knows the game and otherwise by search.
#include <whowins/grundy.hpp>

#include <algorithm>
#include <span>
#include <utility>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "load/access.hpp"
#include "solve/octal/grundy_sequence.hpp"
#include "solve/search/sums.hpp"

namespace whowins {
namespace commands {

struct HeapValues {
  octal::Values values;
  std::optional<octal::Period> period;
  /// Heap n has the value at the index n + `shift`, as in `game::HeapGame`.
  std::size_t shift = 0;
};

namespace {

// Where the caller names no last heap, each method goes as far as it gets in about a second or less.
constexpr Int kUsualLastHeapByEngine = 100'000;
constexpr Int kUsualLastHeapBySearch = 1'000;

// Runs `work`, which fills `values`, and says how far it has come: meanwhile, and also if it meets a limit.
template <class Work>
void report_heaps_during(Meter& meter, const octal::Values& values, std::size_t shift, Int last, const Work& work) {
  const auto done = [&] { return values.size() - std::min(values.size(), shift); };
  const Progress progress(meter,
                          [&] { return concat("heap ", grouped(done()), " of ", grouped(static_cast<UInt>(last))); });
  try {
    work();
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::limit || done() <= 1) throw;
    throw with_note(error, concat("heaps 0 to ", grouped(done() - 1), " were computed, with no period proved"));
  }
}

HeapValues heap_values_by_engine(const game::HeapGame& game, Int last, Meter& meter) {
  octal::GrundySequence sequence(game.rules, meter);
  const Int last_index = nearest_int(Wide{last} + game.shift);
  report_heaps_during(meter, sequence.values(), game.shift, last, [&] { sequence.extend_to(last_index); });

  const std::optional<octal::Period> period = sequence.period();
  return {std::move(sequence).take_values(), period, game.shift};
}

HeapValues heap_values_by_search(const Game& game, Int last, Meter& meter) {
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

  // The moves of a heap depend on nothing else in a case, so an empty case will do.
  search::Sums sums(*rules, meter);
  sums.enter({});

  HeapValues found{octal::Values(meter.memory())};
  ByteBuffer part(meter.memory());
  report_heaps_during(meter, found.values, 0, last, [&] {
    for (Int heap = 0; heap <= last; ++heap) {
      part.truncate(0);
      rules->append_heap(heap, part);
      found.values.push_back(static_cast<octal::GrundyValue>(sums.grundy(part.from(0))));
    }
  });
  return found;
}

HeapValues compute_heap_values(const Game& game, std::optional<Int> last, Budget& budget) {
  Meter meter(budget);
  if (const game::HeapGame* heap_game = detail::Access::of(game).heap_game()) {
    return heap_values_by_engine(*heap_game, last.value_or(kUsualLastHeapByEngine), meter);
  }
  return heap_values_by_search(game, last.value_or(kUsualLastHeapBySearch), meter);
}

std::size_t first_heap_of_largest_value(const HeapValues& heaps) {
  return heaps.values.visit([&](const auto& values) {
    // Two passes are faster than `max_element`, because the compiler can vectorise the first.
    const auto own = std::span(values).subspan(heaps.shift);
    return static_cast<std::size_t>(std::ranges::find(own, std::ranges::max(own)) - own.begin());
  });
}

}  // namespace
}  // namespace commands

struct GrundyValues::State {
  State(const Game& game, std::optional<Int> last, const Options& options)
      : budget(options),
        heaps(commands::compute_heap_values(game, last, budget)),
        largest_at(commands::first_heap_of_largest_value(heaps)) {}

  /// The budget owns the memory of the values, so it must outlive them.
  Budget budget;
  commands::HeapValues heaps;
  std::size_t largest_at;
};

GrundyValues::GrundyValues(std::shared_ptr<const State> state) : state_(std::move(state)) {}

Int GrundyValues::last_heap() const { return static_cast<Int>(state_->heaps.values.size() - state_->heaps.shift) - 1; }
Int GrundyValues::largest() const { return at(largest_at()); }
Int GrundyValues::largest_at() const { return static_cast<Int>(state_->largest_at); }

Int GrundyValues::at(Int heap) const {
  const auto& [values, period, shift] = state_->heaps;
  if (heap < 0 || (!period && heap > last_heap())) {
    throw Error(ErrorKind::usage,
                concat("there is no value for heap ", heap, ": heaps 0 to ", last_heap(), " were computed"));
  }

  const UInt index = static_cast<UInt>(heap) + shift;
  return values[period ? period->fold(index) : static_cast<std::size_t>(index)];
}

std::optional<Int> GrundyValues::preperiod() const {
  const commands::HeapValues& heaps = state_->heaps;
  if (!heaps.period) return std::nullopt;
  return static_cast<Int>(std::max(heaps.period->start, heaps.shift) - heaps.shift);
}

std::optional<Int> GrundyValues::period() const {
  if (!state_->heaps.period) return std::nullopt;
  return static_cast<Int>(state_->heaps.period->length);
}

GrundyValues grundy(const Game& game, std::optional<Int> last_heap, const Options& options) {
  if (last_heap && *last_heap < 0) throw Error(ErrorKind::usage, concat("there is no heap of size ", *last_heap));
  return GrundyValues(std::make_shared<const GrundyValues::State>(game, last_heap, options));
}

}  // namespace whowins
