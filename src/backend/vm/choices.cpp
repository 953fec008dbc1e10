#include <algorithm>

#include "backend/vm/arithmetic.hpp"
#include "backend/vm/machine.hpp"
#include "base/text.hpp"

namespace whowins::vm {

void Machine::begin_choices(std::span<const UInt> path, std::span<const Int> numbers, bool labelled) {
  path_ = path;
  numbers_ = numbers;
  labelled_ = labelled;
}

inline UInt Machine::first_option(const Instruction& at, const Int* source) const {
  const std::size_t depth = choices_.size();
  if (depth >= numbers_.size()) return depth < path_.size() ? path_[depth] : 0;
  if (at.op == Op::choose_number) return static_cast<UInt>((Wide{numbers_[depth]} - source[0]) / source[2]);
  const std::span<const Int> options = sequence(source[0]).view();
  return static_cast<UInt>(std::ranges::find(options, numbers_[depth]) - options.begin());
}

bool Machine::open_choice(const Instruction* at, Int* registers) {
  const UInt options =
      at->op == Op::choose_number ? static_cast<UInt>(registers[at->b + 1]) : sequence(registers[at->b]).size;
  const UInt option = first_option(*at, registers + at->b);
  if (option >= options) return false;
  const std::span<const Int> live(&stack_[floor_ + kLinkRegisters], registers + at->c);
  if (saved_size_ + live.size() >= saved_.size()) saved_.resize(2 * (saved_size_ + live.size()) + 1);
  Heap::copy_words(live, &saved_[saved_size_]);
  choices_.push_back({at, option, options, static_cast<std::size_t>(registers - stack_.data()), depth_, saved_size_,
                      heap_.trail_size(), heap_.mark(), play.points, play.next});
  saved_size_ += live.size();
  meter_.charge(live.size() / 8);
  take_option(choices_.back(), registers);
  return true;
}

inline void Machine::take_option(const Choice& choice, Int* registers) {
  const Instruction& at = *choice.instruction;
  const Int* source = registers + at.b;
  registers[at.a] = at.op == Op::choose_number ? number_in_range(source[0], choice.option, source[2])
                                               : sequence(source[0]).items[choice.option];
  heap_.start_epoch(true);
  if (labelled_) [[unlikely]]
    note_option(at, registers[at.a]);
}

void Machine::note_option(const Instruction& at, Int option) {
  constexpr std::size_t kWidth = 30;
  const auto index = static_cast<std::size_t>(&at - code_.instructions.data());
  const Value shown = to_datum(option, *code_.option_types.at(index), meter_);
  const auto found = code_.program->choice_names.find(code_.spans[index].end);
  const std::span<const std::string> names =
      found == code_.program->choice_names.end() ? std::span<const std::string>() : found->second;
  labels_.resize(choices_.size());
  if (names.size() > 1 && names.size() == shown.items.size()) {
    labels_.back() = game::brief_position(shown, names, kWidth);
  } else {
    labels_.back() = concat(names.size() == 1 ? names[0] : "choice", '=', game::brief(shown, kWidth));
  }
}

std::string Machine::label() const { return joined(std::span(labels_).first(choices_.size()), ", "); }

bool Machine::can_retry() {
  for (; !choices_.empty() && choices_.back().option + 1 == choices_.back().options; choices_.pop_back()) {
    saved_size_ = choices_.back().saved;
  }
  return !choices_.empty();
}

Outcome Machine::retry() {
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
  meter_.spend(2);
  return run(choice.instruction + 1, choice.frame);
}

void Machine::next_path(std::vector<UInt>& path) const {
  path.clear();
  for (const Choice& choice : choices_) path.push_back(choice.option);
  ++path.back();
}

void Machine::end_choices() {
  choices_.clear();
  saved_size_ = 0;
  path_ = {};
  numbers_ = {};
  labelled_ = false;
  heap_.undo(0);
  heap_.start_epoch(false);
}

}  // namespace whowins::vm
