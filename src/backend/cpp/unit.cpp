#include "backend/cpp/unit.hpp"

#include <algorithm>
#include <array>

#include "backend/cpp/copies.hpp"
#include "backend/cpp/resumable.hpp"
#include "backend/cpp/trust.hpp"
#include "base/text.hpp"
#include "lang/ir/builder.hpp"
#include "lang/ir/lower.hpp"
#include "lang/ir/scopes.hpp"
#include "lang/ir/walk.hpp"

namespace whowins::cpp {
namespace {

bool is_wide_literal(const ir::Expr& expr) {
  return std::ranges::any_of(expr.text, [](char byte) { return static_cast<unsigned char>(byte) > 0x7F; });
}

bool has_any(const ir::Function& function, Callback<bool(const ir::Expr&)> is_wanted) {
  bool found = false;
  ir::walk(function.body, [&](const ir::Expr& expr) { found |= is_wanted(expr); });
  return found;
}

// Lists the functions depth first. It keeps its own stack, because a chain of calls may be as long as the file.
void order_functions(Submitted& submitted, std::span<const std::size_t> entry_points) {
  enum class State : std::uint8_t { unseen, begun, declared, listed };
  struct Visit {
    std::size_t function;
    std::vector<std::size_t> callees_left;
  };
  std::vector<State> states(submitted.program.functions.size());
  std::vector<Visit> path{{states.size(), {entry_points.rbegin(), entry_points.rend()}}};

  while (path.size() > 1 || !path.back().callees_left.empty()) {
    Visit& visit = path.back();
    if (visit.callees_left.empty()) {
      states[visit.function] = State::listed;
      submitted.functions.push_back(visit.function);
      path.pop_back();
      continue;
    }

    const std::size_t callee = visit.callees_left.back();
    visit.callees_left.pop_back();
    submitted.recurses |= states[callee] == State::begun;
    if (states[callee] == State::begun && callee != visit.function) {
      states[callee] = State::declared;
      submitted.declared_ahead.push_back(callee);
    } else if (states[callee] == State::unseen) {
      states[callee] = State::begun;
      std::vector<std::size_t>& callees = path.emplace_back(Visit{callee}).callees_left;
      ir::walk(submitted.program.functions[callee].body, [&](const ir::Expr& expr) {
        if (expr.has_callee()) callees.push_back(expr.callee);
        // It may call anything, and so its own caller.
        submitted.recurses |= expr.is(ir::Expr::Kind::primitive) && ir::runs_rules(expr.primitive);
      });
      std::ranges::reverse(callees);
    }
  }
}

}  // namespace

Submitted::Submitted(const lang::Program& checked) : program(ir::lower(checked, ir::Purpose::claim_alone)) {
  const auto any_function = [&](Callback<bool(const ir::Expr&)> is_wanted) {
    return std::ranges::any_of(program.functions,
                               [&](const ir::Function& function) { return has_any(function, is_wanted); });
  };
  // The words of a choice are among the bounds that pruning drops.
  has_wide_text = any_function([](const ir::Expr& expr) { return expr.is(ir::Primitive::read_choice); }) &&
                  any_function([](const ir::Expr& expr) { return is_wide_literal(expr); });

  const std::array entry_points{checked.constants->index, checked.start->index, checked.claim->index};
  remove_needless_work(checked, program);
  merge_copies(checked, program);
  order_functions(*this, entry_points);

  for (const std::size_t index : functions) {
    ir::Function& function = program.functions[index];
    if (function.is_generator) {
      make_resumable(function, checked.file);
    } else {
      ir::declare_locals(function);
    }
    has_wide_text |=
        has_any(function, [](const ir::Expr& expr) { return is_wide_literal(expr) || expr.is(ir::Primitive::chr); });
  }
}

Unit::Unit(const lang::Program& source)
    : checked(source),
      submitted(source),
      representation(source, submitted.program, submitted.functions),
      signs(submitted.program, source.globals.size(), submitted.functions),
      function_names(source.functions.size()),
      global_names(source.globals.size()) {
  if (submitted.has_wide_text) {
    helpers.redefine("Char", "using Char = char32_t;");
    helpers.redefine("read_any_word", "Text read_any_word() { return from_utf8(read_word()); }");
  }
  if (representation.is_shared(ir::string_type())) helpers.redefine("Text", "using Text = SharedText;");

  // The entry points go first, so that they keep their names beside a copy of themselves.
  function_names[checked.constants->index] = names.for_function("set_constants");
  for (const lang::Function* entry : {checked.start, checked.claim})
    function_names[entry->index] = names.for_function(entry->name);

  const auto name_global = [&](ir::Variable variable) {
    if (!variable.is_global || !global_names[variable.index].empty()) return;
    global_names[variable.index] = names.for_variable(checked.globals[variable.index].name);
  };
  for (const std::size_t index : submitted.functions) {
    const ir::Function& function = submitted.program.functions[index];
    if (function_names[index].empty()) function_names[index] = names.for_function(function.name);
    ir::walk(function.body, [&](const ir::Expr& expr) { name_global(expr.variable); });
  }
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
