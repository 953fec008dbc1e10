// Writes what turns a value into text, as Python's `str` does or, if it is quoted, `repr`. Only its type knows whether
// a number is a bool or a list is a tuple, so the code follows the type.
#include "backend/cpp/function_writer.hpp"
#include "base/text.hpp"

namespace whowins::cpp {

Code FunctionWriter::text_of(const Code& code, const ir::Type& type, ir::Span span, bool is_quoted) {
  if (!type.may_be(lang::kNone)) return text_unless_none(code, type, span, is_quoted);
  return {concat("[](const ", unit_.type(type), "& t) -> ", unit_.helpers.use("Text"), " { return ",
                 is_none({"t"}, type, span).text, " ? ", unit_.text_literal("None").text, " : ",
                 text_unless_none({"t"}, type, span, is_quoted).text, "; }(", code.text, ')')};
}

Code FunctionWriter::text_unless_none(const Code& code, const ir::Type& type, ir::Span span, bool is_quoted) {
  if (type.is(ir::TypeKind::string)) return is_quoted ? applied("quoted_text", code.text) : code;
  if (type.is_sequence() || type.is_table()) {
    return {concat("[]([[maybe_unused]] const auto& t) { return ", container_text(type, span), "; }(", code.text, ')')};
  }
  if (type.own_classes() == lang::kBool) return applied("bool_text", code.text);
  return applied(type.may_be(lang::kInfinity) ? "extended_text" : "int_text", code.text);
}

// The text of a container that is called `t`.
std::string FunctionWriter::container_text(const ir::Type& type, ir::Span span) {
  const auto literal = [&](std::string_view text) { return unit_.text_literal(text).text; };
  const auto repr = [&](std::string part, const ir::Type& item) {
    return text_of({std::move(part)}, item, span, true);
  };

  if (type.is(ir::TypeKind::tuple)) {
    std::string text = literal("(");
    for (std::size_t k = 0; k < type.items.size(); ++k) {
      text += concat(k > 0 ? " + " + literal(", ") : "", " + ", repr(field_of("t", k), type.item(k)).text);
    }
    return concat(text, " + ", literal(type.items.size() == 1 ? ",)" : ")"));
  }

  Code item = repr("x", type.item());
  if (type.is(ir::TypeKind::dict))
    item.text += concat(" + ", literal(": "), " + ", repr("t.at(x)", type.mapped()).text);
  const std::string items = items_text({type.is_table() ? "t.keys()" : "t"}, ", ", item).text;
  const auto between = [&](std::string_view left, const std::string& right) {
    return concat(literal(left), " + ", items, " + ", right);
  };

  if (type.is(ir::TypeKind::set))
    return concat("t.size() == 0 ? ", literal("set()"), " : ", between("{", literal("}")));
  if (type.is(ir::TypeKind::dict)) return between("{", literal("}"));
  if (type.own_classes() != lang::kTuple) return between("[", literal("]"));
  return between("(", concat("(t.size() == 1 ? ", literal(",)"), " : ", literal(")"), ')'));
}

// `text_of_x` is the text of an item that is called `x`.
Code FunctionWriter::items_text(const Code& list, std::string_view separator, const Code& text_of_x) {
  return applied("joined", concat(unit_.text_literal(separator).text, ", ", list.text, ", [&](const auto& x) { return ",
                                  text_of_x.text, "; }"));
}

}  // namespace whowins::cpp
