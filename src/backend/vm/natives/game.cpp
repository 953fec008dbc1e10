// The natives that reach beyond the machine: they read the input, or report on the case.
#include <algorithm>

#include "backend/vm/natives/natives.hpp"

namespace whowins::vm::natives {
namespace {

game::Field field_of(Machine& machine, const NativeCall& call) {
  const lang::ReadSite& site = machine.code().program->read_sites.at(call.read_site);
  machine.meter().charge(4);
  return {call.read_site, site.name, site.is_size, site.extent ? &*site.extent : nullptr, site.is_counted};
}

UInt count_of(Int n) { return static_cast<UInt>(std::max<Int>(n, 0)); }

Int list_from_feed(Machine& machine, const NativeCall& call, Int length, game::Bounds bounds, bool distinct) {
  game::Numbers values(&machine.meter().memory());
  machine.play.feed->list(field_of(machine, call), count_of(length), bounds, distinct, values);
  return address(machine.heap().copy(values));
}

Int edges_from_feed(Machine& machine, const NativeCall& call, Int vertices, UInt count, bool tree) {
  game::Numbers ends(&machine.meter().memory());
  machine.play.feed->edges(field_of(machine, call), vertices, count, tree, ends);
  const Sequence& list = machine.heap().make(ends.size() / 2);
  for (std::size_t k = 0; k < list.size; ++k) list.items[k] = address(machine.heap().copy({&ends[2 * k], 2}));
  return address(list);
}

}  // namespace

Int read(Machine& machine, const Int* x, const NativeCall& call) {
  return machine.play.feed->number(field_of(machine, call), {x[0], x[1]});
}

Int read_list(Machine& machine, const Int* x, const NativeCall& call) {
  return list_from_feed(machine, call, x[0], {x[1], x[2]}, x[3] != 0);
}

Int read_permutation(Machine& machine, const Int* x, const NativeCall& call) {
  return list_from_feed(machine, call, x[0], {1, x[0]}, true);
}

Int read_word(Machine& machine, const Int* x, const NativeCall& call) {
  if (std::ranges::any_of(sequence(x[0]).view(), [](Int code) { return code > 0x7F; }))
    throw Fault{"the letters of a word must be ASCII"};
  return make_string(machine.play.feed->word(field_of(machine, call), utf8_of(x[0]), {std::max<Int>(x[1], 1), x[2]}),
                     machine.heap());
}

Int read_choice(Machine& machine, const Int* x, const NativeCall& call) {
  std::vector<std::string> words;
  for (const Int word : sequence(x[0]).view()) words.push_back(utf8_of(word));
  machine.meter().charge(words.size());
  return sequence(x[0]).items[machine.play.feed->choice(field_of(machine, call), words)];
}

Int read_edges(Machine& machine, const Int* x, const NativeCall& call) {
  return edges_from_feed(machine, call, x[0], count_of(x[1]), false);
}

Int read_tree(Machine& machine, const Int* x, const NativeCall& call) {
  return edges_from_feed(machine, call, x[0], count_of(std::max<Int>(x[0], 1) - 1), true);
}

Int case_number(Machine& machine, const Int* /*x*/, const NativeCall& /*call*/) {
  return static_cast<Int>(machine.play.case_number);
}

Int fail(Machine& /*machine*/, const Int* x, const NativeCall& /*call*/) { throw Fault{utf8_of(x[0]), utf8_of(x[1])}; }

}  // namespace whowins::vm::natives
