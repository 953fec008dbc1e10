#include <algorithm>

#include "base/slice.hpp"
#include "base/text.hpp"
#include "lang/check/inference.hpp"

namespace whowins::lang {
namespace {

constexpr std::size_t kMostSteps = 50'000'000;
constexpr std::size_t kLongestTuple = 10'000;
constexpr std::string_view kMakeList = "make it a list with list(...)";

std::string_view kind_name(TypeKind kind) {
  return kind == TypeKind::number ? "an int" : kind == TypeKind::string ? "a str" : "a list";
}

bool is_constant_bound(const Expr& bound) { return bound.is(ExprKind::integer) || bound.is(ExprKind::absent); }

std::vector<std::size_t> tuple_slice_indices(const Expr& slice, std::size_t size) {
  const auto bound = [&](std::size_t k) {
    return slice.args[k].is(ExprKind::absent) ? std::nullopt : std::optional(slice.args[k].value);
  };
  const Slice range(static_cast<Int>(size), bound(1), bound(2), bound(3).value_or(1));
  std::vector<std::size_t> indices(range.count);
  for (std::size_t k = 0; k < range.count; ++k) indices[k] = range.at(k);
  return indices;
}

}  // namespace

Type* Inference::own(Expr& expr) {
  if (expr.type == nullptr) expr.type = types_.make();
  return expr.type;
}

// A further type that belongs to an expression and lasts from one pass to the next.
Type* Inference::scratch(const Expr& expr) {
  Type*& type = scratch_[&expr];
  if (type == nullptr) type = types_.make();
  return type;
}

void Inference::flow(const Expr& at, Type* from, Type* to, std::string_view role) {
  try {
    types_.flow(from, to);
  } catch (const TypeSolver::Mismatch& problem) {
    throw mismatch(at.span, problem,
                   concat(role, " has the type ", type_name(*to), ", but here it gets ", type_name(*from)));
  }
}

void Inference::flow_items(const Expr& iterable, Type* to, std::string_view role) {
  const Type& type = known(iterable);
  if (type.is(TypeKind::number) || type.is(TypeKind::none)) {
    throw error(iterable.span, concat("expected a sequence, found ", type_name(type)),
                type.is(TypeKind::number) ? "range(n) gives the numbers below n" : "");
  }
  if (type.is(TypeKind::unknown) && guessing_) types_.list_item(iterable.type);
  if (type.is(TypeKind::string)) flow(iterable, str_, to, role);
  for (Type* item : type.items) flow(iterable, item, to, role);
}

void Inference::match(const Expr& at, Type* a, Type* b) {
  try {
    types_.match(a, b);
  } catch (const TypeSolver::Mismatch& problem) {
    if (problem.endless) throw mismatch(at.span, problem, "");
    throw error(at.span, concat("cannot compare ", type_name(*a), " with ", type_name(*b)));
  }
  for (Type* side : {TypeSolver::find(a), TypeSolver::find(b)}) {
    if (side->may_be_range) throw error(at.span, "a range cannot be compared", kMakeList);
    if (side->is(TypeKind::none)) throw error(at.span, "this compares the result of a call that returns nothing");
    if ((side->sources & kFromMixedLogic) != 0)
      throw error(at.span, "this compares an 'and' or 'or' of different types", "wrap that in bool(...)");
  }
}

void Inference::match_items(const Expr& at, Type* value, const Expr& sequence) {
  flow_items(sequence, scratch(sequence), "an element");
  match(at, value, scratch(sequence));
}

void Inference::expect(const Expr& expr, TypeKind kind, std::string_view role) {
  const Type& type = known(expr);
  if (type.is(TypeKind::unknown) && guessing_) types_.shape(expr.type, kind, kind == TypeKind::list ? 1 : 0);
  if (!type.is(TypeKind::unknown) && !type.is(kind)) {
    throw error(expr.span, concat(role, " must be ", kind_name(kind), ", not ", type_name(type)),
                kind == TypeKind::number && type.is(TypeKind::string)   ? "int(s) converts a str"
                : kind == TypeKind::string && type.is(TypeKind::number) ? "str(n) converts an int"
                                                                        : "");
  }
  if ((type.sources & kFromMixedLogic) != 0) {
    throw error(expr.span, "this comes from an 'and' or 'or' of different types, so only its truth is known",
                "wrap that in bool(...)");
  }
}

void Inference::number(Expr& expr, std::string_view role) {
  if (expr.is(ExprKind::absent)) return;
  infer(expr);
  expect(expr, TypeKind::number, role);
}

void Inference::truth(Expr& expr) {
  if (expr.is(ExprKind::logical_and) || expr.is(ExprKind::logical_or)) {
    expr.only_truth = true;
    for (Expr& side : expr.args) truth(side);
    types_.add_sources(own(expr), kFromBool);
  } else if (infer(expr)->is(TypeKind::none)) {
    throw error(expr.span, "this returns nothing, so it cannot be a condition");
  }
}

Type* Inference::infer(Expr& expr) {
  if (++steps_ > kMostSteps) throw error(expr.span, "the types of this file are too tangled to infer");
  own(expr);
  try {
    apply_rule(expr);
  } catch (const TypeSolver::Mismatch& problem) {
    throw mismatch(expr.span, problem, concat("this cannot be ", type_name(*expr.type), ", as its use requires"));
  }
  return &known(expr);
}

void Inference::apply_rule(Expr& expr) {
  switch (expr.kind) {
    case ExprKind::integer: return types_.flow(int_, expr.type);
    case ExprKind::boolean: return types_.flow(bool_, expr.type);
    case ExprKind::string: return types_.flow(str_, expr.type);
    case ExprKind::format:
      for (Expr& part : expr.args) check_printable(part, infer(part));
      return types_.flow(str_, expr.type);
    case ExprKind::list:
    case ExprKind::tuple: {
      const bool is_list = expr.is(ExprKind::list);
      const Type* type =
          types_.shape(expr.type, is_list ? TypeKind::list : TypeKind::tuple, is_list ? 1 : expr.args.size());
      for (std::size_t k = 0; k < expr.args.size(); ++k) {
        if (infer(expr.args[k])->is(TypeKind::none))
          throw error(expr.args[k].span, "this returns nothing, so it cannot be an element");
        flow(expr.args[k], type->items[is_list ? 0 : k], "an element of this list");
      }
      return;
    }
    case ExprKind::unary:
      number(expr.args[0], concat("the operand of '", spelling(expr.op), '\''));
      return types_.flow(int_, expr.type);
    case ExprKind::binary: return binary(expr);
    case ExprKind::compare: return comparison(expr);
    case ExprKind::logical_and:
    case ExprKind::logical_or: return logic(expr);
    case ExprKind::logical_not: truth(expr.args[0]); return types_.flow(bool_, expr.type);
    case ExprKind::conditional:
      truth(expr.args[0]);
      for (Expr& branch : std::span(expr.args).subspan(1)) flow(branch, infer(branch), expr.type, "this 'if ... else'");
      return;
    case ExprKind::index: return element(expr);
    case ExprKind::slice: return slice(expr);
    case ExprKind::comprehension:
    case ExprKind::generator: return comprehension(expr);
    case ExprKind::local: return types_.flow(program_.functions[current_].variables[expr.variable].type, expr.type);
    case ExprKind::global: return types_.flow(program_.globals[expr.global].type, expr.type);
    case ExprKind::call: return call(expr);
    case ExprKind::builtin: return builtin(expr);
    default: return;
  }
}

void Inference::logic(Expr& expr) {
  const Type* left = infer(expr.args[0]);
  const Type* right = infer(expr.args[1]);
  if (left->is(TypeKind::none)) throw error(expr.args[0].span, "this returns nothing, so it cannot be a condition");
  const bool both_known = !left->is(TypeKind::unknown) && !right->is(TypeKind::unknown);
  if (!both_known && !guessing_) return;
  if (both_known && left->kind != right->kind) {
    expr.only_truth = true;
    return types_.add_sources(expr.type, kFromMixedLogic);
  }
  for (const Expr& side : expr.args) flow(side, expr.type, expr.is(ExprKind::logical_and) ? "this 'and'" : "this 'or'");
}

void Inference::binary(Expr& expr) {
  const Type* left = infer(expr.args[0]);
  const Type* right = infer(expr.args[1]);
  if (left->is_sequence() || right->is_sequence()) {
    if (expr.op == Operator::add) return concatenation(expr);
    if (expr.op == Operator::multiply) return repetition(expr);
    if (expr.op == Operator::modulo && left->is(TypeKind::string))
      throw error(expr.span, "formatting with '%' is not supported", "use an f-string");
  }
  const bool may_be_sequence =
      expr.op == Operator::multiply
          ? left->is(TypeKind::unknown) || right->is(TypeKind::unknown)
          : expr.op == Operator::add && left->is(TypeKind::unknown) && right->is(TypeKind::unknown);
  if (may_be_sequence && !(guessing_ && known(expr).is(TypeKind::number))) return;
  for (const Expr& side : expr.args) expect(side, TypeKind::number, concat("each side of '", spelling(expr.op), '\''));
  const bool keeps_bools = expr.op == Operator::bit_and || expr.op == Operator::bit_or || expr.op == Operator::bit_xor;
  const int sources = (left->sources & right->sources & kFromBool) | ((left->sources | right->sources) & kFromInt);
  types_.add_sources(expr.type, keeps_bools ? static_cast<std::uint8_t>(sources) : std::uint8_t{kFromInt});
}

void Inference::concatenation(Expr& expr) {
  const Type& left = known(expr.args[0]);
  const Type& right = known(expr.args[1]);
  const TypeKind kind = left.is_sequence() ? left.kind : right.kind;
  if (!left.is(TypeKind::unknown) && !right.is(TypeKind::unknown) && left.kind != right.kind) {
    throw error(expr.span, concat("cannot add ", type_name(left), " and ", type_name(right)),
                kind == TypeKind::string ? "str(n) converts an int"
                : kind == TypeKind::list ? "to add one element, write a + [x]"
                                         : "");
  }
  if (kind == TypeKind::tuple) {
    if (left.kind != right.kind) return;
    std::vector<Type*> items = left.items;
    items.insert(items.end(), right.items.begin(), right.items.end());
    if (items.size() > kLongestTuple) throw TypeSolver::Mismatch{.endless = true};
    const Type* joined = types_.shape(expr.type, kind, items.size());
    for (std::size_t k = 0; k < items.size(); ++k) types_.flow(items[k], joined->items[k]);
    return;
  }
  if (kind == TypeKind::string) types_.flow(str_, expr.type);
  for (const Expr& side : expr.args) {
    expect(side, kind, "each side of '+'");
    if (kind == TypeKind::list) flow_items(side, types_.list_item(expr.type), "an element of the joined list");
  }
}

void Inference::repetition(Expr& expr) {
  const bool sequence_first = known(expr.args[0]).is_sequence();
  const Expr& sequence = expr.args[sequence_first ? 0 : 1];
  const Expr& times = expr.args[sequence_first ? 1 : 0];
  expect(times, TypeKind::number, "the number of repeats");
  const Type& type = known(sequence);
  if (type.is(TypeKind::string)) return types_.flow(str_, expr.type);
  if (type.is(TypeKind::list)) return flow_items(sequence, types_.list_item(expr.type), "an element");
  if (!times.is(ExprKind::integer) || times.value > Int{kLongestTuple} / (std::ssize(type.items) + 1)) {
    throw error(expr.span, "a tuple has a fixed size, so it can be repeated only a small, fixed number of times",
                "use a list");
  }
  const std::size_t size = type.items.size() * static_cast<std::size_t>(std::max<Int>(times.value, 0));
  const Type* repeated = types_.shape(expr.type, TypeKind::tuple, size);
  for (std::size_t k = 0; k < size; ++k) types_.flow(type.items[k % type.items.size()], repeated->items[k]);
}

void Inference::comparison(Expr& chain) {
  for (Expr& side : chain.args) infer(side);
  for (std::size_t k = 0; k < chain.comparisons.size(); ++k) {
    Type* left = chain.args[k].type;
    const Expr& right = chain.args[k + 1];
    is_membership(chain.comparisons[k]) ? match_items(chain, left, right) : match(chain, left, right.type);
  }
  types_.flow(bool_, chain.type);
}

void Inference::element(Expr& expr) {
  const Type* sequence = infer(expr.args[0]);
  Expr& index = expr.args[1];
  number(index, "an index");
  if (sequence->is(TypeKind::number)) throw error(expr.args[0].span, "an int has no elements to index");
  if (!sequence->is(TypeKind::tuple)) return flow_items(expr.args[0], expr.type, "this element");
  const Int size = std::ssize(sequence->items);
  if (!index.is(ExprKind::integer)) {
    const auto differs = [&](Type* item) {
      return TypeSolver::find(item)->kind != known(expr).kind && !TypeSolver::find(item)->is(TypeKind::unknown);
    };
    if (size > 0) flow(expr, sequence->items[0], expr.type, "this element");
    if (!known(expr).is(TypeKind::unknown) && std::ranges::any_of(sequence->items, differs)) {
      throw error(index.span,
                  concat("the index of ", type_name(*sequence), " must be a constant, as its elements differ in type"));
    }
    return flow_items(expr.args[0], expr.type, "this element");
  }
  if (index.value < -size || index.value >= size) {
    throw error(index.span, concat("the index ", index.value, " is out of range for ", type_name(*sequence)));
  }
  types_.flow(sequence->items[static_cast<std::size_t>(floor_remainder(index.value, size))], expr.type);
}

void Inference::slice(Expr& expr) {
  const Type* sequence = infer(expr.args[0]);
  const std::span bounds = std::span(expr.args).subspan(1);
  for (Expr& bound : bounds) number(bound, "a bound of a slice");
  if (sequence->is(TypeKind::string)) return types_.flow(str_, expr.type);
  if (sequence->is(TypeKind::unknown)) return guessing_ ? types_.match(expr.args[0].type, expr.type) : void();
  if (!sequence->is(TypeKind::tuple)) {
    flow_items(expr.args[0], types_.list_item(expr.type), "an element");
    if (sequence->may_be_range) types_.mark_as_range(expr.type);
    return;
  }
  if (!std::ranges::all_of(bounds, is_constant_bound) || (bounds[2].is(ExprKind::integer) && bounds[2].value == 0)) {
    throw error(expr.span, "a tuple has a fixed size, so a slice of it needs fixed bounds", "use a list");
  }
  const std::vector<std::size_t> indices = tuple_slice_indices(expr, sequence->items.size());
  const Type* part = types_.shape(expr.type, TypeKind::tuple, indices.size());
  for (std::size_t k = 0; k < indices.size(); ++k) types_.flow(sequence->items[indices[k]], part->items[k]);
}

void Inference::comprehension(Expr& expr) {
  for (Expr& clause : std::span(expr.args).first(expr.args.size() - 1)) {
    infer(clause.args[1]);
    flow_items(clause.args[1], own(clause.args[0]), "the loop's variable");
    assign(clause.args[0]);
    for (Expr& condition : std::span(clause.args).subspan(2)) truth(condition);
  }
  Expr& item = expr.args.back();
  if (infer(item)->is(TypeKind::none))
    throw error(item.span, "this returns nothing, so it cannot be an element", "write a 'for' statement");
  flow(item, types_.list_item(expr.type), "an element of this list");
}

void Inference::check_printable(const Expr& expr, Type* type) {
  TypeSolver::signature(type);  // refuses an endless type
  type = TypeSolver::find(type);
  if (type->is(TypeKind::none)) throw error(expr.span, "this returns nothing, so there is nothing to print");
  if (type->may_be_range) throw error(expr.span, "a range cannot be printed", kMakeList);
  if (type->sources > kFromBool) {
    throw error(expr.span, "this may hold a bool or something else, and they print differently",
                "say which with int(...) or bool(...)");
  }
  for (Type* item : type->items) check_printable(expr, item);
}

}  // namespace whowins::lang
