// Gives each primitive its instruction or its native function.
#include <array>

#include "backend/vm/compiler.hpp"
#include "backend/vm/natives/natives.hpp"

namespace whowins::vm {

// NOLINTNEXTLINE(readability-function-size): one line for each primitive
void FunctionCompiler::primitive(const ir::Expr& expr, Register target) {
  using enum ir::Primitive;
  const std::vector<ir::Expr>& operands = expr.operands;
  const auto with_result = [&](Op op) { instruction(op, expr, target); };
  const auto without_result = [&](Op op) { instruction(op, expr, std::nullopt); };
  const auto call = [&](Native function) { native(function, expr, target); };
  const auto call_on_items = [&](Native function) { native(function, expr, target, &operands.front().type->item()); };
  const auto call_on_table = [&](Native function) { native(function, expr, target, operands.front().type); };
  const auto with_number = [&](Op op, std::int32_t number) {
    emit(expr.span, op, target, value(operands.front()), number);
  };
  const auto is_on_string = [&] { return expr.type->is(TypeKind::string); };

  switch (expr.primitive) {
    case add:
    case subtract: return addition(expr, target);
    case multiply: return with_result(Op::multiply);
    case floor_divide: return with_result(Op::floor_divide);
    case modulo: return with_result(Op::modulo);
    case power: return with_result(Op::power);
    case bit_and: return with_result(Op::bit_and);
    case bit_or: return with_result(Op::bit_or);
    case bit_xor: return with_result(Op::bit_xor);
    case shift_left: return with_result(Op::shift_left);
    case shift_right: return with_result(Op::shift_right);
    case minimum: return with_result(Op::minimum);
    case maximum: return with_result(Op::maximum);
    case gcd: return call(natives::gcd);
    case extended_add: return call(natives::extended_add);
    case extended_multiply: return call(natives::extended_multiply);
    case negate: return with_result(Op::negate);
    case invert: return with_result(Op::invert);
    case abs: return call(natives::abs);
    case isqrt: return call(natives::isqrt);
    case is_prime: return call(natives::is_prime);
    case divisors: return call(natives::divisors);
    case bit_count: return call(natives::bit_count);
    case bit_length: return call(natives::bit_length);
    case modular_power: return call(natives::modular_power);

    case checked: return with_number(Op::checked, small_number(operands[1]).value());
    case unreserved: return with_number(Op::unreserved, small_number(operands[1]).value());
    case is_none:
    case logical_not:
    case equal:
    case not_equal:
    case less:
    case less_equal:
    case greater:
    case greater_equal: return truth_value(expr, target);

    case range_size: return call(natives::range_size);
    case range_list: return call(natives::range_list);
    case range_contains: return call(natives::range_contains);
    case range_item: return call(natives::range_item);

    case make_cell:
    case make_list:
    case make_tuple:
      return emit(expr.span, Op::make, target, in_a_row(operands), static_cast<std::int32_t>(operands.size()));
    case field: return with_number(Op::field, small_number(operands[1]).value());
    case length: return with_result(Op::length);
    case element: return with_result(Op::element);
    case check_length: return emit(expr.span, Op::check_length, value(operands[0]), small_number(operands[1]).value());
    case slice: return call(is_on_string() ? natives::slice_string : natives::slice);
    case concatenate: return call(is_on_string() ? natives::concatenate_strings : natives::concatenate);
    case repeat: return call(natives::repeat);
    case copy: return call(natives::copy);
    case sorted: return native(natives::sorted, expr, target, &expr.type->item());
    case contains: return native(natives::contains, expr, target, operands[1].type);
    case count: return native(natives::count, expr, target, operands[1].type);
    case index: return native(natives::index, expr, target, operands[1].type);
    case least: return native(natives::least, expr, target, expr.type);
    case greatest: return native(natives::greatest, expr, target, expr.type);
    case sum: return call(natives::sum);
    case xor_of: return call(natives::xor_of);
    case mex: return call(natives::mex);

    case collect:
    case append: return without_result(Op::append);
    case set_element: return without_result(Op::set_element);
    case extend: return call(natives::extend);
    case insert: return call(natives::insert);
    case pop: return call(natives::pop);
    case set_slice: return call(natives::set_slice);
    case erase_slice: return call(natives::erase_slice);
    case reverse: return call(natives::reverse);
    case sort: return call_on_items(natives::sort);

    case make_set: return native(natives::make_set, expr, target, expr.type);
    case make_dict: return call(natives::make_dict);
    case copy_table: return call_on_table(natives::copy_table);
    case table_size: return with_number(Op::field, 0);
    case keys: return call_on_table(natives::keys);
    case values: return call(natives::values);
    case first_key: return call_on_table(natives::first_key);
    case last_key: return call(natives::last_key);
    case has_key: return call_on_table(natives::has_key);
    case lookup: return call_on_table(natives::lookup);
    case lookup_or: return call_on_table(natives::lookup_or);
    case lookup_or_make: return FunctionCompiler::lookup_or_make(expr, target);
    case add_member: return call_on_table(natives::add_member);
    case set_entry: return call_on_table(natives::set_entry);
    case erase_key: return call_on_table(natives::erase_key);
    case clear_table: return call_on_table(natives::clear_table);
    case make_cache: return call(natives::make_cache);
    case remember: return call_on_table(natives::remember);
    case forget: return call(natives::forget);

    case load_cell: return call(natives::load_cell);
    case store_cell: return call(natives::store_cell);
    case call_value: return FunctionCompiler::call_value(expr, target);
    case advance: return FunctionCompiler::advance(expr, target);
    case current: return with_number(Op::field, kCurrentItem);

    case character: return with_result(Op::character);
    case chr: return call(natives::chr);
    case ord: return call(natives::ord);
    case characters: return call(natives::characters);
    case text_of: return native(natives::text_of, expr, target, operands[0].type);
    case spaced_text: return call_on_items(natives::spaced_text);
    case parse_int: return call(natives::parse_int);
    case bin: return call(natives::bin);
    case join: return call(natives::join);
    case has_part: return call(natives::has_part);
    case count_parts: return call(natives::count_parts);
    case find: return call(natives::find);
    case rfind: return call(natives::rfind);
    case index_of_part: return call(natives::index_of_part);
    case starts_with: return call(natives::starts_with);
    case ends_with: return call(natives::ends_with);
    case strip: return call(natives::strip);
    case lstrip: return call(natives::lstrip);
    case rstrip: return call(natives::rstrip);
    case split_at: return call(natives::split_at);
    case split_words: return call(natives::split_words);

    case read: return call(natives::read);
    case read_list: return call(natives::read_list);
    case read_word: return call(natives::read_word);
    case read_choice: return call(natives::read_choice);
    case read_permutation: return call(natives::read_permutation);
    case read_edges: return call(natives::read_edges);
    case read_tree: return call(natives::read_tree);
    case end_line: return emit(expr.span, Op::note_layout, static_cast<std::int32_t>(game::Layout::line_end));
    case limit_sum: return call(natives::limit_sum);
    case endless: return call(natives::endless);
    case stop: return without_result(Op::stop);
    case set_turn: return without_result(Op::set_turn);
    case score: return without_result(Op::score);
    case finish: return without_result(Op::finish);
    case turn: return with_result(Op::turn);
    case case_number: return call(natives::case_number);

    case value_of: return FunctionCompiler::value_of(expr, target);
    case choose_item:
    case choose_number: return choose(expr, target);
    case reject: return without_result(Op::reject);
    case fail: return call(natives::fail);

    // The machine has choice points, so its choices are never unfolded.
    case offer:
    case points_scored:
    case next_mover:
    case next_way:
    case undo_item:
    case undo_all: break;
  }
}

// An instruction whose fields are the target, if it has one, and then the operands.
void FunctionCompiler::instruction(Op op, const ir::Expr& expr, std::optional<Register> target) {
  std::array<Register, 3> fields{};
  std::size_t filled = 0;
  if (target) fields.at(filled++) = *target;
  for (const ir::Expr& operand : expr.operands) fields.at(filled++) = value(operand);
  emit(expr.span, op, fields[0], fields[1], fields[2]);
}

void FunctionCompiler::addition(const ir::Expr& expr, Register target) {
  const bool adds = expr.is(ir::Primitive::add);
  if (const std::optional<std::int32_t> number = small_number(expr.operands.back())) {
    return emit(expr.span, Op::add_number, target, value(expr.operands.front()), adds ? *number : -*number);
  }
  instruction(adds ? Op::add : Op::subtract, expr, target);
}

void FunctionCompiler::native(Native function, const ir::Expr& expr, Register target, const lang::Type* type) {
  native_at(in_a_row(expr.operands), expr.operands.size(), function, expr.span, target, type);
}

// The arguments are already in the registers from `first` on.
void FunctionCompiler::native_at(Register first, std::size_t count, Native function, lang::Span span, Register target,
                                 const lang::Type* type) {
  code_.natives.push_back({function, type, count, span.end});
  emit(span, Op::native, target, first, static_cast<std::int32_t>(code_.natives.size() - 1));
}

// A native cannot call the factory, so this is a branch round a call.
void FunctionCompiler::lookup_or_make(const ir::Expr& expr, Register target) {
  const lang::Span span = expr.span;
  const lang::Type* type = expr.operands.front().type;
  const Register dict_and_key = in_a_row(expr.operands);
  const Register result = registers_.take();
  const Register link = registers_.take(kLinkRegisters);
  const Target is_there = new_target();
  const Target after = new_target();

  native_at(dict_and_key, 2, natives::has_key, span, result, type);
  jump(span, Op::jump_not_equal_number, is_there, result, 0);
  native_at(dict_and_key, 2, natives::factory_for, span, link, type);
  emit(span, Op::call_closure, result, registers_.top(), 0);
  native_at(dict_and_key, 3, natives::set_default, span, target, type);
  jump(span, Op::jump, after);

  place(is_there);
  native_at(dict_and_key, 2, natives::lookup, span, target, type);
  place(after);
}

void FunctionCompiler::call_value(const ir::Expr& expr, Register target) {
  const Register frame = registers_.top() + kLinkRegisters;
  for (const ir::Expr& operand : expr.operands) compute(operand, registers_.take());
  emit(expr.span, Op::call_closure, target, frame, registers_.top() - frame);
}

void FunctionCompiler::advance(const ir::Expr& expr, Register target) {
  compute(expr.operands.front(), registers_.take());
  registers_.take(kLinkRegisters);
  emit(expr.span, Op::resume, target, registers_.top());
}

// Gives the first of the three registers that hold the state of a range.
Register FunctionCompiler::start_range(lang::Span span, const ir::Expr& start, const ir::Expr& stop,
                                       const ir::Expr& step) {
  const Register state = registers_.top();
  for (const ir::Expr* bound : {&start, &stop, &step}) compute(*bound, registers_.take());
  emit(span, Op::start_range, 0, state);
  return state;
}

void FunctionCompiler::choose(const ir::Expr& expr, Register target) {
  const std::vector<ir::Expr>& operands = expr.operands;
  const bool is_range = expr.is(ir::Primitive::choose_number);
  const Register source = is_range ? start_range(expr.span, operands[0], operands[1], operands[2]) : value(operands[0]);
  code_.option_types.resize(code_.instructions.size());
  code_.option_types.push_back({expr.type, is_plain_data(*expr.type)});
  emit(expr.span, is_range ? Op::choose_number : Op::choose_element, target, source, registers_.top());
}

// The last operand is the mover, and those before it make up the position.
void FunctionCompiler::value_of(const ir::Expr& expr, Register target) {
  const Register first = in_a_row(expr.operands);
  const auto size = static_cast<std::int32_t>(expr.operands.size() - 1);
  emit(expr.span, Op::value_of, target, first, first + size);
}

}  // namespace whowins::vm
