#include "backend/cpp/unit.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "backend/cpp/prune.hpp"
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

void append_type(std::string& fingerprint, const ir::Type& type) {
  fingerprint += concat(static_cast<int>(type.kind), type.is_bool() ? 'b' : '.', type.items.size(), ' ');
  for (const ir::Type* item : type.items) append_type(fingerprint, *item);
}

// Typed copies of one function read alike if all the types in them do.
std::string fingerprint(const lang::Function& function) {
  std::string text = concat(function.name, function.is_builtin ? '!' : ' ', function.returns_text ? 't' : ' ');
  append_type(text, *function.result);
  for (const lang::Variable& variable : function.variables) append_type(text, *variable.type);
  walk(function.body, [&](const lang::Expr& expr) { append_type(text, *expr.type); });
  return text;
}

void redirect_calls(ir::Expr& expr, std::span<const std::size_t> callees) {
  if (expr.is(ir::Expr::Kind::call)) expr.callee = callees[expr.callee];
  for (ir::Expr& operand : expr.operands) redirect_calls(operand, callees);
}

void redirect_calls(ir::Block& block, std::span<const std::size_t> callees) {
  for (ir::Stmt& stmt : block) {
    for_each_expression(stmt, [&](ir::Expr& expr) { redirect_calls(expr, callees); });
    for_each_block(stmt, [&](ir::Block& inner) { redirect_calls(inner, callees); });
  }
}

// Has all calls of copies that read alike go to the first of them.
void merge_copies(const lang::Program& checked, ir::Program& program) {
  std::map<std::string, std::size_t> first_with;
  std::vector<std::size_t> callees;
  for (const lang::Function& function : checked.functions) {
    const bool is_reader = &function == checked.start;  // its result is copied as a position is
    callees.push_back(is_reader ? function.index
                                : first_with.emplace(fingerprint(function), function.index).first->second);
  }
  for (ir::Function& function : program.functions) redirect_calls(function.body, callees);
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
        if (expr.is(ir::Expr::Kind::call)) callees.push_back(expr.callee);
      });
      std::ranges::reverse(callees);
    }
  }
}

}  // namespace

Submitted::Submitted(const lang::Program& checked) : program(ir::lower(checked)) {
  const auto any_function = [&](Callback<bool(const ir::Expr&)> is_wanted) {
    return std::ranges::any_of(program.functions,
                               [&](const ir::Function& function) { return has_any(function, is_wanted); });
  };
  // The words of a choice are among the bounds that pruning drops.
  has_wide_text = any_function([](const ir::Expr& expr) { return expr.is(ir::Primitive::read_choice); }) &&
                  any_function([](const ir::Expr& expr) { return is_wide_literal(expr); });

  const std::array entry_points{checked.constants->index, checked.start->index, checked.claim->index};
  merge_copies(checked, program);
  prune(program, checked.globals.size(), entry_points);
  order_functions(*this, entry_points);

  for (const std::size_t index : functions) {
    ir::declare_locals(program.functions[index]);
    has_wide_text |= has_any(program.functions[index],
                             [](const ir::Expr& expr) { return is_wide_literal(expr) || expr.is(ir::Primitive::chr); });
  }
}

Unit::Unit(const lang::Program& source)
    : checked(source),
      submitted(source),
      representation(source, submitted.program, submitted.functions),
      signs(submitted.program, source.globals.size(), submitted.functions),
      function_names(source.functions.size()),
      global_names(source.globals.size()) {
  if (submitted.has_wide_text) helpers.redefine("Char", "using Char = char32_t;");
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
    case ir::TypeKind::tuple: {
      if (is_uniform_tuple(type)) return concat("array<", this->type(type.item()), ", ", type.items.size(), '>');
      std::vector<std::string> items;
      items.reserve(type.items.size());
      for (const ir::Type* item : type.items) items.push_back(this->type(*item));
      return concat("tuple<", joined(items, ", "), '>');
    }
    case ir::TypeKind::none: return "void";
    case ir::TypeKind::number:
    case ir::TypeKind::unknown: break;
  }
  return "Int";
}

std::string Unit::variable_type(const ir::Type& type) { return type.is_bool() ? "bool" : this->type(type); }

Code Unit::text_literal(std::string_view utf8) {
  const std::string literal = submitted.has_wide_text ? wide_string_literal(utf8) : string_literal(utf8);
  if (!representation.is_shared(ir::string_type())) return {literal};
  return {concat(helpers.use("Text"), '(', literal, ')')};
}

}  // namespace whowins::cpp
