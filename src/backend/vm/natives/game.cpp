// These natives reach beyond the machine: they read the input, or report on the case.
#include <algorithm>

#include "backend/vm/natives/natives.hpp"
#include "backend/vm/steps.hpp"

namespace whowins::vm::natives {
namespace {

game::Field field_of(Machine& machine, const NativeCall& call) {
  const lang::ReadSite& site = machine.code().program->read_sites.at(call.site);
  machine.meter().charge(steps::kRead);
  return {call.site, site.name, site.is_size, site.extent ? &*site.extent : nullptr, site.is_counted};
}

// A negative count reads nothing, as `range(n)` has no numbers.
UInt count_of(Int n) { return static_cast<UInt>(std::max<Int>(n, 0)); }

Int list_from_feed(Machine& machine, const NativeCall& call, Int length, game::Bounds bounds, bool is_distinct) {
  game::Numbers values(&machine.meter().memory());
  machine.play.feed->list(field_of(machine, call), count_of(length), bounds, is_distinct, values);
  return address(machine.heap().copy(values));
}

Int edges_from_feed(Machine& machine, const NativeCall& call, Int vertices, UInt count, bool is_tree) {
  game::Numbers ends(&machine.meter().memory());
  machine.play.feed->edges(field_of(machine, call), vertices, count, is_tree, ends);
  const Sequence& list = machine.heap().make(ends.size() / 2);
  for (std::size_t k = 0; k < list.size; ++k) list.items[k] = address(machine.heap().copy({&ends[2 * k], 2}));
  return address(list);
}

}  // namespace

Int read(Machine& machine, const Int* arguments, const NativeCall& call) {
  const auto [low, high] = take<2>(arguments);
  return machine.play.feed->number(field_of(machine, call), {low, high});
}

Int read_list(Machine& machine, const Int* arguments, const NativeCall& call) {
  const auto [length, low, high, is_distinct] = take<4>(arguments);
  return list_from_feed(machine, call, length, {low, high}, is_distinct != 0);
}

Int read_permutation(Machine& machine, const Int* arguments, const NativeCall& call) {
  const auto [length] = take<1>(arguments);
  return list_from_feed(machine, call, length, {1, length}, /*is_distinct=*/true);
}

Int read_word(Machine& machine, const Int* arguments, const NativeCall& call) {
  const auto [letters, shortest, longest] = take<3>(arguments);
  if (std::ranges::any_of(sequence(letters).view(), [](Int code) { return code > 0x7F; })) {
    throw Fault{"the letters of a word must be ASCII"};
  }

  // An input cannot show an empty word.
  const game::Bounds lengths{std::max<Int>(shortest, 1), longest};
  return make_string(machine.play.feed->word(field_of(machine, call), utf8_of(letters), lengths), machine.heap());
}

Int read_choice(Machine& machine, const Int* arguments, const NativeCall& call) {
  const auto [options] = take<1>(arguments);
  std::vector<std::string> words;
  for (const Int word : sequence(options).view()) words.push_back(utf8_of(word));
  machine.meter().charge(words.size());
  return sequence(options).items[machine.play.feed->choice(field_of(machine, call), words)];
}

Int read_edges(Machine& machine, const Int* arguments, const NativeCall& call) {
  const auto [vertices, edges] = take<2>(arguments);
  return edges_from_feed(machine, call, vertices, count_of(edges), /*is_tree=*/false);
}

Int read_tree(Machine& machine, const Int* arguments, const NativeCall& call) {
  const auto [vertices] = take<1>(arguments);
  return edges_from_feed(machine, call, vertices, count_of(std::max<Int>(vertices, 1) - 1), /*is_tree=*/true);
}

Int limit_sum(Machine& machine, const Int* arguments, const NativeCall& call) {
  const auto [value, most] = take<2>(arguments);
  machine.play.feed->limit_sum(call.site, value, most);
  return kNoValue;
}

Int endless(Machine& machine, const Int* arguments, const NativeCall& /*call*/) {
  const auto [payoff] = take<1>(arguments);
  if (payoff == 0 && machine.code().program->scores) {
    throw Fault{"in a game that is played for points, endless play must favour a player",
                "give a payoff that is not 0"};
  }
  if (magnitude(payoff) >= kIntMax)
    throw Fault{"overflow: this payoff does not fit beside the values of the game", "", true};
  machine.endless_payoff = payoff;
  return kNoValue;
}

Int case_number(Machine& machine, const Int* /*arguments*/, const NativeCall& /*call*/) {
  return static_cast<Int>(machine.play.case_number);
}

Int fail(Machine& /*machine*/, const Int* arguments, const NativeCall& /*call*/) {
  const auto [cause, advice] = take<2>(arguments);
  throw Fault{utf8_of(cause), utf8_of(advice)};
}

}  // namespace whowins::vm::natives
