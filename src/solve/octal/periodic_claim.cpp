// A short table of values is written out. A long one is computed by the claim, with the sparse-space method.
//
// That method calls each value rare or common, in such a way that a split has a common value exactly if one of its two
// parts is rare. A heap that is known to be common therefore has the least common value that no move reaches, and only
// the splits with a rare part need trying. The few rare heaps are written out, with their values.
#include "solve/octal/periodic_claim.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <map>
#include <vector>

#include "base/text.hpp"

namespace whowins::octal {
namespace {

// Judges usually take 64 KB of source, and the rest of the program needs about 5.
constexpr std::size_t kMostBytesOfNumbers = 48'000;
// Judges usually allow 256 MB, and a value in the table takes 8 bytes.
constexpr std::size_t kLongestComputedTable = 16'000'000;
// Trying a move takes about a nanosecond, and judges allow a few seconds. The tables of 0.376 and 0.354 just fit.
constexpr UInt kMostTriedMoves = 3'000'000'000;

constexpr std::string_view kLookUp = R"(
def grundy(heap):
    if heap < PREPERIOD:
        return TABLE[heap]
    return TABLE[PREPERIOD + (heap - PREPERIOD) % PERIOD]

def claim(heaps):
    return ALICE if xor(grundy(heap) for heap in heaps) != 0 else BOB
)";

constexpr std::string_view kComputeTable = R"(
def grundy_table():
    table = [0] * (PREPERIOD + PERIOD)
    seen_by = [0] * VALUE_SPAN
    rare_so_far = 0
    for heap in range(1, PREPERIOD + PERIOD):
        if rare_so_far < len(RARE_HEAPS) and RARE_HEAPS[rare_so_far] == heap:
            table[heap] = RARE_VALUES[rare_so_far]
            rare_so_far += 1
            continue
        if heap in TAKE_LEAVING_NONE:
            seen_by[0] = heap
        for taken in TAKE_LEAVING_ONE:
            if heap > taken:
                seen_by[table[heap - taken]] = heap
        for taken in TAKE_LEAVING_TWO:
            for k in range(rare_so_far):
                other_part = heap - taken - RARE_HEAPS[k]
                if other_part > 0:
                    seen_by[RARE_VALUES[k] ^ table[other_part]] = heap
        value = 0
        while seen_by[value] == heap or is_rare(value, heap):
            value += 1
        table[heap] = value
    return table

TABLE = grundy_table()
)";

// A value is rare for a heap if an even number of chosen bits are set. The bits are those of the value, and below them
// one for the parity of what is left of the heap for a split.
struct RareValues {
  UInt mask = 0;
  std::size_t taken = 0;  // by a split; only its parity counts

  [[nodiscard]] bool has(GrundyValue value, std::size_t heap) const {
    return std::popcount((2 * UInt{value} + (heap + taken) % 2) & mask) % 2 == 0;
  }
};

std::string list_text(const std::vector<std::size_t>& numbers) {
  std::string text;
  for (const std::size_t number : numbers) text += concat(text.empty() ? "" : ", ", number);
  return concat('[', text, ']');
}

// A power of two above each of the first `count` values, and so above the xor of any two.
std::size_t span_of(const Values& values, std::size_t count) {
  GrundyValue all_bits = 0;
  for (std::size_t heap = 0; heap < count; ++heap) all_bits |= values[heap];
  return std::bit_ceil(std::size_t{all_bits} + 1);
}

// Chooses the bits that leave the fewest rare heaps. The rules must have splits.
RareValues rarest_values(const HeapRules& rules, const Values& values, std::size_t count, Meter& meter) {
  assert(!rules.leaving_two.empty());
  std::map<std::pair<GrundyValue, std::size_t>, std::size_t> heaps_by_value_and_parity;
  for (std::size_t heap = 1; heap < count; ++heap) {
    meter.spend(1);
    ++heaps_by_value_and_parity[{values[heap], heap % 2}];
  }

  // The parity of the heap can serve only if every split changes it in the same way.
  const std::size_t taken = rules.leaving_two[0];
  const bool may_use_parity =
      std::ranges::all_of(rules.leaving_two, [&](std::size_t other) { return other % 2 == taken % 2; });

  RareValues best;
  std::size_t fewest = count;
  for (UInt mask = 0, end = 2 * UInt{span_of(values, count)}; mask < end; mask += may_use_parity ? 1 : 2) {
    meter.spend(heaps_by_value_and_parity.size());
    const RareValues rare{mask, taken};
    std::size_t rare_heaps = 0;
    for (const auto& [kind, heaps] : heaps_by_value_and_parity) {
      if (rare.has(kind.first, kind.second)) rare_heaps += heaps;
    }
    if (rare_heaps < fewest) {
      best = rare;
      fewest = rare_heaps;
    }
  }
  return best;
}

// Defines TABLE by its first `count` values, if they fit.
std::optional<std::string> written_table(const Values& values, std::size_t count) {
  if (count > kMostBytesOfNumbers) return std::nullopt;
  std::vector<std::size_t> table(count);
  for (std::size_t heap = 0; heap < count; ++heap) table[heap] = values[heap];
  const std::string text = list_text(table);
  if (text.size() > kMostBytesOfNumbers) return std::nullopt;
  return concat("TABLE = ", text, '\n');
}

// Defines TABLE by computing `count` values, if that is quick enough.
std::optional<std::string> computed_table(const HeapRules& rules, const Values& values, std::size_t count,
                                          Meter& meter) {
  if (count > kLongestComputedTable) return std::nullopt;

  // Without splits every move can be tried, so no value needs to be rare.
  std::string is_rare = "False";
  std::vector<std::size_t> rare_heaps;
  std::vector<std::size_t> rare_values;
  if (!rules.leaving_two.empty()) {
    const RareValues rare = rarest_values(rules, values, count, meter);
    is_rare = concat("((2 * value + (heap + ", rare.taken, ") % 2) & ", rare.mask, ").bit_count() % 2 == 0");
    for (std::size_t heap = 1; heap < count; ++heap) {
      if (!rare.has(values[heap], heap)) continue;
      if (rare_heaps.size() > kMostBytesOfNumbers) return std::nullopt;
      rare_heaps.push_back(heap);
      rare_values.push_back(values[heap]);
    }
  }

  const UInt moves_of_a_heap =
      rules.leaving_none.size() + rules.leaving_one.size() + UInt{rules.leaving_two.size()} * rare_heaps.size();
  const std::string numbers = concat(
      "TAKE_LEAVING_NONE = ", list_text(rules.leaving_none), "\nTAKE_LEAVING_ONE = ", list_text(rules.leaving_one),
      "\nTAKE_LEAVING_TWO = ", list_text(rules.leaving_two), "\nRARE_HEAPS = ", list_text(rare_heaps),
      "\nRARE_VALUES = ", list_text(rare_values), "\nVALUE_SPAN = ", span_of(values, count), '\n');
  if (moves_of_a_heap * count > kMostTriedMoves || numbers.size() > kMostBytesOfNumbers) return std::nullopt;
  return concat(numbers, "\ndef is_rare(value, heap):\n    return ", is_rare, '\n', kComputeTable);
}

}  // namespace

std::optional<std::string> periodic_claim(const HeapRules& rules, const Values& values, const Period& period,
                                          Meter& meter) {
  const std::size_t count = period.start + period.length;
  assert(count <= values.size() && !rules.unequal);

  std::optional<std::string> table = written_table(values, count);
  if (!table) table = computed_table(rules, values, count, meter);
  if (!table) return std::nullopt;
  return concat("PREPERIOD = ", period.start, "\nPERIOD = ", period.length, '\n', *table, kLookUp);
}

}  // namespace whowins::octal
