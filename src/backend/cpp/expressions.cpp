#include <algorithm>

#include "backend/cpp/translator.hpp"
#include "base/slice.hpp"

namespace whowins::emit {
namespace {

// Whether no other operand can change its value. A variable that holds a list stands for the list itself.
bool is_stable(const Expr& expr) { return expr.kind <= ExprKind::string || is_variable(expr); }

Code widened(const Code& code) {
  if (!code.narrow) return code;
  return {std::ranges::all_of(code.text, is_digit) ? code.text + "LL" : concat("Int(", code.text, ')')};
}

Code infix(const Code& left, std::string_view op, const Code& right, Level level) {
  // Compilers ask for brackets wherever a bit operation meets another operation.
  const bool on_bits = level == Level::bits || level == Level::shift;
  const Level tighter = on_bits ? Level::prefix : static_cast<Level>(static_cast<int>(level) + 1);
  const Level on_left = on_bits || level == Level::comparison ? tighter : level;
  return {concat(left.at(on_left), ' ', op, ' ', right.at(tighter)), level, left.narrow && right.narrow};
}

Code negation(const Code& code) { return {'!' + code.at(Level::prefix), Level::prefix, true}; }

}  // namespace

Code truth_of(const Code& code, const Type& type, bool wanted) {
  if (type.is(TypeKind::none) || type.is(TypeKind::tuple))
    return {concat("((void)", code.at(Level::atom), ", ", type.items.empty() == wanted ? "false)" : "true)")};
  if (type.is_sequence()) return {concat(wanted ? "!" : "", code.at(Level::atom), ".empty()"), Level::prefix, true};
  if (type.is_bool()) return wanted ? code : negation(code);
  return {concat(code.at(Level::shift), wanted ? " != 0" : " == 0"), Level::comparison, true};
}

// C++ leaves the order of operands open, so where it could show they are evaluated beforehand.
Code Translator::value(const Expr& expr) {
  if (const auto found = pinned_.find(&expr); found != pinned_.end()) return found->second;
  const auto is_open = [&](const Expr& arg) { return !is_stable(arg) && !pinned_.contains(&arg); };
  const bool has_own_order = expr.is(ExprKind::compare) || expr.is(ExprKind::conditional) || expr.is_lazy() ||
                             expr.is(ExprKind::logical_and) || expr.is(ExprKind::logical_or) ||
                             expr.is(ExprKind::comprehension) || expr.is(ExprKind::format);
  Effects effects;
  int with_effects = 0;
  for (const Expr& arg : expr.args) {
    const Effects own = has_own_order || !is_open(arg) ? Effects{} : unit_.sharing.effects(arg);
    with_effects += own.any ? 1 : 0;
    effects.on_lists |= own.on_lists;
  }
  const bool is_read = expr.is(ExprKind::builtin) && reads_input(expr.builtin);
  const bool is_braced = expr.is(ExprKind::list) || expr.is(ExprKind::tuple);
  const bool matters =
      effects.on_lists ? std::ranges::count_if(expr.args, is_open) > 1 : with_effects > 1 && !is_braced;
  if (!matters && (!is_read || with_effects == 0)) {
    Code code = unordered(expr);
    code.narrow |= expr.type != nullptr && expr.type->is(TypeKind::number) && expr.type->is_bool();
    return code;
  }
  return computed(unit_.type(*expr.type), [&] {
    for (const Expr& arg : expr.args) pin(arg, !effects.on_lists);
    // A read drops its bounds.
    for (const Expr& arg : expr.args) {
      if (is_read && pinned_.contains(&arg)) line("(void)", pinned_[&arg].text, ';');
    }
    line("return ", unordered(expr).text, ';');
  });
}

Code Translator::unordered(const Expr& expr) {
  switch (expr.kind) {
    case ExprKind::boolean: return {expr.value != 0 ? "true" : "false", Level::atom, true};
    case ExprKind::string: return {literal(expr.text) + 's'};
    case ExprKind::format: return format(expr);
    case ExprKind::list:
    case ExprKind::tuple: return {concat(unit_.type(*expr.type), '{', arguments(expr.args), '}')};
    case ExprKind::unary: {
      const Code operand = expr.op == Operator::invert ? widened(value(expr.args[0])) : value(expr.args[0]);
      return {concat(spelling(expr.op), operand.at(Level::atom)), Level::prefix, operand.narrow};
    }
    case ExprKind::binary: return expr.type->is_sequence() ? sequence_operation(expr) : binary(expr);
    case ExprKind::compare: return chain(expr);
    case ExprKind::logical_and:
    case ExprKind::logical_or: return logic(expr);
    case ExprKind::logical_not: return truth(expr.args[0], false);
    case ExprKind::conditional: {
      const Code then = value(expr.args[1]);
      const Code otherwise = value(expr.args[2]);
      return {concat(truth(expr.args[0]).at(Level::either), " ? ", then.at(Level::either), " : ", otherwise.text),
              Level::choice, then.narrow && otherwise.narrow};
    }
    case ExprKind::index:
      return expr.args[0].type->is(TypeKind::string) ? Code{concat("string(1, ", element(expr).text, ')')}
                                                     : element(expr);
    case ExprKind::slice: return slice(expr);
    case ExprKind::comprehension:
    case ExprKind::generator: return gathered(expr);
    case ExprKind::local:
      if (!is_declared(expr)) refuse(expr, concat(in_quotes(expr.text), " is never assigned"), "remove this code");
      read_variables_.insert(facts_.group[expr.index]);
      return {variables_[facts_.group[expr.index]]};
    case ExprKind::global: unit_.used_globals.insert(expr.index); return {unit_.global_names[expr.index]};
    case ExprKind::call: return call(expr);
    case ExprKind::builtin: return expr.is_lazy() ? gathered(expr) : builtin(expr);
    default: {
      const std::string_view written = unit_.program.file.text(expr.span);
      return written == "ALICE" || written == "BOB" || written == "DRAW" ? Code{std::string(written)}
                                                                         : number(expr.value);
    }
  }
}

Code Translator::format(const Expr& expr) {
  const auto text = [&](const Expr& part) { return text_of(value(part), *part.type, false); };
  if (unit_.sharing.effects(expr).any) {
    return computed("", [&] {
      const std::string whole = temporary("string", "text", "{}");
      for (const Expr& part : expr.args) line(whole, " += ", text(part).text, ';');
      line("return ", whole, ';');
    });
  }
  std::vector<std::string> parts;
  parts.reserve(expr.args.size());
  for (const Expr& part : expr.args) parts.push_back(text(part).at(Level::sum));
  return parts.empty() ? Code{"string()"} : Code{joined(parts, " + "), Level::sum};
}

Code Translator::truth(const Expr& expr, bool wanted) {
  if (pinned_.contains(&expr)) return truth_of(value(expr), *expr.type, wanted);
  if (expr.is(ExprKind::logical_not)) return truth(expr.args[0], !wanted);
  if (expr.is(ExprKind::logical_and) || expr.is(ExprKind::logical_or)) {
    const bool is_and = expr.is(ExprKind::logical_and);
    const auto side = [&](const Expr& arg) {
      const Code code = truth(arg);
      return !is_and && code.level == Level::either ? code.text : code.at(is_and ? Level::both : Level::comparison);
    };
    const Code both{concat(side(expr.args[0]), is_and ? " && " : " || ", side(expr.args[1])),
                    is_and ? Level::both : Level::either, true};
    return wanted ? both : negation(both);
  }
  if (!wanted && expr.is(ExprKind::compare) && expr.args.size() == 2 && !unit_.sharing.effects(expr).any)
    return comparison(expr.args[0], opposite(expr.comparisons[0]), expr.args[1]);
  if (expr.is(ExprKind::integer)) return {(expr.value != 0) == wanted ? "true" : "false"};
  return truth_of(value(expr), *expr.type, wanted);
}

Code Translator::logic(const Expr& expr) {
  if (expr.only_truth || (expr.type->is(TypeKind::number) && expr.type->is_bool())) return truth(expr);
  if (expr.type->is(TypeKind::none)) return truth(expr);
  return computed(unit_.type(*expr.type), [&] {
    const Code left{temporary(unit_.type(*expr.type), "left", value(expr.args[0]).text)};
    line("return ", truth_of(left, *expr.type, expr.is(ExprKind::logical_or)).text, " ? ", left.text, " : ",
         value(expr.args[1]).text, ';');
  });
}

Code Translator::binary(const Expr& expr) {
  using enum Operator;
  const Code left = value(expr.args[0]);
  const Code right = value(expr.args[1]);
  const auto helper = [&](std::string_view name) { return Code{concat(name, '(', left.text, ", ", right.text, ')')}; };
  const Expr& second = expr.args[1];
  const bool is_natural = facts_.is_natural(expr.args[0]) && facts_.is_natural(second) && right.text != "0";
  const bool is_short_shift = second.is(ExprKind::integer) && second.value >= 0 && second.value < 64;
  switch (expr.op) {
    case add:
    case subtract: return infix(left, spelling(expr.op), right, Level::sum);
    case multiply: return infix(right.narrow ? widened(left) : left, "*", right, Level::product);
    case floor_divide: return is_natural ? infix(left, "/", right, Level::product) : helper("floor_div");
    case modulo: return is_natural ? infix(left, "%", right, Level::product) : helper("floor_mod");
    case power: return helper("int_pow");
    case shift_left:
      if (left.text != "1" && !(is_natural && is_short_shift)) return helper("shifted_left");
      return infix(widened(left), "<<", right, Level::shift);
    case shift_right: return is_short_shift ? infix(widened(left), ">>", right, Level::shift) : helper("shifted_right");
    default: return infix(left.text.starts_with('!') ? widened(left) : left, spelling(expr.op), right, Level::bits);
  }
}

Code Translator::sequence_operation(const Expr& expr) {
  const Type& type = *expr.type;
  if (expr.op == Operator::add) {
    if (type.is(TypeKind::string)) return infix(value(expr.args[0]), "+", value(expr.args[1]), Level::sum);
    if (type.is(TypeKind::tuple)) return {concat("std::tuple_cat(", arguments(expr.args), ')')};
    return new_list(type, concat("concatenated(", arguments(expr.args), ')'));
  }

  const bool is_first = expr.args[0].type->is_sequence();
  const Expr& sequence = expr.args[is_first ? 0 : 1];
  if (type.is(TypeKind::tuple)) {
    const std::size_t copies = type.items.empty() ? 0 : type.items.size() / sequence.type->items.size();
    return {concat("[](const auto& t) { return std::tuple_cat(", joined(std::vector<std::string>(copies, "t"), ", "),
                   "); }(", value(sequence).text, ')')};
  }
  const std::string times = value(expr.args[is_first ? 1 : 0]).text;
  if (sequence.is(ExprKind::list) && sequence.args.size() == 1 && !pinned_.contains(&sequence))
    return new_list(type, concat("filled<", unit_.type(type.item()), ">(", times, ", ", arguments(sequence.args), ')'));
  return {concat("repeated(", value(sequence).text, ", ", times, ')')};
}

Code Translator::chain(const Expr& expr) {
  const auto link = [&](std::size_t k) { return comparison(expr.args[k], expr.comparisons[k], expr.args[k + 1]); };
  const std::size_t links = expr.comparisons.size();
  const auto is_call = [](const Expr& arg) { return arg.is(ExprKind::call); };
  const bool repeats_a_call = std::ranges::any_of(std::span(expr.args).subspan(1, links - 1), is_call);
  const bool has_order = unit_.sharing.effects(expr).any && (links > 1 || std::ranges::none_of(expr.args, is_stable));
  if (!repeats_a_call && !has_order) {
    Code all = link(0);
    for (std::size_t k = 1; k < links; ++k) all = infix(all, "&&", link(k), Level::both);
    return all;
  }
  return computed("bool", [&] {
    pin(expr.args[0], false);
    for (std::size_t k = 0; k < links; ++k) {
      pin(expr.args[k + 1], false);
      k + 1 < links ? line("if (", negation(link(k)).text, ") return false;") : line("return ", link(k).text, ';');
    }
  });
}

Code Translator::comparison(const Expr& left, Operator op, const Expr& right) {
  if (op >= Operator::in) return op == Operator::in ? membership(left, right) : negation(membership(left, right));
  const auto compared = [&](const Code& a, const Code& b) {
    Code code = infix(a, spelling(op), b, Level::comparison);
    code.narrow = true;
    return code;
  };
  const std::optional<Code> first = character(left);
  const std::optional<Code> second = character(right);
  if (first && second) return compared(*first, *second);
  // Whether a remainder is zero does not depend on how it is rounded.
  const bool tests_divisor = left.is(ExprKind::binary) && left.op == Operator::modulo && op <= Operator::not_equal &&
                             right.is(ExprKind::integer) && right.value == 0 && !unit_.sharing.effects(left).any;
  if (tests_divisor && !pinned_.contains(&left))
    return compared(infix(value(left.args[0]), "%", value(left.args[1]), Level::product), {"0"});
  // Compilers warn of a bool that meets another number, and of a variable that meets itself.
  const auto side = [&](const Expr& expr) {
    const Code code = value(expr);
    return expr.type->is(TypeKind::number) && expr.type->is_bool() ? Code{concat("Int(", code.text, ')')} : code;
  };
  const Code a = side(left);
  const Code b = side(right);
  if (a.text != b.text || unit_.sharing.effects(left).any || !left.type->is(TypeKind::number)) return compared(a, b);
  return compared({concat("std::min<Int>(", a.text, ", ", a.text, ')')}, b);
}

Code Translator::membership(const Expr& element, const Expr& container) {
  const std::string wanted = value(element).text;
  if (container.type->is(TypeKind::string)) return {concat("has_text(", value(container).text, ", ", wanted, ')')};
  if (container.is(Builtin::range)) return {concat("in_range(", wanted, ", ", arguments(container.args), ')')};
  if (container.type->items.empty()) return {concat("((void)", value(element).at(Level::atom), ", false)")};
  if (!container.is_lazy()) return {concat("contains(", items(container).text, ", ", wanted, ')')};
  return computed("", [&] {
    const std::string name = temporary(unit_.type(*element.type), "wanted", value(element).text);
    for_each(container,
             [&](const Item& item) { line("if (", built(item).at(Level::shift), " == ", name, ") return true;"); });
    line("return false;");
  });
}

// A string that is known to have one character, as a char.
std::optional<Code> Translator::character(const Expr& expr) {
  if (expr.is(ExprKind::string) && expr.text.size() == 1) return Code{literal(expr.text, '\'')};
  if (!expr.is(ExprKind::index) || !expr.args[0].type->is(TypeKind::string) || pinned_.contains(&expr) ||
      unit_.sharing.effects(expr).any) {
    return std::nullopt;
  }
  return element(expr);
}

Code Translator::element(const Expr& expr) {
  const Type& type = *expr.args[0].type;
  const Expr& index = expr.args[1];
  if (type.is(TypeKind::tuple) && index.is(ExprKind::integer)) {
    const Int place = index.value < 0 ? index.value + std::ssize(type.items) : index.value;
    return {concat("get<", place, ">(", value(expr.args[0]).text, ')')};
  }
  const Code sequence = type.is(TypeKind::tuple) ? items(expr.args[0]) : value(expr.args[0]);
  if (index.is(ExprKind::integer) && index.value == -1) return {sequence.at(Level::atom) + ".back()"};
  // Two square brackets in a row would start an attribute.
  const std::string place = value(index).text;
  if (facts_.is_natural(index) && !place.starts_with('[') && !unit_.sharing.effects(index).on_lists)
    return {concat(sequence.at(Level::atom), '[', place, ']')};
  return {concat("at(", sequence.text, ", ", place, ')')};
}

Code Translator::slice(const Expr& expr) {
  const Type& type = *expr.args[0].type;
  if (!type.is(TypeKind::tuple)) return {concat("sliced(", slice_arguments(expr), ')')};
  const auto bound = [&](std::size_t k) {
    return expr.args[k].is(ExprKind::absent) ? std::nullopt : std::optional(expr.args[k].value);
  };
  const Slice range(std::ssize(type.items), bound(1), bound(2), bound(3).value_or(1));
  return computed("", [&] {
    const std::string whole = temporary("[[maybe_unused]] auto", "whole", value(expr.args[0]).text);
    std::vector<std::string> parts(range.count);
    for (std::size_t k = 0; k < range.count; ++k) parts[k] = concat("get<", range.at(k), ">(", whole, ')');
    line("return ", unit_.type(*expr.type), '{', joined(parts, ", "), "};");
  });
}

std::string Translator::slice_arguments(const Expr& expr) {
  std::vector<std::string> parts;
  parts.reserve(expr.args.size());
  for (const Expr& arg : expr.args) parts.push_back(arg.is(ExprKind::absent) ? "kOpen" : value(arg).text);
  if (parts[3] == "kOpen" && parts[1] == "kOpen") parts[1] = "0";
  while (parts.size() > 2 && parts.back() == "kOpen") parts.pop_back();
  return joined(parts, ", ");
}

// Leaves out those that the call left out.
std::string Translator::arguments(std::span<const Expr> args) {
  std::vector<std::string> parts;
  for (const Expr& arg : args) {
    if (!arg.is(ExprKind::absent)) parts.push_back(value(arg).text);
  }
  return joined(parts, ", ");
}

Code Translator::call(const Expr& expr) {
  const std::size_t callee = unit_.representative.at(expr.index);
  unit_.used_functions.insert(callee);
  std::vector<std::string> parts(expr.args.size());
  for (const Expr& arg : expr.args) parts[arg.parameter] = value(arg).text;
  return {concat(unit_.function_names.at(callee), '(', joined(parts, ", "), ')')};
}

Code Translator::items(const Expr& iterable) {
  if (iterable.is(ExprKind::tuple) && !pinned_.contains(&iterable))
    return {concat("vector<", unit_.type(item_type(*iterable.type)), ">{", arguments(iterable.args), '}')};
  return as_list(value(iterable), *iterable.type);
}

Code Translator::as_list(const Code& sequence, const Type& type) {
  if (type.is(TypeKind::string)) return {concat("letters_of(", sequence.text, ')')};
  if (type.is(TypeKind::list)) return sequence;
  return {concat("items_of<", unit_.type(item_type(type)), ">(", sequence.text, ')')};
}

Code Translator::new_list(const Type& type, const std::string& vector) {
  return {unit_.sharing.is_shared(type) ? concat(unit_.type(type), '(', vector, ')') : vector};
}

}  // namespace whowins::emit
