// The entry points are the functions that the engine calls, such as `start` and `move`. These rules find them, tie them
// to the type of the position, and check what they return.
#include <algorithm>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "lang/check/inference.hpp"

namespace whowins::lang {

const Function* Inference::written_function(std::string_view name) const {
  const auto found = std::ranges::find(module_.functions, name, &Function::name);
  return found == module_.functions.end() ? nullptr : &*found;
}

Error Inference::missing_entry_point(std::string_view name) const {
  std::vector<std::string> names;
  names.reserve(module_.functions.size());
  for (const Function& function : module_.functions) names.push_back(function.name);

  const std::string cause = concat("the file defines no ", name, "()");
  if (const Function* misspelt = written_function(closest(name, names))) {
    return error(misspelt->span, cause, concat("did you mean '", name, "'?"));
  }
  return with_advice(error({}, cause), "", "start from the source of a built-in game; list them", Remedy::list_games);
}

void Inference::add_entry_points() {
  const Function* move = written_function("move");
  if (const Function* part_move = written_function("part_move")) {
    if (move != nullptr) throw error(part_move->span, "a file defines either move() or part_move(), not both");
    program_.is_sum = true;
    move = part_move;
  }
  if (written_function("start") == nullptr) throw missing_entry_point("start");
  if (move == nullptr) throw missing_entry_point("move");

  const std::size_t size = move->parameters.size();
  if (size == 0) throw error(move->span, concat(move->name, "() needs the position as its parameters"));
  program_.position = types_.shape(types_.make(), TypeKind::tuple, size);
  if (program_.is_sum) types_.list_item(program_.position->items.front());

  program_.constants = &program_.functions[instantiate(module_.constants, {.written = &module_.constants})];
  program_.start = add_entry_point("start", 0);
  program_.move = add_entry_point(move->name, size);
  program_.result = add_entry_point("result", size);
  program_.canonical = add_entry_point("canonical", size);
  program_.answer = add_entry_point("answer", size + 1);
  program_.claim = add_entry_point("claim", size);
}

// Returns null if the file does not define the function.
Function* Inference::add_entry_point(std::string_view name, std::size_t parameters) {
  const Function* function = written_function(name);
  if (function == nullptr) return nullptr;

  if (function->parameters.size() != parameters) {
    std::vector<std::string> names;
    if (name == "answer") names.emplace_back("value");
    if (name != "start") {
      for (const Expr& parameter : program_.move->parameters) names.push_back(parameter.text);
    }
    throw error(function->span, concat(name, "() must have ", counted(parameters, "parameter")),
                concat("write 'def ", name, '(', joined(names, ", "), "):'"));
  }

  const Origin origin{.written = function,
                      .caller = program_.functions.size(),
                      .for_text = (name == "answer" || name == "claim") && written_function("answer") != nullptr};
  return &program_.functions[instantiate(*function, origin)];
}

// Passes the current function what the engine will pass it, if it is an entry point.
void Inference::connect_entry_point() {
  const Function* function = &current_function();
  if (!is_entry_point(current_) || function == program_.constants || function == program_.start) return;

  std::span<const Expr> parameters = function->parameters;
  if (function == program_.answer) {
    flow(parameters.front(), int_, parameters.front().type, "the value");
    parameters = parameters.subspan(1);
  }

  for (std::size_t k = 0; k < parameters.size(); ++k) {
    Type* value = program_.position->items[k];
    const bool takes_one_part = k == 0 && program_.is_sum && function == program_.move;
    if (takes_one_part) value = types_.list_item(value);
    flow(parameters[k], value, parameters[k].type, in_quotes(parameters[k].text));
  }
}

void Inference::return_position(const Expr& value) {
  const bool returns_parts = program_.is_sum && &current_function() == program_.move;
  const std::size_t size = program_.position->items.size();
  if (size == 1 || returns_parts) {
    flow(value, program_.position->items.front(), program_.is_sum ? "the list of parts" : "the position");
    return;
  }

  const Type& type = known(value);
  if (!type.is(TypeKind::unknown) && (!type.is(TypeKind::tuple) || type.items.size() != size)) {
    throw error(value.span, concat("a position is a tuple of ", size, " values, but this is ", type_name(type)),
                concat("return one value for each parameter of ", program_.move->name, "()"));
  }
  flow(value, program_.position, "the position");
}

void Inference::check_outcomes() {
  for (const Function& function : program_.functions) {
    current_ = function.index;
    const bool gives_outcome =
        &function == program_.result || &function == program_.answer || &function == program_.claim;
    if (gives_outcome || function.returns_text) check_outcome(function);
  }

  current_ = 0;
  for (const Function* function : {program_.start, program_.canonical}) {
    if (function != nullptr && !function->returns_values) {
      throw error(function->span, concat(function->name, "() must return a position"));
    }
  }

  // A move needs no `return` if it may always end the game or be rejected, also inside a helper.
  const Function& move = *program_.move;
  if (move.returns_values || !move.reaches_its_end) return;
  bool may_end_early = false;
  walk(move.body, [&](const Expr& expr) {
    may_end_early |= expr.is(ExprKind::call) || expr.is(Builtin::require) || expr.never_returns();
  });
  if (!may_end_early) throw error(move.span, concat(move.name, "() must return the next position"));
}

void Inference::check_outcome(const Function& function) {
  if (!function.returns_values) throw error(function.span, concat(function.name, "() must return a value"));

  for_each_returned(function, [&](const Expr& value) {
    if (value.type->may_be_bool() || value.type->may_be_mixed_logic()) {
      throw error(value.span, concat(function.name, "() cannot return a bool, because False would mean a draw"),
                  "write 'ALICE if ... else BOB', or int(...) for a number");
    }
    if (function.returns_text) {
      check_printable(value, value.type);
    } else {
      expect(value, TypeKind::number, concat("what ", function.name, "() returns"));
    }
  });
}

}  // namespace whowins::lang
