// These are the type rules of dicts. Sets need none beyond the table of built-ins.
#include <bit>

#include "base/text.hpp"
#include "lang/check/inference.hpp"

namespace whowins::lang {
namespace {

constexpr std::string_view kKeyRole = "a key of the dict";
constexpr std::string_view kValueRole = "a value of the dict";

}  // namespace

// `d[key]`, which inserts the key if `d` is a defaultdict.
void Inference::entry(const Expr& expr) {
  const Type& dict = known(expr.sequence());
  const Expr& key = expr.subscript();
  if (dict.may_be(kViews))
    throw error(expr.sequence().span, concat(type_name(dict), " has no elements to index"), kMakeList);

  if (dict.may_be(kDefaultdict)) {
    check_key(key, key.type);
    flow(key, &dict.item(), kKeyRole);
  } else {
    match(key, key.type, &dict.item(), Compares::for_equality);
  }
  types_.flow(&dict.mapped(), expr.type);
}

void Inference::store_entry(const Expr& target, const Expr& value) {
  const Type& dict = known(target.sequence());
  const Expr& key = target.subscript();
  check_key(key, key.type);
  flow(key, &dict.item(), kKeyRole);
  flow(value, &dict.mapped(), kValueRole);
}

// `dict(source)`, of another dict or of pairs.
void Inference::dict_from(Expr& call) {
  const Type& dict = *types_.give(call.type, kDict);
  Expr& source = call.operand();
  if (source.is(ExprKind::absent)) return;

  if (known(source).may_be(kMappings)) {
    flow(source, &known(source).item(), &dict.item(), kKeyRole);
    return flow(source, &known(source).mapped(), &dict.mapped(), kValueRole);
  }
  if (known(source).is(TypeKind::dict) && known(source).own_classes() == 0) return;

  flow_items(source, element_type_of(source), "each pair of a key and a value");
  const Expr pair{.span = source.span, .type = source.element_type};
  if (known(pair).is(TypeKind::unknown) && may_guess()) types_.shape_tuple(pair.type, 2);
  if (!known(pair).is(TypeKind::tuple)) {
    flow_items(pair, &dict.item(), kKeyRole);
    flow_items(pair, &dict.mapped(), kValueRole);
  } else if (const std::vector<Type*> parts = known(pair).items; parts.size() == 2) {
    flow(source, parts.front(), &dict.item(), kKeyRole);
    flow(source, parts.back(), &dict.mapped(), kValueRole);
  } else if (may_guess()) {
    throw error(source.span, concat("a dict is made from pairs, not from ", type_name(known(pair))));
  }
  if (!source.is(ExprKind::list) || !source.args.empty()) check_key(source, &dict.item());
}

// An empty Counter, defaultdict or cache.
void Inference::new_dict(const Expr& call) {
  Type* dict = types_.give(call.type, call.builtin->makes);
  if (call.builtin->makes == kCounter) types_.give(&dict->mapped(), kInt);
  if (call.args.empty()) return;

  const Expr& factory = call.operand();
  expect(factory, TypeKind::function, "what makes the default");
  if (!known(factory).is(TypeKind::function)) return;
  const Type* function = types_.shape_function(factory.type, 0);
  types_.add_callees(dict, function->callees);
  // The default is stored as it is, so a back end needs the two to be one type.
  try {
    types_.merge(function->items.front(), &dict->mapped());
  } catch (const TypeSolver::Mismatch& problem) {
    throw mismatch(factory.span, problem,
                   concat(kValueRole, " has the type ", type_name(dict->mapped()), ", but the default is ",
                          type_name(*function->items.front())));
  }
}

void Inference::view(const Expr& call) {
  const Type& dict = known(call.operand());
  if (!dict.is(TypeKind::dict)) return;
  const Type* viewed = types_.give(call.type, call.builtin->makes);
  types_.merge(&dict.item(), &viewed->item());
  types_.merge(&dict.mapped(), &viewed->mapped());
}

void Inference::get(const Expr& call) {
  constexpr std::string_view kRole = "the result of get()";
  if (const Type& dict = known(call.operand()); dict.is(TypeKind::dict)) flow(call, &dict.mapped(), call.type, kRole);

  const Expr& fallback = call.args.back();
  if (fallback.is(ExprKind::absent)) {
    types_.give(call.type, kNone);
  } else {
    flow(fallback, call.type, kRole);
  }
}

// A dict gives its keys, and a view what it is named after.
void Inference::flow_items_of_dict(const Expr& dict, Type* to, std::string_view role) {
  const Type& type = known(dict);
  const Classes given = (type.classes & (kValues | kItems)) | (type.may_be(kMappings | kKeys) ? kKeys : 0);
  if (std::popcount(given) > 1)
    throw error(dict.span, concat("this is ", type_name(type), ", whose items differ"), kMakeList);

  if (given == kItems) {
    const Type* pair = shape_tuple(to, 2);
    flow(dict, &type.item(), &pair->item(0), role);
    flow(dict, &type.mapped(), &pair->item(1), role);
  } else if (given != 0 || may_guess()) {
    flow(dict, given == kValues ? &type.mapped() : &type.item(), to, role);
  }
}

}  // namespace whowins::lang
