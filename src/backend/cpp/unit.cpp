#include "backend/cpp/unit.hpp"

#include "base/text.hpp"
#include "lang/ir/builder.hpp"
#include "lang/ir/walk.hpp"

namespace whowins::cpp {

Unit::Unit(const lang::Program& source, Approach approach)
    : checked(source),
      submitted(source, approach),
      representation(source, submitted.program, submitted.functions),
      signs(submitted.program, source.globals.size(), submitted.functions),
      function_names(submitted.program.functions.size()),
      global_names(source.globals.size()) {
  if (submitted.has_wide_text) {
    helpers.redefine("Char", "using Char = char32_t;");
    helpers.redefine("read_any_word", "Text read_any_word() { return from_utf8(read_word()); }");
  }
  if (representation.is_shared(ir::string_type())) helpers.redefine("Text", "using Text = SharedText;");

  // The entry points go first, so that they keep their names beside a copy of themselves.
  function_names[checked.constants->index] = names.for_function("set_constants");
  for (const std::size_t entry : std::span(submitted.entry_points).subspan(1))
    function_names[entry] = names.for_function(submitted.program.functions[entry].name);

  const auto name_global = [&](ir::Variable variable) {
    if (!variable.is_global || !global_names[variable.index].empty()) return;
    global_names[variable.index] = names.for_variable(checked.globals[variable.index].name);
  };
  for (const std::size_t index : submitted.functions) {
    const ir::Function& function = submitted.program.functions[index];
    if (function_names[index].empty()) function_names[index] = names.for_function(function.name);
    ir::walk(function.body, [&](const ir::Expr& expr) { name_global(expr.variable); });
  }
  if (submitted.search) value_of = names.for_function("value_of");
}

std::string Unit::type(const ir::Type& type) {
  switch (type.kind) {
    case ir::TypeKind::string: return std::string(helpers.use("Text"));
    case ir::TypeKind::list:
      return concat(representation.is_shared(type) ? helpers.use("List") : "vector", '<', this->type(type.item()), '>');
    case ir::TypeKind::tuple:
      if (is_uniform_tuple(type)) return concat("array<", this->type(type.item()), ", ", type.items.size(), '>');
      return concat("tuple<", types(type.items), '>');
    case ir::TypeKind::set: return concat(helpers.use("Set"), '<', types(type.items), '>');
    case ir::TypeKind::dict: return concat(helpers.use("Dict"), '<', types(type.items), '>');
    case ir::TypeKind::iterator: return concat(helpers.use("Generator"), '<', types(type.items), '>');
    case ir::TypeKind::cell: return concat("std::shared_ptr<", types(type.items), '>');
    case ir::TypeKind::function:
      if (is_never_called(type)) break;
      return concat("std::function<", this->type(*type.items.front()), '(', types(std::span(type.items).subspan(1)),
                    ")>");
    case ir::TypeKind::none: return "void";
    case ir::TypeKind::number:
    case ir::TypeKind::unknown: break;
  }
  return "Int";
}

std::string Unit::types(std::span<ir::Type* const> several) {
  std::vector<std::string> each;
  each.reserve(several.size());
  for (const ir::Type* one : several) each.push_back(type(*one));
  return joined(each, ", ");
}

std::string Unit::variable_type(const ir::Type& type) { return is_stored_as_bool(type) ? "bool" : this->type(type); }

Code Unit::text_literal(std::string_view utf8) {
  const std::string literal = submitted.has_wide_text ? wide_string_literal(utf8) : string_literal(utf8);
  if (!representation.is_shared(ir::string_type())) return {literal};
  return {concat(helpers.use("Text"), '(', literal, ')')};
}

}  // namespace whowins::cpp
