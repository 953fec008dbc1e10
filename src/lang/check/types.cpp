#include "lang/check/types.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "base/text.hpp"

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

void append_type_name(std::string& name, const Type* type);

void append_item_names(std::string& name, std::string_view container, const Type& type) {
  // A name is for a message, and one that fills a line is cut short.
  constexpr std::size_t kLongestName = 120;

  name += concat(container, '[');
  for (std::size_t k = 0; k < type.items.size(); ++k) {
    if (k > 0) name += ", ";
    if (name.size() > kLongestName) {
      name += "...";
      break;
    }
    append_type_name(name, type.items[k]);
  }
  name += ']';
}

void append_type_name(std::string& name, const Type* type) {
  while (type->merged_into != nullptr) type = type->merged_into;
  switch (type->kind) {
    case TypeKind::unknown: name += "..."; break;
    case TypeKind::number: name += type->is_bool() ? "bool" : "int"; break;
    case TypeKind::string: name += "str"; break;
    case TypeKind::list: append_item_names(name, "list", *type); break;
    case TypeKind::tuple: append_item_names(name, "tuple", *type); break;
    case TypeKind::none: name += "None"; break;
  }
}

}  // namespace

bool holds_lists(const Type& type) {
  return type.is(TypeKind::list) ||
         std::ranges::any_of(type.items, [](const Type* item) { return holds_lists(*item); });
}

std::string type_name(const Type& type) {
  std::string name;
  append_type_name(name, &type);
  return name;
}

Type* TypeSolver::make(TypeKind kind, std::uint8_t sources, std::vector<Type*> items) {
  return &types_.emplace_back(Type{kind, sources, std::move(items)});
}

Type* TypeSolver::find(Type* type) {
  while (type->merged_into != nullptr) {
    if (Type* above = type->merged_into->merged_into) type->merged_into = above;
    type = type->merged_into;
  }
  return type;
}

Type* TypeSolver::shape(Type* type, TypeKind kind, std::size_t items) {
  // This many types take about 200 MB, and only inference that would never end makes them.
  constexpr std::size_t kMostTypes = 4'000'000;

  type = find(type);
  if (type->is(TypeKind::unknown)) {
    if (types_.size() > kMostTypes) throw Mismatch{.endless = true};
    type->kind = kind;
    while (type->items.size() < items) type->items.push_back(make());
    has_progress_ = true;
  }
  if (type->kind != kind || type->items.size() != items) throw Mismatch{};
  return type;
}

void TypeSolver::add_sources(Type* type, std::uint8_t sources) {
  type = shape(type, TypeKind::number);
  has_progress_ |= (sources & ~type->sources) != 0;
  type->sources |= sources;
}

void TypeSolver::mark_as_range(Type* list) {
  list = find(list);
  has_progress_ |= !list->may_be_range;
  list->may_be_range = true;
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

  unknown->merged_into = other;
  has_progress_ = true;
}

void TypeSolver::relate(Type* a, Type* b, Relation relation, int depth) {
  steps_ = depth == 0 ? 0 : steps_ + 1;
  if (depth > kDeepestType || steps_ > kLargestType) throw Mismatch{.endless = true};
  a = find(a);
  b = find(b);
  if (a == b) return;

  if (a->is(TypeKind::unknown) || b->is(TypeKind::unknown)) {
    if (relation == Relation::merge) {
      merge_unknown(a, b);
      return;
    }
    // Where the shape cannot be passed on yet, a later round of inference comes back to these two.
    const bool is_forward = relation == Relation::flow && !a->is(TypeKind::unknown);
    if (a->kind == b->kind || !(is_forward || allows_backward_flow_)) return;
    if (a->is(TypeKind::unknown)) shape(a, b->kind, b->items.size());
  }

  shape(b, a->kind, a->items.size());
  if (a->is(TypeKind::number) && relation != Relation::match) add_sources(b, a->sources);
  if (a->may_be_range && relation != Relation::match) mark_as_range(b);

  const Relation inner = relation == Relation::flow && a->is(TypeKind::list) ? Relation::merge : relation;
  for (std::size_t k = 0; k < a->items.size(); ++k) relate(a->items[k], b->items[k], inner, depth + 1);

  if (relation == Relation::merge && find(a) != find(b)) {
    find(a)->merged_into = find(b);
    has_progress_ = true;
  }
}

bool TypeSolver::take_progress() { return std::exchange(has_progress_, false); }

std::string TypeSolver::signature(Type* type) {
  std::string text;
  bool known = true;
  int steps = 0;
  const auto describe = [&](const Type& part) {
    known &= part.is(TypeKind::number) ? part.sources != 0 : !part.is(TypeKind::unknown);
    text +=
        concat(static_cast<int>(part.kind), '.', part.sources, '.', part.items.size(), part.may_be_range ? 'r' : ' ');
  };
  walk_type(type, describe, steps);
  return known ? text : "";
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
