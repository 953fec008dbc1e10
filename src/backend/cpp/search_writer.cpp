#include "backend/cpp/search_writer.hpp"

#include <algorithm>
#include <set>

#include "backend/cpp/unshare.hpp"
#include "base/text.hpp"
#include "lang/ir/walk.hpp"

namespace whowins::cpp {
namespace {

// The position from which the state takes what it leaves out: the whole of a stretch, or the fixed values of a sum.
constexpr const char* kWholePosition = "Game::whole";

// A body of one short statement shares the line of its head.
std::string function_text(const std::string& indent, const std::string& head, const std::vector<std::string>& body) {
  constexpr std::size_t kLongestLine = 110;
  if (body.size() == 1 && head.size() + body.front().size() < kLongestLine) {
    return concat(indent, head, " { ", body.front(), " }\n");
  }
  std::string text = concat(indent, head, " {\n");
  for (const std::string& line : body) text += concat(indent, "  ", line, '\n');
  return concat(text, indent, "}\n");
}

void add_ints(const std::string& place, const ir::Type& type, std::vector<std::string>& ints) {
  if (type.is(ir::TypeKind::number)) ints.push_back(place);
  for (std::size_t k = 0; k < type.items.size(); ++k) add_ints(field_of(place, k), type.item(k), ints);
}

// The globals that these functions may read, also through others.
std::set<std::size_t> globals_read_by(const ir::Program& program, std::vector<std::size_t> functions) {
  std::set<std::size_t> globals;
  for (std::size_t k = 0; k < functions.size(); ++k) {
    const auto reach = [&](std::size_t callee) {
      if (std::ranges::count(functions, callee) == 0) functions.push_back(callee);
    };
    ir::walk(program.functions[functions[k]].body, [&](const ir::Expr& expr) {
      if (expr.variable.is_global) globals.insert(expr.variable.index);
      std::ranges::for_each(ir::functions_run_by(expr), reach);
    });
  }
  return globals;
}

}  // namespace

SearchWriter::SearchWriter(Unit& unit)
    : unit_(unit),
      checked_(unit.checked),
      plan_(*unit.submitted.search),
      search_(unit.names.for_variable("search")),
      state_of_(has_stretch() ? unit.names.for_variable("state_of") : "") {}

bool SearchWriter::has_stretch() const { return std::ranges::count(plan_.is_stretch, true) > 0; }

std::string SearchWriter::value_in(const std::string& position, std::size_t index) const {
  return values() == 1 ? position : field_of(position, index);
}

std::string SearchWriter::declarations() {
  const ir::Type& position = values() == 1 ? checked_.position->item() : *checked_.position;
  std::string text = concat("using Position = ", unit_.type(position), ";\n");

  const bool is_asked = std::ranges::any_of(unit_.submitted.functions, [&](std::size_t function) {
    return has_any(unit_.submitted.program.functions[function].body,
                   [](const ir::Expr& expr) { return expr.is(ir::Primitive::value_of); });
  });
  if (is_asked) text += concat("Int ", unit_.value_of, "(const Position& position, Int mover);\n");
  return text + '\n';
}

std::string SearchWriter::definitions() {
  const Names::Scope scope(unit_.names);
  position_ = unit_.names.for_variable("position");
  state_ = unit_.names.for_variable(checked_.is_sum ? "part" : "state");
  mover_ = unit_.names.for_variable("mover");

  const std::string_view method = checked_.is_sum ? "GrundyValues" : plan_.has_int_key ? "Minimax" : "AlphaBeta";
  const std::string head = concat("Int ", unit_.value_of, "(const Position& ", position_, ", Int ", mover_, ')');
  std::string text = concat(game(), '\n', unit_.helpers.use(method), "<Game> ", search_, ";\n\n");
  if (has_stretch()) text += state_function() + '\n';
  return concat(text, function_text("", head, value_of()), '\n');
}

void SearchWriter::prepare_for_case(std::vector<std::string>& lines) {
  Lines constants;
  for (const std::size_t global : globals_read_by(unit_.submitted.program, plan_.rules)) {
    const std::string& name = unit_.global_names[global];
    if (checked_.globals[global].of_case && !name.empty()) constants.push_back(name);
  }
  if (checked_.sets_endless) constants.emplace_back(unit_.helpers.use("endless_payoff"));
  clear_when_changed(constants, "last_constants", lines);
}

void SearchWriter::prepare_for_questions(const std::string& position, std::vector<std::string>& lines) const {
  if (has_stretch()) lines.push_back(concat(state_of_, '(', position, ");  // so that its stretches share one table"));
}

void SearchWriter::clear_when_changed(const Lines& watched, std::string_view name, Lines& lines) {
  if (watched.empty()) return;
  const std::string last = unit_.names.for_variable(name);
  lines.push_back(concat("static ", unit_.helpers.use("LastSeen"), ' ', last, ';'));
  lines.push_back(concat("if (", last, ".changes_to(", joined(watched, ", "), ")) ", search_, ".clear();"));
}

// What a function of the rules is given for one of its parameters, before any copy is made.
SearchWriter::Place SearchWriter::argument(std::size_t index) const {
  if (checked_.is_sum && index == 0) return {state_, plan_.state};
  const bool is_in_whole = checked_.is_sum || plan_.is_stretch[index];
  return {value_in(is_in_whole ? kWholePosition : state_, index), &checked_.position->item(index)};
}

// The items of a stretch as a list or a string.
std::string SearchWriter::cut_out(std::size_t index) {
  const Place whole = argument(index);
  const std::string offsets = value_in(state_, index);
  return concat(unit_.helpers.use(whole.type->is(ir::TypeKind::string) ? "sliced_text" : "sliced"), '(', whole.text,
                ", ", offsets, "[0], ", offsets, "[1])");
}

// Gives the call up to its last argument from the state. A function that may change lists gets its own.
std::string SearchWriter::call(std::size_t function, Lines& lines) {
  const ir::Function& callee = unit_.submitted.program.functions[function];
  Lines arguments;
  Lines offsets;
  for (std::size_t k = 0; k < values(); ++k) {
    const Place given = argument(k);
    const bool takes_offsets = plan_.is_stretch[k] && function == plan_.move();
    if (takes_offsets) offsets.push_back(concat(value_in(state_, k), "[0], ", value_in(state_, k), "[1]"));
    if (takes_offsets || (!plan_.is_stretch[k] && !(callee.effects.changes_lists && holds_lists(*given.type)))) {
      arguments.push_back(given.text);
      continue;
    }

    const std::string& own = arguments.emplace_back(unit_.names.for_variable(callee.locals[k].name));
    const std::string declaration = concat(unit_.type(*given.type), ' ', own, " = ");
    if (plan_.is_stretch[k]) {
      lines.push_back(concat(declaration, cut_out(k), ';'));
    } else if (given.text == state_) {
      lines.push_back(concat(declaration, "Game::copy(", state_, ");"));
    } else {
      lines.push_back(concat(declaration, given.text, ';'));
      unshare(unit_, own, *given.type, lines);
    }
  }
  arguments.insert(arguments.end(), offsets.begin(), offsets.end());
  return concat(unit_.function_names[function], '(', joined(arguments, ", "));
}

std::string SearchWriter::game() {
  std::size_t ints = 0;
  std::string functions = key_function(ints);
  functions += copy_function();
  if (!checked_.is_sum) functions += payoff_function();
  functions += '\n' + moves_function();

  Helpers& helpers = unit_.helpers;
  std::string text = "// What the search needs to know of the rules.\nstruct Game {\n";
  text += concat("  using State = ", checked_.is_sum || has_stretch() ? unit_.type(*plan_.state) : "Position", ";\n");
  if (!checked_.is_sum) text += concat("  using Value = ", checked_.unit_values ? "signed char" : "Int", ";\n");
  text += concat("  template <class Entry>\n  using Table = ",
                 plan_.has_int_key ? concat(helpers.use("IntTable"), '<', ints, ", Entry>")
                                   : concat(helpers.use("PackedTable"), "<Entry>"),
                 ";\n");
  if (!checked_.is_sum) {
    text += concat("  static constexpr Int kBest = ", checked_.unit_values ? "1" : helpers.use("kMax"), ";\n");
    text += concat("  static constexpr bool kMayCycle = ", plan_.may_cycle ? "true" : "false", ";\n");
  }
  if (!checked_.is_sum && !plan_.has_int_key) {
    const bool stuck_loses = checked_.result == nullptr && !checked_.scores;
    text += concat("  static constexpr bool kStuckLoses = ", stuck_loses ? "true" : "false", ";\n");
  }
  if (has_stretch()) text += "  // It only loses its ends, so a state has two offsets in its place.\n";
  if (has_stretch() || (checked_.is_sum && values() > 1)) text += "  static inline Position whole;\n";
  return concat(text, '\n', functions, "};\n");
}

// Also counts the ints of a key that is made of them.
std::string SearchWriter::key_function(std::size_t& ints) {
  const Names::Scope scope(unit_.names);
  Lines lines;
  std::vector<Place> parts{{state_, plan_.state}};
  for (std::size_t k = 1; checked_.is_sum && k < values(); ++k) {
    if (is_in_key_of_part(*argument(k).type)) parts.push_back(argument(k));
  }
  if (plan_.uses_canonical) {
    const std::string form = call(checked_.canonical->index, lines);
    parts = {{unit_.names.for_variable("form"), checked_.canonical->result}};
    lines.push_back(concat("const auto ", parts.front().text, " = ", form, ");"));
  }

  Lines items;
  for (const Place& part : parts) {
    if (plan_.has_int_key) {
      add_ints(part.text, *part.type, items);
    } else {
      items.push_back(part.text);
    }
  }
  const bool has_mover = !checked_.is_sum && !checked_.symmetric;
  if (has_mover) items.push_back(concat(mover_, " == ", unit_.helpers.use("BOB")));
  ints = items.size();

  const std::string parameters =
      concat("const State& ", state_, checked_.is_sum ? "" : ", Int", has_mover ? ' ' + mover_ : "");
  if (plan_.has_int_key) {
    lines.push_back(concat("return {", joined(items, ", "), "};"));
    return function_text("  ", concat("static array<Int, ", ints, "> key(", parameters, ')'), lines);
  }
  lines.push_back(concat("return ", unit_.helpers.use("Packer"), "::pack(", joined(items, ", "), ");"));
  return function_text("  ", concat("static const auto& key(", parameters, ')'), lines);
}

std::string SearchWriter::copy_function() {
  Lines lines;
  unshare(unit_, state_, *plan_.state, lines);
  lines.push_back(concat("return ", state_, ';'));
  return function_text("  ", concat("static State copy(State ", state_, ')'), lines);
}

std::string SearchWriter::moves_function() {
  const Names::Scope scope(unit_.names);
  const std::string visit = unit_.names.for_variable("visit");
  Lines lines;
  const std::string listing = call(plan_.move(), lines);
  lines.push_back(concat(listing, ", ", visit, ");"));
  return "  template <class Visit>\n" +
         function_text("  ",
                       concat("[[gnu::always_inline]] static void moves(const State& ", state_, ", Visit ", visit, ')'),
                       lines);
}

std::string SearchWriter::payoff_function() {
  if (checked_.result == nullptr) {
    return function_text("  ", "static Int payoff(const State&)",
                         {checked_.scores ? "return 0;" : "return -current_player;"});
  }
  const Names::Scope scope(unit_.names);
  Lines lines;
  const std::string result = call(checked_.result->index, lines);
  lines.push_back(concat("return ", result, ");"));
  return function_text("  ", concat("static Int payoff(const State& ", state_, ')'), lines);
}

// The table stays valid for as long as the position's stretches can be found in those of an earlier one.
std::string SearchWriter::state_function() {
  Lines lines;
  Lines missing;
  Lines starts;
  Lines items;
  for (std::size_t k = 0; k < values(); ++k) {
    const std::string value = value_in(position_, k);
    items.push_back(value);
    if (!plan_.is_stretch[k]) continue;
    const std::string first = unit_.names.for_variable("first");
    lines.push_back(
        concat("Int ", first, " = ", unit_.helpers.use("offset_in"), '(', argument(k).text, ", ", value, ");"));
    missing.push_back(first + " < 0");
    starts.push_back(first);
    items.back() = concat("array<Int, 2>{", first, ", ", first, " + ", unit_.helpers.use("len"), '(', value, ")}");
  }

  Lines renewal{concat(search_, ".clear();"), concat(kWholePosition, " = ", position_, ';')};
  for (std::size_t k = 0; k < values(); ++k) {
    if (plan_.is_stretch[k]) unshare(unit_, argument(k).text, *argument(k).type, renewal);
  }
  renewal.push_back(joined(starts, " = ") + " = 0;");
  lines.push_back(concat("if (", joined(missing, " || "), ") {"));
  for (const std::string& line : renewal) lines.push_back("  " + line);
  lines.emplace_back("}");
  lines.push_back(concat("return {", joined(items, ", "), "};"));
  return function_text("", concat("Game::State ", state_of_, "(const Position& ", position_, ')'), lines);
}

SearchWriter::Lines SearchWriter::value_of() {
  Lines lines;
  if (checked_.is_sum) {
    Lines fixed;
    for (std::size_t k = 1; k < values(); ++k) {
      if (!is_in_key_of_part(*argument(k).type)) fixed.push_back(value_in(position_, k));
    }
    clear_when_changed(fixed, "last_fixed", lines);
    if (values() > 1) lines.push_back(concat(kWholePosition, " = ", position_, ';'));
    lines.push_back(concat("return ", mover_, " * ", search_, ".worth(", value_in(position_, 0), ");"));
    return lines;
  }

  // Without `answer` only the sign counts, which alpha-beta finds sooner than the value.
  Helpers& helpers = unit_.helpers;
  if (has_stretch()) lines.push_back(concat("const Game::State ", state_, " = ", state_of_, '(', position_, ");"));
  const std::string arguments = concat(has_stretch() ? state_ : position_, ", ", mover_);
  const bool needs_only_sign = checked_.answer == nullptr && !plan_.has_int_key && !checked_.unit_values;
  const std::string depth_first = concat(search_, ".worth(", arguments, needs_only_sign ? ", 1)" : ")");
  const auto backwards = [&](const std::string& endless) {
    return concat(helpers.use("worth_with_cycles"), "<Game>(", search_, ", ", arguments, endless, ')');
  };

  if (checked_.scores && checked_.sets_endless) {
    const std::string value = unit_.names.for_variable("value");
    const std::string_view infinite = helpers.use("kEndless");
    lines.push_back(concat("if (", helpers.use("endless_payoff"), " == 0) return ", mover_, " * ", depth_first, ';'));
    lines.push_back(concat("Int ", value, " = ", mover_, " * ",
                           backwards(concat(", endless_payoff > 0 ? ", infinite, " : -", infinite)), ';'));
    lines.push_back(concat("return std::abs(", value, ") == ", infinite, " ? endless_payoff : ", value, ';'));
  } else if (plan_.may_cycle) {
    const std::string worth = unit_.names.for_variable("worth");
    const std::string endless = checked_.sets_endless ? concat(", ", helpers.use("endless_payoff")) : "";
    lines.push_back(concat("Int ", worth, " = ", depth_first, ';'));
    lines.push_back(concat("if (", worth, " == kUnknown<Int>) ", worth, " = ", backwards(endless), ';'));
    lines.push_back(concat("return ", mover_, " * ", worth, ';'));
  } else {
    lines.push_back(concat("return ", mover_, " * ", depth_first, ';'));
  }
  return lines;
}

}  // namespace whowins::cpp
