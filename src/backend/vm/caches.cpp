#include "backend/vm/caches.hpp"

#include "backend/vm/dict.hpp"
#include "backend/vm/packing.hpp"

namespace whowins::vm {

Caches::Caches(Meter& meter) : heap_(meter), packed_(meter.memory()), settled_(heap_.mark()) {
  heap_.open_arena_for(ArenaUse::file_constants);
}

Int Caches::make() { return caches_.emplace_back(Dict::make(kNone, heap_).value()); }

// Unlike `deep_copy`, this copies the strings too.
Int Caches::lasting_copy(Int value, const Type& type) {
  if (type.is(TypeKind::number)) return value;
  packed_.truncate(0);
  pack(value, type, packed_, heap_.meter());
  const char* bytes = packed_.from(0).data();
  const Int copy = unpack(bytes, type, heap_);
  freeze(copy, type);
  return copy;
}

Int Caches::remember(Int cache, const Type& type, Int key, Int result) {
  const Int kept = lasting_copy(result, type.mapped());
  Dict(cache).set(lasting_copy(key, type.item()), kept, type.item(), heap_);
  return kept;
}

void Caches::forget(Int cache) {
  if (Dict(cache).size() > 0) Dict(cache).clear(heap_);
}

void Caches::settle() {
  settled_ = heap_.mark();
  heap_.open_arena_for(ArenaUse::calls);
}

// The arena now has room for the empty dicts, so nothing here can fail halfway.
void Caches::reset() {
  heap_.release(settled_);
  for (const Int cache : caches_) Dict(cache).clear(heap_);
}

}  // namespace whowins::vm
