#include "commands/discover/measures.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "commands/discover/templates.hpp"
#include "game/value.hpp"

namespace whowins::commands::discover {
namespace {

using lang::Expr;
using lang::ExprKind;
using lang::Type;
using lang::TypeKind;

std::string literal(std::string_view text) {
  return game::repr({.kind = Value::Kind::text, .text = std::string(text)});
}

class MeasureMaker {
 public:
  MeasureMaker(const lang::Program& program, std::string_view letters) : program_(program), letters_(letters) {}

  MeasureSet run(Unit unit) {
    reserve_names();
    survey_rules();

    const std::vector<Expr>& parameters = program_.move->parameters;
    for (const Expr& parameter : parameters) made_.parameters.push_back(parameter.text);
    if (program_.is_sum) made_.parameters[0] = fresh("parts");
    loop_names_ = {fresh("x"), fresh("y"), fresh("i")};
    if (unit == Unit::part) made_.loop_over_parts = concat("for ", parameters[0].text, " in ", made_.parameters[0]);

    for (std::size_t k = 0; k < parameters.size(); ++k) {
      if (k == 0 && unit == Unit::part) {
        add_value({.text = parameters[0].text, .may_define = false}, program_.position->item(0).item());
      } else {
        add_value({made_.parameters[k]}, program_.position->item(k));
      }
    }
    for (const lang::Global& global : program_.globals) {
      const bool is_hidden = std::ranges::count(parameters, global.name, &Expr::text) > 0;
      if (global.of_case && !is_hidden) add_value({global.name}, *global.type);
    }
    if (!program_.is_sum) made_.all.push_back({"turn()", 2});

    // Lists come last, because their measures use the numbers and constants that the others have found.
    for (const Subject& list : lists_) measure_list(list);
    made_.unused_name = fresh("measures");
    return std::move(made_);
  }

 private:
  // A value that is measured.
  struct Subject {
    std::string text;
    int cost = 0;            // this is added to that of each of its measures
    bool may_define = true;  // what belongs to one part cannot be defined before the loop over the parts
  };

  struct LoopNames {
    std::string x;
    std::string y;
    std::string i;
  };

  void reserve_names() {
    for (const lang::Global& global : program_.globals) taken_.insert(global.name);
    for (const lang::Function& function : program_.functions) taken_.insert(function.name);
    for (const Expr& parameter : program_.move->parameters) taken_.insert(parameter.text);
  }

  // Collects the helpers, numbers and strings that decide the game, as a formula is likely to use them too.
  void survey_rules() {
    std::set<std::size_t> used_globals;
    for (const lang::Function* root : {program_.move, program_.result}) {
      if (root == nullptr) continue;
      for (const lang::Function* function : program_.reachable_from(*root)) {
        if (function->is_builtin) continue;
        if (function != root && can_measure(*function)) helpers_.push_back(function);
        walk(function->body, [&](const Expr& expr) {
          note_constant(expr);
          if (expr.is(ExprKind::global)) used_globals.insert(expr.global);
        });
      }
    }

    for (const lang::Stmt& stmt : program_.constants->body) {
      if (stmt.kind != lang::StmtKind::assign) continue;
      const Expr& value = stmt.exprs[0];
      const Expr& target = stmt.exprs[1];
      if (target.is(ExprKind::global) && used_globals.contains(target.global)) {
        walk(value, [&](const Expr& expr) { note_constant(expr); });
      }
    }
  }

  [[nodiscard]] static bool can_measure(const lang::Function& helper) {
    return helper.is_top_level && helper.parameters.size() == 1 && !helper.result->may_be(lang::kSentinels) &&
           helper.result->is(TypeKind::number) && !helper.effects.changes_lists;
  }

  void note_constant(const Expr& expr) {
    // Each constant multiplies the measures, so only the first few are kept.
    constexpr std::size_t kMost = 6;
    // Smaller numbers are always tried, and the inputs that can be searched say nothing of larger ones.
    constexpr Int kSmallest = 5;
    constexpr Int kLargest = 1000;

    const bool is_useful_number = expr.is(ExprKind::integer) && expr.value >= kSmallest && expr.value <= kLargest;
    if (is_useful_number && made_.constants.size() < kMost) made_.constants.insert(expr.value);
    if (expr.is(ExprKind::string) && !expr.text.empty() && strings_.size() < kMost) strings_.insert(expr.text);
  }

  std::string fresh(std::string name) {
    while (!taken_.insert(name).second) name += '_';
    return name;
  }

  // Fills in a pattern of templates.hpp.
  [[nodiscard]] std::string filled(std::string_view pattern, std::string_view subject,
                                   std::string_view other = {}) const {
    std::string text;
    for (const char c : pattern) {
      switch (c) {
        case '$': text += subject; break;
        case '@': text += other; break;
        case 'X': text += loop_names_.x; break;
        case 'Y': text += loop_names_.y; break;
        case 'I': text += loop_names_.i; break;
        default: text += c;
      }
    }
    return text;
  }

  void add(std::span<const Template> templates, const Subject& subject, std::string_view other = {},
           int extra_cost = 0) {
    for (const Template& entry : templates) {
      const int cost = entry.cost + subject.cost + extra_cost;
      if (!entry.defines.empty()) {
        if (subject.may_define) made_.all.push_back({define(entry.defines, subject, entry.text), cost});
      } else if (!entry.negation.empty()) {
        const Truth truth{filled(entry.text, subject.text, other), filled(entry.negation, subject.text, other)};
        made_.all.push_back({concat('(', truth.holds, ')'), cost, truth});
      } else {
        made_.all.push_back({filled(entry.text, subject.text, other), cost});
      }
    }
  }

  // Adds a definition, in whose code @ is the new name, and returns that name.
  std::string define(std::string_view stem, const Subject& subject, std::string_view code) {
    std::string name = fresh(std::string(stem));
    made_.definitions.push_back({name, filled(code, subject.text, name)});
    return name;
  }

  // A subject that is computed from another. It is kept in a variable if it may be, and if `stem` gives it a name.
  Subject derived(std::string_view stem, const Subject& from, std::string_view pattern, int cost) {
    const bool is_named = from.may_define && !stem.empty();
    return {is_named ? define(stem, from, concat("@ = ", pattern)) : filled(pattern, from.text), from.cost + cost,
            from.may_define};
  }

  void add_value(const Subject& value, const Type& type) {
    for (const lang::Function* helper : helpers_) {
      if (type_name(*helper->parameters[0].type) != type_name(type)) continue;
      made_.all.push_back({concat(helper->name, '(', value.text, ')'), value.cost + 2});
    }

    if (type.may_be(lang::kNone)) {
      const Truth is_none{value.text + " is None", value.text + " is not None"};
      made_.all.push_back({concat('(', is_none.holds, ')'), value.cost + 1, is_none});
    }

    if (type.is_bool()) {
      made_.all.push_back({value.text, value.cost + 1, Truth{value.text, "not " + value.text}});
    } else if (type.is(TypeKind::number)) {
      made_.all.push_back({value.text, value.cost + 1});
      if (value.may_define) numbers_.push_back(value.text);
    } else if (type.is(TypeKind::string)) {
      measure_string(value);
    } else if (type.is(TypeKind::tuple)) {
      for (std::size_t k = 0; k < type.items.size(); ++k) {
        add_value({concat(value.text, '[', k, ']'), value.cost, value.may_define}, type.item(k));
      }
    } else if (type.is(TypeKind::list)) {
      add_list(type.may_be(lang::kDeque) ? derived("items", value, "list($)", 0) : value, type.item());
    } else if (type.is_table()) {
      add_list(
          derived("members", value, type.is(TypeKind::set) && !type.item().is_table() ? "sorted($)" : "list($)", 0),
          type.item());
      if (type.is(TypeKind::dict)) add_list(derived("values", value, "list($.values())", 0), type.mapped());
    }
  }

  // A list of numbers is measured as it is. Any other is turned into such lists, or into a string.
  void add_list(const Subject& list, const Type& item) {
    // A list that has been derived this often gives measures too dear to be used.
    constexpr int kDeepest = 3;

    if (item.is(TypeKind::number)) {
      lists_.push_back(list);
      return;
    }
    made_.all.push_back({concat("len(", list.text, ')'), list.cost + 1});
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
    for (const View& view : kViews) add(kOfViews, derived(view.name, list, view.text, view.cost));

    for (const Int constant : made_.constants) add(kOfListsAndANumber, list, std::to_string(constant), 1);
    for (std::size_t first = 0; first < numbers_.size(); ++first) {
      add(kOfListsAndANumber, list, numbers_[first]);
      // The count of common multiples has two operands, which a template cannot.
      for (std::size_t second = first + 1; second < numbers_.size(); ++second) {
        const std::string text = filled("sum(X % @ == 0 and ", list.text, numbers_[first]) +
                                 filled("X % @ == 0 for X in $)", list.text, numbers_[second]);
        made_.all.push_back({text, list.cost + 4});
      }
    }

    for (const lang::Function* helper : helpers_) {
      if (helper->parameters[0].type->is(TypeKind::number)) add(kOfListsAndAHelper, list, helper->name);
    }
  }

  void measure_string(const Subject& word) {
    // In a small alphabet any letter may matter. In a large one only marks do, and the letters that the rules name.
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

    // A word with more digits than 0 and 1 is likely to be a decimal number.
    if (std::ranges::count_if(letters_, is_digit) <= 2) return;
    lists_.push_back(derived("digits", word, "[int(X) if '0' <= X <= '9' else 0 for X in $]", 0));
    made_.constants.insert(10);
  }

  const lang::Program& program_;
  std::string_view letters_;
  MeasureSet made_;
  std::set<std::string> taken_;  // the names that are in use
  std::set<std::string> strings_;
  std::vector<const lang::Function*> helpers_;
  LoopNames loop_names_;
  std::vector<std::string> numbers_;  // the ints of the position and the case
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

std::vector<const Definition*> MeasureSet::definitions_for(std::string_view code) const {
  // A definition uses only earlier ones, so one pass from the last finds them all.
  std::string users(code);
  std::vector<const Definition*> needed;
  for (std::size_t k = definitions.size(); k > 0; --k) {
    const Definition& definition = definitions[k - 1];
    if (!mentions(users, definition.name)) continue;
    needed.insert(needed.begin(), &definition);
    users += '\n' + definition.code;
  }
  return needed;
}

std::string MeasureSet::function_with(std::string_view name, std::string_view body) const {
  std::string code;
  for (const Definition* definition : definitions_for(body)) code += definition->code + '\n';
  code += trimmed(body);

  std::string function = concat("def ", name, '(', joined(parameters, ", "), "):\n");
  for (const std::string_view line : split(code, '\n')) function += concat("    ", line, '\n');
  return function;
}

MeasureSet measures_of(const lang::Program& program, std::string_view letters, Unit unit) {
  return MeasureMaker(program, letters).run(unit);
}

}  // namespace whowins::commands::discover
