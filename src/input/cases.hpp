#pragma once

#include <optional>

#include <whowins/options.hpp>

#include "input/reader.hpp"

namespace whowins::input {

/// Walks through the cases of an input: `while (cases.next()) read_one_case();`.
class CaseSequence {
 public:
  /// Reads the count of cases, if there is one. In a game whose case is a few numbers, the first of them a length,
  /// and then a list of that length, `header_values` counts those few. A hint can then tell that the count is missing.
  CaseSequence(Reader& reader, CaseFormat usual, Cases asked, std::optional<unsigned> header_values,
               CaseCount allowed = {});
  CaseSequence(const CaseSequence&) = delete;
  CaseSequence& operator=(const CaseSequence&) = delete;
  ~CaseSequence() { reader_.advise_on_count = nullptr; }

  /// Starts the next case, or returns false after the last.
  bool next() {
    if (count_ && started_ == *count_) return false;
    reader_.set_case(++started_);
    return true;
  }

  /// Counts cases that the caller has read without `next`.
  void skip(std::uint64_t cases) {
    started_ += cases;
    reader_.set_case(started_);
  }

  /// Where this holds, `next` is always true. Only the first read of a case knows what its text may look like, and so
  /// whether the input has ended.
  [[nodiscard]] bool runs_until_end() const { return !count_; }
  [[nodiscard]] std::uint64_t number() const { return started_; }
  [[nodiscard]] std::uint64_t remaining() const { return count_.value_or(started_) - started_; }

 private:
  Reader& reader_;
  std::optional<std::uint64_t> count_;  // It is unknown where cases run until the end.
  std::uint64_t started_ = 0;
};

}  // namespace whowins::input
