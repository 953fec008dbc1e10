#include "backend/vm/traits.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace whowins::vm {
namespace {

// A constant by which a rule file sets an option, such as CASES.
struct Setting {
  Int value;
  const Type& type;
  lang::Span span;
};

std::optional<Setting> setting(const Machine& machine, std::string_view name) {
  const lang::Program& program = *machine.code().program;
  const lang::Global* global = program.find_global(name);
  if (global == nullptr) return std::nullopt;

  // An error points to the last mention of the name outside the functions, if there is one.
  const auto index = static_cast<std::size_t>(global - program.globals.data());
  lang::Span span = program.start->span;
  walk(program.constants->body, [&](const lang::Expr& expr) {
    if (expr.is(lang::ExprKind::global) && expr.global == index) span = expr.span;
  });

  if (global->of_case || !machine.global_is_set[index]) {
    throw program.file.error(span, concat(name, " must be set once, outside all functions"));
  }
  return Setting{machine.globals[index], *global->type, span};
}

bool is_pair_of_ints(const Type& type) {
  const auto is_int = [](const Type* item) { return item->classes == lang::kInt; };
  return type.is(TypeKind::tuple) && !type.may_be(lang::kNone) && type.items.size() == 2 &&
         std::ranges::all_of(type.items, is_int);
}

input::CaseCount case_count(const Machine& machine) {
  const std::optional<Setting> cases = setting(machine, "CASES");
  if (!cases || !is_pair_of_ints(cases->type)) return {};

  const input::CaseCount count{sequence(cases->value).items[0], sequence(cases->value).items[1]};
  if (count.least >= 0 && count.most >= std::max<Int>(count.least, 1)) return count;
  throw machine.code().program->file.error(
      cases->span, concat("an input cannot have from ", count.least, " to ", count.most, " cases"),
      "give the least number and then the greatest, as in CASES = 1, 100");
}

input::CaseFormat case_format(const Machine& machine) {
  const std::optional<Setting> cases = setting(machine, "CASES");
  if (!cases) return input::CaseFormat::single;
  if (is_pair_of_ints(cases->type)) return input::CaseFormat::counted;
  if (cases->type.is_bool()) return cases->value != 0 ? input::CaseFormat::counted : input::CaseFormat::single;
  if (cases->type.classes == lang::kStr && utf8_of(cases->value) == "eof") return input::CaseFormat::until_end;
  throw machine.code().program->file.error(
      cases->span, R"(CASES must be True, False, "eof" or two ints)",
      "True means that the input starts with the number of cases, and 1, 100 also limits that");
}

game::Words winner_words(const Machine& machine) {
  game::Words words;
  const std::optional<Setting> given = setting(machine, "WORDS");
  if (!given) return words;

  const auto is_string = [](const Type* item) { return item->is(TypeKind::string) && !item->may_be(lang::kNone); };
  const bool has_strings = given->type.is_sequence() && given->value != kNone && !given->type.items.empty() &&
                           std::ranges::all_of(given->type.items, is_string);
  const std::span<const Int> items = has_strings ? sequence(given->value).view() : std::span<Int>();
  if (items.size() != 2 && items.size() != 3) {
    throw machine.code().program->file.error(given->span, "WORDS must be two or three strings",
                                             R"(as in WORDS = "First", "Second", "Draw")");
  }

  words.alice = utf8_of(items[0]);
  words.bob = utf8_of(items[1]);
  if (items.size() == 3) words.draw = utf8_of(items[2]);
  return words;
}

bool sorts_its_parts(const lang::Program& program) {
  if (program.canonical == nullptr) return false;

  bool sorts = false;
  for (const lang::Function* function : program.reachable_from(*program.canonical)) {
    walk(function->body,
         [&](const lang::Expr& expr) { sorts |= expr.is(lang::Builtin::sorted) || expr.is(ir::Primitive::sort); });
  }
  return sorts;
}

std::vector<Int> constants_of(const Machine& machine) {
  const lang::Program& program = *machine.code().program;
  std::vector<Int> constants;
  for (const lang::Function& function : program.functions) {
    if (function.is_builtin) continue;
    walk(function.body, [&](const lang::Expr& expr) {
      if (expr.is(lang::ExprKind::integer)) constants.push_back(expr.value);
    });
  }
  for (std::size_t k = 0; k < program.globals.size(); ++k) {
    if (machine.global_is_set[k] && program.globals[k].type->classes == lang::kInt)
      constants.push_back(machine.globals[k]);
  }

  std::ranges::sort(constants);
  constants.erase(std::ranges::unique(constants).begin(), constants.end());
  return constants;
}

}  // namespace

game::Traits traits_of(const Machine& machine) {
  const lang::Program& program = *machine.code().program;
  game::Traits traits{.scores = program.scores,
                      .is_sum = program.is_sum,
                      .symmetric = program.symmetric,
                      .last_move_wins = program.result == nullptr && !program.scores &&
                                        !program.reaches(*program.move, ir::Primitive::finish),
                      .unit_values = program.unit_values,
                      .has_canonical = program.canonical != nullptr,
                      .sorts_its_parts = sorts_its_parts(program),
                      .has_drawing = program.drawing != nullptr,
                      .has_answer = program.answer != nullptr,
                      .needs_first_value = program.needs_first_value,
                      .has_plain_answer = program.answer != nullptr && is_plain_answer(*program.answer),
                      .has_several_answers = program.answer != nullptr && program.answer->effects.chooses,
                      .has_claim = program.claim != nullptr,
                      .claims_on_input = program.claimed != nullptr,
                      .ends_its_lines = program.ends_its_lines,
                      .numbers_its_cases = program.numbers_its_cases,
                      .carries_constants = program.carries_constants,
                      .format = case_format(machine),
                      .count = case_count(machine),
                      .words = winner_words(machine),
                      .vocabulary = {.reads_words = program.reads_words},
                      .constants = constants_of(machine)};
  for (const lang::Expr& parameter : program.move->parameters) traits.parameters.push_back(parameter.text);

  std::vector<std::string>& names = traits.vocabulary.names;
  for (const auto& [offset, site] : program.read_sites) {
    if (site.name.empty() || std::ranges::find(names, site.name) != names.end()) continue;
    names.push_back(site.name);
    if (site.stands_alone) traits.vocabulary.numbers.push_back(site.name);
  }
  return traits;
}

}  // namespace whowins::vm
