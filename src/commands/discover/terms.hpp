// Arithmetic over the measures, enumerated from cheap to dear. Terms with equal values on all rows are one.
#pragma once

#include <array>
#include <bitset>
#include <deque>
#include <functional>
#include <optional>
#include <span>
#include <unordered_set>

#include "base/meter.hpp"
#include "commands/discover/measures.hpp"

namespace whowins::commands::discover {

/// How many solved examples a formula is fitted to at a time. They are too many for a short formula to fit by luck, and
/// few enough that a set of them is six words.
inline constexpr std::size_t kRows = 384;
using Column = std::array<std::int32_t, kRows>;
using Rows = std::bitset<kRows>;

/// Text that knows how tightly it binds, so that it gets brackets only where it needs them.
struct Phrase {
  /// Python's levels of precedence. A higher one binds more tightly.
  enum Binding { comparison = 1, bit_xor = 2, bit_and = 3, sum = 4, product = 5, atom = 6 };

  std::string text;
  Binding binding = atom;

  /// The text, in brackets unless it binds at least this tightly.
  [[nodiscard]] std::string at_least(Binding wanted) const { return binding >= wanted ? text : '(' + text + ')'; }
};

/// The terms that have been enumerated so far, each with its value on every row.
class Terms {
 public:
  enum class Kind : std::uint8_t {
    measure,
    constant,
    add,
    subtract,
    multiply,
    divide,
    modulo,
    bit_xor,
    bit_and,
    least,
    greatest,
    gcd,
    distance,
    bit_count,
    bit_length,
    low_bit,
    root,
    divisor_count,
    digit_sum
  };
  struct Term {
    Kind kind = Kind::measure;
    int cost = 0;
    /// The indices of an operation's terms. If it takes only one, they are equal.
    std::uint32_t left = 0;
    std::uint32_t right = 0;
    /// These are for the kinds with the same names.
    const Measure* measure = nullptr;
    std::int32_t constant = 0;

    [[nodiscard]] bool is_truth() const { return measure != nullptr && measure->truth; }
  };

  /// Measures without a column are left out.
  Terms(const MeasureSet& measures, std::span<const std::optional<Column>> measured, Meter& meter);

  /// Adds dearer terms until there are about this many.
  void grow_to(std::size_t count);

  [[nodiscard]] std::size_t size() const { return terms_.size(); }
  [[nodiscard]] const Term& operator[](std::size_t index) const { return terms_[index]; }
  [[nodiscard]] const Column& values(std::size_t index) const { return columns_[index]; }
  [[nodiscard]] Phrase phrase(const Term& term) const;
  [[nodiscard]] Phrase phrase(std::size_t index) const { return phrase(terms_[index]); }

  /// Finds a cheap term with exactly these values. It looks among those that are kept, and then tries each operation on
  /// up to `most_pairs` pairs of them.
  [[nodiscard]] std::optional<Term> find(const Column& wanted, std::size_t most_pairs) const;

  /// Visits pairs of terms in order of their total cost, while `visit` returns true.
  void for_each_pair(const std::function<bool(std::uint32_t, std::uint32_t)>& visit) const;

 private:
  void add_measures(const MeasureSet& measures, std::span<const std::optional<Column>> measured);
  void add_constants(const MeasureSet& measures);
  void relate_siblings();
  void add_level(int cost, std::size_t count);
  void attempt(const Term& term);
  void offer(const Term& term, const Column& values);
  [[nodiscard]] std::span<const std::uint32_t> of_cost(int cost) const;

  Meter& meter_;
  std::vector<Term> terms_;
  std::pmr::deque<Column> columns_;
  std::vector<std::vector<std::uint32_t>> by_cost_;
  std::unordered_set<UInt> seen_;  // the 64-bit hash of each column
  int complete_up_to_ = 0;         // every term of this cost or less has been tried
};

}  // namespace whowins::commands::discover
