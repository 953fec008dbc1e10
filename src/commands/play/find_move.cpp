#include "commands/play/find_move.hpp"

#include <algorithm>
#include <charconv>
#include <string>

#include "base/text.hpp"

namespace whowins::commands {
namespace {

// A search for a move may take about a second.
constexpr UInt kStepsToFindAMove = 200'000'000;

// Drops quotes, and all gaps but one after each number, so that `i=2 end=last` names the move `i=2, end='last'`.
std::string without_punctuation(std::string_view label) {
  std::string rest;
  for (const char c : label) {
    const bool is_quote = c == '\'' || c == '"';
    const bool is_gap = c == ' ' || c == ',' || c == ':';
    if (is_gap && !rest.empty() && is_digit(rest.back())) rest += ' ';
    if (!is_gap && !is_quote) rest += c;
  }
  return std::string(trimmed(rest));
}

// Takes a label without punctuation. Digits inside a name are no number, but the one after "part" is.
std::vector<Int> numbers_in_label(std::string_view label) {
  std::vector<Int> numbers;
  for (std::size_t at = 0; at < label.size(); ++at) {
    const bool continues_token = at > 0 && (is_name_character(label[at - 1]) || label[at - 1] == '-');
    if (continues_token && !label.substr(0, at).ends_with("part")) continue;

    Int number = 0;
    if (std::from_chars(&label[at], label.data() + label.size(), number).ec == std::errc()) numbers.push_back(number);
  }
  return numbers;
}

}  // namespace

std::optional<game::Turn> MoveFinder::at(UInt index) {
  const Allowance allowance(meter_, kStepsToFindAMove);
  game::MoveCursor cursor;
  std::vector<game::Turn> one = strategy_.moves(position_, cursor, 1, index);
  if (one.empty()) return std::nullopt;
  return std::move(one[0]);
}

std::optional<game::Turn> MoveFinder::with_label(std::string_view label, const game::Turn& best) {
  const std::string wanted = without_punctuation(label);
  // A mistyped word should be refused at once. Only a position's only move has a label with no value in it.
  const bool has_values = std::ranges::any_of(wanted, [](char c) { return c == '=' || is_digit(c); });
  return find([&](std::string_view other) { return without_punctuation(other) == wanted; }, numbers_in_label(wanted),
              best, has_values);
}

std::optional<game::Turn> MoveFinder::with_values(std::span<const Int> values, const game::Turn& best) {
  const auto is_wanted = [&](std::string_view label) {
    return std::ranges::equal(numbers_in_label(without_punctuation(label)), values);
  };
  return find(is_wanted, {values.begin(), values.end()}, best, /*may_scan=*/true);
}

std::optional<game::Turn> MoveFinder::find(const LabelTest& is_wanted, std::vector<Int> numbers, const game::Turn& best,
                                           bool may_scan) {
  // A formula counts no steps, so a scan is also limited by the bytes of the moves that it lists.
  constexpr std::size_t kMostBytes = std::size_t{64} << 20;
  constexpr std::size_t kBytesOfALabel = 64;
  // Each move holds a whole position, so a batch is small.
  constexpr std::size_t kBatch = 20;

  if (is_wanted(best.label)) return best;
  const Allowance allowance(meter_, kStepsToFindAMove);

  // The rules can mostly go straight to the move with these numbers.
  game::MoveCursor shortcut{.numbers = std::move(numbers)};
  for (game::Turn& turn : strategy_.moves(position_, shortcut, 1, 0)) {
    if (is_wanted(turn.label)) return std::move(turn);
  }
  if (!may_scan) return std::nullopt;

  game::MoveCursor cursor;
  for (std::size_t bytes = 0; !cursor.done; bytes += kBatch * (kBytesOfALabel + position_.bytes.size())) {
    if (bytes >= kMostBytes) throw OutOfSteps();
    for (game::Turn& turn : strategy_.moves(position_, cursor, kBatch, 0)) {
      if (is_wanted(turn.label)) return std::move(turn);
    }
  }
  return std::nullopt;
}

}  // namespace whowins::commands
