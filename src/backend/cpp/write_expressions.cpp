// Writes the expressions for which C++ has its own syntax, with no more brackets than compilers ask for.
#include <algorithm>

#include "backend/cpp/function_writer.hpp"
#include "base/text.hpp"

namespace whowins::cpp {
namespace {

// The narrowest precedence that binds more tightly than a sum or a product.
Precedence above(Precedence precedence) {
  return precedence == Precedence::sum ? Precedence::product : Precedence::prefix;
}

bool is_number(const ir::Expr& expr) { return expr.is(ir::Expr::Kind::integer); }

// Whether it is more than literals, which a compiler would work out and perhaps warn of.
bool is_unknown_to_compiler(const ir::Expr& expr) {
  return (expr.is(ir::Expr::Kind::variable) && !expr.variable.is_global) || expr.is(ir::Expr::Kind::call) ||
         std::ranges::any_of(expr.operands, is_unknown_to_compiler);
}

// Compilers warn of `x == x` and of `(x & 1) == 2`. Both are valid rules, and a judge may treat warnings as errors.
bool seems_tautological(const ir::Expr& side, const ir::Expr& other) {
  if (is_same(side, other)) return true;
  if ((!side.is(ir::Primitive::bit_and) && !side.is(ir::Primitive::bit_or)) || !is_number(other)) return false;

  const auto mask = std::ranges::find_if(side.operands, is_number);
  if (mask == side.operands.end()) return false;
  return (side.is(ir::Primitive::bit_and) ? mask->number & other.number : mask->number | other.number) != other.number;
}

}  // namespace

Code FunctionWriter::value(const ir::Expr& expr) {
  using enum ir::Expr::Kind;
  switch (expr.kind) {
    case nothing: return {unit_.type(*expr.type) + "()"};
    case none: return {unit_.nones.name(unit_, *expr.type, expr.span)};
    case integer: return FunctionWriter::integer(expr);
    case text: return unit_.text_literal(expr.text);
    case variable: return FunctionWriter::variable(expr.variable);
    case call: return FunctionWriter::call(expr);
    case closure: return FunctionWriter::closure(expr);
    case primitive: return FunctionWriter::primitive(expr);
    case conditional: return FunctionWriter::conditional(expr);
    case all_of:
    case any_of: return junction(expr);
  }
  return {};
}

Code FunctionWriter::integer(const ir::Expr& expr) {
  const auto named = [&](std::string_view constant) { return Code{std::string(unit_.helpers.use(constant))}; };
  if (expr.type->is_bool()) return {expr.number != 0 ? "true" : "false", Precedence::atom, Width::boolean};
  if (expr.notation == ir::Expr::Notation::infinity) {
    return expr.number > 0 ? named("kInf") : Code{'-' + named("kInf").text, Precedence::prefix};
  }
  if (expr.number == kIntMax) return named("kMax");
  if (expr.number == kIntMin) return named("kMin");

  switch (expr.notation) {
    case ir::Expr::Notation::character: return character_literal(expr.number);
    case ir::Expr::Notation::player: return named(expr.number > 0 ? "ALICE" : expr.number < 0 ? "BOB" : "DRAW");
    case ir::Expr::Notation::infinity:
    case ir::Expr::Notation::decimal: break;
  }
  return integer_literal(expr.number);
}

Code FunctionWriter::variable(ir::Variable variable) {
  const std::size_t index = variable.index;
  const ir::Type& type = variable.is_global ? *unit_.checked.globals[index].type : *function_.locals[index].type;
  return {variable.is_global ? unit_.global_names[index] : local_names_[index], Precedence::atom,
          is_stored_as_bool(type) ? Width::boolean : Width::wide};
}

Code FunctionWriter::call(const ir::Expr& expr) {
  const bool gives_bool = is_stored_as_bool(*unit_.submitted.program.functions[expr.callee].result);
  return {concat(unit_.function_names[expr.callee], '(', arguments(expr.operands), ')'), Precedence::atom,
          gives_bool ? Width::boolean : Width::wide};
}

Code FunctionWriter::closure(const ir::Expr& expr) {
  const Names::Scope scope(unit_.names);
  const std::vector<ir::Local>& locals = unit_.submitted.program.functions[expr.callee].locals;
  std::vector<std::string> parameters;
  std::vector<std::string> passed;
  for (const ir::Type* type : std::span(expr.type->items).subspan(1)) {
    passed.push_back(unit_.names.for_variable(locals[passed.size()].name));
    parameters.push_back(concat(unit_.type(*type), ' ', passed.back()));
  }

  std::string captures = expr.operands.empty() ? "" : "=";
  for (const ir::Expr& held : expr.operands) {
    const bool is_local = held.is(ir::Expr::Kind::variable) && !held.variable.is_global;
    passed.push_back(is_local ? value(held).text : unit_.names.for_variable(locals[passed.size()].name));
    if (!is_local) captures += concat(", ", passed.back(), " = ", value(held).text);
  }
  return {concat(unit_.type(*expr.type), "([", captures, "](", joined(parameters, ", "), ") { return ",
                 unit_.function_names[expr.callee], '(', joined(passed, ", "), "); })")};
}

Code FunctionWriter::conditional(const ir::Expr& expr) {
  const Code test = value(expr.operands[0]);
  const Code if_true = value(expr.operands[1]);
  const Code if_false = value(expr.operands[2]);
  return {concat(test.at(Precedence::any_of), " ? ", if_true.at(Precedence::any_of), " : ", if_false.text),
          Precedence::conditional, std::max(if_true.width, if_false.width)};
}

// `&&` or `||`. Compilers ask for brackets wherever the two meet, or either meets a bit operation.
Code FunctionWriter::junction(const ir::Expr& expr) {
  const bool is_all = expr.is(ir::Expr::Kind::all_of);
  const Precedence own = is_all ? Precedence::all_of : Precedence::any_of;
  std::vector<std::string> parts;
  for (const ir::Expr& operand : expr.operands) {
    const Code part = value(operand);
    parts.push_back(part.precedence == own ? part.text : part.at(Precedence::comparison));
  }
  return {joined(parts, is_all ? " && " : " || "), own, Width::boolean};
}

std::string FunctionWriter::arguments(std::span<const ir::Expr> operands) {
  std::vector<std::string> parts;
  parts.reserve(operands.size());
  for (const ir::Expr& operand : operands) parts.push_back(value(operand).text);
  return joined(parts, ", ");
}

// The operator of C++ that does what the primitive does with these operands, if there is one.
std::optional<FunctionWriter::Infix> FunctionWriter::own_operator(const ir::Expr& expr) const {
  using enum ir::Primitive;
  if (!expr.is(ir::Expr::Kind::primitive) || expr.operands.size() != 2) return std::nullopt;
  const ir::Expr& left = expr.operands.front();
  const ir::Expr& right = expr.operands.back();

  if (expr.is(add) || (expr.is(concatenate) && expr.type->is(ir::TypeKind::string))) return Infix{"+", Precedence::sum};
  if (expr.is(subtract)) return Infix{"-", Precedence::sum};
  if (expr.is(multiply)) return Infix{"*", Precedence::product};
  if (expr.is(bit_and)) return Infix{"&", Precedence::bits};
  if (expr.is(bit_or)) return Infix{"|", Precedence::bits};
  if (expr.is(bit_xor)) return Infix{"^", Precedence::bits};

  if (expr.is(floor_divide) && divides_as_python_does(left, right)) return Infix{"/", Precedence::product};
  if (expr.is(modulo) && divides_as_python_does(left, right)) return Infix{"%", Precedence::product};

  const bool is_short_shift = is_number(right) && right.number >= 0 && right.number < 63;
  if (expr.is(shift_right) && is_short_shift) return Infix{">>", Precedence::shift};
  const bool is_power_of_two = left.is_integer(1) && is_unknown_to_compiler(right);
  if (expr.is(shift_left) && (is_power_of_two || (is_short_shift && is_natural(left))))
    return Infix{"<<", Precedence::shift};
  return std::nullopt;
}

// It also rules out a divisor that the compiler may know to be 0, of which it would warn.
bool FunctionWriter::divides_as_python_does(const ir::Expr& dividend, const ir::Expr& divisor) const {
  if (!is_natural(dividend) || !is_natural(divisor)) return false;
  if (is_number(divisor)) return divisor.number != 0;
  return divisor.is(ir::Expr::Kind::variable) || is_unknown_to_compiler(divisor);
}

// Writes C++'s own operator if that will do, and else a call of the helper.
Code FunctionWriter::binary(const ir::Expr& expr, std::string_view helper_name) {
  const std::optional<Infix> infix = own_operator(expr);
  if (!infix) return helper(helper_name, expr);

  const auto operand = [&](const ir::Expr& side) {
    return expr.type->is_bool() ? value(side) : arithmetic(value(side));
  };
  Code left = operand(expr.operands.front());
  const Code right = operand(expr.operands.back());
  const bool could_overflow =
      infix->precedence == Precedence::shift || (expr.is(ir::Primitive::multiply) && right.width != Width::wide);
  if (could_overflow && left.width != Width::wide) {
    left = is_number(expr.operands.front()) ? Code{concat(expr.operands.front().number, "LL"), left.precedence}
                                            : widened(left);
  }

  // Compilers ask for brackets wherever a bit operation meets another operation, even a `!`.
  const bool is_on_bits = infix->precedence == Precedence::bits || infix->precedence == Precedence::shift;
  const Precedence on_left = is_on_bits ? Precedence::atom : infix->precedence;
  const Precedence on_right = is_on_bits ? Precedence::atom : above(infix->precedence);
  return {concat(left.at(on_left), ' ', infix->spelling, ' ', right.at(on_right)), infix->precedence,
          std::max(left.width, right.width)};
}

Code FunctionWriter::comparison(const ir::Expr& expr, std::string_view spelling) {
  const ir::Expr& left = expr.operands.front();
  const ir::Expr& right = expr.operands.back();

  // Whether a remainder is zero does not depend on how the quotient is rounded.
  const bool tests_for_zero =
      (expr.is(ir::Primitive::equal) || expr.is(ir::Primitive::not_equal)) && right.is_integer(0);
  const bool tests_divisor = tests_for_zero && left.is(ir::Primitive::modulo) && is_number(left.operands.back()) &&
                             left.operands.back().number > 0;
  const Code first = tests_divisor ? Code{concat(arithmetic(value(left.operands.front())).at(Precedence::product),
                                                 " % ", left.operands.back().number),
                                          Precedence::product}
                                   : compared(left, right);
  return {concat(first.at(Precedence::sum), ' ', spelling, ' ', compared(right, left).at(Precedence::sum)),
          Precedence::comparison, Width::boolean};
}

Code FunctionWriter::compared(const ir::Expr& side, const ir::Expr& other) {
  if (!side.type->is(ir::TypeKind::number)) return value(side);
  if (seems_tautological(side, other)) return applied("as_is", value(side).text);
  return arithmetic(value(side));
}

Code FunctionWriter::is_none(const Code& code, const ir::Type& type, ir::Span span) {
  return {concat(arithmetic(code).at(Precedence::sum),
                 " == ", is_pointer(type) ? "nullptr" : unit_.nones.name(unit_, type, span)),
          Precedence::comparison, Width::boolean};
}

Code FunctionWriter::element(const ir::Expr& expr) {
  const ir::Expr& index = expr.operands.back();
  const Code sequence = value(expr.operands.front());
  Code item;
  if (index.is_integer(-1)) {
    item = {sequence.at(Precedence::atom) + ".back()"};
  } else if (is_natural(index)) {
    item = {concat(sequence.at(Precedence::atom), '[', value(index).text, ']')};
  } else {
    item = applied("at", concat(sequence.text, ", ", value(index).text));
  }
  return expr.operands.front().type->is(ir::TypeKind::string) ? code_point(std::move(item)) : item;
}

// A char32_t has no sign, and would make a difference of two codes wrap round.
Code FunctionWriter::code_point(Code character) const {
  character.width = Width::narrow;
  return unit_.submitted.has_wide_text ? widened(character) : character;
}

}  // namespace whowins::cpp
