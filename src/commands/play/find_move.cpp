#include "commands/play/find_move.hpp"

#include <algorithm>
#include <string>

#include "base/text.hpp"
#include "commands/play/move_words.hpp"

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

// Turns "take=1,000" into "take=1000". Only a comma or an underscore before exactly three digits may group them.
std::string without_digit_groups(std::string_view text) {
  std::string rest;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::string_view after = text.substr(at + 1);
    const bool is_before_group = std::ranges::find_if_not(after, is_digit) - after.begin() == 3;
    const bool is_mark = (text[at] == ',' || text[at] == '_') && at > 0 && is_digit(text[at - 1]);
    if (!is_mark || !is_before_group) rest += text[at];
  }
  return rest;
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
  const std::string bare = without_punctuation(label);
  const MoveWords typed(label);
  const MoveWords regrouped(without_digit_groups(label));
  const auto fit_of = [&](std::string_view other) {
    const MoveWords words(other);
    if (without_punctuation(other) == bare || typed.spell(words, LetterCase::matters)) return Fit::exact;
    const bool is_near = typed.spell(words, LetterCase::is_ignored) || regrouped.spell(words, LetterCase::is_ignored);
    return is_near ? Fit::near : Fit::none;
  };

  // The best move shows how many numbers the labels here are likely to have, and in which order.
  const MoveWords model(best.label);
  const MoveWords& likelier = typed.numbers().size() == model.numbers().size() ? typed : regrouped;
  return find(fit_of, likelier.numbers_in_order_of(model), best, std::ranges::any_of(label, is_digit));
}

std::optional<game::Turn> MoveFinder::with_values(std::span<const Int> values, const game::Turn& best) {
  const auto fit_of = [&](std::string_view label) {
    return std::ranges::equal(MoveWords(label).numbers(), values) ? Fit::exact : Fit::none;
  };
  return find(fit_of, {values.begin(), values.end()}, best, /*may_be_far_down=*/true);
}

std::optional<game::Turn> MoveFinder::find(const LabelTest& fit_of, std::vector<Int> numbers, const game::Turn& best,
                                           bool may_be_far_down) {
  // A formula counts no steps, so a scan is also limited by the bytes of the moves that it lists. A mistyped word
  // should be refused at once, and a move without numbers is one of a few.
  const std::size_t most_bytes = std::size_t{may_be_far_down ? 64U : 1U} << 20;
  constexpr std::size_t kBytesOfALabel = 128;
  // Each move holds a whole position, so a batch is small.
  constexpr std::size_t kBatch = 20;

  std::optional<game::Turn> found;
  const auto is_exact = [&](const game::Turn& turn) {
    const Fit fit = fit_of(turn.label);
    if (fit == Fit::exact || (fit == Fit::near && !found)) found = turn;
    return fit == Fit::exact;
  };
  if (is_exact(best)) return found;
  const Allowance allowance(meter_, kStepsToFindAMove);

  // The rules can mostly go straight to the move with these numbers.
  game::MoveCursor shortcut{.numbers = std::move(numbers)};
  if (std::ranges::any_of(strategy_.moves(position_, shortcut, 1, 0), is_exact)) return found;

  game::MoveCursor cursor;
  for (std::size_t bytes = 0; !cursor.done; bytes += kBatch * (kBytesOfALabel + position_.bytes.size())) {
    if (bytes >= most_bytes && may_be_far_down && !found) throw OutOfSteps();
    if (bytes >= most_bytes || std::ranges::any_of(strategy_.moves(position_, cursor, kBatch, 0), is_exact)) break;
  }
  return found;
}

}  // namespace whowins::commands
