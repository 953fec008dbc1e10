#include "backend/vm/compiler.hpp"
#include "backend/vm/natives/natives.hpp"

namespace whowins::vm {
namespace {

using lang::Builtin;
using lang::ExprKind;
using lang::Operator;

// For the built-ins that are one native call on their arguments in order.
NativeCall plain_call(const lang::Expr& call) {
  using enum Builtin;
  const Type* subject = call.args.empty() ? nullptr : call.args[0].type;
  const bool of_string = subject != nullptr && subject->is(TypeKind::string);
  const Int site = call.span.end;
  switch (call.builtin) {
    case read: return {natives::read, nullptr, site};
    case read_list: return {natives::read_list, nullptr, site};
    case read_word: return {natives::read_word, nullptr, site};
    case read_choice: return {natives::read_choice, nullptr, site};
    case read_permutation: return {natives::read_permutation, nullptr, site};
    case read_edges: return {natives::read_edges, nullptr, site};
    case read_tree: return {natives::read_tree, nullptr, site};
    case end_line: return {natives::note_layout, nullptr, static_cast<Int>(game::Layout::line_end)};
    case case_number: return {natives::case_number};
    case isqrt: return {natives::isqrt};
    case is_prime: return {natives::is_prime};
    case divisors: return {natives::divisors};
    case mex: return {natives::mex};
    case abs: return {natives::abs};
    case bin: return {natives::bin};
    case chr: return {natives::chr};
    case ord: return {natives::ord};
    case pow: return {natives::pow};
    case sorted: return {natives::sorted, &call.type->item()};
    case to_str: return {natives::text_of, subject};
    case copy: return {natives::copy};
    case count: return {of_string ? natives::count_parts : natives::count, call.args[1].type};
    case index: return {of_string ? natives::find : natives::index, call.args[1].type, 2};
    case insert: return {natives::insert};
    case pop: return {natives::pop};
    case remove: return {natives::remove, call.args[1].type};
    case reverse: return {natives::reverse};
    case sort: return {natives::sort, &call.args[0].type->item()};
    case startswith: return {natives::has_end, call.args[1].type, 1};
    case endswith: return {natives::has_end, call.args[1].type, -1};
    case find: return {natives::find, nullptr, 1};
    case rfind: return {natives::find, nullptr, -1};
    case join: return {natives::join};
    case lstrip: return {natives::strip, nullptr, natives::kLeft};
    case rstrip: return {natives::strip, nullptr, natives::kRight};
    case strip: return {natives::strip, nullptr, natives::kLeft | natives::kRight};
    case replace: return {natives::replace};
    case split: return {natives::split};
    case bit_count: return {natives::bit_count};
    default: return {natives::bit_length};
  }
}

}  // namespace

void FunctionCompiler::builtin(const Expr& call, Register target) {
  using enum Builtin;
  const std::vector<Expr>& args = call.args;
  if (game_builtin(call, target)) return;
  if (call.is_lazy()) return gather(call, target);
  switch (call.builtin) {
    case all:
    case any: return quantifier(call, target);
    case sum:
    case xor_of: return total(call, target);
    case min:
    case max: return extreme(call, target);
    case to_bool: return truth_value(args[0], target);
    case len:
      if (!args[0].is(range)) return emit(call.span, Op::length, target, value(args[0]));
      start_range(args[0], temporary(3));
      return move(call.span, target, top_ - 2);
    case to_list: return args[0].is(ExprKind::absent) ? emit(call.span, Op::make, target) : gather(args[0], target);
    case append: {
      const Register list = value(args[0]);
      return emit(call.span, Op::append, list, value(args[1]));
    }
    case Builtin::extend: return FunctionCompiler::extend(value(args[0]), args[1]);
    case gcd:
      constant(call.span, target, 0);
      for (const Expr& arg : args) native_on(call.span, target, {target, value(arg)}, {natives::gcd});
      return;
    case divmod: {
      const Register first = arguments(args);
      const Register both = temporary(2);
      emit(call.span, Op::floor_divide, both, first, first + 1);
      emit(call.span, Op::modulo, both + 1, first, first + 1);
      return emit(call.span, Op::make, target, both, 2);
    }
    case to_int: {
      if (!args[0].type->is(TypeKind::string)) return compute(args[0], target);
      const Register first = arguments(args);
      if (args[1].is(ExprKind::absent)) constant(call.span, first + 1, 10);
      return native(call.span, target, first, {natives::to_int});
    }
    default: return native_builtin(call, target);
  }
}

void FunctionCompiler::native_builtin(const Expr& call, Register target) {
  using enum Builtin;
  const std::vector<Expr>& args = call.args;
  if (call.is(to_str) && args[0].is(ExprKind::absent))
    return compute(Expr{.kind = ExprKind::string, .span = call.span}, target);
  const Register first = top_;
  for (std::size_t k = 0; k < args.size(); ++k) {
    const Register place = temporary();
    const lang::BuiltinInfo& builtin = info(call.builtin);
    if (builtin.letter(k) == 't' && !args[k].is(ExprKind::integer)) {
      truth_value(args[k], place);
    } else {
      builtin.takes_iterable(k) && args[k].type->is(TypeKind::string) ? gather(args[k], place)
                                                                      : compute(args[k], place);
    }
  }
  if (call.is(pow) && args[2].is(ExprKind::absent)) return emit(call.span, Op::power, target, first, first + 1);
  native(call.span, target, first, plain_call(call));
}

bool FunctionCompiler::game_builtin(const Expr& call, Register target) {
  using enum Builtin;
  switch (call.builtin) {
    case require: {
      const Label holds = label();
      jump_if(call.args[0], true, holds);
      emit(call.span, Op::reject);
      place(holds);
      break;
    }
    case Builtin::choose: FunctionCompiler::choose(call, target); break;
    case stop: emit(call.span, Op::stop); break;
    case set_turn: emit(call.span, Op::set_turn, value(call.args[0])); break;
    case score: emit(call.span, Op::score, value(call.args[0])); break;
    case finish: emit(call.span, Op::finish, value(call.args[0])); break;
    case turn: emit(call.span, Op::turn, target); break;
    case win:
    case lose:
      emit(call.span, Op::turn, target);
      if (call.is(lose)) emit(call.span, Op::negate, target, target);
      emit(call.span, Op::finish, target);
      break;
    case value_of: {
      const Register first = arguments(call.args);
      const auto size = static_cast<std::int32_t>(call.args.size() - 1);
      emit(call.span, Op::make, first, first, size);
      emit(call.span, Op::value_of, target, first, first + size);
      break;
    }
    default: return false;
  }
  return true;
}

void FunctionCompiler::choose(const Expr& call, Register target) {
  const Expr& options = call.args[0];
  const bool is_range = options.is(Builtin::range);
  const Register source = is_range ? temporary(3) : gathered(options);
  if (is_range) start_range(options, source);
  code_.option_types[code_.instructions.size()] = call.type;
  emit(call.span, is_range ? Op::choose_number : Op::choose_element, target, source, top_);
}

void FunctionCompiler::quantifier(const Expr& call, Register target) {
  const bool decisive = call.is(Builtin::any);
  const Type& iterable = *call.args[0].type;
  const Label decided = label();
  constant(call.span, target, Int{decisive});
  for_each(call.args[0], [&](const Item& item, Label) {
    jump_if_true(call.span, built(call.span, item), element_type(iterable), decisive, decided);
  });
  constant(call.span, target, Int{!decisive});
  place(decided);
}

void FunctionCompiler::total(const Expr& call, Register target) {
  const Expr& iterable = call.args[0];
  const bool is_sum = call.is(Builtin::sum);
  if (call.type->is(TypeKind::list)) {
    gather(call.args[1], target);
    return for_each(iterable, [&](const Item& item, Label) {
      native_on(call.span, target, {target, item.value}, {natives::extend});
    });
  }
  if (iterable.is_lazy()) {
    constant(call.span, target, 0);
    for_each(iterable, [&](const Item& item, Label) {
      emit(call.span, is_sum ? Op::add : Op::bit_xor, target, target, item.value);
    });
  } else {
    native(call.span, target, value(iterable), {is_sum ? natives::sum : natives::xor_of});
  }
  if (is_sum && (!call.args[1].is(ExprKind::integer) || call.args[1].value != 0))
    emit(call.span, Op::add, target, target, value(call.args[1]));
}

void FunctionCompiler::extreme(const Expr& call, Register target) {
  const std::span<const Expr> values = std::span(call.args).first(call.args.size() - 1);
  const Int direction = call.is(Builtin::max) ? 1 : -1;
  if (values.size() > 1 && call.type->is(TypeKind::number)) {
    compute(values[0], target);
    for (const Expr& rival : values.subspan(1)) {
      const Scope scope(*this);
      const Label keep = label();
      const Register other = value(rival);
      jump_if_order(call.span, direction > 0 ? Operator::greater_equal : Operator::less_equal, target, other, keep);
      move(call.span, target, other);
      place(keep);
    }
    return;
  }
  const Register first = temporary(2);
  if (values.size() > 1) {
    emit(call.span, Op::make, first, arguments(values), static_cast<std::int32_t>(values.size()));
  } else {
    move(call.span, first, gathered(values[0]));
  }
  compute(call.args.back(), first + 1);
  native(call.span, target, first,
         {natives::extreme, call.type, call.args.back().is(ExprKind::absent) ? direction : 2 * direction});
}

}  // namespace whowins::vm
