#include "base/text.hpp"
#include "lang/check/inference.hpp"

namespace whowins::lang {
namespace {

std::string role_in(const Expr& call, std::size_t index) {
  const BuiltinInfo& builtin = info(call.builtin);
  return builtin.is_method() && index == 0 ? concat("what stands before ", builtin.name, "()")
                                           : concat("this argument of ", builtin.name, "()");
}

}  // namespace

void Inference::builtin(Expr& expr) {
  for (std::size_t k = 0; k < expr.args.size(); ++k) argument(expr, k);
  own_rule(expr);
  switch (info(expr.builtin).signature.back()) {
    case 'i': return types_.flow(int_, expr.type);
    case 'b': return types_.flow(bool_, expr.type);
    case 's': return types_.flow(str_, expr.type);
    case 'n': return void(types_.shape(expr.type, TypeKind::none));
    case 'L': return types_.flow(int_, types_.list_item(expr.type));
    case 'W': return types_.flow(str_, types_.list_item(expr.type));
    case 'E':
      for (Type* end : types_.shape(types_.list_item(expr.type), TypeKind::tuple, 2)->items) types_.flow(int_, end);
      return;
    default: return;
  }
}

void Inference::argument(Expr& call, std::size_t index) {
  Expr& arg = call.args[index];
  if (arg.is(ExprKind::absent)) return;
  const char letter = info(call.builtin).letter(index);
  if (letter == 't') return truth(arg);
  if (infer(arg)->is(TypeKind::none)) throw error(arg.span, "this returns nothing, so it has no value to use");
  if (letter == 'i' || letter == 's')
    return expect(arg, letter == 'i' ? TypeKind::number : TypeKind::string, role_in(call, index));
  if (letter == '-') return;
  flow_items(arg, scratch(arg), "an element");
  if (letter == 'I' || letter == 'S') {
    expect(Expr{.span = arg.span, .type = scratch(arg)}, letter == 'I' ? TypeKind::number : TypeKind::string,
           concat("each element for ", info(call.builtin).name, "()"));
  }
}

void Inference::own_rule(Expr& call) {
  using enum Builtin;
  std::vector<Expr>& args = call.args;
  const auto tuple_item = [&](std::size_t size) {
    return types_.shape(types_.list_item(call.type), TypeKind::tuple, size);
  };
  switch (call.builtin) {
    case set_turn:
    case finish:
      if ((known(args[0]).sources & kFromBool) != 0) {
        throw error(args[0].span, concat(call.text, "() cannot take a bool"), "write 'ALICE if ... else BOB'");
      }
      return;
    case value_of: return position_arguments(call);
    case range: types_.list_item(call.type); return types_.mark_as_range(call.type);
    case choose: return flow_items(args[0], call.type, "an option");
    case divmod:
      for (Type* item : types_.shape(call.type, TypeKind::tuple, 2)->items) types_.flow(int_, item);
      return;
    case enumerate:
      types_.flow(int_, tuple_item(2)->items[0]);
      return flow_items(args[0], tuple_item(2)->items[1], "an element");
    case zip:
      for (std::size_t k = 0; k < args.size(); ++k)
        flow_items(args[k], tuple_item(args.size())->items[k], "an element");
      return;
    case to_list:
    case reversed:
    case sorted:
      types_.list_item(call.type);
      return args[0].is(ExprKind::absent) ? void() : flow_items(args[0], types_.list_item(call.type), "an element");
    case to_int: return conversion_to_int(call);
    case len:
      if (known(args[0]).is(TypeKind::number))
        throw error(args[0].span, "an int has no len()", "len(str(n)) counts its digits");
      return known(args[0]).is(TypeKind::unknown) && guessing_ ? void(types_.list_item(args[0].type)) : void();
    case to_str: return args[0].is(ExprKind::absent) ? void() : check_printable(args[0], args[0].type);
    case min:
    case max: return extreme(call);
    case Builtin::sum: return Inference::sum(call);
    case count:
    case index:
      if (known(args[0]).is(TypeKind::number)) expect(args[0], TypeKind::list, role_in(call, 0));
      return match_items(args[1], args[1].type, args[0]);
    case startswith:
    case endswith:
      return known(args[1]).is(TypeKind::tuple) ? match_items(args[1], str_, args[1])
                                                : expect(args[1], TypeKind::string, role_in(call, 1));
    default: return changes_its_list(call.builtin) || call.is(copy) ? list_method(call) : void();
  }
}

void Inference::position_arguments(const Expr& call) {
  const std::vector<Expr>& args = call.args;
  if (args.size() - 1 != program_.position->items.size()) {
    throw error(call.span, concat("value_of() takes a position of ", counted(program_.position->items.size(), "value")),
                "pass each as an argument of its own, and the player as mover=BOB");
  }
  for (std::size_t k = 0; k + 1 < args.size(); ++k)
    flow(args[k], program_.position->items[k], "this value of the position");
  expect(args.back(), TypeKind::number, "the mover");
}

void Inference::conversion_to_int(const Expr& call) {
  const Expr& value = call.args[0];
  if (known(value).is(TypeKind::unknown)) return;
  const bool has_base = !call.args[1].is(ExprKind::absent);
  expect(value, has_base || known(value).is(TypeKind::string) ? TypeKind::string : TypeKind::number, role_in(call, 0));
}

void Inference::list_method(Expr& call) {
  using enum Builtin;
  const Expr& list = call.args[0];
  expect(list, TypeKind::list, role_in(call, 0));
  if (!known(list).is(TypeKind::list)) return;
  Type* item = types_.list_item(list.type);
  switch (call.builtin) {
    case append:
    case insert: return flow(call.args.back(), item, "an element of the list");
    case extend: return flow_items(call.args[1], item, "an element of the list");
    case remove: return match(call.args[1], call.args[1].type, item);
    case pop: return types_.flow(item, call.type);
    case copy: return types_.flow(item, types_.list_item(call.type));
    default: return;
  }
}

void Inference::extreme(Expr& call) {
  const Expr& fallback = call.args.back();
  const std::string role = concat("the result of ", call.text, "()");
  if (call.args.size() == 2) {
    flow_items(call.args[0], call.type, role);
  } else if (!fallback.is(ExprKind::absent)) {
    throw error(fallback.span, "'default=' goes with one sequence, not with several values");
  }
  for (const Expr& value : std::span(call.args).subspan(call.args.size() == 2 ? 1 : 0)) {
    if (!value.is(ExprKind::absent)) flow(value, call.type, role);
  }
  match(call, call.type, call.type);
}

void Inference::sum(Expr& call) {
  const Expr items{.span = call.args[0].span, .type = scratch(call.args[0])};
  const Expr& first = call.args[1];
  if (known(first).is(TypeKind::unknown) && !guessing_) return;
  const TypeKind kind = known(first).is(TypeKind::list) ? TypeKind::list : TypeKind::number;
  expect(first, kind, "the start of a sum");
  expect(items, kind, "each element for sum()");
  if (kind == TypeKind::number) return types_.flow(int_, call.type);
  for (const Expr* part : {&first, &items})
    flow_items(*part, types_.list_item(call.type), "an element of the joined list");
}

}  // namespace whowins::lang
