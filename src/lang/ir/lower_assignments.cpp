// Lowers `=` with its unpacking, `+=` and its kin, and `del`.
#include <algorithm>

#include "base/text.hpp"
#include "lang/check/names.hpp"
#include "lang/ir/lowering.hpp"
#include "lang/ir/walk.hpp"

namespace whowins::ir {

void Lowering::assignment(const lang::Stmt& stmt) {
  const std::span<const lang::Expr> targets = targets_of(stmt);
  if (targets.size() == 1) return assign_from(targets.front(), stmt.value());

  // A variable is saved as well, because one of the targets may be that variable.
  Expr shared = any_value(stmt.value());
  if (!shared.is(Expr::Kind::integer) && !shared.is(Expr::Kind::none)) shared = build_.saved(std::move(shared));
  for (const lang::Expr& target : targets) assign(target, shared);
}

void Lowering::assign_from(const lang::Expr& target, const lang::Expr& source) {
  if (can_assign_one_by_one(target, source)) {
    for (std::size_t k = 0; k < target.args.size(); ++k) assign_from(target.args[k], source.args[k]);
    return;
  }

  Destination destination;
  if (target.is(lang::ExprKind::local) && !may_read(source, target)) destination = variable_of(target);
  assign(target, any_value(source, destination));
}

// Whether `a, b = x, y` does the same as `a = x` followed by `b = y`.
bool Lowering::can_assign_one_by_one(const lang::Expr& targets, const lang::Expr& sources) const {
  // The test takes quadratic time, and only a short statement gains by reading well.
  constexpr std::size_t kMostTargets = 16;
  if (!targets.is_display() || !sources.is(lang::ExprKind::tuple) || targets.args.size() > kMostTargets) return false;
  if (sources.has_starred() || sources.args.size() != targets.args.size()) return false;

  for (std::size_t k = 0; k < targets.args.size(); ++k) {
    const lang::Expr& target = targets.args[k];
    const auto reads_target = [&](const lang::Expr& later) { return may_read(later, target); };
    if (!target.is_variable() || std::ranges::any_of(std::span(sources.args).subspan(k + 1), reads_target))
      return false;
  }
  return true;
}

void Lowering::assign(const lang::Expr& target, Expr value) {
  if (target.is_variable() || target.is(lang::ExprKind::cell)) return store(target, std::move(value));
  if (target.is_display()) return unpack(target, std::move(value));
  if (target.is(lang::ExprKind::starred)) return assign(target.operand(), std::move(value));

  // Python evaluates the value before the list and the index, but it takes the items of an iterator after them.
  const auto stored_form = [&](Expr given) {
    return target.is(lang::ExprKind::slice) ? as_items(std::move(given), &target.sequence().type->item()) : given;
  };
  const bool is_walked_last = target.is(lang::ExprKind::slice) && value.type->is(TypeKind::iterator);
  Operands all(build_);
  all.add(is_walked_last ? std::move(value) : stored_form(std::move(value)));
  std::vector<Expr> place = place_of(target, all);
  if (is_walked_last) {
    for (Expr& operand : place) operand = build_.stable(std::move(operand));
  }
  Expr stored = is_walked_last ? stored_form(std::move(place.front())) : std::move(place.front());
  place.erase(place.begin());
  store_in_place(target, std::move(place), std::move(stored));
}

void Lowering::unpack(const lang::Expr& targets, Expr whole) {
  std::vector<Expr> parts = targets.has_starred() ? parts_around_star(std::move(whole), targets)
                                                  : parts_of(std::move(whole), targets.args.size());

  // Python has all the parts before it assigns to any target. A part may wait if no earlier target can change it.
  std::vector<Variable> assigned;
  bool changes_anything = false;
  for (std::size_t k = 0; k < parts.size(); ++k) {
    const auto is_mentioned = [&](Variable variable) { return mentions(parts[k], variable); };
    if (std::ranges::any_of(assigned, is_mentioned) || (changes_anything && !is_stable(parts[k]))) {
      parts[k] = build_.saved(std::move(parts[k]));
    }
    lang::for_each_assigned(targets.args[k], [&](const lang::Expr& name) { assigned.push_back(variable_of(name)); });
    changes_anything |= !targets.args[k].is(lang::ExprKind::local);
  }

  for (std::size_t k = 0; k < parts.size(); ++k) assign(targets.args[k], std::move(parts[k]));
}

// The items of a sequence that must have `count` of them. They may be evaluated in any order.
std::vector<Expr> Lowering::parts_of(Expr whole, std::size_t count) {
  const bool is_display = whole.is(Primitive::make_tuple) || whole.is(Primitive::make_list);
  if (is_display && whole.operands.size() == count) return std::move(whole.operands);

  whole = whole.type->is_sequence() ? checked(std::move(whole), lang::kNone) : as_items(std::move(whole));
  const Span span = whole.span;
  const Type& type = *whole.type;
  whole = build_.stable(std::move(whole), "parts");
  if (!type.is(TypeKind::tuple)) {
    Expr size = integer(span, static_cast<Int>(count));
    build_.evaluate(apply(Primitive::check_length, span, none_type(), operands(whole, std::move(size))));
  }

  std::vector<Expr> parts;
  for (std::size_t k = 0; k < count; ++k) {
    if (type.is(TypeKind::tuple)) {
      parts.push_back(field(whole, k));
    } else {
      const Type& item = type.is(TypeKind::string) ? string_type() : type.item();
      parts.push_back(item_at(span, item, whole, integer(span, static_cast<Int>(k))));
    }
  }
  return parts;
}

// A part for each target, of which the one with the star gets a list of all that the others leave.
std::vector<Expr> Lowering::parts_around_star(Expr whole, const lang::Expr& targets) {
  const Span span = whole.span;
  const auto star = std::ranges::find(targets.args, lang::ExprKind::starred, &lang::Expr::kind);
  const std::ptrdiff_t before = star - targets.args.begin();
  const std::ptrdiff_t after = targets.args.end() - star - 1;
  const Type& rest_type = *star->operand().type;

  if (whole.type->is(TypeKind::tuple)) {
    const std::size_t size = whole.type->items.size();
    std::vector<Expr> parts = parts_of(std::move(whole), size);
    Expr rest = sequence_of(span, rest_type, {parts.begin() + before, parts.end() - after});
    parts.insert(parts.erase(parts.begin() + before, parts.end() - after), std::move(rest));
    return parts;
  }

  const Expr items = build_.stable(as_items(std::move(whole), &rest_type.item()), "parts");
  build_.when(compare(lang::Operator::less, span, length_of(items), integer(span, before + after)), [&] {
    fail(span, concat("there are not enough values to unpack: at least ", before + after, " are needed"), "", items);
  });

  std::vector<Expr> parts;
  const auto add_item = [&](Int index) {
    parts.push_back(item_at(span, items.type->item(), items, integer(span, index)));
  };
  for (Int index = 0; index < before; ++index) add_item(index);
  parts.push_back(
      apply(Primitive::slice, span, rest_type,
            operands(items, integer(span, before), integer(span, after == 0 ? kIntMax : -after), integer(span, 1))));
  for (Int index = -after; index < 0; ++index) add_item(index);
  return parts;
}

// Adds the container of an element or slice, and then its index, key or bounds. Gives all the operands.
std::vector<Expr> Lowering::place_of(const lang::Expr& target, Operands& operands) {
  if (target.is(lang::ExprKind::slice)) return slice_operands(target, operands);

  operands.add([&] { return value(target.sequence()); });
  const bool takes_key = target.sequence().type->is(TypeKind::dict);
  operands.add([&] { return takes_key ? any_value(target.subscript()) : value(target.subscript()); });
  return operands.take();
}

void Lowering::store_in_place(const lang::Expr& target, std::vector<Expr> place, Expr value) {
  Primitive primitive = target.is(lang::ExprKind::slice) ? Primitive::set_slice : Primitive::set_element;
  if (place.front().type->is(TypeKind::dict)) primitive = Primitive::set_entry;
  place.push_back(std::move(value));
  build_.evaluate(apply(primitive, target.span, none_type(), std::move(place)));
}

void Lowering::augment(const lang::Stmt& stmt) {
  const lang::Expr& operation = stmt.value();
  const lang::Expr& target = operation.left();
  if (!stmt.target().is(lang::ExprKind::absent)) return store(stmt.target(), updated(operation, any_value(target)));

  // The container and the index are evaluated once, for both the reading and the writing.
  Operands all(build_);
  std::vector<Expr> place = place_of(target, all);
  for (std::size_t k = 0; k < place.size(); ++k)
    place[k] = build_.stable(std::move(place[k]), k == 0 ? "row" : "index");

  const Primitive read = target.is(lang::ExprKind::slice) ? Primitive::slice : Primitive::element;
  const bool is_entry = place.front().type->is(TypeKind::dict);
  Expr result = updated(
      operation, is_entry ? entry(target.span, *target.type, place) : apply(read, target.span, *target.type, place));
  store_in_place(target, std::move(place), std::move(result));
}

// A list is changed in place, and is its own result.
Expr Lowering::updated(const lang::Expr& operation, Expr old) {
  if (!old.type->is(TypeKind::list) || old.type->own_classes() == lang::kTuple) {
    return with_reserves_checked(operation, binary(operation, std::move(old)));
  }

  Expr list = build_.stable(checked(std::move(old), lang::kNone), "list");
  if (operation.op == lang::Operator::add) {
    extend(list, operation.right());
  } else {
    const Span span = operation.span;
    Expr longer = binary(operation, list);
    build_.evaluate(
        apply(Primitive::set_slice, span, none_type(),
              operands(list, integer(span, 0), integer(span, kIntMax), integer(span, 1), std::move(longer))));
  }
  return list;
}

void Lowering::remove(const lang::Expr& target) {
  if (target.is(lang::ExprKind::local)) {
    load(target);
    mark_as_set(target, false);
    return;
  }

  Operands all(build_);
  std::vector<Expr> place = place_of(target, all);
  if (target.is(lang::ExprKind::slice)) {
    build_.evaluate(apply(Primitive::erase_slice, target.span, none_type(), std::move(place)));
  } else if (place.front().type->is(TypeKind::dict)) {
    remove_entry(target.span, std::move(place));
  } else {
    build_.evaluate(apply(Primitive::pop, target.span, *target.type, std::move(place)));
  }
}

}  // namespace whowins::ir
