#include "backend/vm/case_constants.hpp"

#include "backend/vm/dict.hpp"
#include "backend/vm/packing.hpp"
#include "lang/ir/builder.hpp"

namespace whowins::vm {
namespace {

// One of these stands before each constant.
constexpr std::string_view kIsSet = "+";
constexpr std::string_view kIsUnset = "-";

// One of these ends the bytes, where it matters.
constexpr std::string_view kSharesLists = "=";
constexpr std::string_view kSharesNoList = ".";

}  // namespace

CaseConstants::CaseConstants(Machine& machine)
    : machine_(machine), program_(*machine.code().program), scratch_(machine.meter().memory()) {}

template <class Visit>
void CaseConstants::for_each_cache_of_case(const Visit& visit) {
  for (std::size_t k = 0; program_.caches_depend_on_case && k < program_.globals.size(); ++k) {
    if (program_.globals[k].is_cache && machine_.global_is_set[k])
      visit(machine_.globals[k], *program_.globals[k].type);
  }
}

void CaseConstants::pack_into(std::string& bytes) {
  const auto add = [&](bool is_set, Int value, const Type& type) {
    scratch_.append(is_set ? kIsSet : kIsUnset);
    if (is_set) pack(value, type, scratch_, machine_.meter());
  };

  scratch_.truncate(0);
  for (std::size_t k = 0; k < program_.globals.size(); ++k) {
    if (program_.globals[k].of_case) add(machine_.global_is_set[k], machine_.globals[k], *program_.globals[k].type);
  }
  if (program_.sets_endless)
    add(machine_.endless_payoff.has_value(), machine_.endless_payoff.value_or(0), ir::int_type());
  for_each_cache_of_case([&](Int cache, const Type& type) { add(true, cache, type); });
  if (program_.carries_constants || machine_.code().constant_use.claim_owns_case) {
    scratch_.append(find_shared_list() ? kSharesLists : kSharesNoList);
  }
  bytes = scratch_.from(0);
}

void CaseConstants::install(game::Bytes bytes, bool frozen) {
  const char* next = bytes.data();
  const auto is_next_set = [&] { return !bytes.empty() && *next++ == kIsSet[0]; };

  Heap& heap = machine_.heap();
  heap.open_arena_for(ArenaUse::case_constants);
  for (std::size_t k = 0; k < program_.globals.size(); ++k) {
    const lang::Global& global = program_.globals[k];
    if (!global.of_case) continue;
    machine_.global_is_set[k] = is_next_set();
    if (!machine_.global_is_set[k]) continue;
    machine_.globals[k] = unpack(next, *global.type, heap);
    if (frozen) freeze(machine_.globals[k], *global.type);
  }
  heap.open_arena_for(ArenaUse::calls);

  machine_.endless_payoff.reset();
  if (program_.sets_endless && is_next_set()) machine_.endless_payoff = unpack(next, ir::int_type(), heap);

  if (program_.caches_depend_on_case) machine_.caches().reset();
  for_each_cache_of_case([&](Int cache, const Type& type) {
    if (!is_next_set()) return;
    Dict(unpack(next, type, heap)).for_each([&](const Dict::Entry& entry) {
      machine_.caches().remember(cache, type, entry.key, entry.mapped);
    });
  });
}

bool CaseConstants::share_lists(game::Bytes bytes) { return bytes.ends_with(kSharesLists); }

bool CaseConstants::find_shared_list() {
  std::pmr::unordered_set<Int> seen(&machine_.meter().memory());
  for (std::size_t k = 0; k < program_.globals.size(); ++k) {
    const lang::Global& global = program_.globals[k];
    if (global.of_case && machine_.global_is_set[k] && shares_a_list(machine_.globals[k], *global.type, seen))
      return true;
  }
  return false;
}

}  // namespace whowins::vm
