// Writes a measure as a person would: maps, zips and filters of one list share one comprehension.
#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "commands/discover/measures.hpp"

namespace whowins::commands::discover {
namespace {

// A sequence as `[element loop]`.
struct Comprehension {
  std::string element;
  std::string loop;
  // If the loop only walks a sequence, this is that sequence.
  std::string walked;
};

class MeasureWriter {
 public:
  explicit MeasureWriter(Draft& draft) : draft_(draft) {}

  std::string aggregated(const Aggregate& aggregate, const Recipe& recipe) {
    if (aggregate.pattern == "len($)" && is_comprehension(recipe)) {
      const std::string walked = comprehension(recipe).walked;
      if (!walked.empty() && !walked.starts_with("zip(")) return concat("len(", walked, ')');
    }

    const Step* step = recipe.step;
    if (step != nullptr && step->form == Step::Form::map) {
      if (aggregate.pattern == "sum($)" && step->pattern.starts_with("X == ")) {
        const std::string value = draft_.filled(step->pattern.substr(5), {{'@', argument(recipe)}});
        return draft_.filled("$.count(@)", {{'$', whole(*recipe.parent)}, {'@', value}});
      }
      // One item of a map is the map of one item.
      if (aggregate.pattern.starts_with("$[") && aggregate.pattern.ends_with(']') && recipe.sort == Sort::truths)
        return draft_.filled(step->pattern,
                             {{'X', applied(aggregate.pattern, *recipe.parent)}, {'@', argument(recipe)}});
    }
    return applied(aggregate.pattern, recipe);
  }

 private:
  static bool is_comprehension(const Recipe& recipe) {
    if (recipe.step == nullptr) return !recipe.source->loop.empty();
    return recipe.step->form != Step::Form::whole && recipe.step->form != Step::Form::slice;
  }

  // Fills in a pattern in which $ is this sequence.
  std::string applied(std::string_view pattern, const Recipe& recipe, std::string_view other = "") {
    constexpr std::array<std::string_view, 5> kTakeAGenerator{"sum($)", "xor($)", "min($)", "max($)", "sorted($)"};

    std::string sequence = whole(recipe);
    if (std::ranges::count(pattern, '$') > 1) sequence = draft_.named(sequence, "items");
    if (is_comprehension(recipe) && std::ranges::count(kTakeAGenerator, pattern) > 0)
      return concat(pattern.substr(0, pattern.find('$')), sequence.substr(1, sequence.size() - 2), ')');
    return draft_.filled(pattern, {{'$', sequence}, {'@', other}});
  }

  std::string whole(const Recipe& recipe) {
    if (is_comprehension(recipe)) {
      const Comprehension parts = comprehension(recipe);
      return concat('[', parts.element, ' ', parts.loop, ']');
    }
    if (recipe.step == nullptr) return recipe.source->text;
    return applied(recipe.step->pattern, *recipe.parent, argument(recipe));
  }

  // An argument is used for each item, so one that walks a list is computed first.
  std::string argument(const Recipe& recipe) {
    if (recipe.source == nullptr) return "";
    const std::string& text = recipe.source->text;
    const bool walks = recipe.source->sort == Sort::operand && text.find('(') != std::string::npos;
    return walks && !text.starts_with("len(") ? draft_.named(text, "pivot") : text;
  }

  Comprehension comprehension(const Recipe& recipe) {
    if (!is_comprehension(recipe)) {
      const std::string sequence = whole(recipe);
      return {draft_.loop_names().x, draft_.filled("for X in $", {{'$', sequence}}), sequence};
    }
    if (recipe.step == nullptr) {
      const std::string& loop = recipe.source->loop;
      const std::string start = draft_.filled("for X in ");
      const bool only_walks = loop.starts_with(start) && is_operand(loop.substr(start.size()));
      return {recipe.source->text, loop, only_walks ? loop.substr(start.size()) : ""};
    }

    Comprehension first = comprehension(*recipe.parent);
    Comprehension second;
    if (recipe.partner != nullptr) {
      second = comprehension(*recipe.partner);
      if (first.loop != second.loop) walk_together(*recipe.parent, first, *recipe.partner, second);
    }

    if (recipe.step->form == Step::Form::filter) return {first.element, concat(first.loop, " if ", second.element), ""};
    const std::string element =
        draft_.filled(recipe.step->pattern, {{'X', first.element}, {'Y', second.element}, {'@', argument(recipe)}});
    return {element, first.loop, first.walked};
  }

  // Gives two comprehensions one loop.
  void walk_together(const Recipe& left, Comprehension& first, const Recipe& right, Comprehension& second) {
    if (first.walked.empty()) first = {draft_.loop_names().x, "", whole(left)};
    const std::string loop = draft_.filled("for X, Y in zip($, @)", {{'$', first.walked}, {'@', whole(right)}});
    first = {first.element, loop, ""};
    second = {draft_.loop_names().y, loop, ""};
  }

  Draft& draft_;
};

}  // namespace

std::string measure_text(const Measure& measure, Draft& draft) {
  if (measure.source != nullptr) return measure.source->text;
  return MeasureWriter(draft).aggregated(*measure.aggregate, *measure.recipe);
}

}  // namespace whowins::commands::discover
