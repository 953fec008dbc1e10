// These are the type rules of operators. The prelude defines those of sets and dicts, under Python's names for them.
#include <algorithm>
#include <bit>

#include "base/text.hpp"
#include "lang/check/inference.hpp"

namespace whowins::lang {
namespace {

// A tuple has a type for each element, and every `t = t + t` doubles their number. A longer one is widened.
constexpr std::size_t kLongestTuple = 10'000;

// It is "" for an operator that no table has.
std::string_view method_for(Operator op) {
  using enum Operator;
  // clang-format off
  switch (op) {
    case add: return "add";
    case subtract: return "sub";
    case bit_and: return "and";
    case bit_or: return "or";
    case bit_xor: return "xor";
    case negate: return "neg";
    case plus: return "pos";
    case equal: return "eq";
    case not_equal: return "ne";
    case less: return "lt";
    case less_equal: return "le";
    case greater: return "gt";
    case greater_equal: return "ge";
    case multiply: case floor_divide: case modulo: case power: case shift_left: case shift_right: case invert: case in:
    case not_in: case is: case is_not: break;
  }
  // clang-format on
  return "";
}

// Whether an operation may yet turn out to be on something other than ints, because too little is known of its
// operands.
bool may_be_on_containers(Operator op, const Type& left, const Type& right) {
  if (!left.is(TypeKind::unknown) && !right.is(TypeKind::unknown)) return false;
  if (op == Operator::multiply) return true;
  return !method_for(op).empty() && !left.is(TypeKind::number) && !right.is(TypeKind::number);
}

// Arithmetic gives an int, except that `&`, `|` and `^` of two bools give a bool, and that infinity spreads.
Classes classes_of_result(Operator op, const Type& left, const Type& right) {
  if (op == Operator::add || op == Operator::subtract || op == Operator::multiply) {
    return kInt | ((left.classes | right.classes) & kInfinity);
  }
  if (op != Operator::bit_and && op != Operator::bit_or && op != Operator::bit_xor) return kInt;

  Classes classes = 0;
  if (left.may_be(kBool) && right.may_be(kBool)) classes |= kBool;
  if (left.may_be(kInt | kInfinity) || right.may_be(kInt | kInfinity)) classes |= kInt;
  return classes;
}

// A stored range joins and repeats as the list that it is.
Classes classes_of_copy(const Type& sequence) {
  return (sequence.own_classes() & ~kRange) | (sequence.may_be(kRange) ? kList : 0);
}

std::string_view concatenation_hint(const Type& left, const Type& right) {
  if (left.is(TypeKind::string) || right.is(TypeKind::string)) return "str(n) converts an int";
  if (left.is_sequence() && right.is_sequence()) return "convert one with list(...) or tuple(...)";
  return left.may_be(kList) || right.may_be(kList) ? "to add one element, write a + [x]" : "";
}

// The machine compares sets and dicts for equality itself. A Counter and a view have rules of their own.
bool is_compared_in_prelude(Operator op, const Type& left, const Type& right) {
  if (!left.is_table() || !right.is_table()) return false;
  return !is_equality(op) || left.may_be(kCounter | kViews) || right.may_be(kCounter | kViews);
}

}  // namespace

void Inference::unary(Expr& expr) {
  const Type* operand = infer(expr.operand());
  if (operand->is_table()) return operator_of_table(expr, "");
  if (operand->is(TypeKind::unknown) && expr.op != Operator::invert && !may_guess()) return;

  expect(expr.operand(), TypeKind::number, concat("the operand of '", spelling(expr.op), '\''));
  types_.give(expr.type, kInt | (expr.op == Operator::invert ? 0 : operand->classes & kInfinity));
}

void Inference::binary(Expr& expr) {
  const Type* left = infer(expr.left());
  const Type* right = infer(expr.right());
  if (left->is_table() || right->is_table()) return operator_of_table(expr, "");
  if (left->is_sequence() || right->is_sequence()) {
    if (expr.op == Operator::add) return concatenation(expr);
    if (expr.op == Operator::multiply) return repetition(expr);
    if (expr.op == Operator::modulo && left->is(TypeKind::string)) {
      throw error(expr.span, "formatting with '%' needs a literal on its left", "use an f-string");
    }
  }

  const bool is_used_as_number = may_commit() && known(expr).is(TypeKind::number);
  const bool is_likely_on_numbers = may_guess() && expr.op != Operator::add && expr.op != Operator::multiply;
  if (may_be_on_containers(expr.op, *left, *right) && !is_used_as_number && !is_likely_on_numbers) return;

  for (const Expr& side : expr.args) expect(side, TypeKind::number, concat("each side of '", spelling(expr.op), '\''));
  types_.give(types_.shape(expr.type, TypeKind::number), classes_of_result(expr.op, *left, *right));
}

// The prefix is "i" for an operation in place.
void Inference::operator_of_table(Expr& expr, std::string_view prefix) {
  if (!expr.has_typed_callee) {
    const std::optional<std::size_t> callee = operator_in_prelude(expr, expr.op, prefix, expr.args);
    if (!callee) return;
    expr.callee = *callee;
    expr.has_typed_callee = true;
  }

  const Function& callee = program_.functions[expr.callee];
  for (std::size_t k = 0; k < expr.args.size(); ++k) pass_argument(expr.args[k], callee, k);
  flow(expr, callee.result, expr.type, "the result");
}

// Returns the typed function, or nothing while the types are too little known.
std::optional<std::size_t> Inference::operator_in_prelude(const Expr& at, Operator op, std::string_view prefix,
                                                          std::span<const Expr> sides) {
  Expr call{.kind = ExprKind::named_call, .span = at.span, .text = concat(".__", prefix, method_for(op), "__")};
  std::vector<std::string> names;
  for (const Expr& side : sides) {
    call.args.push_back({.span = side.span, .parameter = call.args.size(), .type = side.type});
    names.push_back(type_name(*side.type));
  }

  try {
    const std::optional<std::size_t> written = overload_for(call, prelude_.methods(call.text));
    return written ? std::optional(typed_copy_for(call, *written)) : std::nullopt;
  } catch (const Error&) {
    const auto is_set = [](const Expr& side) { return known(side).is(TypeKind::set); };
    throw error(at.span,
                concat('\'', spelling(op), prefix.empty() ? "" : "=", "' is not defined for ", listed(names, "and")),
                op == Operator::add && std::ranges::all_of(sides, is_set) ? "'|' gives the union of two sets" : "");
  }
}

void Inference::concatenation(Expr& expr) {
  const Type& left = known(expr.left());
  const Type& right = known(expr.right());
  const bool both_known = !left.is(TypeKind::unknown) && !right.is(TypeKind::unknown);
  const Classes classes = classes_of_copy(left) | classes_of_copy(right);
  if (both_known && (!left.is_sequence() || !right.is_sequence() || std::popcount(classes) > 1)) {
    throw error(expr.span, concat("cannot add ", type_name(left), " and ", type_name(right)),
                concatenation_hint(left, right));
  }

  if (left.is(TypeKind::string) || right.is(TypeKind::string)) {
    for (const Expr& side : expr.args) expect(side, TypeKind::string, "each side of '+'");
    types_.give(expr.type, kStr);
  } else if (left.is(TypeKind::list) || right.is(TypeKind::list)) {
    Type* item = types_.list_item(expr.type);
    types_.give(expr.type, classes);
    for (const Expr& side : expr.args) {
      types_.widen(side.type);
      flow_items(side, item, "an element of the joined list");
    }
  } else if (both_known) {
    std::vector<Type*> items = left.items;
    items.insert(items.end(), right.items.begin(), right.items.end());
    if (items.size() > kLongestTuple) return types_.widen(expr.left().type);
    const Type* joined = shape_tuple(expr.type, items.size());
    for (std::size_t k = 0; k < items.size(); ++k) types_.flow(items[k], &joined->item(k));
  } else if (may_guess()) {
    // The size of one side will never be known.
    for (const Expr& side : expr.args) types_.widen(side.type);
  }
}

void Inference::repetition(Expr& expr) {
  const bool is_sequence_first = known(expr.left()).is_sequence();
  const Expr& sequence = is_sequence_first ? expr.left() : expr.right();
  const Expr& times = is_sequence_first ? expr.right() : expr.left();
  expect(times, TypeKind::number, "the number of repeats");

  const Type& type = known(sequence);
  const bool has_fixed_size =
      times.is(ExprKind::integer) && times.value <= Int{kLongestTuple} / (std::ssize(type.items) + 1);
  if (!has_fixed_size) types_.widen(sequence.type);

  if (type.is(TypeKind::string)) {
    types_.give(expr.type, kStr);
  } else if (type.is(TypeKind::list)) {
    flow_items(sequence, types_.list_item(expr.type), "an element");
    types_.give(expr.type, classes_of_copy(type));
  } else {
    const std::vector<Type*> items = type.items;
    const std::size_t size = items.size() * static_cast<std::size_t>(std::max<Int>(times.value, 0));
    const Type* repeated = shape_tuple(expr.type, size);
    for (std::size_t k = 0; k < size; ++k) types_.flow(items[k % items.size()], &repeated->item(k));
  }
}

void Inference::comparison(Expr& chain) {
  for (Expr& side : chain.args) infer(side);
  types_.give(chain.type, kBool);

  for (std::size_t k = 0; k < chain.comparisons.size(); ++k) {
    auto& [op, callee] = chain.comparisons[k];
    const Expr& left = chain.args[k];
    Expr& right = chain.args[k + 1];
    const bool waits_for_table = (known(left).is(TypeKind::unknown) && known(right).is_table()) ||
                                 (known(right).is(TypeKind::unknown) && known(left).is_table());
    if (is_membership(op)) {
      match_items(chain, left.type, right);
    } else if (is_identity(op)) {
      identity(chain, left, right);
    } else if (waits_for_table) {
      types_.match(left.type, right.type);
    } else if (is_compared_in_prelude(op, known(left), known(right))) {
      if (!callee) callee = operator_in_prelude(chain, op, "", std::span(chain.args).subspan(k, 2));
      if (callee) pass_argument(left, program_.functions[*callee], 0);
      if (callee) pass_argument(right, program_.functions[*callee], 1);
    } else {
      match(chain, left.type, right.type, is_equality(op) ? Compares::for_equality : Compares::for_order);
    }
  }
}

// Whether two other values are one object is up to the implementation, in Python too.
void Inference::identity(const Expr& chain, const Expr& left, const Expr& right) {
  if (left.is(ExprKind::none) || right.is(ExprKind::none)) return;

  const bool has_literal = left.is(ExprKind::boolean) || right.is(ExprKind::boolean);
  if (has_literal && ((known(left).own_classes() | known(right).own_classes()) & ~kBool) == 0) {
    return match(chain, left.type, right.type, Compares::for_equality);
  }
  if (left.is(ExprKind::error) || right.is(ExprKind::error)) return;
  throw error(chain.span, "'is' can only test for None, or a bool for True or False",
              "no test tells whether two values are one object; '==' tells only whether they are equal");
}

}  // namespace whowins::lang
