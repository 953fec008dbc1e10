#include "oracle/input_finder.hpp"

#include <algorithm>
#include <span>

#include "base/text.hpp"
#include "oracle/attempt.hpp"

namespace whowins::oracle {
namespace {

using inputs::Track;

// A step of a path takes the item with that index, or else every item.
constexpr int kEveryItem = -1;

// The work of the finder is charged in steps too, at about what it takes.
constexpr UInt kStepsForAView = 30;
constexpr UInt kStepsForANumber = 6;

void gather(const Value& value, std::span<const int> path, bool counts, std::vector<Int>& numbers) {
  if (!path.empty() && path[0] != kEveryItem) {
    if (path[0] < std::ssize(value.items))
      gather(value.items[static_cast<std::size_t>(path[0])], path.subspan(1), counts, numbers);
  } else if (!path.empty()) {
    for (const Value& item : value.items) gather(item, path.subspan(1), counts, numbers);
  } else if (counts) {
    numbers.push_back(std::ssize(value.items) + std::ssize(value.text));
  } else if (value.kind == Value::Kind::text) {
    numbers.insert(numbers.end(), value.text.begin(), value.text.end());
  } else if (game::has_items(value)) {
    for (const Value& item : value.items) gather(item, path, counts, numbers);
  } else {
    numbers.push_back(value.number);
  }
}

// Letters count by their codes, as they do in a position.
std::vector<Int> sorted_numbers_of(const Track& track) {
  std::vector<Int> numbers = track.values;
  if (!track.letters.empty()) {
    for (Int& number : numbers) number = static_cast<unsigned char>(track.letters[static_cast<std::size_t>(number)]);
  }
  std::ranges::sort(numbers);
  return numbers;
}

// Returns what must be added to each of the first to give the second, if that is one small number.
std::optional<Int> offset_between(std::span<const Int> from, std::span<const Int> to) {
  // This covers counting from 0, and turning a digit or a letter into a number.
  constexpr Wide kFurthest = 128;

  if (from.empty() || from.size() != to.size()) return std::nullopt;
  const Wide offset = Wide{to[0]} - from[0];
  if (offset < -kFurthest || offset > kFurthest) return std::nullopt;
  if (!std::ranges::equal(from, to, [&](Int a, Int b) { return a + offset == b; })) return std::nullopt;
  return static_cast<Int>(offset);
}

}  // namespace

// NOLINTNEXTLINE(*-no-recursion): a path has only a few steps
void InputFinder::list_views(const Value& value, std::vector<int>& path, std::vector<View>& views) {
  // These reach a column of a list of tuples, in a position of several values.
  constexpr std::size_t kLongestPath = 3;
  constexpr int kMostSingleItems = 8;

  views.push_back({path, false});
  if (game::has_items(value) || value.kind == Value::Kind::text) views.push_back({path, true});
  if (path.size() == kLongestPath || value.items.empty()) return;

  const auto descend = [&](int step, const Value& item) {
    path.push_back(step);
    list_views(item, path, views);
    path.pop_back();
  };
  if (!path.empty()) descend(kEveryItem, value.items[0]);
  const auto count = static_cast<int>(std::ssize(value.items) <= kMostSingleItems ? value.items.size() : 1);
  for (int k = 0; k < count; ++k) descend(k, value.items[static_cast<std::size_t>(k)]);
}

void InputFinder::start_from(const inputs::MadeInput& input) {
  input_ = &input;
  rules_.enter(input.entered);
  const Value position = rules_.show(input.entered.first.bytes);
  std::vector<View> views;
  std::vector<int> path;
  list_views(position, path, views);

  std::vector<std::vector<Int>> read;
  for (const Track& track : input.tape) read.push_back(sorted_numbers_of(track));

  // Several views may fit one input by chance. Of those, the one that has fitted the most inputs is taken.
  sources_.assign(input.tape.size(), std::nullopt);
  std::vector<UInt> best(input.tape.size());
  for (const View& view : views) {
    std::vector<Int> numbers;
    gather(position, view.path, view.counts, numbers);
    std::ranges::sort(numbers);
    meter_.charge(kStepsForAView + kStepsForANumber * numbers.size());

    for (std::size_t k = 0; k < read.size(); ++k) {
      const std::optional<Int> offset = offset_between(read[k], numbers);
      if (!offset) continue;
      const Source source{view, *offset};
      const UInt times = ++times_right_[{input.tape[k].field, input.tape[k].role, source}];
      if (times <= best[k]) continue;
      best[k] = times;
      sources_[k] = source;
    }
  }
}

// What the position does not hold stays as it was read. Items that are out of bounds, as an empty heap often is, are
// left out.
std::optional<inputs::Tape> InputFinder::tape_for(const Value& position) const {
  inputs::Tape tape = input_->tape;
  Int left_out = 0;
  for (std::size_t k = 0; k < tape.size(); ++k) {
    if (!sources_[k]) continue;
    Track& track = tape[k];
    track.values.clear();
    gather(position, sources_[k]->view.path, sources_[k]->view.counts, track.values);

    for (Int& value : track.values) {
      value = nearest_int(Wide{value} - sources_[k]->offset);
      if (track.letters.empty()) continue;
      value = std::ranges::find(track.letters, value) - track.letters.begin();
      if (value == std::ssize(track.letters)) return std::nullopt;
    }
    if (track.role == inputs::Role::element)
      left_out += static_cast<Int>(std::erase_if(track.values, [&](Int value) { return value < track.bounds.lo; }));
  }

  for (Track& track : tape) {
    if (track.role == inputs::Role::size && track.values.size() == 1) track.values[0] -= left_out;
  }
  return tape;
}

// Positions with one key have one value. In a sum, the order of the parts does not matter, nor does a part that has no
// move.
std::optional<std::string> InputFinder::key_of(game::Bytes position) {
  ByteBuffer bytes(meter_.memory());
  if (rules_.traits().has_canonical) {
    rules_.append_canonical(position, bytes);
    return std::string(bytes.from(0));
  }
  if (!rules_.traits().is_sum) return std::nullopt;

  rules_.append_parts(position, bytes);
  std::vector<std::string> parts;
  game::MoveList moves(meter_.memory());
  for (game::PartList rest(bytes.from(0)); !rest.empty();) {
    const game::Bytes part = rest.take();
    game::MoveCursor cursor;
    moves.clear();
    rules_.expand_part(part, cursor, 1, moves);
    if (!moves.moves.empty()) parts.push_back(concat(part.size(), ':', part));
  }
  std::ranges::sort(parts);
  return joined(parts, "");
}

std::optional<inputs::MadeInput> InputFinder::find(game::Bytes position) {
  const UInt steps = steps_for_a_pass(*input_);
  const std::optional<Value> shown = attempt(meter_, steps, [&] { return rules_.show(position); });
  const std::optional<inputs::Tape> tape = shown ? tape_for(*shown) : std::nullopt;
  meter_.charge(kStepsForAView * sources_.size() + kStepsForANumber * input_->values);
  if (!tape) return std::nullopt;

  inputs::ReplayChooser chooser(*tape);
  std::optional<inputs::MadeInput> found =
      maker_.make(chooser, std::max(2 * input_->values, inputs::InputMaker::kFewValues));
  rules_.enter(input_->entered);
  if (!found || !found->entered.has_position || found->entered.constants != input_->entered.constants)
    return std::nullopt;
  if (found->entered.first.bytes == position) return found;

  const auto have_one_key = [&] {
    const std::optional<std::string> key = key_of(position);
    return key && key == key_of(found->entered.first.bytes);
  };
  if (!attempt(meter_, steps, have_one_key).value_or(false)) return std::nullopt;
  return found;
}

}  // namespace whowins::oracle
