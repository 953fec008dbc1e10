// These natives work on sets, dicts, caches and cells.
#include "backend/vm/dict.hpp"
#include "backend/vm/natives/natives.hpp"
#include "backend/vm/set.hpp"
#include "base/text.hpp"

namespace whowins::vm::natives {
namespace {

bool is_on_set(const NativeCall& call) { return call.type->is(TypeKind::set); }

const Dict::Entry* find_entry(Machine& machine, const Int* arguments, const NativeCall& call) {
  const auto [dict, key] = take<2>(arguments);
  return Dict(dict).find(key, call.type->item(), machine.meter());
}

[[noreturn]] void throw_missing_key(Machine& machine, const Int* arguments, const NativeCall& call) {
  // The key leaves room for the rest of the message on one line.
  constexpr std::size_t kKeyWidth = 40;
  const Value key = to_value(take<2>(arguments).back(), call.type->item(), machine.meter());
  throw Fault{concat("the dict has no key ", game::brief(key, kKeyWidth)),
              call.type->may_be(lang::kCounter)
                  ? "this is a Counter only on some paths, so it is read as a dict; write Counter() instead of {}"
                  : "get() gives a default instead"};
}

Int list_of_entries(Machine& machine, Dict dict, Int Dict::Entry::* part) {
  Sequence& list = machine.heap().make(0, dict.size());
  dict.for_each([&](const Dict::Entry& entry) { list.items[list.size++] = entry.*part; });
  return address(list);
}

}  // namespace

Int make_set(Machine& machine, const Int* arguments, const NativeCall& call) {
  Heap& heap = machine.heap();
  if (call.arguments == 0) return Set::of_sorted({}, heap).value();
  const auto [items] = take<1>(arguments);
  return Set::of_any(heap.copy(sequence(items).view()).view(), call.type->item(), heap).value();
}

Int make_dict(Machine& machine, const Int* arguments, const NativeCall& call) {
  return Dict::make(call.arguments == 0 ? kNone : take<1>(arguments).front(), machine.heap()).value();
}

Int copy_table(Machine& machine, const Int* arguments, const NativeCall& call) {
  const auto [table] = take<1>(arguments);
  return is_on_set(call) ? Set(table).copy(machine.heap()).value() : Dict(table).copy(machine.heap()).value();
}

Int keys(Machine& machine, const Int* arguments, const NativeCall& call) {
  const auto [table] = take<1>(arguments);
  if (!is_on_set(call)) return list_of_entries(machine, Dict(table), &Dict::Entry::key);

  Sequence& list = machine.heap().make(0, table_size(table));
  Set(table).for_each([&](Int member) { list.items[list.size++] = member; });
  return address(list);
}

Int values(Machine& machine, const Int* arguments, const NativeCall& /*call*/) {
  const auto [dict] = take<1>(arguments);
  return list_of_entries(machine, Dict(dict), &Dict::Entry::mapped);
}

Int first_key(Machine& /*machine*/, const Int* arguments, const NativeCall& call) {
  const auto [table] = take<1>(arguments);
  return is_on_set(call) ? Set(table).first() : Dict(table).first_key();
}

Int last_key(Machine& /*machine*/, const Int* arguments, const NativeCall& /*call*/) {
  const auto [dict] = take<1>(arguments);
  return Dict(dict).last_key();
}

Int has_key(Machine& machine, const Int* arguments, const NativeCall& call) {
  const auto [table, key] = take<2>(arguments);
  if (is_on_set(call)) return Int{Set(table).contains(key, call.type->item(), machine.meter())};
  return Int{find_entry(machine, arguments, call) != nullptr};
}

Int lookup(Machine& machine, const Int* arguments, const NativeCall& call) {
  const Dict::Entry* entry = find_entry(machine, arguments, call);
  if (entry == nullptr) throw_missing_key(machine, arguments, call);
  return entry->mapped;
}

Int lookup_or(Machine& machine, const Int* arguments, const NativeCall& call) {
  const Dict::Entry* entry = find_entry(machine, arguments, call);
  return entry == nullptr ? take<3>(arguments).back() : entry->mapped;
}

Int factory_for(Machine& machine, const Int* arguments, const NativeCall& call) {
  const auto [dict] = take<1>(arguments);
  if (Dict(dict).factory() == kNone) throw_missing_key(machine, arguments, call);
  return Dict(dict).factory();
}

// During play, a constant stays as it is, and gives a default that is a constant too. Only its keys could show that.
Int set_default(Machine& machine, const Int* arguments, const NativeCall& call) {
  const auto [dict, key, mapped] = take<3>(arguments);
  const ConstantUse& use = machine.code().constant_use;
  const ir::Families& seen_keys = machine.play.is_claim ? use.keys_seen_by_claim : use.keys_seen_by_search;
  if (!machine.heap().is_frozen(sequence(dict))) {
    Dict(dict).set(key, mapped, call.type->item(), machine.heap());
  } else if (machine.play.feed != nullptr || seen_keys.contains(&call.type->mapped())) {
    throw Fault{"reading a missing key would add it to this defaultdict, which is a constant",
                "the rules could see the new key, as by 'in', len() or a loop, so read with get(key, default)"};
  } else {
    freeze(mapped, call.type->mapped());
  }
  return mapped;
}

Int add_member(Machine& machine, const Int* arguments, const NativeCall& call) {
  const auto [set, member] = take<2>(arguments);
  Set(set).add(member, call.type->item(), machine.heap());
  return kNoValue;
}

Int set_entry(Machine& machine, const Int* arguments, const NativeCall& call) {
  const auto [dict, key, mapped] = take<3>(arguments);
  if (machine.heap().is_frozen(sequence(dict))) {
    throw Fault{"this changes a constant",
                machine.play.feed != nullptr
                    ? "declare it global in start(), and assign a new one there"
                    : "to remember results, write @cache above a function at the top of the file; what changes during "
                      "play belongs in the position"};
  }
  Dict(dict).set(key, mapped, call.type->item(), machine.heap());
  return kNoValue;
}

Int erase_key(Machine& machine, const Int* arguments, const NativeCall& call) {
  const auto [table, key] = take<2>(arguments);
  if (is_on_set(call)) {
    Set(table).erase(key, call.type->item(), machine.heap());
  } else {
    Dict(table).erase(key, call.type->item(), machine.heap());
  }
  return kNoValue;
}

Int clear_table(Machine& machine, const Int* arguments, const NativeCall& call) {
  const auto [table] = take<1>(arguments);
  if (is_on_set(call)) {
    Set(table).clear(machine.heap());
  } else {
    Dict(table).clear(machine.heap());
  }
  return kNoValue;
}

Int make_cache(Machine& machine, const Int* /*arguments*/, const NativeCall& /*call*/) {
  return machine.caches().make();
}

Int remember(Machine& machine, const Int* arguments, const NativeCall& call) {
  const auto [cache, key, result] = take<3>(arguments);
  return machine.caches().remember(cache, *call.type, key, result);
}

Int forget(Machine& machine, const Int* arguments, const NativeCall& /*call*/) {
  const auto [cache] = take<1>(arguments);
  machine.caches().forget(cache);
  return kNoValue;
}

// A cell is a list that is empty until its variable is assigned.
Int load_cell(Machine& /*machine*/, const Int* arguments, const NativeCall& /*call*/) {
  const auto [cell] = take<1>(arguments);
  if (sequence(cell).size == 0) throw Fault{"this is used before it is assigned"};
  return sequence(cell).items[0];
}

Int store_cell(Machine& machine, const Int* arguments, const NativeCall& /*call*/) {
  const auto [cell, content] = take<2>(arguments);
  machine.heap().writable(cell).size = 0;
  machine.heap().append(cell, content);
  return kNoValue;
}

}  // namespace whowins::vm::natives
