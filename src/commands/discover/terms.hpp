// Arithmetic over the measures, enumerated from cheap to dear. Terms with equal values on all rows are one.
#pragma once

#include <array>
#include <bitset>
#include <deque>
#include <functional>
#include <optional>
#include <unordered_set>

#include "base/meter.hpp"
#include "commands/discover/measures.hpp"

namespace whowins::discover {

/// How many solved examples a formula is fitted to at a time.
inline constexpr std::size_t kRows = 384;
using Column = std::array<std::int32_t, kRows>;
using Rows = std::bitset<kRows>;

/// Text that knows how tightly it binds, so that it gets brackets only where it needs them.
struct Phrase {
  enum Binding { comparison, bit_xor, bit_and, sum, product, atom };

  std::string text;
  Binding binding = atom;

  [[nodiscard]] std::string at_least(Binding wanted) const { return binding >= wanted ? text : '(' + text + ')'; }
};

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
    Kind kind;
    int cost;
    std::uint32_t left;  // or the index of the measure, or the constant
    std::uint32_t right;
  };

  /// Measures without a column are left out.
  Terms(const Vocabulary& vocabulary, std::span<const std::optional<Column>> measured, Meter& meter);

  /// Adds dearer terms until there are about this many.
  void grow_to(std::size_t count);

  [[nodiscard]] std::size_t size() const { return terms_.size(); }
  [[nodiscard]] const Term& operator[](std::size_t index) const { return terms_[index]; }
  [[nodiscard]] const Column& values(std::size_t index) const { return columns_[index]; }
  [[nodiscard]] bool is_truth(std::size_t index) const;
  [[nodiscard]] Phrase phrase(const Term& term) const;
  [[nodiscard]] Phrase phrase(std::size_t index) const { return phrase(terms_[index]); }

  /// One operation past the terms that are kept: the cheapest that has exactly these values.
  [[nodiscard]] std::optional<Term> find(const Column& wanted, std::size_t most_pairs) const;

  /// Visits pairs of terms in order of their total cost, while `visit` returns true.
  void for_each_pair(const std::function<bool(std::uint32_t, std::uint32_t)>& visit) const;

 private:
  void relate_siblings();
  void add_level(int cost, std::size_t count);
  void attempt(const Term& term);
  void offer(const Term& term, const Column& values);
  [[nodiscard]] std::span<const std::uint32_t> of_cost(int cost) const;

  const Vocabulary& vocabulary_;
  std::span<const std::optional<Column>> measured_;
  Meter& meter_;
  std::vector<Term> terms_;
  std::pmr::deque<Column> columns_;
  std::vector<std::vector<std::uint32_t>> by_cost_;
  std::unordered_set<std::size_t> seen_;
  int complete_up_to_ = 0;
};

}  // namespace whowins::discover
