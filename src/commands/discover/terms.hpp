// The measures, and arithmetic over them, enumerated from cheap to dear. Terms with equal values on all rows are one.
#pragma once

#include <optional>
#include <ranges>

#include "commands/discover/measures.hpp"
#include "commands/discover/operations.hpp"

namespace whowins::commands::discover {

using TermId = std::uint32_t;

/// A measure, an operation on other terms, an entry of a table, or else a constant.
struct Term {
  int cost = 0;
  const Measure* measure = nullptr;
  const Operation* operation = nullptr;
  /// If the operation takes only one operand, these are equal.
  TermId left = 0;
  TermId right = 0;
  /// The entry is the one for the remainder that `left` leaves when it is divided by the size of the table.
  const std::vector<Cell>* table = nullptr;

  [[nodiscard]] bool is_constant() const { return measure == nullptr && operation == nullptr && table == nullptr; }
  [[nodiscard]] bool is_truth() const { return measure != nullptr && measure->is_truth(); }
};

/// The terms of one fit, each with its value on every row.
class Terms {
 public:
  struct Limits {
    std::size_t measures = 0;
    std::size_t operations = 0;
    /// Whether two terms may be multiplied where neither is a constant. That is how a formula comes to overflow.
    bool has_products = true;
  };

  Terms(const SourceSet& sources, Observations rows, Limits limits, Meter& meter);
  /// Has only these measures of the other terms, which must outlive it. Each then costs 1.
  Terms(const Terms& all, std::span<const TermId> keys, Observations rows, std::size_t operations);

  /// The enumerated terms are those below this, in order of cost.
  [[nodiscard]] TermId enumerated() const { return level_ends_.back(); }
  [[nodiscard]] const Term& operator[](TermId id) const { return terms_[id]; }
  [[nodiscard]] const Column& values(TermId id) const { return *column_of_[id]; }
  [[nodiscard]] const SourceSet& sources() const { return sources_; }
  [[nodiscard]] bool has_products() const { return limits_.has_products; }

  /// Visits pairs of enumerated terms, in both orders, while their total cost rises and is below `limit`. It stops
  /// after `most_pairs`, or when `visit` returns false.
  void for_each_pair(std::size_t most_pairs, int limit, Callback<bool(TermId, TermId)> visit) const;

  // These add a term beside the enumerated ones. An operation gives nothing if it has no value on some row.

  TermId constant(Cell value);
  std::optional<TermId> combine(const Operation& operation, TermId left, TermId right);
  TermId look_up(std::vector<Cell> table, TermId index, int cost_of_table);
  std::optional<TermId> plus(TermId term, Cell offset);

  [[nodiscard]] int cost_of_constant(Int value) const;

 private:
  [[nodiscard]] std::ranges::iota_view<TermId, TermId> of_cost(int cost) const;
  void enumerate();
  void add_constants(int cost);
  void add_measures(int cost);
  void relate_siblings(int cost);
  void add_operations(int cost);
  void add_pairs(const Operation& operation, int dear_cost, int cheap_cost);
  void attempt(const Operation& operation, TermId left, TermId right, int cost);
  std::optional<TermId> known_as(const Column& values);
  TermId append(const Term& term, const Column& values);

  const SourceSet& sources_;
  Limits limits_;  // what is left of them
  Meter& meter_;
  Measures grammar_;
  std::deque<Measure> measures_;
  std::deque<std::vector<Cell>> tables_;

  std::pmr::vector<Term> terms_;
  std::pmr::deque<Column> columns_;
  std::pmr::vector<const Column*> column_of_;  // it is quicker to index than the deque
  std::vector<TermId> level_ends_{0};          // for each cost, the first term that is dearer
  HashIndex seen_;
};

}  // namespace whowins::commands::discover
