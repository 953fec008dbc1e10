// These are the demands that operations make on the types of their operands. Where several classes may flow into one
// type, each of them must meet the demand.
#include <algorithm>
#include <bit>

#include "base/text.hpp"
#include "lang/check/inference.hpp"

namespace whowins::lang {
namespace {

// Gives the advice for a value that is not of the kind that its use needs.
std::string_view conversion_hint(TypeKind found, TypeKind needed) {
  if (found == TypeKind::string && needed == TypeKind::number) return "int(s) converts a str";
  if (found == TypeKind::number && needed == TypeKind::string) return "str(n) converts an int";
  if (found == TypeKind::set && needed == TypeKind::list)
    return "a set has no order; its methods include add() and discard()";
  if (found == TypeKind::function) return "to call a function, write brackets after it";
  return "";
}

std::string_view kind_name(TypeKind kind) {
  switch (kind) {
    case TypeKind::number: return "an int";
    case TypeKind::string: return "a str";
    case TypeKind::list: return "a list";
    case TypeKind::tuple: return "a tuple";
    case TypeKind::set: return "a set";
    case TypeKind::dict: return "a dict";
    case TypeKind::function: return "a function";
    case TypeKind::iterator: return "an iterator";
    case TypeKind::cell:
    case TypeKind::none:
    case TypeKind::unknown: break;
  }
  return "a value";
}

std::string_view printing_hint(const Type& type) {
  if (type.may_be(kFunction)) return "to call a function, write brackets after it";
  if (type.may_be(kMappings)) return "make it a plain dict with dict(...)";
  return type.may_be(kFrozenset) ? "list its members with sorted(...)" : "make it a list with list(...)";
}

// Calls `visit` on a type and on all inside it, outermost first.
void walk_parts(Type* type, Callback<void(const Type&)> visit) {
  TypeSolver::refuse_endless(type);
  std::vector<Type*> waiting{type};
  while (!waiting.empty()) {
    const Type& part = *TypeSolver::find(waiting.back());
    waiting.pop_back();
    visit(part);
    waiting.insert(waiting.end(), part.items.rbegin(), part.items.rend());
  }
}

// Whether Python would take some of the values for unequal only because their classes differ, as it does a list and a
// tuple.
bool mixes_classes(const Type& a, const Type& b) {
  constexpr Classes kSequences = kList | kTuple | kDeque;
  if (a.may_be(kSequences) && b.may_be(kSequences) && !std::has_single_bit((a.classes | b.classes) & kSequences))
    return true;

  const bool are_lists = a.is(TypeKind::list) || b.is(TypeKind::list);
  if (a.items.empty() || b.items.empty() || (!are_lists && a.items.size() != b.items.size())) return false;
  for (std::size_t k = 0; k < std::max(a.items.size(), b.items.size()); ++k) {
    const auto item = [&](const Type& whole) {
      return TypeSolver::find(whole.items[std::min(k, whole.items.size() - 1)]);
    };
    if (mixes_classes(*item(a), *item(b))) return true;
  }
  return false;
}

}  // namespace

void Inference::expect(const Expr& expr, TypeKind kind, std::string_view role) {
  const Type& type = known(expr);
  if (type.is(TypeKind::unknown) && may_guess()) types_.shape(expr.type, kind);

  if (!type.is(TypeKind::unknown) && !type.is(kind)) {
    throw error(expr.span, concat(role, " must be ", kind_name(kind), ", not ", type_name(type)),
                conversion_hint(type.kind, kind));
  }
  if (type.may_be(kMixedLogic)) {
    throw error(expr.span, "this comes from an 'and' or 'or' of different types, so only its truth is known",
                "wrap that in bool(...)");
  }
}

void Inference::expect_class(const Expr& expr, Classes allowed, std::string_view role) {
  const TypeKind kind = kind_of(allowed);
  expect(expr, kind, role);
  if ((known(expr).own_classes() & ~allowed) == 0) return;
  throw error(expr.span, concat(role, " must be ", kind_name(kind), ", not ", type_name(known(expr))));
}

// The prelude may change a frozenset, which it does only while it makes one.
void Inference::expect_changeable(const Expr& container, std::string_view role) {
  const Type& type = known(container);
  if (type.is(TypeKind::string)) {
    throw error(container.span, "a str cannot be changed", "build a new one, as in s[:i] + c + s[i + 1:]");
  }

  const Classes fixed = type.classes & (kTuple | kViews | (current_function().is_builtin ? 0 : kFrozenset));
  if (fixed != 0 && fixed != type.own_classes()) {
    throw error(container.span, concat("this may be a ", class_names(fixed), ", which cannot be changed"),
                concat("change a copy, such as ", class_names(type.own_classes() & ~fixed), "(...)"));
  }
  if (fixed != 0) {
    throw error(container.span, concat("a ", class_names(fixed), " cannot be changed"),
                fixed == kTuple ? "build a new one, or use a list" : "build a new one");
  }
  if (!type.is_table()) expect(container, TypeKind::list, role);
}

void Inference::check_comparable(const Expr& at, Type* a, Type* b, Compares purpose) const {
  const TypeKind left = TypeSolver::find(a)->kind;
  const TypeKind right = TypeSolver::find(b)->kind;
  if (left != right && (left == TypeKind::set || right == TypeKind::set) && left != TypeKind::unknown &&
      right != TypeKind::unknown) {
    throw error(at.span, concat("cannot compare ", type_name(*a), " with ", type_name(*b)),
                "a set is compared only with another set");
  }

  const auto check = [&](const Type& part) {
    if (part.may_be(kRange)) throw error(at.span, "a range cannot be compared", kMakeList);
    if (part.may_be(kMixedLogic)) {
      throw error(at.span, "this compares an 'and' or 'or' of different types", "wrap that in bool(...)");
    }
    if (part.may_be(kFunction | kIterator | kViews | kCounter)) {
      throw error(at.span, concat("this compares ", type_name(part), ", which is not supported here"),
                  part.may_be(kFunction) ? "to call a function, write brackets after it" : "");
    }
    if (purpose == Compares::for_order && part.is_table()) {
      throw error(at.span, concat("there is no order among values of the type ", type_name(part)),
                  "give a 'key=' that says which comes first");
    }
  };
  walk_parts(a, check);
  walk_parts(b, check);

  if (!mixes_classes(*TypeSolver::find(a), *TypeSolver::find(b))) return;
  throw error(at.span, concat("cannot compare ", type_name(*a), " with ", type_name(*b)),
              "a list never equals a tuple; convert one with list(...) or tuple(...)");
}

void Inference::check_printable(const Expr& expr, Type* type) const {
  walk_parts(type, [&](const Type& part) {
    if (part.may_be(kRange)) throw error(expr.span, "a range cannot be printed", kMakeList);
    const bool is_in_doubt = part.is(TypeKind::list) && std::popcount(part.own_classes()) > 1;
    if (part.may_be(kMixedLogic) || (part.may_be(kBool) && part.may_be(kInt))) {
      throw error(expr.span, "this may hold a bool or something else, and they print differently",
                  "say which with int(...) or bool(...)");
    }
    if (is_in_doubt || part.may_be(kDeque | kFrozenset | kDefaultdict | kCounter | kViews | kFunction | kIterator)) {
      throw error(expr.span, concat("a value of the type ", type_name(part), " cannot be printed"),
                  printing_hint(part));
    }
  });
}

void Inference::check_key(const Expr& expr, Type* type) const {
  walk_parts(type, [&](const Type& part) {
    const Classes wrong = part.own_classes() & ~(kInt | kBool | kInfinity | kStr | kTuple | kFrozenset);
    if (wrong == 0) return;
    throw error(expr.span, concat("a key, or a member of a set, cannot be or hold a ", class_names(wrong)),
                part.is(TypeKind::set) ? "make it a frozenset with frozenset(...)" : "make it a tuple with tuple(...)");
  });
}

// What is stored is packed into bytes.
void Inference::check_storable(Span span, Type* type, std::string_view place) const {
  walk_parts(type, [&](const Type& part) {
    if (part.may_be(kFunction)) throw error(span, concat("a function cannot be part of ", place));
    if (part.may_be(kIterator | kViews))
      throw error(span, concat(type_name(part), " cannot be part of ", place), kMakeList);
  });
}

}  // namespace whowins::lang
