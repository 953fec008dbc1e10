#include "commands/discover/sources.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "commands/discover/survey.hpp"

namespace whowins::commands::discover {
namespace {

using lang::Type;
using lang::TypeKind;

std::set<std::string> names_in(const lang::Program& program) {
  std::set<std::string> names;
  for (const lang::Global& global : program.globals) names.insert(global.name);
  for (const lang::Function& function : program.functions) names.insert(function.name);
  for (const lang::Expr& parameter : program.move->parameters) names.insert(parameter.text);
  return names;
}

std::vector<std::string> parameters_for(const lang::Program& program, View view) {
  std::vector<std::string> names;
  if (view == View::variables) {
    for (const lang::Parameter& parameter : program.claim->signature) names.push_back(parameter.name);
    return names;
  }
  for (const lang::Expr& parameter : program.move->parameters) names.push_back(parameter.text);
  if (program.is_sum) names[0] = Draft({}, names_in(program)).fresh("parts");
  return names;
}

class SourceMaker {
 public:
  SourceMaker(const lang::Program& program, std::string_view letters, View view)
      : program_(program),
        survey_(survey_of(program)),
        letters_(letters),
        made_{view, Draft(parameters_for(program, view), names_in(program)), "", {}, survey_.numbers} {}

  SourceSet run() {
    choose_letters();

    std::vector<std::string> names = made_.draft.parameters();
    std::vector<Type*> types = (made_.view == View::variables ? program_.claimed : program_.position)->items;
    if (made_.view == View::part) {
      const std::string& part = program_.move->parameters[0].text;
      made_.loop_over_parts = concat("for ", part, " in ", names[0]);
      names[0] = part;
      types[0] = &types[0]->item();
    }
    for (std::size_t k = 0; k < names.size(); ++k) add_value(names[k], *types[k], 0);
    for (const lang::Global& global : program_.globals) {
      if (global.of_case && std::ranges::count(names, global.name) == 0) add_value(global.name, *global.type, 0);
    }
    if (!program_.is_sum) add(Sort::number, "turn()", "", 2);

    add_joined_lists();
    add_operands();
    return std::move(made_);
  }

 private:
  // In both patterns, $ stands for the subject and @ for the other text.
  void add(Sort sort, std::string_view pattern, std::string_view subject, int cost, std::string_view loop = "",
           std::string_view other = "") {
    if (made_.draft.hides_part_of(pattern) || made_.draft.hides_part_of(loop)) return;
    const auto fill = [&](std::string_view text) { return made_.draft.filled(text, {{'$', subject}, {'@', other}}); };
    made_.all.push_back({sort, fill(pattern), cost, fill(loop)});
  }

  [[nodiscard]] std::string filled(std::string_view pattern, std::string_view subject) const {
    return made_.draft.filled(pattern, {{'$', subject}});
  }

  // In a small alphabet any letter may matter. In a large one only marks do, and the letters that the rules name.
  void choose_letters() {
    constexpr std::size_t kFewLetters = 4;

    for (const char c : letters_) {
      if (letters_.size() <= kFewLetters || !is_name_character(c) || survey_.strings.contains({c})) marks_ += c;
    }
    // The bits of a number are a word too.
    for (const char c : marks_.empty() && letters_.empty() ? "10" : marks_)
      add(Sort::letter, "$", string_literal({&c, 1}), 0);

    for (const std::string& text : survey_.strings) {
      if (text.size() > 1) add(Sort::text, "$", string_literal(text), 0);
    }
    if (letters_.size() > kFewLetters) return;
    for (const char first : letters_) {
      for (const char second : letters_) add(Sort::text, "$", string_literal(concat(first, second)), 2);
      add(Sort::text, "$", string_literal(std::string(3, first)), 2);
    }
  }

  void add_value(const std::string& value, const Type& type, int cost) {
    for (const lang::Function* helper : survey_.helpers) {
      if (type_name(*helper->parameters[0].type) == type_name(type))
        add(helper->result->is_bool() ? Sort::truth : Sort::number, "@($)", value, cost + 2, "", helper->name);
    }
    if (type.may_be(lang::kNone)) add(Sort::truth, "$ is None", value, cost);

    if (type.is_bool()) {
      add(Sort::truth, "$", value, cost);
    } else if (type.is(TypeKind::number)) {
      add_number(value, cost);
    } else if (type.is(TypeKind::string)) {
      add_word(value, cost);
    } else if (type.is(TypeKind::tuple)) {
      for (std::size_t k = 0; k < type.items.size(); ++k) add_value(concat(value, '[', k, ']'), type.item(k), cost);
    } else if (type.is(TypeKind::list)) {
      add_list(type.may_be(lang::kDeque | lang::kTuple) ? filled("list($)", value) : value, type.item(), cost);
    } else if (type.is_table()) {
      const bool has_order = type.is(TypeKind::set) && !type.item().is_table();
      add_list(filled(has_order ? "sorted($)" : "list($)", value), type.item(), cost);
      if (type.is(TypeKind::dict)) add_list(filled("list($.values())", value), type.mapped(), cost);
    }
  }

  void add_number(const std::string& number, int cost) {
    add(Sort::number, "$", number, cost);
    numbers_.push_back(number);
    add(Sort::numbers, "int(X)", number, cost + 3, "for X in str($)");
    add(Sort::numbers, "divisors($)", number, cost + 4);
    if (letters_.empty()) add(Sort::word, "bin($)[2:]", number, cost + 4);
  }

  void add_word(const std::string& word, int cost) {
    for (const std::string& choice : survey_.choices)
      add(Sort::truth, "$ == @", word, cost, "", string_literal(choice));
    add(Sort::number, "len($)", word, cost);
    add(Sort::word, "$", word, cost);

    // A word with more digits than 0 and 1 is likely to be a decimal number.
    const auto digits = static_cast<std::size_t>(std::ranges::count_if(letters_, is_digit));
    if (digits > 2) {
      add(Sort::numbers, digits == letters_.size() ? "int(X)" : "int(X) if X.isdigit() else 0", word, cost,
          "for X in $");
      made_.constants.insert(10);
    } else if (marks_.size() < letters_.size()) {
      add(Sort::numbers, letters_.back() >= 'a' ? "ord(X) - 96" : "ord(X) - 64", word, cost + 1, "for X in $");
    }
  }

  void add_list(const std::string& list, const Type& item, int cost) {
    // A list that lies deeper than this gives measures too dear to be used.
    constexpr int kDeepest = 4;

    if (cost > kDeepest) return;
    add(Sort::number, "len($)", list, cost);
    if (item.is(TypeKind::number)) {
      add_numbers(list, cost);
    } else if (item.is(TypeKind::tuple)) {
      add_columns(list, item, cost);
    } else if (item.is(TypeKind::string)) {
      add_rows_of_letters(list, cost);
    } else {
      add(Sort::numbers, "len(X)", list, cost + 1, "for X in $");
      if (item.is(TypeKind::list) && item.item().is(TypeKind::number)) add_rows_of_numbers(list, cost);
      add_list(filled("[Y for X in $ for Y in X]", list), item.item(), cost + 2);
    }
  }

  void add_numbers(const std::string& list, int cost) {
    add(Sort::numbers, "$", list, cost);
    for (const lang::Function* helper : survey_.helpers) {
      if (helper->parameters[0].type->is(TypeKind::number))
        add(Sort::numbers, "@(X)", list, cost + 2, "for X in $", helper->name);
    }
    if (cost > 0) return;

    lists_.push_back(list);
    add(Sort::operand, "len($)", list, 3);
    add(Sort::operand, "min($)", list, 1);
    add(Sort::operand, "max($)", list, 1);
    add(Sort::operand, "xor($)", list, 1);
    add(Sort::operand, "$[0]", list, 3);
    add(Sort::operand, "1 << xor($).bit_length() >> 1", list, 1);
  }

  void add_columns(const std::string& list, const Type& tuple, int cost) {
    for (std::size_t k = 0; k < tuple.items.size(); ++k) {
      const std::string item = concat("X[", k, ']');
      if (tuple.item(k).is(TypeKind::number)) add(Sort::numbers, item, list, cost, "for X in $");
    }
    // For edges, this lists each vertex as often as its degree.
    if (tuple.items.size() == 2 && tuple.item(0).is(TypeKind::number) && tuple.item(1).is(TypeKind::number))
      add(Sort::numbers, "Y", list, cost + 1, "for X in $ for Y in X");
  }

  // The lines of a grid are its rows and its columns.
  void add_for_each_line(std::string_view pattern, const std::string& grid, int cost, std::string_view other = "") {
    add(Sort::numbers, pattern, grid, cost, "for X in $", other);
    add(Sort::numbers, pattern, grid, cost, "for X in zip(*$)", other);
  }

  void add_rows_of_numbers(const std::string& grid, int cost) {
    add(Sort::number, "len($[0])", grid, cost);
    add_for_each_line("sum(X)", grid, cost + 1);
    for (const std::string_view pattern : {"min(X)", "max(X)", "xor(X)"}) add_for_each_line(pattern, grid, cost + 2);
    for (const std::string_view pattern : {"X[0]", "X[1]", "X[-1]"})
      add(Sort::numbers, pattern, grid, cost + 2, "for X in $");
    add(Sort::numbers, "Y", grid, cost + 3, "for I, X in enumerate($) for Y in X[I % 2::2]");
    add(Sort::numbers, "Y", grid, cost + 3, "for I, X in enumerate($) for Y in X[1 - I % 2::2]");
  }

  void add_rows_of_letters(const std::string& grid, int cost) {
    add(Sort::number, "len($[0])", grid, cost + 1);
    add(Sort::numbers, "len(X)", grid, cost + 1, "for X in $");
    for (const char c : marks_) add_for_each_line("X.count(@)", grid, cost + 1, string_literal({&c, 1}));
    add_word(filled("''.join($)", grid), cost + 1);
  }

  void add_joined_lists() {
    for (std::size_t k = 1; k < lists_.size(); ++k) add(Sort::numbers, "$ + @", lists_[k - 1], 2, "", lists_[k]);
  }

  // A bound often shows in a formula as its neighbour, as K does in `x % (K + 1)`.
  void add_operands() {
    for (const Int constant : survey_.numbers) {
      add(Sort::operand, "$", concat(constant), 1);
      add(Sort::operand, "$", concat(constant + 1), 2);
      add(Sort::operand, "$", concat(constant - 1), 2);
    }
    for (std::size_t first = 0; first < numbers_.size(); ++first) {
      add(Sort::operand, "$", numbers_[first], 0);
      add(Sort::operand, "$ + 1", numbers_[first], 2);
      for (std::size_t second = first + 1; second < numbers_.size(); ++second)
        add(Sort::operand, "$ + @", numbers_[first], 2, "", numbers_[second]);
    }
  }

  const lang::Program& program_;
  Survey survey_;
  std::string_view letters_;
  std::string marks_;  // the letters that are looked for
  SourceSet made_;

  // These are the plain numbers and lists of numbers that have been added.
  std::vector<std::string> numbers_;
  std::vector<std::string> lists_;
};

}  // namespace

std::string SourceSet::claim_with(std::string_view body) const {
  return draft.function("claim", concat(view == View::variables ? "*, " : "", joined(draft.parameters(), ", ")), body);
}

std::string SourceSet::shortest_claim_with(std::string_view body) const {
  if (view != View::variables) return claim_with(body);

  std::vector<std::string> used = draft.parameters();
  std::erase_if(used, [&](const std::string& name) { return !mentions(body, name); });
  return draft.function("claim", "*, " + (used.empty() ? draft.parameters()[0] : joined(used, ", ")), body);
}

SourceSet sources_of(const lang::Program& program, std::string_view letters, View view) {
  return SourceMaker(program, letters, view).run();
}

}  // namespace whowins::commands::discover
