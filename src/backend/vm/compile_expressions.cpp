#include <algorithm>

#include "backend/vm/compiler.hpp"
#include "backend/vm/natives/natives.hpp"

namespace whowins::vm {
namespace {

using lang::ExprKind;
using lang::Operator;

bool is_small_number(const lang::Expr& expr) {
  return (expr.is(ExprKind::integer) || expr.is(ExprKind::boolean)) && magnitude(expr.value) < UInt{1} << 31;
}

// A string that is known to have one character, so that its code can stand for it.
bool is_one_character(const lang::Expr& expr) {
  return (expr.is(ExprKind::string) && expr.text.size() == 1) ||
         (expr.is(ExprKind::index) && expr.args[0].type->is(TypeKind::string));
}

// Both enumerations list the operations in the same order.
Op counterpart(Operator op, Operator first, Op first_op) {
  return static_cast<Op>(static_cast<int>(first_op) + static_cast<int>(op) - static_cast<int>(first));
}

}  // namespace

const Type& element_type(const Type& sequence) {
  static const Type number{.kind = TypeKind::number};
  return sequence.is(TypeKind::string) ? sequence : sequence.items.empty() ? number : *sequence.items[0];
}

FunctionCompiler::Register FunctionCompiler::value(const Expr& expr) {
  if (!expr.is(ExprKind::local)) {
    const Register target = temporary();
    compute(expr, target);
    return target;
  }
  const lang::Variable& variable = function_.variables[expr.index];
  if (variable.may_be_unset) emit(expr.span, Op::check_set, set_flags_[variable.slot].value_or(0));
  return static_cast<Register>(variable.slot);
}

FunctionCompiler::Register FunctionCompiler::arguments(std::span<const Expr> args) {
  const Register first = top_;
  for (const Expr& arg : args) compute(arg, temporary());
  return first;
}

void FunctionCompiler::compute(const Expr& expr, Register target) {
  const Scope scope(*this);
  switch (expr.kind) {
    case ExprKind::string:
      code_.literals.push_back(expr.text);
      return emit(expr.span, Op::literal, target, static_cast<std::int32_t>(code_.literals.size() - 1));
    case ExprKind::format: return format(expr, target);
    case ExprKind::list:
    case ExprKind::tuple:
      return emit(expr.span, Op::make, target, arguments(expr.args), static_cast<std::int32_t>(expr.args.size()));
    case ExprKind::unary:
      return emit(expr.span,
                  expr.op == Operator::negate   ? Op::negate
                  : expr.op == Operator::invert ? Op::invert
                                                : Op::move,
                  target, value(expr.args[0]));
    case ExprKind::binary: return binary(expr, target, value(expr.args[0]));
    case ExprKind::logical_and:
    case ExprKind::logical_or: {
      if (expr.only_truth) return truth_value(expr, target);
      const Label after = label();
      compute(expr.args[0], target);
      jump_if_true(expr.span, target, *expr.args[0].type, expr.is(ExprKind::logical_or), after);
      compute(expr.args[1], target);
      return place(after);
    }
    case ExprKind::compare:
    case ExprKind::logical_not: return truth_value(expr, target);
    case ExprKind::conditional: {
      const Label otherwise = label();
      const Label after = label();
      jump_if(expr.args[0], false, otherwise);
      compute(expr.args[1], target);
      jump(expr.span, Op::jump, after);
      place(otherwise);
      compute(expr.args[2], target);
      return place(after);
    }
    case ExprKind::index:
      element(expr, target);
      return expr.args[0].type->is(TypeKind::string) ? emit(expr.span, Op::character, target, target) : void();
    case ExprKind::slice: return native(expr.span, target, slice_arguments(expr), slice_call(expr, natives::slice));
    case ExprKind::comprehension:
    case ExprKind::generator: return gather(expr, target);
    case ExprKind::local: return move(expr.span, target, value(expr));
    case ExprKind::global: return emit(expr.span, Op::load_global, target, static_cast<std::int32_t>(expr.index));
    case ExprKind::call: return call(expr, target);
    case ExprKind::builtin: return builtin(expr, target);
    default: return constant(expr.span, target, expr.value);
  }
}

void FunctionCompiler::binary(const Expr& expr, Register target, Register left) {
  const Scope scope(*this);
  const Expr& right = expr.args[1];
  if (expr.type->is_sequence()) return sequence_operation(expr, target, left);
  if (is_small_number(right) && (expr.op == Operator::add || expr.op == Operator::subtract)) {
    return emit(expr.span, Op::add_number, target, left,
                static_cast<std::int32_t>(expr.op == Operator::add ? right.value : -right.value));
  }
  emit(expr.span, counterpart(expr.op, Operator::add, Op::add), target, left, value(right));
}

void FunctionCompiler::sequence_operation(const Expr& expr, Register target, Register left) {
  const Register right = value(expr.args[1]);
  if (expr.op == Operator::add) {
    return native_on(expr.span, target, {left, right},
                     {expr.type->is(TypeKind::string) ? natives::append_string : natives::concatenate});
  }
  const bool sequence_first = expr.args[0].type->is_sequence();
  native_on(expr.span, target, {sequence_first ? left : right, sequence_first ? right : left}, {natives::repeat});
}

// Of a string, this gives the character's code.
void FunctionCompiler::element(const Expr& expr, Register target) {
  const Type& type = *expr.args[0].type;
  const Expr& index = expr.args[1];
  const Register object = value(expr.args[0]);
  if (type.is(TypeKind::tuple) && index.is(ExprKind::integer)) {
    return emit(expr.span, Op::field, target, object,
                static_cast<std::int32_t>(floor_remainder<Int>(index.value, std::ssize(type.items))));
  }
  emit(expr.span, Op::element, target, object, value(index));
}

FunctionCompiler::Register FunctionCompiler::slice_arguments(const Expr& slice, std::size_t extra) {
  const Register first = top_;
  for (const Expr& arg : slice.args) {
    const Register place = temporary();
    if (!arg.is(ExprKind::absent)) compute(arg, place);
  }
  if (slice.args[3].is(ExprKind::absent)) constant(slice.span, first + 3, 1);
  temporary(extra);
  return first;
}

NativeCall FunctionCompiler::slice_call(const Expr& slice, Native function) {
  const auto flag = [](bool holds, Int bit) { return holds ? bit : 0; };
  return {function, nullptr,
          flag(!slice.args[1].is(ExprKind::absent), natives::kHasStart) |
              flag(!slice.args[2].is(ExprKind::absent), natives::kHasStop) |
              flag(slice.args[0].type->is(TypeKind::string), natives::kOfString)};
}

void FunctionCompiler::call(const Expr& expr, Register target) {
  const Register first = temporary(kLinkRegisters + expr.args.size()) + kLinkRegisters;
  for (const Expr& arg : expr.args) compute(arg, first + static_cast<Register>(arg.parameter));
  emit(expr.span, Op::call, target, first, static_cast<std::int32_t>(expr.index));
}

void FunctionCompiler::format(const Expr& expr, Register target) {
  const Register text = temporary(2);
  compute(Expr{.kind = ExprKind::string, .span = expr.span}, text);
  for (const Expr& part : expr.args) {
    compute(part, text + 1);
    native(part.span, text + 1, text + 1, {natives::text_of, part.type});
    native(part.span, text, text, {natives::append_string});
  }
  move(expr.span, target, text);
}

void FunctionCompiler::truth_value(const Expr& expr, Register target) {
  const Label after = label();
  constant(expr.span, target, 0);
  jump_if(expr, false, after);
  constant(expr.span, target, 1);
  place(after);
}

void FunctionCompiler::jump_if(const Expr& condition, bool truth, Label target) {
  const Scope scope(*this);
  if (condition.is(ExprKind::logical_not)) return jump_if(condition.args[0], !truth, target);
  if (condition.is(ExprKind::compare)) return jump_if_comparison(condition, truth, target);
  if (!condition.is(ExprKind::logical_and) && !condition.is(ExprKind::logical_or)) {
    return jump_if_true(condition.span, value(condition), *condition.type, truth, target);
  }
  const bool decisive = condition.is(ExprKind::logical_or);
  const Label after = label();
  jump_if(condition.args[0], decisive, decisive == truth ? target : after);
  jump_if(condition.args[1], truth, target);
  place(after);
}

void FunctionCompiler::jump_if_true(lang::Span span, Register value, const Type& type, bool truth, Label target) {
  const Scope scope(*this);
  if (type.is(TypeKind::none)) return truth ? void() : jump(span, Op::jump, target);
  if (type.is_sequence()) {
    const Register object = std::exchange(value, temporary());
    emit(span, Op::length, value, object);
  }
  jump_if_number(span, truth ? Operator::not_equal : Operator::equal, value, 0, target);
}

void FunctionCompiler::jump_if_number(lang::Span span, Operator op, Register left, std::int32_t number, Label target) {
  jump(span, counterpart(op, Operator::equal, Op::jump_equal_number), target, left, number);
}

void FunctionCompiler::jump_if_order(lang::Span span, Operator op, Register left, Register right, Label target) {
  if (op < Operator::greater) return jump(span, counterpart(op, Operator::equal, Op::jump_equal), target, left, right);
  jump(span, op == Operator::greater ? Op::jump_less : Op::jump_less_equal, target, right, left);
}

void FunctionCompiler::jump_if_sequences(lang::Span span, Operator op, Register left, Register right, const Type& type,
                                         Label target) {
  const Register result = temporary();
  const bool is_equality = op == Operator::equal || op == Operator::not_equal;
  native_on(span, result, {left, right}, {is_equality ? natives::same : natives::order, &type});
  jump_if_number(span, op, result, is_equality ? 1 : 0, target);
}

FunctionCompiler::Register FunctionCompiler::character_code(const Expr& expr) {
  const Register code = temporary();
  const Scope scope(*this);
  expr.is(ExprKind::string) ? constant(expr.span, code, expr.text[0]) : element(expr, code);
  return code;
}

void FunctionCompiler::jump_if_comparison(const Expr& chain, bool truth, Label target) {
  const bool by_codes =
      std::ranges::all_of(chain.args, is_one_character) && std::ranges::max(chain.comparisons) < Operator::in;
  const auto operand = [&](const Expr& side) { return by_codes ? character_code(side) : value(side); };
  const Label after = label();
  Register left = operand(chain.args[0]);
  for (std::size_t k = 0; k < chain.comparisons.size(); ++k) {
    // Every link but the last can only make the chain false.
    const bool is_last = k + 1 == chain.comparisons.size();
    const bool wanted = is_last && truth;
    const Label exit = is_last || !truth ? target : after;
    const Expr& side = chain.args[k + 1];
    if (chain.comparisons[k] >= Operator::in) {
      const Register held = is_last && side.is_lazy() ? -1 : value(side);
      jump_if_member(chain.args[k], left, side, held, wanted == (chain.comparisons[k] == Operator::in), exit);
      left = held;
      continue;
    }
    const Operator op = wanted ? chain.comparisons[k] : opposite(chain.comparisons[k]);
    if (is_last && is_small_number(side)) {
      jump_if_number(chain.span, op, left, static_cast<std::int32_t>(side.value), exit);
      break;
    }
    const Register right = operand(side);
    if (by_codes || side.type->is(TypeKind::number)) {
      jump_if_order(chain.span, op, left, right, exit);
    } else {
      jump_if_sequences(chain.span, op, left, right, *side.type, exit);
    }
    left = right;
  }
  place(after);
}

// `held` is the container's register, or -1 for a lazy one.
void FunctionCompiler::jump_if_member(const Expr& element, Register value, const Expr& container, Register held,
                                      bool truth, Label target) {
  const Register found = temporary();
  const Scope scope(*this);
  if (held >= 0) {
    native_on(container.span, found, {held, value},
              {container.type->is(TypeKind::string) ? natives::has_substring : natives::contains, element.type});
  } else if (container.is(lang::Builtin::range)) {
    const Register state = temporary(4);
    start_range(container, state);
    move(container.span, state + 3, value);
    native(container.span, found, state, {natives::range_contains});
  } else {
    constant(container.span, found, 0);
    for_each(container, [&](const Item& item, Label done) {
      native_on(container.span, found, {built(container.span, item), value}, {natives::same, element.type});
      jump_if_number(container.span, Operator::not_equal, found, 0, done);
    });
  }
  jump_if_number(container.span, truth ? Operator::not_equal : Operator::equal, found, 0, target);
}

}  // namespace whowins::vm
