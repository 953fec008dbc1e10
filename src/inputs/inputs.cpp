#include "inputs/inputs.hpp"

#include <algorithm>
#include <cassert>
#include <numeric>
#include <set>
#include <unordered_set>

#include "base/random.hpp"
#include "base/text.hpp"
#include "inputs/skipped.hpp"

namespace whowins::inputs {
namespace {

// What `start` may take for a small input, and for each further value of a large one. Both leave room for rules that
// prepare something as they read, and stop those that never end.
constexpr UInt kStepsToRead = 1'000'000;
constexpr UInt kStepsToReadAValue = 40;

// The work of the maker itself is charged in steps too, at about what it takes, so that effort is shared out fairly.
constexpr UInt kStepsForAnAttempt = 20;
constexpr UInt kStepsForAValue = 6;
constexpr UInt kStepsForAnEdge = 10;

// Lists each letter once, the simplest first. A mark such as `?` is what a game is usually about, so marks come right
// after the first letter.
std::string ordered_letters(std::string_view letters) {
  std::string early;
  std::string late;
  for (const char c : letters) {
    if (c <= ' ' || early.find(c) != std::string::npos || late.find(c) != std::string::npos) continue;

    if (early.empty() || !is_name_character(c)) {
      early += c;
    } else {
      late += c;
    }
  }
  return early + late;
}

// Renames the vertices and reorders the edges. If `may_reverse`, half of the edges also change direction.
void scramble(std::vector<std::pair<Int, Int>>& edges, Int seed, bool may_reverse) {
  if (seed == 0) return;

  Rng rng(static_cast<UInt>(seed));
  Int last = 0;
  for (const auto& [u, v] : edges) last = std::max({last, u, v});
  // A sparse graph may have too many vertices to list.
  const bool renames = static_cast<UInt>(last) <= InputMaker::kMostValues;
  std::vector<Int> names(renames ? static_cast<std::size_t>(last) : 0);
  std::iota(names.begin(), names.end(), 1);
  rng.shuffle(names);
  rng.shuffle(edges);

  const auto renamed = [&](Int vertex) { return renames ? names[static_cast<std::size_t>(vertex - 1)] : vertex; };
  for (auto& [u, v] : edges) {
    u = renamed(u);
    v = renamed(v);
    if (may_reverse && rng.one_in(2)) std::swap(u, v);
  }
}

}  // namespace

UInt InputMaker::value_limit() const {
  // A value is held as text, on the tape and in the position, and a check copies all three as it shrinks the input.
  constexpr UInt kBytesOfAValue = 256;
  return std::clamp(meter_.memory().limit() / kBytesOfAValue, kFewValues, kMostValues);
}

std::optional<MadeInput> InputMaker::make(Chooser& chooser, UInt most_values, const game::Case* before) {
  const bool tries_claim_first = may_leave_out_position && rules_.traits().claims_on_input;
  std::optional<MadeInput> made =
      attempt(chooser, most_values, before, tries_claim_first ? game::Purpose::claim_alone : game::Purpose::everything);
  if (!made || made->entered.has_position) return made;

  // The position gets only the steps that an input of this size usually needs.
  ReplayChooser replay(made->tape);
  std::optional<MadeInput> whole =
      attempt(replay, std::max(made->values, kFewValues), before, game::Purpose::everything);
  if (whole) return whole;
  gave_up_ = false;
  overflow_.reset();
  return made;
}

std::optional<MadeInput> InputMaker::attempt(Chooser& chooser, UInt most_values, const game::Case* before,
                                             game::Purpose purpose) {
  chooser_ = &chooser;
  most_values_ = most_values;
  made_ = {};
  if (before != nullptr) made_.entered = {.constants = before->constants, .number = before->number + 1};
  values_in_pass_ = 0;
  last_field_.reset();
  end_mark_.reset();
  gave_up_ = false;
  overflow_.reset();

  try {
    const Allowance allowance(meter_, kStepsToRead + (most_values > kFewValues ? kStepsToReadAValue * most_values : 0));
    meter_.spend(kStepsForAnAttempt);
    const game::Started started = rules_.start(*this, made_.entered, purpose);
    end_line();
    if (started == game::Started::stopped) end_mark_ = made_.text;
    if (started == game::Started::valid) return std::move(made_);
  } catch (const NoInput&) {
    meter_.charge(kStepsForAnException);
  } catch (const game::Overflow& error) {
    meter_.charge(kStepsForAnOverflow);
    gave_up_ = true;
    overflow_ = with_input(error, made_.text);
  } catch (const OutOfSteps&) {
    gave_up_ = true;
  } catch (const OutOfMemory&) {
    gave_up_ = true;
  }
  return std::nullopt;
}

Draw InputMaker::draw_for(const game::Field& field, Role role, game::Bounds bounds) const {
  const game::Bounds* narrower = nullptr;
  if (role == Role::size || is_numeric(role)) {
    if (const auto window = windows.find(field.id); window != windows.end()) narrower = &window->second;
    if (const auto range = ranges.find(field.name); range != ranges.end()) narrower = &range->second;
  }

  if (narrower != nullptr) bounds = {std::max(bounds.lo, narrower->lo), std::min(bounds.hi, narrower->hi)};
  if (bounds.lo > bounds.hi) throw NoInput();
  return {field.id, role, bounds, narrower != nullptr, most_values_ - made_.values, field.name};
}

// Puts a decision on the tape, and counts it in the size of the input.
Int InputMaker::record(const Draw& draw, Int value) {
  assert(draw.bounds.lo <= value && value <= draw.bounds.hi);
  Tape& tape = made_.tape;
  auto track = std::ranges::find_if(tape, [&](const Track& one) { return one.records(draw); });
  if (track == tape.end()) {
    track = tape.insert(track, {draw.field, draw.role, draw.bounds, std::string(draw.name), std::string(draw.letters)});
  }
  track->values.push_back(value);

  if (draw.role == Role::size) {
    made_.length = std::max(made_.length, magnitude(value));
  } else if (draw.role == Role::letter) {
    made_.has_letters = true;
    made_.magnitude = std::max(made_.magnitude, magnitude(value) + 1);
    made_.alphabet = std::max(made_.alphabet, magnitude(draw.bounds.hi) + 1);
  } else if (is_numeric(draw.role) && !draw.is_pinned) {
    made_.has_numbers = true;
    made_.magnitude = std::max(made_.magnitude, magnitude(value));
    made_.allows_negatives |= draw.bounds.lo < 0;
  }
  return value;
}

// Counts these values, and gives up the input if it would have too many.
void InputMaker::make_room(UInt values) {
  if (values > most_values_ - made_.values) throw OutOfSteps();
  made_.values += values;
  meter_.spend(kStepsForAValue * values);
}

// Replaces the line ends since the last read, if the judge's are known.
void InputMaker::begin_read(const game::Field& field) {
  if (!last_field_) return;
  const auto gap = line_ends.gaps.find({*last_field_, field.id, loops_ended_});
  if (gap == line_ends.gaps.end()) return;
  made_.text.resize(end_of_last_read_);
  made_.text.append(static_cast<std::size_t>(gap->second), '\n');
}

void InputMaker::end_read(const game::Field& field) {
  last_field_ = field.id;
  end_of_last_read_ = made_.text.size();
  loops_ended_ = 0;
}

// `usual_row` is how many of the numbers share a line, or 0 for all.
void InputMaker::write_numbers(const game::Field& field, const game::Numbers& numbers, UInt usual_row) {
  LineEnds::Row row{.count = usual_row};
  if (const auto known = line_ends.rows.find(field.id); known != line_ends.rows.end()) row = known->second;
  if (const auto size = std::ranges::find(made_.tape, row.field, &Track::field); size != made_.tape.end())
    row.count = magnitude(size->values.back());

  suggest_line_end();
  begin_read(field);
  for (std::size_t k = 0; k < numbers.size(); ++k) {
    if (k > 0 && row.count > 0 && k % row.count == 0) end_line();
    write(concat(numbers[k]));
  }
  end_read(field);
  suggest_line_end();
}

void InputMaker::write(std::string_view token) {
  if (!made_.text.empty() && made_.text.back() != '\n') made_.text += ' ';
  made_.text += token;
  ++values_in_pass_;
}

void InputMaker::note_letters(std::string_view word) {
  for (const char c : word) {
    const auto code = static_cast<unsigned char>(c);
    if (code < made_.letters.size()) made_.letters.set(code);
  }
}

void InputMaker::end_line() {
  if (!made_.text.empty() && made_.text.back() != '\n') made_.text += '\n';
}

void InputMaker::keep_reading(const game::Field& field, const std::function<Value()>& value) {
  if (keeps_readings) made_.readings.push_back({field.id, std::string(field.name), value(), field.is_size});
}

Wide InputMaker::share_of_sum(std::uint32_t place) const {
  const auto reserved = reserved_sums.find(place);
  return (sum_limits_.at(place) - (reserved == reserved_sums.end() ? 0 : std::max<Wide>(reserved->second, 0))) /
         shares_of_sums;
}

void InputMaker::limit_sum(std::uint32_t place, Int value, Int most) {
  LimitedSum& sum = made_.sums[place];
  sum.total += value;
  sum.room = std::min(sum.room, most - sum.total);
  sum_limits_[place] = most;
  if (sum.total > share_of_sum(place)) throw NoInput();
}

void InputMaker::note(game::Layout layout) {
  if (layout == game::Layout::line_end) {
    made_.text += '\n';
    return;
  }

  if (layout == game::Layout::loop_end) ++loops_ended_;
  // A loop that reads one value in each pass writes a list. One that reads more writes a line for each pass.
  const bool is_loop_edge = layout != game::Layout::next_pass;
  if (is_loop_edge || values_in_pass_ >= 2) suggest_line_end();
  // An inner loop counts as a value of the pass around it.
  values_in_pass_ = is_loop_edge ? 1 : 0;
}

Int InputMaker::number(const game::Field& field, game::Bounds bounds) {
  make_room(1);
  const Int value = pick(draw_for(field, field.is_size ? Role::size : Role::number, bounds));
  begin_read(field);
  write(concat(value));
  end_read(field);
  keep_reading(field, [&] { return Value{.number = value}; });
  return value;
}

void InputMaker::list(const game::Field& field, UInt length, game::Bounds bounds, bool distinct,
                      game::Numbers& values) {
  make_room(length);
  std::unordered_set<Int> used;
  for (Int spare = kIntMin; values.size() < length;) {
    Draw draw = draw_for(field, Role::element, bounds);
    draw.index = values.size();
    draw.count = length;
    Int value = chooser_->pick(draw);
    if (distinct && !used.insert(value).second) {
      if (!chooser_->allows_repair() || Wide{draw.bounds.hi} - draw.bounds.lo + 1 < length) throw NoInput();
      // A repeated value gives way to the next unused one, counting up from as near 0 as leaves room for the list.
      spare = std::max(spare, static_cast<Int>(std::clamp<Wide>(0, draw.bounds.lo, Wide{draw.bounds.hi} + 1 - length)));
      while (!used.insert(spare).second) ++spare;
      value = spare;
    }
    values.push_back(record(draw, value));
  }

  write_numbers(field, values, 0);
  // A program that reads by lines expects one for an empty list too.
  if (length == 0 && !rules_.traits().ends_its_lines && made_.text.size() == end_of_last_read_) made_.text += '\n';
  keep_reading(field, [&] { return game::list_value(values); });
}

std::string InputMaker::word(const game::Field& field, std::string_view letters, game::Bounds length) {
  const std::string ordered = ordered_letters(letters);
  const auto size = static_cast<UInt>(pick(draw_for(field, Role::size, length)));
  make_room(size);

  Draw draw = draw_for(field, Role::letter, {0, std::ssize(ordered) - 1});
  draw.letters = ordered;
  draw.count = size;
  std::string text;
  for (; draw.index < size; ++draw.index) text += ordered[static_cast<std::size_t>(pick(draw))];
  note_letters(text);

  suggest_line_end();
  begin_read(field);
  write(text);
  end_read(field);
  suggest_line_end();
  keep_reading(field, [&] { return Value{.kind = Value::Kind::text, .text = text}; });
  return text;
}

std::size_t InputMaker::choice(const game::Field& field, std::span<const std::string> words) {
  make_room(1);
  const auto index = static_cast<std::size_t>(pick(draw_for(field, Role::letter, {0, std::ssize(words) - 1})));

  // A choice that could not be read back is no input, and one that is listed twice is still one.
  const auto is_word = [](std::string_view word) {
    return !word.empty() && word.find_first_of("\t\r\n") == std::string_view::npos;
  };
  const bool is_readable = !words[index].empty() && std::ranges::all_of(split(words[index], ' '), is_word) &&
                           !game::has_longer_choice(words, words[index]);
  const bool is_first = std::ranges::find(words, words[index]) == words.begin() + static_cast<std::ptrdiff_t>(index);
  if (!is_readable || !is_first) throw NoInput();

  note_letters(words[index]);
  begin_read(field);
  write(words[index]);
  end_read(field);
  keep_reading(field, [&] { return Value{.kind = Value::Kind::text, .text = words[index]}; });
  return index;
}

void InputMaker::edges(const game::Field& field, Int vertices, UInt count, bool tree, game::Numbers& ends) {
  make_room(std::min(count, kMostValues) * 2);
  if (count > 0 && tree) tree_edges(field, vertices, ends);
  if (count > 0 && !tree) graph_edges(field, vertices, count, ends);

  // Where there is no edge there is no line for one, so the read leaves no trace.
  if (count > 0) write_numbers(field, ends, rules_.traits().ends_its_lines ? 0 : 2);
  suggest_line_end();

  keep_reading(field, [&] {
    Value all{.kind = Value::Kind::list};
    for (std::size_t k = 0; k < ends.size(); k += 2)
      all.items.push_back(game::tuple_value({{.number = ends[k]}, {.number = ends[k + 1]}}));
    return all;
  });
}

void InputMaker::tree_edges(const game::Field& field, Int vertices, game::Numbers& ends) {
  made_.has_tree = true;
  Edges pairs;
  for (Int child = 2; child <= vertices; ++child)
    pairs.emplace_back(pick(draw_for(field, Role::parent, {1, child - 1})), child);
  scramble(pairs, pick(draw_for(field, Role::shuffle, {0, kIntMax})), true);
  for (const auto& [u, v] : pairs) ends.insert(ends.end(), {u, v});
}

// The tape holds the ends as they are written, whatever shaped them, so that each can be changed alone.
void InputMaker::graph_edges(const game::Field& field, Int vertices, UInt count, game::Numbers& ends) {
  const Draw draw = draw_for(field, Role::vertex, {1, vertices});
  if (chooser_->graph_shape() == GraphShape::any) {
    while (ends.size() < 2 * count) ends.push_back(pick(draw));
    return;
  }
  for (const auto& [u, v] : simple_edges(field, vertices, count))
    ends.insert(ends.end(), {record(draw, u), record(draw, v)});
}

// Draws a spanning tree, and then any other edges.
InputMaker::Edges InputMaker::simple_edges(const game::Field& field, Int vertices, UInt count) {
  // A nearly complete graph has few free edges. After this many misses, a loop or a second edge has to do.
  constexpr int kTries = 40;

  const Draw any = draw_for(field, Role::vertex, {1, vertices});
  Edges pairs;
  for (Int child = 2; child <= vertices && pairs.size() < count; ++child)
    pairs.emplace_back(chooser_->pick(draw_for(field, Role::parent, {1, child - 1})), child);

  std::set used(pairs.begin(), pairs.end());
  while (pairs.size() < count) {
    std::pair<Int, Int>& edge = pairs.emplace_back();
    for (int tries = 0; tries < kTries; ++tries) {
      meter_.spend(kStepsForAnEdge);
      edge = std::minmax({chooser_->pick(any), chooser_->pick(any)});
      if (edge.first != edge.second && used.insert(edge).second) break;
    }
  }

  scramble(pairs, chooser_->pick(draw_for(field, Role::shuffle, {0, kIntMax})),
           chooser_->graph_shape() != GraphShape::acyclic);
  return pairs;
}

}  // namespace whowins::inputs
