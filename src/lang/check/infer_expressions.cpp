// These are the type rules of expressions, apart from operators and calls.
#include <algorithm>

#include "base/slice.hpp"
#include "base/text.hpp"
#include "lang/check/inference.hpp"

namespace whowins::lang {
namespace {

// A file may need a pass for each of its assignments. This bounds the rules that are applied in all passes together, so
// that such a file is refused within seconds.
constexpr std::size_t kMostRulesApplied = 50'000'000;

bool is_constant_bound(const Expr& bound) { return bound.is(ExprKind::integer) || bound.is(ExprKind::absent); }

std::optional<Int> constant_bound(const Expr& bound) {
  return bound.is(ExprKind::absent) ? std::nullopt : std::optional(bound.value);
}

}  // namespace

Type* Inference::infer(Expr& expr) {
  if (++rules_applied_ == kMostRulesApplied) throw error(expr.span, "the types of this file are too tangled to infer");
  if (rules_applied_ > kMostRulesApplied) errors_.throw_if_any();

  type_of(expr);
  try {
    apply_rule(expr);
  } catch (const TypeSolver::Mismatch& problem) {
    throw mismatch(expr.span, problem, concat("this cannot be ", type_name(*expr.type), ", as its use requires"));
  }
  return &known(expr);
}

void Inference::apply_rule(Expr& expr) {
  const auto give = [&](Classes classes) { types_.give(expr.type, classes); };
  switch (expr.kind) {
    case ExprKind::none: return give(kNone);
    case ExprKind::infinity: return give(kInfinity);
    case ExprKind::integer: return give(kInt);
    case ExprKind::boolean: return give(kBool);
    case ExprKind::string: return give(kStr);
    case ExprKind::format:
      for (Expr& part : expr.args) check_printable(part, infer(part));
      return give(kStr);
    case ExprKind::list: return list_display(expr);
    case ExprKind::tuple: return tuple_display(expr);
    case ExprKind::starred:
      throw error(expr.span, "a '*' belongs among the items of a display or the arguments of a call");
    case ExprKind::unary: return unary(expr);
    case ExprKind::binary: return binary(expr);
    case ExprKind::compare: return comparison(expr);
    case ExprKind::logical_and:
    case ExprKind::logical_or: return logic(expr);
    case ExprKind::logical_not: truth(expr.operand()); return give(kBool);
    case ExprKind::conditional: return conditional(expr);
    case ExprKind::index: return element(expr);
    case ExprKind::slice: return slice(expr);
    case ExprKind::comprehension:
    case ExprKind::generator: return comprehension(expr);
    case ExprKind::assignment:
      types_.flow(infer(expr.assigned()), expr.type);
      types_.flow(expr.type, type_of(expr.target()));
      return assign(expr.target());
    case ExprKind::local:
    case ExprKind::global: return types_.flow(type_of_variable(expr), expr.type);
    case ExprKind::cell: return types_.flow(content_of(expr), expr.type);
    case ExprKind::closure: return closure(expr);
    case ExprKind::value_call: return value_call(expr);
    case ExprKind::named_call: return bind(expr);
    case ExprKind::call: return call(expr);
    case ExprKind::builtin: return builtin(expr);

    // The first three have no value, and name resolution has replaced the others.
    case ExprKind::absent:
    case ExprKind::error:
    case ExprKind::clause:
    case ExprKind::name:
    case ExprKind::attribute:
    case ExprKind::definition: return;
  }
}

// Infers an expression that must be an int, unless it is left out.
void Inference::number(Expr& expr, std::string_view role) {
  if (expr.is(ExprKind::absent)) return;
  infer(expr);
  expect(expr, TypeKind::number, role);
}

// Infers an expression of which only the truth matters. The sides of an `and` or `or` may then differ in type.
void Inference::truth(Expr& expr) {
  if (expr.is(ExprKind::logical_and) || expr.is(ExprKind::logical_or)) {
    expr.only_truth = true;
    for (Expr& side : expr.args) truth(side);
    types_.give(type_of(expr), kBool);
  } else {
    infer(expr);
  }
}

void Inference::list_display(Expr& expr) {
  Type* element = types_.give(expr.type, kList)->items.front();
  for (Expr& item : expr.args) {
    if (item.is(ExprKind::starred)) {
      infer(item.operand());
      flow_items(item.operand(), element, "an element of this list");
    } else {
      flow(item, infer(item), element, "an element of this list");
    }
  }
}

void Inference::tuple_display(Expr& expr) {
  std::vector<std::pair<const Expr*, Type*>> items;
  std::vector<const Expr*> of_unknown_size;
  for (Expr& item : expr.args) {
    if (!item.is(ExprKind::starred)) {
      items.emplace_back(&item, infer(item));
    } else if (const Type* whole = infer(item.operand()); whole->is(TypeKind::tuple)) {
      for (Type* part : whole->items) items.emplace_back(&item, part);
    } else {
      of_unknown_size.push_back(&item.operand());
    }
  }

  const auto is_unknown = [](const Expr* whole) { return known(*whole).is(TypeKind::unknown); };
  if (std::ranges::any_of(of_unknown_size, is_unknown) && !may_guess()) return;
  if (!of_unknown_size.empty()) types_.give(types_.shape(expr.type, TypeKind::list), kTuple);
  const Type* type = shape_tuple(expr.type, items.size());

  constexpr std::string_view kRole = "each element of a tuple whose size varies";
  for (std::size_t k = 0; k < items.size(); ++k) flow(*items[k].first, items[k].second, &type->item(k), kRole);
  for (const Expr* whole : of_unknown_size) flow_items(*whole, &type->item(), kRole);
}

void Inference::conditional(Expr& expr) {
  truth(expr.condition());
  for (Expr* value : {&expr.if_true(), &expr.if_false()}) flow(*value, infer(*value), expr.type, "this 'if ... else'");
}

// As in Python, `and` and `or` give one of their operands.
void Inference::logic(Expr& expr) {
  if (expr.is_guarded_or()) truth(expr.left().left());
  Expr& first = expr.is_guarded_or() ? expr.left().right() : expr.left();
  const Type* left = infer(first);
  const Type* right = infer(expr.right());
  const bool both_known = !left->is(TypeKind::unknown) && !right->is(TypeKind::unknown);
  if (!both_known && !may_commit()) return;

  const auto family = [](const Type* type) { return type->is(TypeKind::tuple) ? TypeKind::list : type->kind; };
  if (both_known && family(left) != family(right)) {
    expr.only_truth = true;
    types_.give(expr.type, kMixedLogic);
    return;
  }

  const bool is_or = expr.is(ExprKind::logical_or);
  const std::string_view role = is_or ? "this 'or'" : "this 'and'";
  flow(first, first.type, expr.type, role, is_or ? kNone : 0);
  flow(expr.right(), expr.type, role);
}

void Inference::element(Expr& expr) {
  const Type* sequence = infer(expr.sequence());
  infer(expr.subscript());
  if (sequence->is(TypeKind::dict)) return entry(expr);
  if (sequence->is(TypeKind::unknown) && !may_guess()) return;

  if (sequence->is(TypeKind::number)) throw error(expr.sequence().span, "an int has no elements to index");
  if (!sequence->is(TypeKind::unknown) && !sequence->is_sequence()) {
    throw error(expr.sequence().span, concat(type_name(*sequence), " has no elements to index"),
                sequence->is(TypeKind::function) ? "a call has round brackets" : kMakeList);
  }
  if (known(expr.subscript()).is(TypeKind::tuple) && sequence->is(TypeKind::list)) {
    throw error(expr.subscript().span, "a list takes one index in each bracket", "write a[i][j]");
  }

  expect(expr.subscript(), TypeKind::number, "an index");
  if (sequence->is(TypeKind::tuple)) {
    element_of_tuple(expr, *sequence);
  } else {
    flow_items(expr.sequence(), expr.type, "this element");
  }
}

void Inference::element_of_tuple(const Expr& expr, const Type& tuple) {
  const Expr& index = expr.subscript();
  const Int size = std::ssize(tuple.items);
  if (index.is(ExprKind::integer) && index.value >= -size && index.value < size) {
    return types_.flow(tuple.items[static_cast<std::size_t>(floor_remainder(index.value, size))], expr.type);
  }
  if (index.is(ExprKind::integer)) {
    // The tuple may yet be widened, and an empty one is often only the first of many.
    if (may_commit() && size == 0) return types_.widen(expr.sequence().type);
    if (!may_guess()) return;
    throw error(index.span, concat("the index ", index.value, " is out of range for ", type_name(tuple)));
  }

  // Any element may be meant, so they all need one type. Comparing their kinds first gives a plainer error.
  if (size > 0) flow(expr, tuple.items.front(), expr.type, "this element");
  const auto differs = [&](Type* item) {
    const Type& type = *TypeSolver::find(item);
    return !type.is(TypeKind::unknown) && !type.is(known(expr).kind) && !type.may_be(kTuple);
  };
  if (!known(expr).is(TypeKind::unknown) && std::ranges::any_of(tuple.items, differs)) {
    throw error(index.span,
                concat("the index of ", type_name(tuple), " must be a constant, as its elements differ in type"));
  }
  flow_items(expr.sequence(), expr.type, "this element");
}

void Inference::slice(Expr& expr) {
  const Type* sequence = infer(expr.sequence());
  for (Expr& bound : expr.indices()) number(bound, "a bound of a slice");

  if (sequence->is(TypeKind::unknown)) {
    if (may_commit()) types_.match(expr.sequence().type, expr.type);
  } else if (sequence->is(TypeKind::string)) {
    types_.give(expr.type, kStr);
  } else if (sequence->is(TypeKind::tuple)) {
    tuple_slice(expr, *sequence);
  } else if (sequence->is(TypeKind::list) && !sequence->may_be(kDeque)) {
    flow_items(expr.sequence(), types_.list_item(expr.type), "an element");
    types_.give(expr.type, sequence->own_classes());
  } else {
    throw error(expr.span, concat(type_name(*sequence), " cannot be sliced"), kMakeList);
  }
}

void Inference::tuple_slice(const Expr& expr, const Type& tuple) {
  if (!std::ranges::all_of(expr.indices(), is_constant_bound) || constant_bound(expr.step()) == 0) {
    try {
      return types_.widen(expr.sequence().type);
    } catch (const TypeSolver::Mismatch&) {
      throw error(expr.span,
                  concat("a slice of ", type_name(tuple), " needs fixed bounds, as its elements differ in type"));
    }
  }

  const std::vector<Type*> items = tuple.items;
  const Slice range(std::ssize(items), constant_bound(expr.start()), constant_bound(expr.stop()),
                    constant_bound(expr.step()).value_or(1));
  const Type* part = shape_tuple(expr.type, range.count);
  for (std::size_t k = 0; k < range.count; ++k) types_.flow(items[range.at(k)], &part->item(k));
}

// A generator that runs in place has the type of the list of its elements.
void Inference::comprehension(Expr& expr) {
  for (Expr& clause : expr.clauses()) {
    iteration(clause.iterable(), clause.target());
    for (Expr& condition : clause.conditions()) truth(condition);
  }

  Expr& item = expr.element();
  flow(item, infer(item), types_.give(expr.type, kList)->items.front(), "an element of this list");
}

Type* Inference::content_of(Expr& cell) { return types_.shape(infer(cell.operand()), TypeKind::cell)->items.front(); }

}  // namespace whowins::lang
