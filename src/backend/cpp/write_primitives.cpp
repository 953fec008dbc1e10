// Gives each primitive its C++: an operator, a call of the library, or a helper of runtime/.
#include "backend/cpp/function_writer.hpp"
#include "base/text.hpp"

namespace whowins::cpp {

// NOLINTNEXTLINE(readability-function-*): one line for each primitive
Code FunctionWriter::primitive(const ir::Expr& expr) {
  using enum ir::Primitive;
  const std::vector<ir::Expr>& operands = expr.operands;
  const auto operand = [&](std::size_t k) { return value(operands[k]); };
  const auto list = [&](const Code& vector) { return new_list(*expr.type, vector); };
  const auto test = [](Code code) { return Code{std::move(code.text), code.precedence, Width::boolean}; };
  const auto prefixed = [](char sign, const Code& code) {
    return Code{sign + code.at(Precedence::atom), Precedence::prefix, code.width};
  };
  const bool gives_string = expr.type->is(ir::TypeKind::string);

  switch (expr.primitive) {
    case add:
    case subtract:
    case multiply:
    case bit_and:
    case bit_or:
    case bit_xor: return binary(expr);
    case floor_divide: return binary(expr, "floor_div");
    case modulo: return binary(expr, "floor_mod");
    case shift_left: return binary(expr, "shifted_left");
    case shift_right: return binary(expr, "shifted_right");
    case power: return helper("int_pow", expr);
    case minimum: return {concat("std::min<Int>(", arguments(operands), ')')};
    case maximum: return {concat("std::max<Int>(", arguments(operands), ')')};
    case gcd: return helper("gcd_of", expr);
    case extended_add: return helper("extended_sum", expr);
    case extended_multiply: return helper("extended_product", expr);
    case negate: return prefixed('-', arithmetic(operand(0)));
    case invert: return prefixed('~', arithmetic(operand(0)));
    case abs: return {concat("std::abs(", widened(operand(0)).text, ')')};
    case isqrt: return helper("isqrt", expr);
    case is_prime: return test(helper("is_prime", expr));
    case divisors: return list(helper("divisors", expr));
    case bit_count: return helper("bit_count", expr);
    case bit_length: return helper("bit_length", expr);
    case modular_power: return helper("mod_pow", expr);

    case logical_not: return test(prefixed('!', operand(0)));
    case is_none: return FunctionWriter::is_none(operand(0), *operands[0].type, expr.span);
    case equal: return comparison(expr, "==");
    case not_equal: return comparison(expr, "!=");
    case less: return comparison(expr, "<");
    case less_equal: return comparison(expr, "<=");
    case greater: return comparison(expr, ">");
    case greater_equal: return comparison(expr, ">=");

    case range_size: return helper("range_size", expr);
    case range_list: return list(helper("range_list", expr, {1}));
    case range_contains: return test(helper("in_range", expr, {1}));
    case range_item: return helper("range_item", expr);

    case make_list:
    case make_tuple: return {concat(unit_.type(*expr.type), '{', arguments(operands), '}')};
    case field: return {field_of(operand(0).text, static_cast<std::size_t>(operands[1].number))};
    case length:
    case table_size: return helper("len", expr);
    case element: return FunctionWriter::element(expr);
    case slice:
      return gives_string ? helper("sliced_text", expr, {kIntMax, 1}) : list(helper("sliced", expr, {kIntMax, 1}));
    case concatenate: return gives_string ? binary(expr) : list(helper("concatenated", expr));
    case repeat: return gives_string ? helper("repeated_text", expr) : list(repetition(expr));
    case copy: return list(helper("copy_of", expr));
    case sorted: return list(helper("sorted", expr, {0}));
    case contains: return test(helper("contains", expr));
    case count: return helper("count_of", expr);
    case index: return helper("index_of", expr, {0, kIntMax});
    case least: return helper("min_of", expr);
    case greatest: return helper("max_of", expr);
    case sum: return helper("sum_of", expr);
    case xor_of: return helper("xor_of", expr);
    case mex: return helper("mex", expr);

    case collect:
    case append: return {concat(operand(0).at(Precedence::atom), ".push_back(", operand(1).text, ')')};
    case extend: return helper("extend", expr);
    case insert: return helper("insert_at", expr);
    case pop: return helper("pop_from", expr, {-1});
    case set_slice: return helper("set_slice", expr);
    case erase_slice: return helper("erase_slice", expr, {kIntMax, 1});
    case reverse: return helper("reverse_list", expr);
    case sort: return helper("sort_list", expr, {0});

    case make_set: return {concat(unit_.type(*expr.type), operands.empty() ? "(" : "::of(", arguments(operands), ')')};
    case make_dict:
    case make_cache: return {concat(unit_.type(*expr.type), '(', arguments(operands), ')')};
    case copy_table: return method("copy", expr);
    case keys: return list(method("keys", expr));
    case values: return list(method("values", expr));
    case first_key: return method("first_key", expr);
    case last_key: return method("last_key", expr);
    case has_key: return test(method("has", expr));
    case lookup: return method("at", expr);
    case lookup_or: return method("get", expr);
    case lookup_or_make: return method("get_or_make", expr);
    case add_member: return method("add", expr);
    case set_entry:
    case remember: return method("set", expr);
    case erase_key: return method("erase", expr);
    case clear_table:
    case forget: return method("clear", expr);

    case make_cell: return {concat("std::make_shared<", unit_.types(expr.type->items), ">()")};
    case load_cell: return prefixed('*', operand(0));
    case call_value:
      return {concat(operand(0).at(Precedence::atom), '(', arguments(std::span(operands).subspan(1)), ')')};
    case advance: return test({operand(0).at(Precedence::atom) + "->advance()"});
    case current: return {operand(0).at(Precedence::atom) + "->item"};

    case character:
    case chr: return helper("letter", expr);
    case ord: return code_point({operand(0).at(Precedence::atom) + "[0]"});
    case characters: return list(helper("letters_of", expr));
    case text_of: return FunctionWriter::text_of(operand(0), *operands[0].type, expr.span, false);
    case spaced_text:
      return items_text(operand(0), " ", FunctionWriter::text_of({"x"}, operands[0].type->item(), expr.span, false));
    case parse_int: return helper("parse_int", expr, {10});
    case bin: return helper("binary_text", expr);
    case join: return helper("join_text", expr);
    case has_part: return test(helper("has_text", expr));
    case count_parts: return helper("count_text", expr, {0, kIntMax});
    case find:
    case index_of_part: return helper("find_text", expr, {0, kIntMax});
    case rfind: return helper("rfind_text", expr, {0, kIntMax});
    case starts_with: return test(helper("starts_with", expr, {0, kIntMax}));
    case ends_with: return test(helper("ends_with", expr, {0, kIntMax}));
    case strip: return helper("strip", expr);
    case lstrip: return helper("lstrip", expr);
    case rstrip: return helper("rstrip", expr);
    case split_at: return list(helper("split_at", expr, {-1}));
    case split_words: return list(helper("split_words", expr, {-1}));

    case read: return applied("read_int", "");
    case read_word: return applied("read_word", "");
    case read_choice:
      if (operands[0].is(ir::Expr::Kind::nothing)) return applied("read_any_word", "");
      return helper("read_choice", expr);
    case read_list:
    case read_permutation: return list(applied("read_list", operand(0).text));
    case read_edges: return list(applied("read_edges", operand(1).text));
    case read_tree: return list(applied("read_edges", arithmetic(operand(0)).at(Precedence::sum) + " - 1"));
    case stop: return {"std::exit(0)"};
    case set_turn: return {concat(unit_.helpers.use("next_player"), " = ", operand(0).text), Precedence::conditional};
    case turn: return {std::string(unit_.helpers.use("current_player"))};
    case case_number: return {std::string(unit_.helpers.use("case_number"))};

    case choose_item: return helper("choose_item", expr);
    case choose_number: return helper("choose_number", expr, {1});
    case reject: return applied("reject", "");
    case score: return {concat(unit_.helpers.use("move_points"), " += ", operand(0).text), Precedence::conditional};
    case points_scored: return {std::string(unit_.helpers.use("move_points"))};
    case next_mover: return {std::string(unit_.helpers.use("next_player"))};
    case finish: return helper("end_game", expr);
    case endless: return {concat(unit_.helpers.use("endless_payoff"), " = ", operand(0).text), Precedence::conditional};
    case offer: return FunctionWriter::offer(expr);
    case value_of: return FunctionWriter::value_of(expr);

    // The first five are written as statements, and pruning removes the others.
    case set_element:
    case store_cell:
    case next_way:
    case undo_item:
    case undo_all:
    case check_length:
    case checked:
    case unreserved:
    case end_line:
    case limit_sum:
    case fail: break;
  }
  throw unit_.checked.file.error(expr.span, "this cannot be exported");
}

// `defaults` are those of the helper's last parameters. Operands that equal them are left out.
Code FunctionWriter::helper(std::string_view name, const ir::Expr& expr, std::initializer_list<Int> defaults) {
  std::span<const ir::Expr> operands = expr.operands;
  for (auto fallback = std::rbegin(defaults); fallback != std::rend(defaults) && operands.back().is_integer(*fallback);
       ++fallback) {
    operands = operands.first(operands.size() - 1);
  }
  return applied(name, arguments(operands));
}

Code FunctionWriter::applied(std::string_view helper_name, const std::string& arguments) {
  return {concat(unit_.helpers.use(helper_name), '(', arguments, ')')};
}

// Helpers make a std::vector, which must become a List where lists of its type are shared.
Code FunctionWriter::new_list(const ir::Type& type, const Code& vector) {
  if (!unit_.representation.is_shared(type)) return vector;
  return {concat(unit_.type(type), '(', vector.text, ')')};
}

Code FunctionWriter::repetition(const ir::Expr& expr) {
  const ir::Expr& list = expr.operands.front();
  if (!list.is(ir::Primitive::make_list) || list.operands.size() != 1) return helper("repeated", expr);
  return {concat(unit_.helpers.use("filled"), '<', unit_.type(expr.type->item()), ">(",
                 value(expr.operands.back()).text, ", ", arguments(list.operands), ')')};
}

// The first operand is the object.
Code FunctionWriter::method(std::string_view name, const ir::Expr& expr) {
  return {concat(value(expr.operands.front()).at(Precedence::atom), '.', name, '(',
                 arguments(std::span(expr.operands).subspan(1)), ')')};
}

}  // namespace whowins::cpp
