// These functions name the choices of a move, for people and for the search.
#include "backend/vm/choices.hpp"

#include <algorithm>

#include "backend/vm/comparing.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"

namespace whowins::vm {

UInt Machine::numbered_option(const Choice& choice) {
  const Int number = numbers_.front();
  numbers_ = numbers_.subspan(1);
  if (choice.items == nullptr) return static_cast<UInt>((Wide{number} - choice.first) / choice.step);

  const std::span<const Int> options(choice.items, static_cast<std::size_t>(choice.options));
  return static_cast<UInt>(std::ranges::find(options, number) - options.begin());
}

void Machine::label_option(const Choice& choice) {
  // An option may be a whole position. Cut any shorter, it would often read like those of the other moves.
  constexpr std::size_t kLabelWidth = 72;

  const std::size_t index = index_of(*choice.instruction);
  const Type& type = *code_.option_types[index].type;
  // A function has no text, so its number among the options stands for it.
  const Value shown = type.is(TypeKind::function) ? Value{.number = static_cast<Int>(choice.option) + 1}
                                                  : to_value(choice.taken(), type, meter_);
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

// An option counts by its value where it can, because its index depends on which others are still there to choose.
UInt Machine::signature() const {
  UInt hash = 0;
  for (const Choice& choice : choices_) {
    const OptionType& option = code_.option_types[index_of(*choice.instruction)];
    UInt word = choice.option;
    if (option.type->is(TypeKind::number)) {
      word = static_cast<UInt>(choice.taken());
    } else if (option.is_plain_data) {
      word = hash_of(choice.taken(), *option.type, meter_);
    }
    hash = folded_multiply(hash, word);
  }
  return hash;
}

}  // namespace whowins::vm
