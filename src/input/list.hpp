// A list of numbers is read into a sink, so that the reader need not keep it.
#pragma once

#include <algorithm>
#include <concepts>
#include <memory_resource>
#include <optional>
#include <span>
#include <vector>

#include "input/parallel_reader.hpp"
#include "input/reader.hpp"

namespace whowins::input {

/// The `add` of a sink takes the next values. If one is outside the list's range it takes none, and returns false.
template <class T>
concept Sink = requires(T sink, std::span<const Int> values) {
  { sink.add(values) } -> std::same_as<bool>;
};

/// A sink of constant size, so that threads can each fill a copy. `merge` appends the values of a later one.
template <class T>
concept Tally = Sink<T> && std::copyable<T> && requires(T tally) { tally.merge(tally); };

/// The sink that keeps all values.
struct Collector {
  std::pmr::vector<Int>& values;
  Int lo = kIntMin;
  Int hi = kIntMax;

  bool add(std::span<const Int> more) {
    const bool allowed = std::ranges::all_of(more, [&](Int value) { return lo <= value && value <= hi; });
    if (allowed) values.insert(values.end(), more.begin(), more.end());
    return allowed;
  }
};

/// Reads one list, by the fast path and by threads where it can, and checks its length and labels.
class ListReader {
 public:
  /// Says which values may have a label. A fixed number of them may each have one, as in `cat = 1, mouse = 2`.
  enum class Labels { first, each };

  /// `opened` is the place of the list's own bracket, if it has one, and only then may `length` be unknown. The caller
  /// has taken that bracket, and takes the one that closes it.
  ListReader(Reader& reader, std::optional<std::uint64_t> length, const Wanted& element,
             std::optional<Place> opened = std::nullopt, Labels labels = Labels::first)
      : reader_(reader), length_(length), element_(element), opened_(opened), labels_(labels) {}

  /// Reads the list into an empty sink, and returns its length.
  template <Sink S>
  std::uint64_t read_into(S& sink) {
    if constexpr (Tally<S>) {
      if (is_worth_threads()) read_in_parallel(sink);
    }
    read_until(kNoOffset, sink);
    return count_;
  }

 private:
  template <Sink S>
  void add_one(S& sink) {
    const Int value = next_element();
    sink.add({&value, 1});
  }

  // Stops at the end of the list, or at the first number that ends at or after `offset`.
  template <Sink S>
  void read_until(std::uint64_t offset, S& sink) {
    while (remaining() > 0) {
      std::span<const Int> clean = reader_.clean_values(offset, remaining());
      clean = clean.first(at_most(remaining(), clean.size()));
      if (clean.empty() && (reader_.parsed_offset() >= offset || find_closing_bracket())) return;

      if (clean.empty() || !sink.add(clean)) {
        // The simple path reads what is not clean, and finds the value that a sink has refused.
        for (std::size_t k = 0; k < std::max<std::size_t>(clean.size(), 1); ++k) add_one(sink);
      } else {
        reader_.take_clean_values(clean.size());
        count_ += clean.size();
      }
    }
  }

  template <Tally T>
  void read_in_parallel(T& tally) {
    const T empty = tally;
    read_until(start_of_threads(), tally);
    const std::optional<Separators> separators = separators_for_threads();
    if (!separators) return;

    // Threads would slow each other down if their slots shared a cache line.
    constexpr std::size_t kCacheLineBytes = 64;
    struct alignas(kCacheLineBytes) Slot {
      T tally;
    };
    std::vector<Slot> slots(ParallelReader::kSlots, Slot{empty});
    const auto fold = [&](std::size_t slot, bool is_first, std::span<const Int> values) {
      if (is_first) slots[slot].tally = empty;
      return slots[slot].tally.add(values);
    };

    ParallelReader chunks(reader_.scanner().cursor(), reader_.settings().kernel.value_or(Kernel::portable), *separators,
                          threads(), fold);
    while (remaining() > 0) {
      const std::optional<Chunk> chunk = chunks.next();
      if (!chunk) return;
      read_until(chunk->offset, tally);
      if (try_to_take(*chunk)) tally.merge(slots[chunk->slot].tally);
    }
  }

  [[nodiscard]] std::uint64_t remaining() const { return end_ - count_; }
  [[nodiscard]] unsigned threads() const;
  bool is_worth_threads();
  [[nodiscard]] std::uint64_t start_of_threads() const;
  std::optional<Separators> separators_for_threads();
  bool try_to_take(const Chunk& chunk);
  bool find_closing_bracket();
  Int next_element();

  Reader& reader_;
  std::optional<std::uint64_t> length_;
  Wanted element_;
  std::optional<Place> opened_;
  Labels labels_;
  // The list ends at this count. One in brackets runs to the closing one, whatever its length says.
  std::uint64_t end_ = opened_ ? ~std::uint64_t{0} : length_.value_or(0);
  std::uint64_t count_ = 0;
  std::uint64_t labelled_count_ = 0;
};

}  // namespace whowins::input
