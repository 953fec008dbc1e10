// The types of calls of built-ins. The table says enough for most, and the others have a rule here.
#include "base/text.hpp"
#include "lang/check/inference.hpp"

namespace whowins::lang {
namespace {

std::string role_in(const Expr& call, std::size_t index) {
  const BuiltinInfo& builtin = *call.builtin;
  return builtin.is_method() && index == 0 ? concat("what stands before ", builtin.name, "()")
                                           : concat("this argument of ", call.plain_name(), "()");
}

// A function such as `reversed` also takes a dict for the sequence of its keys.
bool may_be_a_sequence(const Type& type, const BuiltinInfo& taker) {
  return type.is_sequence() || type.is(TypeKind::unknown) || (type.is(TypeKind::dict) && !taker.is_method());
}

}  // namespace

void Inference::builtin(Expr& call) {
  for (std::size_t k = 0; k < call.args.size(); ++k) argument(call, k);
  result_of(call);
  own_rule(call);
}

void Inference::argument(Expr& call, std::size_t index) {
  Expr& arg = call.args[index];
  Expr& first = call.args.front();
  const Accepts accepts = call.builtin->accepts(index, call.args.size());
  if (arg.is(ExprKind::absent)) return;
  if (accepts == Accepts::truth) return truth(arg);
  infer(arg);

  const bool has_container = known(first).is(TypeKind::list) || known(first).is_table();
  switch (accepts) {
    case Accepts::anything:
    case Accepts::truth: return;
    case Accepts::outcome:
      expect(arg, TypeKind::number, role_in(call, index));
      if (!known(arg).may_be(kBool)) return;
      throw error(arg.span, concat(call.text, "() cannot take a bool"), "write 'ALICE if ... else BOB'");
    case Accepts::integer: return expect(arg, TypeKind::number, role_in(call, index));
    case Accepts::affix:
      if (known(arg).is(TypeKind::tuple)) return expect_items(call, arg, TypeKind::string);
      [[fallthrough]];
    case Accepts::string: return expect(arg, TypeKind::string, role_in(call, index));
    case Accepts::printable: return check_printable(arg, arg.type);
    case Accepts::list:
    case Accepts::set:
      expect(arg, accepts == Accepts::list ? TypeKind::list : TypeKind::set, role_in(call, index));
      return expect_changeable(arg, role_in(call, index));
    case Accepts::mapping: return expect_class(arg, kMappings, role_in(call, index));
    case Accepts::table: return;
    case Accepts::sequence:
      if (!may_be_a_sequence(known(arg), *call.builtin)) expect(arg, TypeKind::list, role_in(call, index));
      [[fallthrough]];
    case Accepts::iterable: return flow_items(arg, element_type_of(arg), "an element");
    case Accepts::integers: return expect_items(call, arg, TypeKind::number);
    case Accepts::strings: return expect_items(call, arg, TypeKind::string);
    case Accepts::new_item:
      if (known(first).is_table()) check_key(arg, arg.type);
      if (has_container)
        flow(arg, &known(first).item(), known(first).is_table() ? "a member" : "an element of the list");
      return;
    case Accepts::new_items:
      flow_items(arg, element_type_of(arg), "an element");
      if (has_container) flow_items(arg, &known(first).item(), "an element of the list");
      return;
    case Accepts::comparable_item: return match_items(arg, arg.type, first);
    case Accepts::key:
      if (has_container) match(arg, arg.type, &known(first).item(), Compares::for_equality);
      return;
  }
}

void Inference::expect_items(const Expr& call, Expr& iterable, TypeKind kind) {
  flow_items(iterable, element_type_of(iterable), "an element");
  expect(Expr{.span = iterable.span, .type = iterable.element_type}, kind,
         concat("each element for ", call.builtin->name, "()"));
}

void Inference::result_of(const Expr& call) {
  const auto give = [&](Classes classes) { return types_.give(call.type, classes); };
  const auto new_item = [&] {
    types_.shape(call.type, kind_of(call.builtin->makes));
    return give(call.builtin->makes)->items.front();
  };

  switch (call.builtin->returns) {
    case Returns::integer: give(kInt); break;
    case Returns::boolean: give(kBool); break;
    case Returns::string: give(kStr); break;
    case Returns::nothing: give(kNone); break;
    case Returns::integers: types_.give(new_item(), kInt); break;
    case Returns::strings: types_.give(new_item(), kStr); break;
    case Returns::edges:
      for (Type* end : shape_tuple(new_item(), 2)->items) types_.give(end, kInt);
      break;
    case Returns::item: flow_items(call.operand(), call.type, "an element"); break;
    case Returns::items:
      if (Type* item = new_item(); !call.operand().is(ExprKind::absent)) flow_items(call.operand(), item, "an element");
      break;
    case Returns::key:
      if (known(call.operand()).is_table()) types_.flow(&known(call.operand()).item(), call.type);
      break;
    case Returns::same: types_.flow(call.operand().type, call.type, kNone); break;
    case Returns::inferred:
    case Returns::never: break;
  }
}

void Inference::own_rule(Expr& call) {
  using enum Builtin;
  switch (call.builtin->form) {
    case value_of: return position_arguments(call);
    case enumerate:
    case zip: return tuples_of_items(call);
    case to_int: return conversion_to_int(call);
    case len: return length(call);
    case count: return refuse_bounds_of_count(call);
    case min:
    case max: return extreme(call);
    case Builtin::sum: return Inference::sum(call);
    case Builtin::next: return Inference::next(call);
    case clear:
    case copy: return method_of_container(call);
    case to_dict: return dict_from(call);
    case Builtin::new_dict: return Inference::new_dict(call);
    case Builtin::view: return Inference::view(call);
    case Builtin::get: return Inference::get(call);
    case new_cell: types_.shape(call.type, TypeKind::cell); return;
    case abs:
      expect(call.operand(), TypeKind::number, role_in(call, 0));
      types_.give(call.type, known(call.operand()).classes & kInfinity);
      return;
    case sort:
    case sorted:
      if (const Type& list = known(call.is(sort) ? call.operand() : call); list.is(TypeKind::list)) {
        check_comparable(call, &list.item(), &list.item(), Compares::for_order);
      }
      return;
    case to_set:
      if (call.operand().element_type != nullptr) check_key(call.operand(), call.operand().element_type);
      return;
    case remember:
      check_storable(call.span, call.args.back().type, "a cached result");
      if (known(call.operand()).is(TypeKind::dict)) types_.flow(call.args.back().type, &known(call.operand()).mapped());
      return types_.flow(call.args.back().type, call.type);
    case show_as:
      // The resolver has taken away an argument that is right.
      if (call.operand().is(ExprKind::absent)) return;
      throw error(call.operand().span, "show_as() takes the name of a function that is defined outside all others",
                  "that function has the parameters of move(), and returns the rows of a board");

    // These have a lowering of their own, but the table gives their types.
    // clang-format off
    case plain: case all: case any: case choose: case endswith: case extend: case gcd: case index: case iter: case lose:
    case ord: case pow: case range: case require: case reversed: case split: case spread: case startswith: case to_bool:
    case to_list: case to_str: case win: case xor_of: return;
      // clang-format on
  }
}

void Inference::position_arguments(const Expr& call) {
  const std::vector<Expr>& args = call.args;
  if (args.size() - 1 != program_.position->items.size()) {
    throw error(call.span, concat("value_of() takes a position of ", counted(program_.position->items.size(), "value")),
                "pass each as an argument of its own, and the player as mover=BOB");
  }
  for (std::size_t k = 0; k + 1 < args.size(); ++k) {
    flow(args[k], program_.position->items[k], "this value of the position");
  }
}

// `enumerate` or `zip`.
void Inference::tuples_of_items(const Expr& call) {
  const Type* tuple = shape_tuple(types_.give(call.type, kList)->items.front(), call.args.size());
  if (call.is(Builtin::enumerate)) {
    types_.give(&tuple->item(0), kInt);
    return flow_items(call.operand(), &tuple->item(1), "an element");
  }
  for (std::size_t k = 0; k < call.args.size(); ++k) flow_items(call.args[k], &tuple->item(k), "an element");
}

void Inference::conversion_to_int(const Expr& call) {
  const Expr& value = call.operand();
  if (known(value).is(TypeKind::unknown)) return;

  const bool has_base = !call.args.back().is(ExprKind::absent);
  expect(value, has_base || known(value).is(TypeKind::string) ? TypeKind::string : TypeKind::number, role_in(call, 0));
}

void Inference::length(const Expr& call) {
  const Expr& sequence = call.operand();
  const Type& type = known(sequence);
  if (type.is(TypeKind::unknown) && may_guess()) types_.list_item(sequence.type);
  if (type.is(TypeKind::number)) throw error(sequence.span, "an int has no len()", "len(str(n)) counts its digits");
  if (type.is(TypeKind::iterator) || type.is(TypeKind::function)) {
    throw error(sequence.span, concat(type_name(type), " has no len()"), type.is(TypeKind::iterator) ? kMakeList : "");
  }
}

void Inference::refuse_bounds_of_count(const Expr& call) const {
  const Type& receiver = known(call.operand());
  if (!receiver.is(TypeKind::list) && !receiver.is(TypeKind::tuple)) return;

  for (const Expr& bound : std::span(call.args).subspan(2)) {
    if (bound.is_default) continue;
    throw error(bound.span, concat("count() of a ", receiver.may_be(kTuple) ? "tuple" : "list", " takes one argument"),
                "count in a slice, as in a[start:end].count(x)");
  }
}

// `min` or `max`.
void Inference::extreme(const Expr& call) {
  const Expr& fallback = call.args.back();
  const std::string role = concat("the result of ", call.text, "()");
  std::span<const Expr> values = call.args;
  if (call.picks_from_one_iterable()) {
    flow_items(call.operand(), call.type, role);
    values = values.subspan(1);
  } else if (!fallback.is(ExprKind::absent)) {
    throw error(fallback.span, "'default=' goes with one sequence, not with several values");
  }

  for (const Expr& value : values) {
    if (!value.is(ExprKind::absent)) flow(value, call.type, role);
  }
  check_comparable(call, call.type, call.type, Compares::for_order);
}

void Inference::sum(Expr& call) {
  const Expr items{.span = call.operand().span, .type = element_type_of(call.operand())};
  const Expr& start = call.args.back();
  if (known(start).is(TypeKind::unknown) && !may_guess()) return;

  if (known(start).is(TypeKind::tuple)) types_.widen(start.type);
  const TypeKind kind = known(start).is(TypeKind::list) ? TypeKind::list : TypeKind::number;
  if (known(start).may_be(kTuple)) types_.widen(items.type);
  expect(start, kind, "the start of a sum");
  expect(items, kind, "each element for sum()");
  if (kind == TypeKind::number) {
    types_.give(call.type, kInt | ((known(start).classes | known(items).classes) & kInfinity));
    return;
  }

  // With no items, the result is the start itself.
  flow(start, start.type, call.type, "the joined list", kNone);
  flow_items(items, types_.list_item(call.type), "an element of the joined list");
}

void Inference::next(const Expr& call) {
  const Expr& source = call.operand();
  const bool runs_in_place = source.is_lazy() && !source.is(Builtin::range);
  if (!runs_in_place && !known(source).is(TypeKind::unknown) && !known(source).is(TypeKind::iterator)) {
    throw error(source.span, concat("next() takes an iterator, not ", type_name(known(source))), "iter(...) makes one");
  }
  if (!call.args.back().is(ExprKind::absent)) flow(call.args.back(), call.type, "the result of next()");
}

// `clear` or `copy`.
void Inference::method_of_container(const Expr& call) {
  const Expr& container = call.operand();
  const Type& type = known(container);
  if (call.is(Builtin::clear)) return expect_changeable(container, role_in(call, 0));

  if (type.is(TypeKind::dict)) expect_class(container, kMappings, role_in(call, 0));
  if (type.is_table()) return types_.flow(container.type, call.type, kNone);

  expect_class(container, kList | kDeque | kRange, role_in(call, 0));
  if (!type.is(TypeKind::list)) return;
  flow_items(container, types_.list_item(call.type), "an element");
  types_.give(call.type, type.own_classes());
}

}  // namespace whowins::lang
