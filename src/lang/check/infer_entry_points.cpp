#include <algorithm>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "lang/check/inference.hpp"
#include "lang/check/names.hpp"

namespace whowins::lang {

const Function* Inference::written(std::string_view name) const {
  const auto found = std::ranges::find(module_.functions, name, &Function::name);
  return found == module_.functions.end() ? nullptr : &*found;
}

void Inference::add_entry_points() {
  const Function* move = written("move");
  const Function* part_move = written("part_move");
  if (move != nullptr && part_move != nullptr)
    throw error(part_move->span, "a file defines either move() or part_move(), not both");
  program_.is_sum = part_move != nullptr;
  if (program_.is_sum) move = part_move;
  for (const std::string_view name : {"start", "move"}) {
    if ((name == "start" ? written(name) : move) != nullptr) continue;
    std::vector<std::string> names;
    names.reserve(module_.functions.size());
    for (const Function& function : module_.functions) names.push_back(function.name);
    const Function* misspelt = written(closest(name, names));
    throw error(misspelt != nullptr ? misspelt->span : Span{}, concat("the file defines no ", name, "()"),
                misspelt != nullptr ? concat("did you mean '", name, "'?")
                                    : "'whowins games nim --source' prints a file to start from");
  }
  const std::size_t size = move->parameters.size();
  if (size == 0) throw error(move->span, concat(move->name, "() needs the position as its parameters"));

  program_.position = types_.shape(types_.make(), TypeKind::tuple, size);
  if (program_.is_sum) types_.list_item(program_.position->items[0]);
  program_.constants = &program_.functions[instantiate(module_.constants, {.written = &module_.constants})];
  program_.start = add_entry_point("start", 0);
  program_.move = add_entry_point(move->name, size);
  program_.result = add_entry_point("result", size);
  program_.canonical = add_entry_point("canonical", size);
  program_.answer = add_entry_point("answer", size + 1);
  program_.claim = add_entry_point("claim", size);
}

Function* Inference::add_entry_point(std::string_view name, std::size_t parameters) {
  const Function* function = written(name);
  if (function == nullptr) return nullptr;
  if (function->parameters.size() != parameters) {
    std::string list = name == "answer" ? "value" : "";
    for (std::size_t k = 0; name != "start" && k < program_.move->parameters.size(); ++k) {
      list += concat(list.empty() ? "" : ", ", program_.move->parameters[k].text);
    }
    throw error(function->span, concat(name, "() must have ", counted(parameters, "parameter")),
                concat("write 'def ", name, '(', list, "):'"));
  }
  const bool for_text = (name == "answer" || name == "claim") && written("answer") != nullptr;
  return &program_.functions[instantiate(*function, {function, program_.functions.size(), {}, for_text})];
}

void Inference::connect_entry_points() {
  const Function* function = &program_.functions[current_];
  if (function == program_.answer) flow(function->parameters[0], int_, function->parameters[0].type, "the value");
  const bool gets_position =
      origins_[current_].caller == current_ && function != program_.constants && function != program_.start;
  if (gets_position) pass_position(function, function == program_.answer ? 1 : 0);
}

void Inference::pass_position(const Function* function, std::size_t first_parameter) {
  for (std::size_t k = 0; k < program_.position->items.size(); ++k) {
    const Expr& parameter = function->parameters[first_parameter + k];
    Type* value = program_.position->items[k];
    if (k == 0 && program_.is_sum && function == program_.move) value = types_.list_item(value);
    flow(parameter, value, parameter.type, in_quotes(parameter.text));
  }
}

void Inference::return_position(const Expr& value) {
  const bool returns_parts = program_.is_sum && &program_.functions[current_] == program_.move;
  const std::size_t size = program_.position->items.size();
  if (size == 1 || returns_parts)
    return flow(value, program_.position->items[0], program_.is_sum ? "the list of parts" : "the position");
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
    const bool is_entry = &function == program_.result || &function == program_.answer || &function == program_.claim;
    if (is_entry || function.returns_text) check_outcome(function);
  }
  current_ = 0;
  for (const Function* function : {program_.start, program_.canonical}) {
    if (function != nullptr && !function->returns_values)
      throw error(function->span, concat(function->name, "() must return a position"));
  }
  if (!program_.move->returns_values && program_.move->reaches_its_end) {
    bool ends_the_game = false;
    walk(program_.move->body, [&](const Expr& expr) {
      ends_the_game |= expr.is(ExprKind::call) || expr.is(Builtin::require) || expr.never_returns();
    });
    if (!ends_the_game)
      throw error(program_.move->span, concat(program_.move->name, "() must return the next position"));
  }
}

void Inference::check_outcome(const Function& function) {
  if (!function.returns_values) throw error(function.span, concat(function.name, "() must return a value"));
  for_each_returned(function, [&](const Expr& value) {
    if ((value.type->sources & ~kFromInt) != 0) {
      throw error(value.span, concat(function.name, "() cannot return a bool, because False would mean a draw"),
                  "write 'ALICE if ... else BOB', or int(...) for a number");
    }
    function.returns_text ? check_printable(value, value.type)
                          : expect(value, TypeKind::number, concat("what ", function.name, "() returns"));
  });
}

}  // namespace whowins::lang
