// These are the choice points of the machine. Each `choose` records the state in which it was reached, so that the
// next move starts from there and does not run the function again from its beginning.
#include <algorithm>
#include <cassert>

#include "backend/vm/arithmetic.hpp"
#include "backend/vm/machine.hpp"
#include "backend/vm/steps.hpp"
#include "base/text.hpp"

namespace whowins::vm {

void Machine::begin_choices(std::span<const UInt> path, std::span<const Int> numbers, bool with_labels) {
  path_ = path;
  numbers_ = numbers;
  with_labels_ = with_labels;
}

// `source` is the register of the sequence, or the first of those of the range.
inline UInt Machine::first_option(const Instruction& at, const Int* source) const {
  const std::size_t depth = choices_.size();
  if (depth >= numbers_.size()) return depth < path_.size() ? path_[depth] : 0;

  if (at.op == Op::choose_number) {
    return static_cast<UInt>((Wide{numbers_[depth]} - source[kRangeNext]) / source[kRangeStep]);
  }
  const std::span<const Int> options = sequence(*source).view();
  return static_cast<UInt>(std::ranges::find(options, numbers_[depth]) - options.begin());
}

// Returns false if the choice has no option to take.
bool Machine::open_choice(const Instruction* at, Int* registers) {
  const UInt options =
      at->op == Op::choose_number ? static_cast<UInt>(registers[at->b + kRangeCount]) : sequence(registers[at->b]).size;
  const UInt option = first_option(*at, registers + at->b);
  if (option >= options) return false;

  // The frames of the callers are saved too, as they may have returned by the time of a retry.
  const std::span<const Int> live(&stack_[floor_ + kLinkRegisters], registers + at->c);
  if (saved_size_ + live.size() >= saved_.size()) saved_.resize(2 * (saved_size_ + live.size()) + 1);
  Heap::copy_words(live, &saved_[saved_size_]);
  choices_.push_back({.instruction = at,
                      .option = option,
                      .options = options,
                      .frame = static_cast<std::size_t>(registers - stack_.data()),
                      .depth = depth_,
                      .saved = saved_size_,
                      .trail = heap_.trail_size(),
                      .mark = heap_.mark(),
                      .points = play.points,
                      .next = play.next});
  saved_size_ += live.size();
  meter_.charge(steps::to_copy(live.size()));

  take_option(choices_.back(), registers);
  return true;
}

inline void Machine::take_option(const Choice& choice, Int* registers) {
  assert(choice.option < choice.options);
  const Instruction& at = *choice.instruction;
  const Int* source = registers + at.b;
  registers[at.a] = at.op == Op::choose_number ? number_in_range(source[kRangeNext], choice.option, source[kRangeStep])
                                               : sequence(*source).items[choice.option];

  heap_.start_epoch(/*is_undoable=*/true);
  if (with_labels_) [[unlikely]] {
    label_option(at, registers[at.a]);
  }
}

void Machine::label_option(const Instruction& at, Int option) {
  // A move may have several choices, and its label shares a line with a position.
  constexpr std::size_t kLabelWidth = 30;

  const auto index = static_cast<std::size_t>(&at - code_.instructions.data());
  const Type& type = *code_.option_types.at(index);
  // A function has no text, so its number among the options stands for it.
  const Value shown = type.is(TypeKind::function) ? Value{.number = static_cast<Int>(choices_.back().option) + 1}
                                                  : to_value(option, type, meter_);
  const auto found = code_.program->choice_names.find(code_.spans[index].end);
  const std::span<const std::string> names =
      found == code_.program->choice_names.end() ? std::span<const std::string>() : found->second;

  labels_.resize(choices_.size());
  if (names.size() > 1 && names.size() == shown.items.size()) {
    labels_.back() = game::brief_position(shown, names, kLabelWidth);
  } else {
    labels_.back() = concat(names.size() == 1 ? names[0] : "choice", '=', game::brief(shown, kLabelWidth));
  }
}

std::string Machine::label() const {
  assert(with_labels_);
  return joined(std::span(labels_).first(choices_.size()), ", ");
}

bool Machine::can_retry() {
  while (!choices_.empty() && choices_.back().option + 1 == choices_.back().options) {
    saved_size_ = choices_.back().saved;
    choices_.pop_back();
  }
  return !choices_.empty();
}

Outcome Machine::retry() {
  assert(!choices_.empty());
  // Only the first way through the function is prescribed. Later choices start at their first option.
  path_ = {};
  numbers_ = {};
  Choice& choice = choices_.back();
  ++choice.option;

  heap_.undo(choice.trail);
  heap_.release(choice.mark);
  Heap::copy_words(std::span(saved_).subspan(choice.saved, saved_size_ - choice.saved),
                   &stack_[floor_ + kLinkRegisters]);
  depth_ = choice.depth;
  play.points = choice.points;
  play.next = choice.next;

  take_option(choice, &stack_[choice.frame]);
  meter_.spend(steps::kRetry);
  return run(choice.instruction + 1, choice.frame);
}

void Machine::next_path(std::vector<UInt>& path) const {
  assert(!choices_.empty());
  path.clear();
  for (const Choice& choice : choices_) path.push_back(choice.option);
  ++path.back();
}

void Machine::end_choices() {
  choices_.clear();
  saved_size_ = 0;
  path_ = {};
  numbers_ = {};
  with_labels_ = false;
  heap_.undo(trail_floor_);
  heap_.start_epoch(/*is_undoable=*/false);
}

}  // namespace whowins::vm
