#pragma once

#include <map>

#include "game/rules.hpp"
#include "input/case_reader.hpp"

namespace whowins::game {

/// Reads the cases of a text through the rules' own `start`.
class TextFeed final : public Feed {
 public:
  TextFeed(Rules& rules, std::unique_ptr<input::Source> source, Cases cases, Purpose purpose, Budget& budget);

  /// Reads the next case over the one before it. Returns false after the last, once the input is known to end there.
  bool next(Case& read) { return next(read, *this); }
  /// The same, where the rules ask another feed, which passes their reads on to this one.
  bool next(Case& read, Feed& through);
  /// The line of the last value that was read.
  std::uint64_t last_line() { return reader_.last_place().line; }

  Int number(const Field& field, Bounds bounds) override;
  void list(const Field& field, UInt length, Bounds bounds, bool distinct, Numbers& values) override;
  std::string word(const Field& field, std::string_view letters, Bounds length) override;
  std::size_t choice(const Field& field, std::span<const std::string> words) override;
  void edges(const Field& field, Int vertices, UInt count, bool tree, Numbers& ends) override;
  void limit_sum(std::uint32_t place, Int value, Int most) override;
  void note(Layout layout) override;

 private:
  // Where cases run until the end of the input, the first read of a case throws this if it finds that end.
  struct EndOfCases {};

  bool goes_on(std::span<const std::string> choices, const std::string& words, const input::Alphabet& alphabet);
  void throw_if_cases_end(const input::Alphabet* alphabet = nullptr);

  Rules& rules_;
  Purpose purpose_;
  input::Reader reader_;
  input::CaseReader fields_;
  std::map<std::uint32_t, Wide> sums_;
  bool may_end_ = false;  // cases run until the end, and this one has read nothing yet
};

}  // namespace whowins::game
