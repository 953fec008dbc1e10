#include "backend/cpp/translator.hpp"

namespace whowins::emit {
namespace {

bool is_default(const Expr& arg, Int value) { return arg.is(ExprKind::integer) && arg.value == value; }

// The arguments of a search, without the bounds that are as wide as can be.
std::span<const Expr> bounds_of(const Expr& call) {
  const std::span bounds = std::span(call.args).subspan(2);
  return bounds.first(!is_default(bounds[1], kIntMax) ? 2 : is_default(bounds[0], 0) ? 0 : 1);
}

Code applied(std::string_view function, const auto&... arguments) { return {concat(function, '(', arguments..., ')')}; }

}  // namespace

Code Translator::builtin(const Expr& call) {
  using enum Builtin;
  const std::vector<Expr>& args = call.args;
  const auto arg = [&](std::size_t k) { return value(args[k]).text; };
  const auto plain = [&](std::string_view helper) { return applied(helper, arguments(args)); };
  const auto list = [&](const Code& vector) { return new_list(*call.type, vector.text); };
  switch (call.builtin) {
    case read: return {"read_int()"};
    case read_word:
    case read_choice: return {"read_word()"};
    case read_list:
    case read_permutation: return list(applied("read_list", arg(0)));
    case read_edges: return list(applied("read_edges", arg(1)));
    case read_tree: return list(applied("read_edges", value(args[0]).at(Level::sum), " - 1"));
    case end_line: return {"void()"};
    case require: return applied("void", truth(args[0]).text);
    case stop: return {"std::exit(0)"};
    case set_turn: return applied("void", "first_player = ", arg(0));
    case turn: return {"first_player"};
    case case_number: return {"case_number"};
    case value_of:
      refuse(call, "a claim that reaches value_of() cannot be exported, because that needs the search",
             "compute the answer in claim() itself");
    case gcd: {
      if (args.size() < 2) return args.empty() ? number(0) : applied("std::abs", "Int(", arg(0), ')');
      Code result = value(args[0]);
      for (std::size_t k = 1; k < args.size(); ++k) result = applied("std::gcd<Int, Int>", result.text, ", ", arg(k));
      return result;
    }
    case isqrt: return plain("isqrt");
    case is_prime: return plain("is_prime");
    case divisors: return list(plain("divisors"));
    case mex: return applied("mex", items(args[0]).text);
    case abs: return plain("std::llabs");
    case all:
    case any: return quantifier(call);
    case sum:
    case xor_of: return total(call);
    case min:
    case max: return extreme(call);
    case bin: return plain("binary_text");
    case to_bool: return truth(args[0]);
    case chr: return plain("ascii");
    case ord: return applied("Int", character(args[0]).value_or(Code{value(args[0]).at(Level::atom) + "[0]"}).text);
    case divmod: return plain("div_mod");
    case to_int: return plain(args[0].type->is(TypeKind::string) ? "parse_int" : "Int");
    case to_str: return args[0].is(ExprKind::absent) ? Code{"string()"} : text_of(value(args[0]), *args[0].type, false);
    case pow: return plain(args[2].is(ExprKind::absent) ? "int_pow" : "mod_pow");
    case len:
      if (args[0].is(range)) return applied("range_size", arguments(args[0].args));
      if (!args[0].type->is(TypeKind::tuple)) return plain("len");
      return {concat("((void)", value(args[0]).at(Level::atom), ", ", args[0].type->items.size(), "LL)")};
    case bit_count: return plain("bit_count");
    case bit_length: return plain("bit_length");
    default: return list_method(call);
  }
}

Code Translator::list_method(const Expr& call) {
  using enum Builtin;
  const std::vector<Expr>& args = call.args;
  const auto arg = [&](std::size_t k) { return value(args[k]).text; };
  const auto plain = [&](std::string_view helper) { return applied(helper, arguments(args)); };
  const auto list = [&](const Code& vector) { return new_list(*call.type, vector.text); };
  const auto descending = [&] { return is_default(args[1], 0) ? "" : ", " + truth(args[1]).text; };
  switch (call.builtin) {
    case to_list:
    case copy:
      if (args[0].is(ExprKind::absent)) return {unit_.type(*call.type) + "{}"};
      if (args[0].is_lazy()) return value(args[0]);
      return list(args[0].type->is(TypeKind::list) ? applied("copy_of", arg(0)) : items(args[0]));
    case sorted: return list(applied("sorted", items(args[0]).text, descending()));
    case sort: return applied("sort_list", arg(0), descending());
    case append: return {concat(value(args[0]).at(Level::atom), ".push_back(", arg(1), ')')};
    case extend:
      if (!args[1].is_lazy()) return applied("extend", arg(0), ", ", items(args[1]).text);
      return computed("", [&] {
        pin(args[0], true);
        for_each(args[1], [&](const Item& item) { line(arg(0), ".push_back(", built(item).text, ");"); });
      });
    case insert: return plain("insert_at");
    case pop: return is_default(args[1], -1) ? applied("pop_from", arg(0)) : plain("pop_from");
    case remove: return plain("remove_first");
    case reverse: return plain("reverse_list");
    case count:
    case index: {
      if (args[0].type->is(TypeKind::string)) return string_method(call);
      const std::string from = call.is(index) && !is_default(args[2], 0) ? ", " + arg(2) : "";
      return applied(call.is(count) ? "count_of" : "index_of", items(args[0]).text, ", ", arg(1), from);
    }
    default: return string_method(call);
  }
}

Code Translator::string_method(const Expr& call) {
  using enum Builtin;
  const std::vector<Expr>& args = call.args;
  const auto search = [&](std::string_view helper, const Code& part) {
    const std::string bounds = arguments(bounds_of(call));
    return applied(helper, value(args[0]).text, ", ", part.text, bounds.empty() ? "" : ", ", bounds);
  };
  const auto with_limit = [&](std::string_view helper) {
    return applied(helper, arguments(std::span(args).first(args.size() - (is_default(args.back(), -1) ? 1 : 0))));
  };
  switch (call.builtin) {
    case count: return search("count_text", value(args[1]));
    case index:
    case find: return search("find_text", value(args[1]));
    case rfind: return search("rfind_text", value(args[1]));
    case startswith:
    case endswith:
      return search(call.is(startswith) ? "starts_with" : "ends_with",
                    args[1].type->is(TypeKind::string) ? Code{'{' + value(args[1]).text + '}'} : items(args[1]));
    case join: return applied("join_text", value(args[0]).text, ", ", items(args[1]).text);
    case lstrip:
    case rstrip:
    case strip: return applied(info(call.builtin).name.substr(1), arguments(args));
    case replace: return with_limit("replaced");
    case Builtin::split:
      return new_list(*call.type, with_limit(args[1].is(ExprKind::absent) ? "split_words" : "split_at").text);
    default: refuse(call, "this belongs to a move, and cannot be exported", "");
  }
}

Code Translator::quantifier(const Expr& call) {
  const bool decisive = call.is(Builtin::any);
  return computed("", [&] {
    for_each(call.args[0], [&](const Item& item) {
      line("if (", truth_of(built(item), *item.type, decisive).text, ") return ", decisive ? "true;" : "false;");
    });
    line("return ", decisive ? "false;" : "true;");
  });
}

Code Translator::total(const Expr& call) {
  const Expr& iterable = call.args[0];
  const bool is_sum = call.is(Builtin::sum);
  const bool has_start = is_sum && !is_default(call.args[1], 0);
  if (!iterable.is_lazy() && !has_start) return applied(is_sum ? "sum_of" : "xor_of", items(iterable).text);
  return computed("", [&] {
    const bool joins = call.type->is(TypeKind::list);
    const std::string start = has_start ? value(call.args[1]).text : "0";
    const std::string sum = temporary(unit_.type(*call.type), "sum", joins ? concat("copy_of(", start, ')') : start);
    for_each(iterable, [&](const Item& item) {
      joins ? line("extend(", sum, ", ", item.code.text, ");")
            : line(sum, is_sum ? " += " : " ^= ", item.code.text, ';');
    });
    line("return ", sum, ';');
  });
}

Code Translator::extreme(const Expr& call) {
  const std::string_view name = info(call.builtin).name;
  const std::span<const Expr> values = std::span(call.args).first(call.args.size() - 1);
  if (values.size() == 1) {
    const std::string fallback = call.args[1].is(ExprKind::absent) ? "" : ", " + value(call.args[1]).text;
    return applied(concat(name, "_of"), items(values[0]).text, fallback);
  }
  // The form with braces returns a value rather than a reference.
  return applied(concat("std::", name, '<', unit_.type(*call.type), '>'), '{', arguments(values), '}');
}

// As Python's str(), or repr() if `quoted`.
Code Translator::text_of(const Code& code, const Type& type, bool quoted) {
  if (type.is(TypeKind::string)) return quoted ? applied("quoted_text", code.text) : code;
  if (!type.is_sequence()) return applied(type.is_bool() ? "bool_text" : "int_text", code.text);
  const bool is_list = type.is(TypeKind::list);
  const std::string_view close = is_list ? "]" : type.items.size() == 1 ? ",)" : ")";
  return {concat(literal(is_list ? "[" : "("), " + ", parts_text(code, type, ", ", true).text, " + ", literal(close)),
          Level::sum};
}

Code Translator::parts_text(const Code& code, const Type& type, std::string_view separator, bool quoted) {
  if (type.is(TypeKind::list)) {
    return applied("joined", literal(separator), ", ", code.text, ", [&](const auto& x) { return ",
                   text_of({"x"}, type.item(), quoted).text, "; }");
  }
  if (type.items.empty()) return {"string()"};
  std::vector<std::string> parts(type.items.size());
  for (std::size_t k = 0; k < parts.size(); ++k)
    parts[k] = text_of({concat("get<", k, ">(t)")}, type.item(k), quoted).text;
  return {concat("[&](const auto& t) { return ", joined(parts, concat(" + ", literal(separator), " + ")), "; }(",
                 code.text, ')')};
}

}  // namespace whowins::emit
