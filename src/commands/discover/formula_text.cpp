#include "commands/discover/formula_text.hpp"

#include <map>

#include "base/text.hpp"

namespace whowins::commands::discover {
namespace {

// Gives the code for the label of a leaf.
using LeafText = Callback<std::string(std::uint32_t)>;

// An expression that is no longer than this is not worth a name.
constexpr std::size_t kShortText = 20;

class FormulaWriter {
 public:
  explicit FormulaWriter(const Terms& terms) : terms_(terms), draft_(terms.sources().draft) {}

  std::string body(const Question& question, const Solution& solution) {
    count_uses(*solution.forms, false);
    for (const std::vector<TreePointer>& numbers : solution.numbers) {
      for (const TreePointer& number : numbers) count_uses(*number, true);
    }

    const auto term_text = [&](TermId term) { return phrase(term).text; };
    if (terms_.sources().view == View::part)
      return sum_of_parts(question[0], expression(*solution.numbers[0][0], term_text));

    const auto form_text = [&](std::uint32_t form) { return filled_form(question[form], solution.numbers[form]); };
    const std::string result = question.size() == 1 && question[0].is_a_bare_number()
                                   ? statements(*solution.numbers[0][0], term_text)
                                   : statements(*solution.forms, form_text);
    return draft_.take_assignments() + result;
  }

 private:
  // The first player wins if the xor of the parts' Grundy values is not 0.
  std::string sum_of_parts(const AnswerForm& form, std::string_view value) {
    const std::string& loop = terms_.sources().loop_over_parts;
    const std::string assignments = draft_.take_assignments();
    const std::string total = draft_.fresh("total");
    const std::string result =
        concat("return ", form.around[0], "ALICE if ", total, " != 0 else BOB", form.around[1], '\n');
    if (assignments.empty()) return concat(total, " = xor(", value, ' ', loop, ")\n", result);
    return concat(total, " = 0\n", loop, ":\n", indented(concat(assignments, total, " ^= ", value)), result);
  }

  std::string filled_form(const AnswerForm& form, std::span<const TreePointer> numbers) {
    std::string text = form.around[0];
    for (std::size_t k = 0; k < numbers.size(); ++k) {
      const std::string number = expression(*numbers[k], [&](TermId term) { return phrase(term).text; });
      // An f-string cannot hold quotes.
      const bool is_simple =
          numbers[k]->is_leaf() && (form.is_a_bare_number() ||
                                    (number.size() <= kShortText && number.find_first_of("'\"") == std::string::npos));
      text += (is_simple ? number : draft_.named(number, "number")) + form.around[k + 1];
    }
    return text;
  }

  void count_uses(const Tree& tree, bool ends_in_terms) {
    if (tree.is_leaf()) {
      if (ends_in_terms) count_uses(tree.leaf.label);
      return;
    }
    for (const Condition& condition : tree.test) {
      count_uses(condition.term);
      if (condition.kind == Condition::Kind::same || condition.kind == Condition::Kind::greater)
        count_uses(condition.other_term);
    }
    count_uses(*tree.yes, ends_in_terms);
    count_uses(*tree.no, ends_in_terms);
  }

  void count_uses(TermId id) {
    const Term& term = terms_[id];
    if (++uses_[id] > 1 || term.operation == nullptr) return;
    count_uses(term.left);
    if (term.operation->arity != Operation::unary) count_uses(term.right);
  }

  // A long term that is used again gets a name.
  Phrase phrase(TermId id) {
    const Phrase written = phrase_in_full(id);
    return uses_[id] > 1 && written.text.size() > kShortText ? Phrase{draft_.named(written.text, "measure")} : written;
  }

  Phrase phrase_in_full(TermId id) {
    const Term& term = terms_[id];
    if (term.is_constant()) return {std::to_string(terms_.values(id)[0])};
    if (term.table != nullptr) {
      std::vector<std::string> entries;
      for (const Cell entry : *term.table) entries.push_back(concat(entry));
      return {concat('[', joined(entries, ", "), "][", index_text(term), ']')};
    }
    if (term.measure != nullptr) {
      const std::string text = measure_text(*term.measure, draft_);
      if (term.is_truth()) return {concat("int(", text, ')')};
      return {text, is_operand(text) ? Phrase::atom : Phrase::sum};
    }

    const Operation& operation = *term.operation;
    if (&operation == &discover::operation(Basic::subtract) && terms_.values(term.left) == Column{})
      return {'-' + phrase(term.right).at_least(Phrase::atom), Phrase::product};

    std::string text;
    for (const char c : operation.pattern) {
      if (c == 'L') {
        text += phrase(term.left).at_least(operation.left);
      } else if (c == 'R') {
        text += phrase(term.right).at_least(operation.right);
      } else {
        text += c;
      }
    }
    return {text, operation.binding};
  }

  std::string index_text(const Term& entry) {
    return concat(phrase(entry.left).at_least(Phrase::product), " % ", entry.table->size());
  }

  // A table that a condition tests has only 0 and 1.
  std::string membership_text(const Term& entry, bool is_wanted) {
    std::vector<std::string> members;
    for (std::size_t k = 0; k < entry.table->size(); ++k) {
      if ((*entry.table)[k] != 0) members.push_back(concat(k));
    }
    return concat(index_text(entry), is_wanted ? " in [" : " not in [", joined(members, ", "), ']');
  }

  std::string truth_text(const Measure& truth, bool is_wanted) {
    std::string text = measure_text(truth, draft_);
    if (is_wanted) return text;
    const std::size_t sign = text.find(" == ");
    if (sign != std::string::npos && is_operand(text.substr(0, sign)) && is_operand(text.substr(sign + 4)))
      return text.replace(sign, 4, " != ");
    return "not " + text;
  }

  std::string condition_text(const Condition& condition, bool negated) {
    using enum Condition::Kind;
    // A truth is tested only for being 0 or 1, since any other test is the same on every row.
    if (terms_[condition.term].is_truth() && (condition.kind == equals || condition.kind == exceeds))
      return truth_text(*terms_[condition.term].measure,
                        (condition.kind == exceeds || condition.number == 1) != negated);

    if (terms_[condition.term].table != nullptr) return membership_text(terms_[condition.term], !negated);

    const Phrase term = phrase(condition.term);
    const std::string side = term.at_least(Phrase::sum);
    const std::string_view is = negated ? " != " : " == ";
    const std::string_view is_above = negated ? " <= " : " > ";
    switch (condition.kind) {
      case equals: return concat(side, is, condition.number);
      case exceeds: return concat(side, is_above, condition.number);
      case Condition::Kind::remainder:
        if (condition.modulus == 2) return concat(term.at_least(Phrase::product), " % 2 == ", negated ? 0 : 1);
        return concat(term.at_least(Phrase::product), " % ", condition.modulus, is, condition.number);
      case prime: return concat(negated ? "not " : "", "is_prime(", term.text, ')');
      case power_of_two: return concat('(', term.at_least(Phrase::atom), " & (", side, " - 1))", is, 0);
      case fibonacci: return concat(negated ? "not " : "", "is_fibonacci(", term.text, ')');
      case square: return concat("isqrt(", term.text, ") ** 2", is, side);
      case same: return concat(side, is, phrase(condition.other_term).at_least(Phrase::sum));
      case greater: return concat(side, is_above, phrase(condition.other_term).at_least(Phrase::sum));
    }
    __builtin_unreachable();
  }

  std::string test_text(const Tree& tree, bool negated) {
    std::string first = condition_text(tree.test[0], negated && tree.test.size() == 1);
    if (tree.test.size() == 1) return first;
    return concat('(', first, negated ? ") == (" : ") != (", condition_text(tree.test[1], false), ')');
  }

  // The simpler side is written first, and of two leaves the one with the lower label.
  static bool starts_with_no(const Tree& tree) {
    if (tree.yes->is_leaf() && tree.no->is_leaf()) return tree.no->leaf.label < tree.yes->leaf.label;
    return tree.no->cost < tree.yes->cost;
  }

  // Writing may add names to the draft, so each part is written in a statement of its own, to fix their order.
  std::string expression(const Tree& tree, LeafText leaf_text) {
    if (tree.is_leaf()) return leaf_text(tree.leaf.label);

    const bool flipped = starts_with_no(tree);
    const Tree& first = flipped ? *tree.no : *tree.yes;
    const std::string test = test_text(tree, flipped);
    const std::string text = expression(first, leaf_text);
    return concat(first.is_leaf() ? text : '(' + text + ')', " if ", test, " else ",
                  expression(flipped ? *tree.yes : *tree.no, leaf_text));
  }

  std::string statements(const Tree& tree, LeafText leaf_text) {
    if (tree.is_leaf()) return concat("return ", leaf_text(tree.leaf.label), '\n');

    // The two sides of a conditional expression need one type, which only names are sure to have.
    const auto is_a_name = [&](const Tree& side) {
      return side.is_leaf() && std::ranges::all_of(leaf_text(side.leaf.label), is_name_character) &&
             is_letter(leaf_text(side.leaf.label)[0]);
    };
    if (is_a_name(*tree.yes) && is_a_name(*tree.no)) return concat("return ", expression(tree, leaf_text), '\n');

    // The simpler side goes into the `if`, so that the rest needs no indentation.
    const bool flipped = starts_with_no(tree);
    std::string text = concat("if ", test_text(tree, flipped), ":\n");
    text += indented(statements(flipped ? *tree.no : *tree.yes, leaf_text));
    return text + statements(flipped ? *tree.yes : *tree.no, leaf_text);
  }

  const Terms& terms_;
  Draft draft_;
  std::map<TermId, int> uses_;
};

}  // namespace

std::string claim_body(const Question& question, const Solution& solution, const Terms& terms) {
  return FormulaWriter(terms).body(question, solution);
}

}  // namespace whowins::commands::discover
