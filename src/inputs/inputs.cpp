#include "inputs/inputs.hpp"

#include <numeric>
#include <set>
#include <unordered_set>

#include "base/random.hpp"
#include "base/text.hpp"
#include "inputs/skipped.hpp"

namespace whowins::inputs {
namespace {

constexpr UInt kStepsToRead = 1'000'000;

// Each letter once. A mark such as `?` is what a game is usually about, so marks come early.
std::string ordered_letters(std::string_view letters) {
  std::string ordered;
  std::string later;
  for (const char c : letters) {
    if (c <= ' ' || ordered.find(c) != std::string::npos || later.find(c) != std::string::npos) continue;
    (ordered.empty() || !is_name_character(c) ? ordered : later) += c;
  }
  ordered += later;
  return ordered;
}

// Renames the vertices and reorders the edges. If `turns`, edges also change direction.
void scramble(std::vector<std::pair<Int, Int>>& edges, Int seed, bool turns) {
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
    if (turns && rng.one_in(2)) std::swap(u, v);
  }
}

}  // namespace

std::optional<MadeInput> InputMaker::make(Chooser& chooser, UInt most_values, const game::Case* before) {
  chooser_ = &chooser;
  most_values_ = most_values;
  made_ = {};
  if (before != nullptr) made_.entered = {.constants = before->constants, .number = before->number + 1};
  values_in_pass_ = 0;
  end_mark_.reset();
  gave_up_ = false;
  overflow_.reset();
  try {
    const Allowance allowance(meter_, kStepsToRead + (most_values > kFewValues ? 40 * most_values : 0));
    meter_.spend(20);
    const game::Started started = rules_.start(*this, made_.entered);
    end_line();
    if (started == game::Started::stopped) end_mark_ = made_.text;
    if (started == game::Started::valid) return std::move(made_);
  } catch (const NoInput&) {
    meter_.charge(400);  // what the exception cost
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
  if (role <= Role::element) {
    if (const auto window = windows.find(field.id); window != windows.end()) narrower = &window->second;
    if (const auto range = ranges.find(field.name); range != ranges.end()) narrower = &range->second;
  }
  if (narrower != nullptr) bounds = {std::max(bounds.lo, narrower->lo), std::min(bounds.hi, narrower->hi)};
  if (bounds.lo > bounds.hi) throw NoInput();
  return {field.id, role, bounds, narrower != nullptr, most_values_ - made_.values};
}

Int InputMaker::record(const Draw& draw, Int value) {
  const auto track = std::ranges::find_if(made_.tape, [&](const Track& one) { return one.records(draw); });
  (track != made_.tape.end() ? *track : made_.tape.emplace_back(Track{draw.field, draw.role, draw.simplest()}))
      .values.push_back(value);
  const bool is_number = (draw.role == Role::number || draw.role == Role::element) && !draw.is_pinned;
  if (draw.role == Role::size) made_.length = std::max(made_.length, magnitude(value));
  if (is_number || draw.role == Role::letter)
    made_.magnitude = std::max(made_.magnitude, magnitude(value) + (is_number ? 0 : 1));
  made_.has_numbers |= is_number;
  made_.has_letters |= draw.role == Role::letter;
  made_.allows_negatives |= is_number && draw.bounds.lo < 0;
  if (draw.role == Role::letter) made_.alphabet = std::max(made_.alphabet, magnitude(draw.bounds.hi) + 1);
  return value;
}

void InputMaker::make_room(UInt values) {
  if (values > most_values_ - made_.values) throw OutOfSteps();
  made_.values += values;
  meter_.spend(6 * values);
}

void InputMaker::write(std::string_view token) {
  if (!made_.text.empty() && made_.text.back() != '\n') made_.text += ' ';
  made_.text += token;
  ++values_in_pass_;
}

void InputMaker::end_line() {
  if (!made_.text.empty() && made_.text.back() != '\n') made_.text += '\n';
}

void InputMaker::keep(const game::Field& field, const std::function<Value()>& value) {
  if (keeps_readings) made_.readings.push_back({field.id, std::string(field.name), value(), field.is_size});
}

void InputMaker::note(game::Layout layout) {
  if (layout == game::Layout::line_end) {
    made_.text += '\n';
    return;
  }
  const bool is_loop_edge = layout != game::Layout::next_pass;
  if (is_loop_edge || values_in_pass_ >= 2) suggest_line_end();
  // An inner loop counts as a value of the pass around it.
  values_in_pass_ = is_loop_edge ? 1 : 0;
}

Int InputMaker::number(const game::Field& field, game::Bounds bounds) {
  make_room(1);
  const Int value = pick(draw_for(field, field.is_size ? Role::size : Role::number, bounds));
  write(std::to_string(value));
  keep(field, [&] { return Value{.number = value}; });
  return value;
}

void InputMaker::list(const game::Field& field, UInt length, game::Bounds bounds, bool distinct,
                      game::Numbers& values) {
  make_room(length);
  suggest_line_end();
  if (length == 0 && !rules_.traits().ends_its_lines)
    made_.text += '\n';  // a program that reads lines expects this one
  std::unordered_set<Int> used;
  for (Int spare = kIntMin; values.size() < length;) {
    const Draw draw = draw_for(field, Role::element, bounds);
    Int value = chooser_->pick(draw);
    if (distinct && !used.insert(value).second) {
      if (!chooser_->allows_repair() || Wide{draw.bounds.hi} - draw.bounds.lo + 1 < length) throw NoInput();
      spare = std::max(spare, static_cast<Int>(std::clamp<Wide>(0, draw.bounds.lo, Wide{draw.bounds.hi} + 1 - length)));
      while (!used.insert(spare).second) ++spare;
      value = spare;
    }
    values.push_back(record(draw, value));
    write(std::to_string(value));
  }
  suggest_line_end();
  keep(field, [&] { return game::list_value(values); });
}

std::string InputMaker::word(const game::Field& field, std::string_view letters, game::Bounds length) {
  const std::string ordered = ordered_letters(letters);
  const auto size = static_cast<UInt>(pick(draw_for(field, Role::size, length)));
  make_room(size);
  const Draw draw = draw_for(field, Role::letter, {0, std::ssize(ordered) - 1});
  std::string text;
  while (text.size() < size) text += ordered[static_cast<std::size_t>(pick(draw))];
  suggest_line_end();
  write(text);
  suggest_line_end();
  keep(field, [&] { return Value{.kind = Value::Kind::text, .text = text}; });
  return text;
}

std::size_t InputMaker::choice(const game::Field& field, std::span<const std::string> words) {
  make_room(1);
  const auto index = static_cast<std::size_t>(pick(draw_for(field, Role::letter, {0, std::ssize(words) - 1})));
  if (words[index].empty() || words[index].find_first_of(" \t\r\n") != std::string::npos)
    throw NoInput();  // it could not be read
  if (std::ranges::find(words, words[index]) != words.begin() + static_cast<std::ptrdiff_t>(index))
    throw NoInput();  // a word that is listed twice is still one input
  write(words[index]);
  keep(field, [&] { return Value{.kind = Value::Kind::text, .text = words[index]}; });
  return index;
}

void InputMaker::edges(const game::Field& field, Int vertices, UInt count, bool tree, game::Numbers& ends) {
  make_room(std::min(count, kMostValues) * 2);
  if (count > 0) tree ? tree_edges(field, vertices, ends) : graph_edges(field, vertices, count, ends);
  for (std::size_t k = 0; k < ends.size(); ++k) {
    if (k % 2 == 0) suggest_line_end();
    write(std::to_string(ends[k]));
  }
  suggest_line_end();
  keep(field, [&] {
    Value all{.kind = Value::Kind::list};
    for (std::size_t k = 0; k < ends.size(); k += 2)
      all.items.push_back(game::tuple_value({{.number = ends[k]}, {.number = ends[k + 1]}}));
    return all;
  });
}

void InputMaker::tree_edges(const game::Field& field, Int vertices, game::Numbers& ends) {
  made_.has_tree = true;
  std::vector<std::pair<Int, Int>> pairs;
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

// A spanning tree, and then any other edges.
std::vector<std::pair<Int, Int>> InputMaker::simple_edges(const game::Field& field, Int vertices, UInt count) {
  constexpr int kTries = 40;
  const Draw any = draw_for(field, Role::vertex, {1, vertices});
  std::vector<std::pair<Int, Int>> pairs;
  for (Int child = 2; child <= vertices && pairs.size() < count; ++child)
    pairs.emplace_back(chooser_->pick(draw_for(field, Role::parent, {1, child - 1})), child);
  std::set used(pairs.begin(), pairs.end());
  while (pairs.size() < count) {
    std::pair<Int, Int>& edge = pairs.emplace_back();
    for (int tries = 0; tries < kTries; ++tries) {
      meter_.spend(10);
      edge = std::minmax({chooser_->pick(any), chooser_->pick(any)});
      if (edge.first != edge.second && used.insert(edge).second) break;
    }
  }
  scramble(pairs, chooser_->pick(draw_for(field, Role::shuffle, {0, kIntMax})),
           chooser_->graph_shape() != GraphShape::acyclic);
  return pairs;
}

}  // namespace whowins::inputs
