// The types of calls of built-ins. The table says enough for most, and the others have a rule here.
#include "base/text.hpp"
#include "lang/check/inference.hpp"
#include "lang/check/names.hpp"
#include "lang/syntax/parser.hpp"

namespace whowins::lang {
namespace {

std::string role_in(const Expr& call, std::size_t index) {
  const BuiltinInfo& builtin = *call.builtin;
  return builtin.is_method() && index == 0 ? concat("what stands before ", builtin.name, "()")
                                           : concat("this argument of ", builtin.name, "()");
}

// The definition is compiled by itself, so that no name of the file can reach it. Every place in it becomes the call's.
Function defining_function(const Expr& call) {
  const SourceFile file("<built-in>", call.builtin->definition);
  Module module = parse(file);
  resolve_names(file, module);

  Function function = std::move(module.functions.front());
  function.is_builtin = true;
  function.span = call.span;
  for (Expr& parameter : function.parameters) parameter.span = call.span;
  walk_statements(function.body, [&](Stmt& stmt) { stmt.span = call.span; });
  walk(function.body, [&](Expr& expr) { expr.span = call.span; });
  return function;
}

}  // namespace

void Inference::builtin(Expr& call) {
  for (std::size_t k = 0; k < call.args.size(); ++k) argument(call, k);
  if (!call.builtin->definition.empty()) pass_to_definition(call);
  own_rule(call);
  result_of(call);
}

void Inference::argument(Expr& call, std::size_t index) {
  Expr& arg = call.args[index];
  const Expr& first = call.args.front();
  const Accepts accepts = call.builtin->accepts(index, call.args.size());
  if (arg.is(ExprKind::absent)) return;
  if (accepts == Accepts::truth) return truth(arg);
  if (infer(arg)->is(TypeKind::none)) throw error(arg.span, "this returns nothing, so it has no value to use");

  switch (accepts) {
    case Accepts::anything:
    case Accepts::truth: return;
    case Accepts::outcome:
      expect(arg, TypeKind::number, role_in(call, index));
      if (!known(arg).may_be_bool()) return;
      throw error(arg.span, concat(call.text, "() cannot take a bool"), "write 'ALICE if ... else BOB'");
    case Accepts::integer: return expect(arg, TypeKind::number, role_in(call, index));
    case Accepts::affix:
      if (known(arg).is(TypeKind::tuple)) return match_items(arg, str_, arg);
      [[fallthrough]];
    case Accepts::string: return expect(arg, TypeKind::string, role_in(call, index));
    case Accepts::printable: return check_printable(arg, arg.type);
    case Accepts::list: return expect(arg, TypeKind::list, role_in(call, index));
    case Accepts::sequence:
      if (call.builtin->is_method() && known(arg).is(TypeKind::number))
        expect(arg, TypeKind::list, role_in(call, index));
      [[fallthrough]];
    case Accepts::iterable: return flow_items(arg, element_type_of(arg), "an element");
    case Accepts::integers: return expect_items(call, arg, TypeKind::number);
    case Accepts::strings: return expect_items(call, arg, TypeKind::string);
    case Accepts::new_item:
      if (known(first).is(TypeKind::list)) flow(arg, types_.list_item(first.type), "an element of the list");
      return;
    case Accepts::new_items:
      flow_items(arg, element_type_of(arg), "an element");
      if (known(first).is(TypeKind::list)) flow_items(arg, types_.list_item(first.type), "an element of the list");
      return;
    case Accepts::comparable_item: return match_items(arg, arg.type, first);
  }
}

void Inference::expect_items(const Expr& call, const Expr& iterable, TypeKind kind) {
  flow_items(iterable, element_type_of(iterable), "an element");
  expect(Expr{.span = iterable.span, .type = element_type_of(iterable)}, kind,
         concat("each element for ", call.builtin->name, "()"));
}

// Each call gets a typed copy of the definition, so that an error in it can point to that call.
void Inference::pass_to_definition(Expr& call) {
  if (!call.has_typed_callee) {
    call.has_typed_callee = true;
    call.callee = instantiate(defining_function(call), {.caller = current_, .call = call.span});
  }
  pass_arguments(call);
}

void Inference::result_of(const Expr& call) {
  const bool has_first = !call.args.empty() && !call.args.front().is(ExprKind::absent);
  switch (call.builtin->returns) {
    case Returns::integer: return types_.flow(int_, call.type);
    case Returns::boolean: return types_.flow(bool_, call.type);
    case Returns::string: return types_.flow(str_, call.type);
    case Returns::nothing: types_.shape(call.type, TypeKind::none); return;
    case Returns::integers: return types_.flow(int_, types_.list_item(call.type));
    case Returns::strings: return types_.flow(str_, types_.list_item(call.type));
    case Returns::edges:
      for (Type* end : types_.shape(types_.list_item(call.type), TypeKind::tuple, 2)->items) types_.flow(int_, end);
      return;
    case Returns::item: return flow_items(call.operand(), call.type, "an element");
    case Returns::items: {
      Type* item = types_.list_item(call.type);
      if (has_first) flow_items(call.operand(), item, "an element");
      return;
    }
    case Returns::inferred:
      if (call.has_typed_callee) flow(call, program_.functions[call.callee].result, call.type, "the call");
      return;
    case Returns::never: return;
  }
}

void Inference::own_rule(Expr& call) {
  using enum Builtin;
  switch (call.builtin->form) {
    case value_of: return position_arguments(call);
    case range: types_.list_item(call.type); return types_.mark_as_range(call.type);
    case enumerate:
    case zip: return tuples_of_items(call);
    case to_int: return conversion_to_int(call);
    case len: return length(call);
    case count: return refuse_bounds_of_count(call);
    case min:
    case max: return extreme(call);
    case Builtin::sum: return Inference::sum(call);

    // These have a lowering of their own, but the table gives their types.
    // clang-format off
    case plain: case all: case any: case choose: case endswith: case extend: case gcd: case index: case ord: case pow:
    case require: case reversed: case sorted: case split: case startswith: case to_bool: case to_list: case to_str:
    case xor_of: return;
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
  const Type* tuple = types_.shape(types_.list_item(call.type), TypeKind::tuple, call.args.size());
  if (call.is(Builtin::enumerate)) {
    types_.flow(int_, tuple->items.front());
    return flow_items(call.operand(), tuple->items.back(), "an element");
  }
  for (std::size_t k = 0; k < call.args.size(); ++k) flow_items(call.args[k], tuple->items[k], "an element");
}

void Inference::conversion_to_int(const Expr& call) {
  const Expr& value = call.operand();
  if (known(value).is(TypeKind::unknown)) return;

  const bool has_base = !call.args.back().is(ExprKind::absent);
  expect(value, has_base || known(value).is(TypeKind::string) ? TypeKind::string : TypeKind::number, role_in(call, 0));
}

void Inference::length(const Expr& call) {
  const Expr& sequence = call.operand();
  if (known(sequence).is(TypeKind::number)) {
    throw error(sequence.span, "an int has no len()", "len(str(n)) counts its digits");
  }
  if (known(sequence).is(TypeKind::unknown) && may_guess_) types_.list_item(sequence.type);
}

void Inference::refuse_bounds_of_count(const Expr& call) const {
  const Type& receiver = known(call.operand());
  if (!receiver.is(TypeKind::list) && !receiver.is(TypeKind::tuple)) return;

  for (const Expr& bound : std::span(call.args).subspan(2)) {
    if (bound.is_default) continue;
    throw error(bound.span,
                concat("count() of a ", receiver.is(TypeKind::list) ? "list" : "tuple", " takes one argument"),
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
  // This refuses what cannot be compared.
  match(call, call.type, call.type);
}

void Inference::sum(const Expr& call) {
  const Expr items{.span = call.operand().span, .type = element_type_of(call.operand())};
  const Expr& start = call.args.back();
  if (known(start).is(TypeKind::unknown) && !may_guess_) return;

  const TypeKind kind = known(start).is(TypeKind::list) ? TypeKind::list : TypeKind::number;
  expect(start, kind, "the start of a sum");
  expect(items, kind, "each element for sum()");
  if (kind == TypeKind::number) return types_.flow(int_, call.type);

  for (const Expr* part : {&start, &items}) {
    flow_items(*part, types_.list_item(call.type), "an element of the joined list");
  }
}

}  // namespace whowins::lang
