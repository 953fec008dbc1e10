// These are the type rules of expressions, apart from calls.
#include <algorithm>

#include "base/slice.hpp"
#include "base/text.hpp"
#include "lang/check/inference.hpp"

namespace whowins::lang {
namespace {

// A file may need a pass for each of its assignments. This bounds the rules that are applied in all passes together, so
// that such a file is refused within seconds.
constexpr std::size_t kMostRulesApplied = 50'000'000;
// A tuple has a type for each element, and every `t = t + t` doubles their number.
constexpr std::size_t kLongestTuple = 10'000;

bool is_constant_bound(const Expr& bound) { return bound.is(ExprKind::integer) || bound.is(ExprKind::absent); }

std::optional<Int> constant_bound(const Expr& bound) {
  return bound.is(ExprKind::absent) ? std::nullopt : std::optional(bound.value);
}

// Whether an operation may yet turn out to join or repeat sequences, because too little is known of its operands.
bool may_be_on_sequences(Operator op, const Type& left, const Type& right) {
  if (op == Operator::multiply) return left.is(TypeKind::unknown) || right.is(TypeKind::unknown);
  return op == Operator::add && left.is(TypeKind::unknown) && right.is(TypeKind::unknown);
}

// Arithmetic gives an int, except that `&`, `|` and `^` of two bools give a bool.
std::uint8_t sources_of_result(Operator op, const Type& left, const Type& right) {
  if (op != Operator::bit_and && op != Operator::bit_or && op != Operator::bit_xor) return kFromInt;

  std::uint8_t sources = 0;
  if (left.may_be_bool() && right.may_be_bool()) sources |= kFromBool;
  if (left.may_be_int() || right.may_be_int()) sources |= kFromInt;
  return sources;
}

std::string_view concatenation_hint(TypeKind sequence) {
  if (sequence == TypeKind::string) return "str(n) converts an int";
  if (sequence == TypeKind::list) return "to add one element, write a + [x]";
  return "";
}

}  // namespace

Type* Inference::infer(Expr& expr) {
  if (++rules_applied_ > kMostRulesApplied) throw error(expr.span, "the types of this file are too tangled to infer");

  type_of(expr);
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
    case ExprKind::tuple: return display(expr);
    case ExprKind::unary:
      number(expr.operand(), concat("the operand of '", spelling(expr.op), '\''));
      return types_.flow(int_, expr.type);
    case ExprKind::binary: return binary(expr);
    case ExprKind::compare: return comparison(expr);
    case ExprKind::logical_and:
    case ExprKind::logical_or: return logic(expr);
    case ExprKind::logical_not: truth(expr.operand()); return types_.flow(bool_, expr.type);
    case ExprKind::conditional: return conditional(expr);
    case ExprKind::index: return element(expr);
    case ExprKind::slice: return slice(expr);
    case ExprKind::comprehension:
    case ExprKind::generator: return comprehension(expr);
    case ExprKind::local:
    case ExprKind::global: return types_.flow(type_of_variable(expr), expr.type);
    case ExprKind::call: return call(expr);
    case ExprKind::builtin: return builtin(expr);

    // The first two have no value, and name resolution has replaced the others.
    case ExprKind::absent:
    case ExprKind::clause:
    case ExprKind::name:
    case ExprKind::named_call: return;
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
    types_.add_sources(type_of(expr), kFromBool);
  } else if (infer(expr)->is(TypeKind::none)) {
    throw error(expr.span, "this returns nothing, so it cannot be a condition");
  }
}

void Inference::display(Expr& expr) {
  const bool is_list = expr.is(ExprKind::list);
  const Type* type =
      is_list ? types_.shape(expr.type, TypeKind::list, 1) : types_.shape(expr.type, TypeKind::tuple, expr.args.size());

  for (std::size_t k = 0; k < expr.args.size(); ++k) {
    Expr& item = expr.args[k];
    if (infer(item)->is(TypeKind::none)) throw error(item.span, "this returns nothing, so it cannot be an element");
    flow(item, type->items[is_list ? 0 : k], "an element of this list");
  }
}

void Inference::conditional(Expr& expr) {
  truth(expr.condition());
  for (Expr* value : {&expr.if_true(), &expr.if_false()}) flow(*value, infer(*value), expr.type, "this 'if ... else'");
}

// As in Python, `and` and `or` give one of their operands.
void Inference::logic(Expr& expr) {
  const Type* left = infer(expr.left());
  const Type* right = infer(expr.right());
  if (left->is(TypeKind::none)) throw error(expr.left().span, "this returns nothing, so it cannot be a condition");
  const bool both_known = !left->is(TypeKind::unknown) && !right->is(TypeKind::unknown);
  if (!both_known && !may_guess_) return;

  if (both_known && left->kind != right->kind) {
    expr.only_truth = true;
    types_.add_sources(expr.type, kFromMixedLogic);
    return;
  }
  for (const Expr& side : expr.args) flow(side, expr.type, expr.is(ExprKind::logical_and) ? "this 'and'" : "this 'or'");
}

void Inference::binary(Expr& expr) {
  const Type* left = infer(expr.left());
  const Type* right = infer(expr.right());
  if (left->is_sequence() || right->is_sequence()) {
    if (expr.op == Operator::add) return concatenation(expr);
    if (expr.op == Operator::multiply) return repetition(expr);
    if (expr.op == Operator::modulo && left->is(TypeKind::string)) {
      throw error(expr.span, "formatting with '%' is not supported", "use an f-string");
    }
  }

  const bool is_used_as_number = may_guess_ && known(expr).is(TypeKind::number);
  if (may_be_on_sequences(expr.op, *left, *right) && !is_used_as_number) return;

  for (const Expr& side : expr.args) expect(side, TypeKind::number, concat("each side of '", spelling(expr.op), '\''));
  types_.add_sources(expr.type, sources_of_result(expr.op, *left, *right));
}

void Inference::concatenation(Expr& expr) {
  const Type& left = known(expr.left());
  const Type& right = known(expr.right());
  const TypeKind kind = left.is_sequence() ? left.kind : right.kind;
  if (!left.is(TypeKind::unknown) && !right.is(TypeKind::unknown) && left.kind != right.kind) {
    throw error(expr.span, concat("cannot add ", type_name(left), " and ", type_name(right)), concatenation_hint(kind));
  }

  if (kind == TypeKind::tuple) {
    // The size of the result is unknown until both sides are known.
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
  const bool is_sequence_first = known(expr.left()).is_sequence();
  const Expr& sequence = is_sequence_first ? expr.left() : expr.right();
  const Expr& times = is_sequence_first ? expr.right() : expr.left();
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
    const Expr& left = chain.args[k];
    const Expr& right = chain.args[k + 1];
    if (is_membership(chain.comparisons[k])) {
      match_items(chain, left.type, right);
    } else {
      match(chain, left.type, right.type);
    }
  }
  types_.flow(bool_, chain.type);
}

void Inference::element(Expr& expr) {
  const Type* sequence = infer(expr.sequence());
  number(expr.subscript(), "an index");
  if (sequence->is(TypeKind::number)) throw error(expr.sequence().span, "an int has no elements to index");

  if (sequence->is(TypeKind::tuple)) {
    tuple_element(expr, *sequence);
  } else {
    flow_items(expr.sequence(), expr.type, "this element");
  }
}

void Inference::tuple_element(const Expr& expr, const Type& tuple) {
  const Expr& index = expr.subscript();
  const Int size = std::ssize(tuple.items);
  if (index.is(ExprKind::integer)) {
    if (index.value < -size || index.value >= size) {
      throw error(index.span, concat("the index ", index.value, " is out of range for ", type_name(tuple)));
    }
    types_.flow(tuple.items[static_cast<std::size_t>(floor_remainder(index.value, size))], expr.type);
    return;
  }

  // Any element may be meant, so they all need one type. Comparing their kinds first gives a plainer error.
  if (size > 0) flow(expr, tuple.items.front(), expr.type, "this element");
  const auto differs = [&](Type* item) {
    const Type& type = *TypeSolver::find(item);
    return !type.is(TypeKind::unknown) && !type.is(known(expr).kind);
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
    if (may_guess_) types_.match(expr.sequence().type, expr.type);
  } else if (sequence->is(TypeKind::string)) {
    types_.flow(str_, expr.type);
  } else if (sequence->is(TypeKind::tuple)) {
    tuple_slice(expr, *sequence);
  } else {
    flow_items(expr.sequence(), types_.list_item(expr.type), "an element");
    if (sequence->may_be_range) types_.mark_as_range(expr.type);
  }
}

void Inference::tuple_slice(const Expr& expr, const Type& tuple) {
  if (!std::ranges::all_of(expr.indices(), is_constant_bound) || constant_bound(expr.step()) == 0) {
    throw error(expr.span, "a tuple has a fixed size, so a slice of it needs fixed bounds", "use a list");
  }

  const Slice range(std::ssize(tuple.items), constant_bound(expr.start()), constant_bound(expr.stop()),
                    constant_bound(expr.step()).value_or(1));
  const Type* part = types_.shape(expr.type, TypeKind::tuple, range.count);
  for (std::size_t k = 0; k < range.count; ++k) types_.flow(tuple.items[range.at(k)], part->items[k]);
}

void Inference::comprehension(Expr& expr) {
  for (Expr& clause : expr.clauses()) {
    iteration(clause.iterable(), clause.target());
    for (Expr& condition : clause.conditions()) truth(condition);
  }

  Expr& item = expr.element();
  if (infer(item)->is(TypeKind::none)) {
    throw error(item.span, "this returns nothing, so it cannot be an element", "write a 'for' statement");
  }
  flow(item, types_.list_item(expr.type), "an element of this list");
}

void Inference::check_printable(const Expr& expr, Type* type) {
  TypeSolver::refuse_endless(type);
  type = TypeSolver::find(type);
  if (type->is(TypeKind::none)) throw error(expr.span, "this returns nothing, so there is nothing to print");
  if (type->may_be_range) throw error(expr.span, "a range cannot be printed", kMakeList);
  if (type->may_be_mixed_logic() || (type->may_be_bool() && type->may_be_int())) {
    throw error(expr.span, "this may hold a bool or something else, and they print differently",
                "say which with int(...) or bool(...)");
  }

  for (Type* item : type->items) check_printable(expr, item);
}

}  // namespace whowins::lang
