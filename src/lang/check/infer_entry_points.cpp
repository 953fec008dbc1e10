// The entry points are the functions that the engine calls, such as `start` and `move`. These rules find them, tie them
// to the type of the position, and check what they return.
#include <algorithm>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "lang/check/inference.hpp"

namespace whowins::lang {

const Function* Inference::written_function(std::string_view name) const {
  const auto found = module_.top_level_functions.find(name);
  return found == module_.top_level_functions.end() ? nullptr : &module_.functions[found->second];
}

void Inference::report_missing(std::string_view name) {
  // It may be among the statements that could not be parsed.
  if (module_.spoiled_names.contains(name) || (name == "move" && module_.spoiled_names.contains("part_move"))) return;

  std::vector<std::string> names;
  names.reserve(module_.top_level_functions.size());
  for (const auto& [defined, index] : module_.top_level_functions) names.push_back(defined);

  const std::string cause = concat("the file defines no ", name, "()");
  if (const Function* misspelt = written_function(closest(name, names))) {
    errors_.add(error(misspelt->span, cause, concat("did you mean '", name, "'?")));
  } else if (errors_.empty()) {
    errors_.add(
        with_advice(error({}, cause), "", "start from the source of a built-in game; list them", Remedy::list_games));
  }
}

// Nothing can be inferred without `start` and a move that takes a position.
void Inference::add_entry_points() {
  const Function* move = written_function("move");
  if (const Function* part_move = written_function("part_move")) {
    if (move != nullptr) errors_.add(error(part_move->span, "a file defines either move() or part_move(), not both"));
    program_.is_sum = move == nullptr;
    if (program_.is_sum) move = part_move;
  }
  if (written_function("start") == nullptr) report_missing("start");
  if (move == nullptr) report_missing("move");
  const std::size_t size = move == nullptr ? 0 : move->parameters.size();
  if (move != nullptr && size == 0)
    errors_.add(error(move->span, concat(move->name, "() needs the position as its parameters")));
  if (written_function("start") == nullptr || size == 0) errors_.throw_if_any();

  program_.position = shape_tuple(types_.make(), size);
  if (program_.is_sum) types_.list_item(program_.position->items.front());

  program_.constants = &program_.functions[instantiate({.written = Module::kConstants})];
  program_.start = add_entry_point("start", 0);
  program_.move = add_entry_point(move->name, size);
  if (program_.move == nullptr) errors_.throw_if_any();
  program_.result = add_entry_point("result", size);
  program_.canonical = add_entry_point("canonical", size);
  program_.answer = add_entry_point("answer", size + 1);

  const Function* claim = written_function("claim");
  if (claim != nullptr && claim->takes_only_keywords())
    program_.claimed = shape_tuple(types_.make(), claim->signature.size());
  program_.claim = add_entry_point("claim", size);
  program_.drawing = add_entry_point(module_.drawing, size);
}

// Returns null if the file does not define the function as it must be.
Function* Inference::add_entry_point(std::string_view name, std::size_t parameters) {
  const Function* function = written_function(name);
  if (function == nullptr) return nullptr;

  const auto is_plain = [](const Parameter& parameter) {
    return !parameter.is_keyword_only && !parameter.takes_the_rest;
  };
  const std::vector<Parameter>& signature = function->signature;
  const auto plain = static_cast<std::size_t>(std::ranges::count_if(signature, is_plain));
  const bool ends_in_rest =
      program_.move != nullptr && !signature.empty() && signature.back().takes_the_rest && plain <= parameters;
  const bool fits = ends_in_rest || (plain == parameters && plain == signature.size());
  if (!fits && (name != "claim" || program_.claimed == nullptr)) {
    std::vector<std::string> names;
    if (name == "answer") names.emplace_back("value");
    if (name != "start" && program_.move != nullptr) {
      for (const Expr& parameter : program_.move->parameters) names.push_back(parameter.text);
    }
    errors_.add(error(function->span,
                      concat(name, "() must have ", counted(parameters, "parameter"),
                             plain == signature.size() ? "" : ", without this '*'"),
                      concat("write 'def ", name, '(', joined(names, ", "), "):'")));
    return nullptr;
  }
  if (function->is_generator) {
    errors_.add(
        error(function->span, concat(name, "() cannot yield"), "choose() gives each of several options in turn"));
    return nullptr;
  }

  const std::size_t written = module_.top_level_functions.find(name)->second;
  const Origin origin{.written = ends_in_rest ? relay_to_rest(written, parameters) : written,
                      .caller = program_.functions.size(),
                      .call = function->span,
                      .for_text = (name == "answer" || name == "claim") && written_function("answer") != nullptr};
  return &program_.functions[instantiate(origin)];
}

// The engine passes each value by itself, so for `def answer(value, *_)` it calls a relay.
std::size_t Inference::relay_to_rest(std::size_t written, std::size_t parameters) {
  Expr call{.kind = ExprKind::named_call, .text = module_.functions[written].name, .overloads = {written}};
  for (std::size_t k = 0; k < parameters; ++k) call.args.push_back(parameter_of_relay(k));
  return add_relay(module_.functions[written].name, std::move(call));
}

// Passes the current function what the engine will pass it, if it is an entry point.
void Inference::connect_entry_point() {
  const Function* function = &current_function();
  if (!is_entry_point(current_) || function == program_.constants || function == program_.start) return;

  std::span<const Expr> parameters = function->parameters;
  if (function == program_.answer) {
    types_.give(parameters.front().type, kInt);
    parameters = parameters.subspan(1);
  }

  const Type* whole = function == program_.claim && program_.claimed != nullptr ? program_.claimed : program_.position;
  for (std::size_t k = 0; k < parameters.size(); ++k) {
    Type* value = whole->items[k];
    const bool takes_one_part = k == 0 && program_.is_sum && function == program_.move;
    if (takes_one_part) value = types_.list_item(value);
    flow(parameters[k], value, parameters[k].type, in_quotes(parameters[k].text));
  }
}

// The tuple that holds several values is never related to the position's own, which therefore cannot be widened.
void Inference::return_position(const Expr& value) {
  const bool returns_parts = program_.is_sum && &current_function() == program_.move;
  const std::vector<Type*>& position = program_.position->items;
  check_storable(value.span, value.type, "a position");
  if (position.size() == 1 || returns_parts) {
    flow(value, value.type, position.front(), program_.is_sum ? "the list of parts" : "the position",
         program_.is_sum ? kNone : 0);
    types_.flow(position.front(), current_function().result);
    return;
  }

  const Type& type = known(value);
  if (type.is(TypeKind::unknown) && may_guess()) types_.shape_tuple(value.type, position.size());
  const bool has_wrong_size = type.is(TypeKind::tuple) && type.items.size() != position.size();
  if (type.is(TypeKind::unknown) || (has_wrong_size && !may_guess() && errors_.empty())) return;
  if (has_wrong_size || !type.is_sequence() || (type.own_classes() & ~kTuple) != 0) {
    throw error(value.span,
                concat("a position is a tuple of ", position.size(), " values, but this is ", type_name(type)),
                concat("return one value for each parameter of ", program_.move->name, "()"));
  }

  const Type* result = shape_tuple(current_function().result, position.size());
  for (std::size_t k = 0; k < position.size(); ++k) {
    const std::string role = concat(in_quotes(program_.move->parameters[k].text), " in the position");
    flow(value, &known(value).item(k), position[k], role, program_.is_sum && k == 0 ? kNone : 0);
    types_.flow(position[k], &result->item(k));
  }
}

void Inference::return_variables(Expr& variables) {
  infer(variables);
  // A call of `start` from elsewhere gets another copy, whose variables no claim sees.
  if (&current_function() != program_.start || program_.claimed == nullptr) return;
  for (std::size_t k = 0; k < variables.args.size(); ++k) {
    const Expr& variable = variables.args[k];
    check_storable(variable.span, variable.type, "what a claim takes");
    flow(variable, program_.claimed->items[k], concat(in_quotes(variable.text), ", which the claim takes,"));
  }
}

void Inference::check_outcomes() {
  for (const Function& function : program_.functions) {
    current_ = function.index;
    const bool gives_outcome =
        &function == program_.result || &function == program_.answer || &function == program_.claim;
    if (gives_outcome || function.returns_text) guarded(function.span, [&] { check_outcome(function); });
  }
  errors_.throw_if_any();

  current_ = 0;
  check_constants_of_case();
  if (program_.canonical != nullptr) check_storable(program_.canonical->span, program_.canonical->result, "a position");
  for (const Function* function : {program_.start, program_.canonical}) {
    if (function != nullptr && !function->returns_values) {
      throw error(function->span, concat(function->name, "() must return a position"));
    }
  }

  if (const Function* drawing = program_.drawing) {
    if (!drawing->returns_values)
      throw error(drawing->span, concat(drawing->name, "() must return the rows of a board"));
    check_storable(drawing->span, drawing->result, "a board");
  }

  // A move needs no `return` if it may always end the game or be rejected, also inside a helper.
  const Function& move = *program_.move;
  if (move.returns_values || !move.reaches_its_end) return;
  bool may_end_early = false;
  walk(move.body, [&](const Expr& expr) {
    may_end_early |=
        expr.is(ExprKind::call) || expr.is(ExprKind::value_call) || expr.is(Builtin::require) || expr.never_returns();
  });
  if (!may_end_early) throw error(move.span, concat(move.name, "() must return the next position"));
}

void Inference::check_constants_of_case() {
  walk(program_.start->body, [&](const Expr& expr) {
    if (!expr.is(ExprKind::global) || !program_.globals[expr.global].of_case) return;
    check_storable(expr.span, program_.globals[expr.global].type, "a constant that start() sets");
  });
}

void Inference::check_outcome(const Function& function) {
  if (!function.returns_values) throw error(function.span, concat(function.name, "() must return a value"));

  for_each_returned(function, [&](const Expr& value) {
    // The brackets of a list or a tuple are not printed, so it does not matter which it is.
    if (function.returns_text && value.type->is(TypeKind::list) &&
        (value.type->own_classes() & ~(kList | kTuple)) == 0) {
      check_printable(value, &value.type->item());
    } else if (function.returns_text) {
      check_printable(value, value.type);
    } else {
      expect(value, TypeKind::number, concat("what ", function.name, "() returns"));
    }
  });
}

}  // namespace whowins::lang
