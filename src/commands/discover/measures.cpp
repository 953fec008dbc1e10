#include "commands/discover/measures.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "commands/discover/templates.hpp"
#include "game/value.hpp"

namespace whowins::discover {
namespace {

using lang::Expr;
using lang::ExprKind;
using lang::Type;
using lang::TypeKind;

std::string literal(std::string_view text) {
  return game::repr({.kind = Value::Kind::text, .text = std::string(text)});
}

class VocabularyMaker {
 public:
  VocabularyMaker(const lang::Program& program, std::string_view letters) : program_(program), letters_(letters) {}

  Vocabulary run(bool of_parts) {
    survey_rules();
    const std::vector<Expr>& parameters = program_.move->parameters;
    for (const Expr& parameter : parameters) made_.parameters.push_back(parameter.text);
    if (program_.is_sum) made_.parameters[0] = fresh("parts");
    for (const char* name : {"x", "y", "i"}) loop_names_.push_back(fresh(name));

    for (std::size_t k = 0; k < parameters.size(); ++k) {
      const bool is_part = k == 0 && of_parts;
      add_value(is_part ? parameters[0].text : made_.parameters[k],
                is_part ? program_.position->item(0).item() : program_.position->item(k), 0, !is_part);
    }
    for (const lang::Global& global : program_.globals) {
      const bool is_hidden = std::ranges::count(parameters, global.name, &Expr::text) > 0;
      if (global.of_case && !is_hidden) add_value(global.name, *global.type, 0, true);
    }
    if (of_parts) made_.loop_over_parts = concat("for ", parameters[0].text, " in ", made_.parameters[0]);
    if (!program_.is_sum) made_.measures.push_back({"turn()", 2});
    for (const Subject& list : lists_) measure_list(list);
    return std::move(made_);
  }

 private:
  struct Subject {
    std::string text;
    int cost;
    bool may_define;  // what belongs to one part cannot be defined before the loop over them
  };

  void survey_rules() {
    for (const lang::Global& global : program_.globals) taken_.insert(global.name);
    for (const lang::Function& function : program_.functions) taken_.insert(function.name);
    for (const Expr& parameter : program_.move->parameters) taken_.insert(parameter.text);
    std::set<std::size_t> globals;
    for (const lang::Function* root : {program_.move, program_.result}) {
      if (root == nullptr) continue;
      for (const lang::Function* function : program_.reachable_from(*root)) {
        if (function != root && function->parameters.size() == 1 && function->result->is(TypeKind::number) &&
            !program_.changes_lists(*function))
          helpers_.push_back(function);
        walk(function->body, [&](const Expr& expr) {
          note_constant(expr);
          if (expr.is(ExprKind::global)) globals.insert(expr.index);
        });
      }
    }
    for (const lang::Stmt& stmt : program_.constants->body) {
      if (stmt.kind == lang::StmtKind::assign && stmt.exprs[1].is(ExprKind::global) &&
          globals.contains(stmt.exprs[1].index)) {
        walk(stmt.exprs[0], [&](const Expr& expr) { note_constant(expr); });
      }
    }
  }

  void note_constant(const Expr& expr) {
    constexpr std::size_t kMost = 6;
    if (expr.is(ExprKind::integer) && expr.value > 4 && expr.value <= 1000 && made_.constants.size() < kMost)
      made_.constants.insert(expr.value);
    if (expr.is(ExprKind::string) && !expr.text.empty() && strings_.size() < kMost) strings_.insert(expr.text);
  }

  std::string fresh(std::string name) {
    while (!taken_.insert(name).second) name += '_';
    return name;
  }

  // In a template $ is the subject, @ a second operand, and X, Y and I are loop variables.
  [[nodiscard]] std::string filled(std::string_view pattern, std::string_view subject,
                                   std::string_view other = {}) const {
    std::string text;
    for (const char c : pattern) {
      const std::size_t loop = std::string_view("XYI").find(c);
      text += c == '$'                         ? subject
              : c == '@'                       ? other
              : loop != std::string_view::npos ? loop_names_[loop]
                                               : std::string_view(&c, 1);
    }
    return text;
  }

  void add(std::span<const Template> templates, const Subject& subject, std::string_view other = {}, int extra = 0) {
    for (const Template& entry : templates) {
      const int cost = entry.cost + subject.cost + extra;
      if (entry.defines.empty()) {
        made_.measures.push_back({filled(entry.text, subject.text, other), cost, entry.is_truth});
      } else if (subject.may_define) {
        made_.measures.push_back({define(entry.defines, subject, entry.text), cost, entry.is_truth});
      }
    }
  }

  // In the code, @ is the new name.
  std::string define(std::string_view stem, const Subject& subject, std::string_view code) {
    std::string name = fresh(std::string(stem));
    made_.definitions.push_back({name, filled(code, subject.text, name)});
    return name;
  }

  Subject derived(std::string_view stem, const Subject& from, std::string_view pattern, int cost) {
    return {from.may_define ? define(stem, from, concat("@ = ", pattern)) : filled(pattern, from.text),
            from.cost + cost, from.may_define};
  }

  void add_value(const std::string& text, const Type& type, int cost, bool may_define) {
    const Subject subject{text, cost, may_define};
    for (const lang::Function* helper : helpers_) {
      if (type_name(*helper->parameters[0].type) == type_name(type))
        made_.measures.push_back({concat(helper->name, '(', text, ')'), cost + 2});
    }
    if (type.is(TypeKind::number)) {
      made_.measures.push_back({text, cost + 1, type.is_bool()});
      if (may_define && !type.is_bool()) numbers_.push_back(text);
    } else if (type.is(TypeKind::string)) {
      measure_string(subject);
    } else if (type.is(TypeKind::tuple)) {
      for (std::size_t k = 0; k < type.items.size(); ++k)
        add_value(concat(text, '[', k, ']'), type.item(k), cost, may_define);
    } else if (type.is(TypeKind::list)) {
      add_list(subject, type.item());
    }
  }

  void add_list(const Subject& list, const Type& item) {
    constexpr int kDeepest = 3;
    if (item.is(TypeKind::number)) return lists_.push_back(list);
    made_.measures.push_back({concat("len(", list.text, ')'), list.cost + 1});
    if (list.cost >= kDeepest) return;
    if (item.is(TypeKind::string)) measure_string(derived("letters", list, "\"\".join($)", 1));
    if (!item.is(TypeKind::tuple)) lists_.push_back(derived("sizes", list, "[len(X) for X in $]", 1));
    if (item.is(TypeKind::list)) add_list(derived("flat", list, "[Y for X in $ for Y in X]", 1), item.item());
    const auto is_number = [](const Type* part) { return part->is(TypeKind::number); };
    if (!item.is(TypeKind::tuple) || !std::ranges::all_of(item.items, is_number)) return;
    for (std::size_t k = 0; k < item.items.size(); ++k)
      lists_.push_back(derived("column", list, concat("[X[", k, "] for X in $]"), 1));
    if (item.items.size() == 2) add(kOfPairs, list);
  }

  void measure_list(const Subject& list) {
    add(kOfLists, list);
    for (const View& view : kViews)
      add(kOfViews, view.name.empty() ? Subject{filled(view.text, list.text), list.cost + view.cost, list.may_define}
                                      : derived(view.name, list, view.text, view.cost));
    for (const Int constant : made_.constants) add(kOfListsAndANumber, list, std::to_string(constant), 1);
    for (const std::string& number : numbers_) {
      add(kOfListsAndANumber, list, number);
      for (const std::string& other : numbers_) {
        if (&number < &other)
          made_.measures.push_back(
              {filled("sum(X % @ == 0 and ", list.text, number) + filled("X % @ == 0 for X in $)", list.text, other),
               list.cost + 4});
      }
    }
    for (const lang::Function* helper : helpers_) {
      if (helper->parameters[0].type->is(TypeKind::number)) add(kOfListsAndAHelper, list, helper->name);
    }
  }

  void measure_string(const Subject& word) {
    constexpr std::size_t kFewLetters = 4;
    add(kOfStrings, word);
    std::set<std::string> singles;
    for (const char c : letters_) {
      if (letters_.size() <= kFewLetters || !is_name_character(c) || strings_.contains({c})) singles.insert({c});
    }
    for (const std::string& letter : singles) add(kOfStringsAndALetter, word, literal(letter));
    for (const std::string& text : strings_) {
      if (text.size() > 1) add(kOfStringsAndAString, word, literal(text));
    }
    if (std::ranges::count_if(letters_, is_digit) <= 2) return;
    lists_.push_back(derived("digits", word, "[int(X) if '0' <= X <= '9' else 0 for X in $]", 0));
    made_.constants.insert(10);
  }

  const lang::Program& program_;
  std::string_view letters_;
  Vocabulary made_;
  std::set<std::string> taken_;
  std::set<std::string> strings_;
  std::vector<const lang::Function*> helpers_;
  std::vector<std::string> loop_names_;
  std::vector<std::string> numbers_;
  std::vector<Subject> lists_;
};

}  // namespace

bool mentions(std::string_view code, std::string_view name) {
  for (std::size_t at = code.find(name); at != std::string_view::npos; at = code.find(name, at + 1)) {
    const std::size_t end = at + name.size();
    if ((at == 0 || !is_name_character(code[at - 1])) && (end == code.size() || !is_name_character(code[end])))
      return true;
  }
  return false;
}

std::string Vocabulary::claim_with(std::string_view body) const {
  std::string code(body);
  for (std::size_t k = definitions.size(); k-- > 0;) {
    if (mentions(code, definitions[k].name)) code = concat(definitions[k].code, '\n', code);
  }
  std::string function = concat("def claim(", joined(parameters, ", "), "):\n");
  for (const std::string_view line : split(trimmed(code), '\n')) function += concat("    ", line, '\n');
  return function;
}

Vocabulary vocabulary_of(const lang::Program& program, std::string_view letters, bool of_parts) {
  return VocabularyMaker(program, letters).run(of_parts);
}

}  // namespace whowins::discover
