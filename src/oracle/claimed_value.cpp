#include "oracle/claimed_value.hpp"

#include <algorithm>
#include <charconv>
#include <map>
#include <numeric>

#include "base/text.hpp"
#include "oracle/attempt.hpp"

namespace whowins::oracle {
namespace {

// An answer can still add a total to a value this large.
constexpr Wide kLargestValue = Wide{1} << 62;

std::vector<Int> numbers_in(std::string_view text) {
  std::vector<Int> numbers;
  const char* const end = text.data() + text.size();
  for (const char* next = text.data(); next != end;) {
    Int number = 0;
    const auto [after, error] = std::from_chars(next, end, number);
    if (error == std::errc()) numbers.push_back(number);
    next = std::max(after, next + 1);
  }
  return numbers;
}

std::string words_in(std::string text) {
  std::erase_if(text, [](char c) { return is_digit(c) || c == '-'; });
  return text;
}

Wide halfway(Wide a, Wide b) { return a + (b - a) / 2; }

}  // namespace

std::optional<game::Answer> ClaimedValue::answer_for(Wide value) {
  return attempt(meter_, steps_for_a_pass(input_),
                 [&] { return rules_.answer(input_.entered, nearest_int(value), refuse_to_search, game::Ways::all); });
}

// A value for which the answer cannot be worked out is not ruled out.
bool ClaimedValue::fits(Wide value) {
  const std::optional<game::Answer> answer = answer_for(value);
  return !answer || answer->accepts(claimed_.text);
}

ValueRange ClaimedValue::range() {
  const game::Traits& traits = rules_.traits();
  if (!traits.has_answer) {
    const auto sign = static_cast<int>(claimed_.winner.value());
    if (sign == 0 || traits.unit_values) return {sign, sign};
    return sign > 0 ? ValueRange{.lo = 1} : ValueRange{.hi = -1};
  }
  if (!traits.needs_first_value) return {};
  if (traits.unit_values) return among_wins_and_losses();
  if (!traits.has_plain_answer) return {};

  const std::optional<Wide> value = any_that_fits();
  if (!value) return {};
  return {last_that_fits(*value, -1), last_that_fits(*value, 1)};
}

// Only a sum is sure to have no draw. In any other game, play might go on for ever.
ValueRange ClaimedValue::among_wins_and_losses() {
  std::vector<Wide> values;
  for (const Wide value : {-1, 0, 1}) {
    if ((value != 0 || !rules_.traits().is_sum) && fits(value)) values.push_back(value);
  }
  return values.empty() ? ValueRange() : ValueRange{values.front(), values.back()};
}

std::optional<Wide> ClaimedValue::any_that_fits() {
  // Most answers print the value itself.
  const std::vector<Int> wanted = numbers_in(claimed_.text);
  const Wide printed = wanted.empty() ? 0 : wanted.back();
  for (const Wide value : {printed, -printed, -kLargestValue, kLargestValue}) {
    const std::optional<game::Answer> answer = answer_for(value);
    if (answer && answer->accepts(claimed_.text)) return value;
  }

  const auto numbers_for = [&](Wide value) { return numbers_in(answer_for(value).value_or(game::Answer()).text); };
  Wide below = -kLargestValue;
  Wide above = kLargestValue;
  if (numbers_for(below) > numbers_for(above)) std::swap(below, above);
  for (Wide middle = 0; middle != below && middle != above; middle = halfway(below, above)) {
    const std::vector<Int> numbers = numbers_for(middle);
    if (numbers == wanted) return fits(middle) ? std::optional(middle) : std::nullopt;
    (numbers < wanted ? below : above) = middle;
  }
  return std::nullopt;
}

// Takes ever longer steps while the values fit, and then ever shorter ones.
Wide ClaimedValue::last_that_fits(Wide from, int direction) {
  Wide step = 1;
  for (; fits(from + direction * step); step *= 2) {
    from += direction * step;
    if (step > kLargestValue || fits(direction * kLargestValue)) return direction * ValueRange::kUnbounded;
  }
  for (step /= 2; step > 0; step /= 2) {
    if (fits(from + direction * step)) from += direction * step;
  }
  return from;
}

// Tries values of every size, and those that the constants of the rules or the numbers of the input could make special.
bool ClaimedValue::is_sure_of(ValueRange range) {
  constexpr Int kAllDistancesUpTo = 16;
  constexpr std::size_t kMostOfATrack = 16;

  const game::Traits& traits = rules_.traits();
  if (!traits.has_answer || traits.unit_values) return true;

  std::vector<Int> distances(kAllDistancesUpTo);
  std::iota(distances.begin(), distances.end(), 1);
  distances.insert(distances.end(), traits.constants.begin(), traits.constants.end());
  for (const inputs::Track& track : input_.tape) {
    const auto first = std::span(track.values).first(std::min(track.values.size(), kMostOfATrack));
    distances.insert(distances.end(), first.begin(), first.end());
  }
  for (Wide power = 1; power < kLargestValue; power *= 2) distances.push_back(static_cast<Int>(power));

  std::vector<Wide> values;
  for (const Wide origin : {Wide{0}, range.lo, range.hi}) {
    for (const Int distance : distances) values.insert(values.end(), {origin - distance, origin + distance});
  }
  std::erase_if(values, [](Wide value) { return value < -kLargestValue || value > kLargestValue; });
  std::ranges::sort(values);

  // The numbers may turn back where the words change, as from "Bob 1" to "Alice 1".
  std::map<std::string, std::vector<std::vector<Int>>> printed;
  for (const Wide value : values) {
    const std::optional<game::Answer> answer = answer_for(value);
    if (!answer) return false;
    if (answer->accepts(claimed_.text) && (value < range.lo || value > range.hi)) return false;
    printed[words_in(answer->text)].push_back(numbers_in(answer->text));
  }
  return std::ranges::all_of(printed, [](const auto& entry) {
    return std::ranges::is_sorted(entry.second) || std::ranges::is_sorted(entry.second, std::greater());
  });
}

}  // namespace whowins::oracle
