#include <algorithm>
#include <cassert>
#include <utility>

#include "base/text.hpp"
#include "lang/check/types.hpp"

namespace whowins::lang {
namespace {

// A recursive helper can build ever larger types, and tuples of tuples grow exponentially. No real game comes near
// these limits on the depth and the parts of one type, which keep inference on such a file short.
constexpr int kDeepestType = 32;
constexpr int kLargestType = 20'000;

// Calls `visit` on every part of a type, outermost first.
template <class Visit>
void walk_type(Type* type, const Visit& visit, int& steps, int depth = 0) {
  if (depth > kDeepestType || ++steps > kLargestType) throw TypeSolver::Mismatch{.endless = true};
  type = TypeSolver::find(type);
  visit(*type);
  for (Type* item : type->items) walk_type(item, visit, steps, depth + 1);
}

// Tuples and functions get their items apart from their kind.
std::size_t items_of(TypeKind kind) {
  switch (kind) {
    case TypeKind::list:
    case TypeKind::set:
    case TypeKind::iterator:
    case TypeKind::cell: return 1;
    case TypeKind::dict: return 2;
    case TypeKind::unknown:
    case TypeKind::number:
    case TypeKind::string:
    case TypeKind::tuple:
    case TypeKind::function:
    case TypeKind::none: break;
  }
  return 0;
}

}  // namespace

Type* TypeSolver::find(Type* type) {
  while (type->merged_into != nullptr) {
    if (Type* above = type->merged_into->merged_into) type->merged_into = above;
    type = type->merged_into;
  }
  return type;
}

void TypeSolver::add_items(Type& type, std::size_t count) {
  // This many types take about 300 MB, and only inference that would never end makes them.
  constexpr std::size_t kMostTypes = 4'000'000;
  if (types_.size() > kMostTypes) throw Mismatch{.endless = true};

  while (type.items.size() < count) type.items.push_back(make());
  has_progress_ = true;
}

void TypeSolver::add_bits(Classes& to, Classes bits) {
  has_progress_ |= (bits & ~to) != 0;
  to |= bits;
}

Type* TypeSolver::shape(Type* type, TypeKind kind) {
  assert(kind != TypeKind::tuple);
  type = find(type);
  if (kind == TypeKind::list) widen(type);
  if (type->is(TypeKind::unknown)) {
    type->kind = kind;
    add_items(*type, items_of(kind));
  }
  if (type->kind != kind) throw Mismatch{};
  return type;
}

Type* TypeSolver::shape_tuple(Type* type, std::size_t size) {
  type = find(type);
  if (type->is(TypeKind::unknown)) {
    type->kind = TypeKind::tuple;
    add_items(*type, size);
  }
  return type->is(TypeKind::tuple) && type->items.size() == size ? type : shape(type, TypeKind::list);
}

Type* TypeSolver::shape_function(Type* type, std::size_t parameters) {
  type = shape(type, TypeKind::function);
  if (type->items.empty()) add_items(*type, 1 + parameters);
  if (type->items.size() != 1 + parameters) throw Mismatch{};
  return type;
}

void TypeSolver::widen(Type* type) {
  type = find(type);
  if (!type->is(TypeKind::tuple)) return;

  const std::vector<Type*> items = type->items;
  Type* common = make();
  for (Type* item : items) relate(item, common, Relation::merge, 1);
  type->kind = TypeKind::list;
  type->items = {common};
  has_progress_ = true;
}

Type* TypeSolver::give(Type* type, Classes classes) {
  type = find(type);
  const bool stays_a_tuple = type->is(TypeKind::tuple) && (classes & ~kNone) == kTuple;
  if (const TypeKind kind = kind_of(classes); kind != TypeKind::unknown && !stays_a_tuple) shape(type, kind);
  add_bits(type->classes, classes);
  add_bits(type->reserves, classes & kSentinels);
  return type;
}

void TypeSolver::add_callees(Type* type, const std::vector<std::size_t>& callees) {
  std::vector<std::size_t>& known = find(type)->callees;
  for (const std::size_t callee : callees) {
    if (std::ranges::find(known, callee) != known.end()) continue;
    known.push_back(callee);
    has_progress_ = true;
  }
}

// At least one of the two is unknown.
void TypeSolver::merge_unknown(Type* a, Type* b) {
  Type* unknown = b->is(TypeKind::unknown) ? b : a;
  Type* other = unknown == a ? b : a;
  assert(unknown->is(TypeKind::unknown));

  const auto refuse_cycle = [&](const Type& part) {
    if (&part == unknown) throw Mismatch{.endless = true};
  };
  int steps = 0;
  walk_type(other, refuse_cycle, steps);

  pass_marks(*unknown, *other, Relation::merge, 0);
  unknown->merged_into = other;
  has_progress_ = true;
}

// Passes on all that is known of a type beside its shape.
void TypeSolver::pass_marks(Type& a, Type& b, Relation relation, Classes dropped) {
  add_bits(a.reserves, b.reserves);
  add_bits(b.reserves, a.reserves);
  if (relation == Relation::match) return;
  add_bits(b.classes, a.classes & ~dropped);
  add_callees(&b, a.callees);
}

// At least one of the two is known.
void TypeSolver::agree_on_shape(Type* a, Type* b) {
  for (const auto& [known, other] : {std::pair{a, b}, {b, a}}) {
    if (known->is(TypeKind::tuple)) {
      shape_tuple(other, known->items.size());
    } else if (known->is(TypeKind::function) && !known->items.empty()) {
      shape_function(other, known->items.size() - 1);
    } else if (!known->is(TypeKind::unknown)) {
      shape(other, known->kind);
    }
  }
}

void TypeSolver::relate(Type* a, Type* b, Relation relation, int depth, Classes dropped) {
  steps_ = depth == 0 ? 0 : steps_ + 1;
  if (depth > kDeepestType || steps_ > kLargestType) throw Mismatch{.endless = true};
  a = find(a);
  b = find(b);
  if (a == b) return;

  if (a->is(TypeKind::unknown) || b->is(TypeKind::unknown)) {
    if (relation == Relation::merge) return merge_unknown(a, b);
    // Where the shape cannot be passed on yet, a later round of inference comes back to these two.
    const bool is_forward = relation == Relation::flow && !a->is(TypeKind::unknown);
    if (a->kind == b->kind || !(is_forward || allows_backward_flow_)) return pass_marks(*a, *b, relation, dropped);
  }

  agree_on_shape(a, b);
  pass_marks(*a, *b, relation, dropped);

  const Relation inner = relation == Relation::flow && !a->is(TypeKind::tuple) ? Relation::merge : relation;
  // Relating the items can widen either tuple. A later round then relates the two again.
  for (std::size_t k = 0; a->kind == b->kind && k < std::min(a->items.size(), b->items.size()); ++k) {
    relate(a->items[k], b->items[k], inner, depth + 1);
  }

  if (relation == Relation::merge && find(a) != find(b)) {
    if (a->kind != b->kind) throw Mismatch{.endless = true};
    find(a)->merged_into = find(b);
    has_progress_ = true;
  }
}

bool TypeSolver::take_progress() { return std::exchange(has_progress_, false); }

std::string TypeSolver::signature(Type* type) {
  std::string text;
  bool can_be_shared = true;
  int steps = 0;
  const auto describe = [&](const Type& part) {
    can_be_shared &= part.own_classes() != 0 && !part.may_be(kFunction | kIterator | kDefaultdict);
    text += concat(static_cast<int>(part.kind), '.', part.classes, '.', part.items.size(), ' ');
  };
  walk_type(type, describe, steps);
  return can_be_shared ? text : "";
}

Type* TypeSolver::finish(Type* type) {
  int steps = 0;
  const auto settle = [&](Type& part) {
    if (part.is(TypeKind::unknown)) shape(&part, TypeKind::number);
    for (Type*& item : part.items) item = find(item);
  };
  walk_type(type, settle, steps);
  return find(type);
}

}  // namespace whowins::lang
