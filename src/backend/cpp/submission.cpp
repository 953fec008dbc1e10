// Puts the file together: the helpers, the constants, the functions, and the loop over the cases.
#include "backend/cpp/submission.hpp"

#include "backend/cpp/function_writer.hpp"
#include "backend/cpp/search_writer.hpp"
#include "backend/cpp/unshare.hpp"
#include "base/text.hpp"
#include "lang/ir/walk.hpp"

namespace whowins::cpp {
namespace {

class SubmissionWriter {
 public:
  SubmissionWriter(const lang::Program& checked, const game::Traits& traits, Approach approach)
      : checked_(checked), traits_(traits), unit_(checked, approach), program_(unit_.submitted.program) {
    if (approach == Approach::search) search_.emplace(unit_);
  }

  std::string text() {
    // The helpers and the macros stand first, but are known only once all else is written.
    std::string code = globals();
    if (search_) code += search_->declarations();
    code += functions();
    if (search_) code += search_->definitions();
    const std::string runner = unit_.names.for_function("run_cases");
    code += concat("void ", runner, "() {\n", cases(), "}\n");

    const Helpers& helpers = unit_.helpers;
    std::string main = concat("int main() { solution::", runner, "(); }\n");
    if (unit_.submitted.recurses) {
      main = concat(helpers.section("run_on_deep_stack"), "\n\nint main() { run_on_deep_stack(solution::", runner,
                    "); }\n");
    }
    code = concat(helpers.used_definitions(), nones(), undefined_macros(), code);
    return concat("// Exported by whowins. It trusts its input to be valid.\n", helpers.prologue_for(code), '\n', code,
                  '\n', helpers.section("epilogue"), "\n\n", main);
  }

 private:
  [[nodiscard]] std::string nones() const {
    const std::string& definitions = unit_.nones.definitions();
    if (definitions.empty()) return "";
    return concat("// No real computation gives these values, so they can stand for None.\n", definitions, '\n');
  }

  [[nodiscard]] std::string undefined_macros() const {
    if (unit_.names.macro_like().empty()) return "";
    std::string text = "// Some systems have macros with such names.\n";
    for (const std::string& name : unit_.names.macro_like()) text += concat("#undef ", name, '\n');
    return text + '\n';
  }

  // The leading assignments of constants become their declarations. The statements after them go into a function.
  std::string globals() {
    const std::size_t index = checked_.constants->index;
    const ir::Block& body = program_.functions[index].body;
    FunctionWriter writer(unit_, index);
    std::vector<bool> is_declared(checked_.globals.size());
    const auto declaration = [&](std::size_t global) {
      is_declared[global] = true;
      return concat(unit_.variable_type(*checked_.globals[global].type), ' ', unit_.global_names[global]);
    };

    std::vector<int> assignments(checked_.globals.size());
    ir::walk_statements(body, [&](const ir::Stmt& stmt) {
      if (const std::optional<ir::Variable> target = ir::assigned_by(stmt); target && target->is_global)
        ++assignments[target->index];
    });

    std::string text;
    for (const ir::Stmt& stmt : body) {
      const auto* assign = stmt.as<ir::Assign>();
      if (assign != nullptr && assign->target.is_global && assignments[assign->target.index] == 1 &&
          can_be_declaration(*assign)) {
        // Compilers divide faster by a constant, but warn if it is 0 even where a test rules that out.
        const bool is_constant = assign->value.is(ir::Expr::Kind::integer) && assign->value.number != 0;
        text += concat(is_constant ? "const " : "", declaration(assign->target.index), " = ",
                       writer.initialiser(assign->value), ";\n");
      } else if (stmt.as<ir::Return>() == nullptr) {
        constant_statements_.push_back(&stmt);
      }
    }
    for (std::size_t global = 0; global < is_declared.size(); ++global) {
      if (!is_declared[global] && !unit_.global_names[global].empty()) text += declaration(global) + ";\n";
    }
    return text.empty() ? text : text + '\n';
  }

  [[nodiscard]] bool can_be_declaration(const ir::Assign& assign) const {
    if (checked_.globals[assign.target.index].of_case) return false;

    bool needs_earlier_statements = false;
    ir::walk(assign.value, [&](const ir::Expr& expr) {
      needs_earlier_statements |=
          expr.has_callee() || expr.is_any({ir::Primitive::text_of, ir::Primitive::spaced_text});
      needs_earlier_statements |= expr.is(ir::Expr::Kind::variable) && !constant_statements_.empty();
    });
    return !needs_earlier_statements;
  }

  std::string functions() {
    std::string text;
    for (const std::size_t index : unit_.submitted.declared_ahead) {
      const Names::Scope parameters(unit_.names);
      text += FunctionWriter(unit_, index).signature() + ";\n\n";
    }
    for (const std::size_t index : unit_.submitted.functions) {
      if (index != checked_.constants->index) {
        text += FunctionWriter(unit_, index).definition() + '\n';
      } else if (!constant_statements_.empty()) {
        text += FunctionWriter(unit_, index).definition(constant_statements_) + '\n';
      }
    }
    return text;
  }

  std::string cases() {
    std::string head;
    switch (traits_.format) {
      case input::CaseFormat::single: break;
      case input::CaseFormat::until_end: head = concat("while (", unit_.helpers.use("skip_spaces"), "())"); break;
      case input::CaseFormat::counted: {
        const std::string left = unit_.names.for_variable("cases_left");
        head = concat("for (Int ", left, " = ", unit_.helpers.use("read_int"), "(); ", left, " > 0; --", left, ')');
        break;
      }
    }

    std::string text;
    if (!constant_statements_.empty()) text += concat("  ", unit_.function_names[checked_.constants->index], "();\n");
    if (!head.empty()) text += concat("  ", head, " {\n");
    for (const std::string& line : one_case()) text += concat(head.empty() ? "  " : "    ", line, '\n');
    return head.empty() ? text : text + "  }\n";
  }

  // Adds the lines that prepare the arguments, and returns the call of the claim or of `answer`.
  std::string call_answer(const std::string& given, std::vector<std::string>& lines) {
    const ir::Type& whole = takes_variables() ? *checked_.claimed : *checked_.position;
    const bool is_one_value = !takes_variables() && whole.items.size() == 1;
    std::vector<std::string> arguments;
    if (search_) {
      arguments.push_back(checked_.needs_first_value ? unit_.names.for_variable("value") : "0");
      if (checked_.needs_first_value) {
        lines.push_back(concat("Int ", arguments[0], " = ", first_value(given), ';'));
      } else {
        search_->prepare_for_questions(given, lines);
      }
    }

    unshare(unit_, given, is_one_value ? whole.item() : whole, lines);
    for (std::size_t k = 0; k < whole.items.size(); ++k) arguments.push_back(is_one_value ? given : field_of(given, k));
    return concat(unit_.function_names[*unit_.submitted.answer], '(', joined(arguments, ", "), ')');
  }

  [[nodiscard]] bool takes_variables() const { return checked_.claimed != nullptr && !search_; }

  std::string first_value(const std::string& position) {
    const std::string_view mover = unit_.helpers.is_used("next_player") ? "current_player" : unit_.helpers.use("ALICE");
    return concat(unit_.value_of, '(', position, ", ", mover, ')');
  }

  std::vector<std::string> one_case() {
    Helpers& helpers = unit_.helpers;
    std::vector<std::string> lines;
    if (helpers.is_used("case_number")) lines.emplace_back("++case_number;");
    const bool sets_turn = helpers.is_used("next_player");
    if (sets_turn) lines.emplace_back("next_player = ALICE;");
    if (helpers.is_used("endless_payoff")) lines.emplace_back("endless_payoff = 0;");

    const std::string given = unit_.names.for_variable(takes_variables() ? "variables" : "position");
    lines.push_back(concat("auto ", given, " = ", unit_.function_names[checked_.start->index], "();"));
    if (sets_turn) lines.push_back(concat(helpers.use("current_player"), " = next_player;"));
    if (search_ && traits_.format != input::CaseFormat::single) search_->prepare_for_case(lines);

    std::string answer = unit_.submitted.answer ? call_answer(given, lines) : first_value(given);
    if (checked_.answer == nullptr) {
      const std::string outcome = unit_.names.for_variable("outcome");
      const game::Words& words = traits_.words;
      lines.push_back(concat("Int ", outcome, " = ", answer, ';'));
      answer = concat(outcome, " > 0 ? ", string_literal(words.alice), " : ", outcome, " < 0 ? ",
                      string_literal(words.bob), " : ", string_literal(words.draw));
    } else if (unit_.submitted.has_wide_text) {
      answer = concat(helpers.use("to_utf8"), '(', answer, ')');
    }
    lines.push_back(concat(helpers.use("print_line"), '(', answer, ");"));
    return lines;
  }

  const lang::Program& checked_;
  const game::Traits& traits_;
  Unit unit_;
  const ir::Program& program_;
  std::optional<SearchWriter> search_;
  std::vector<const ir::Stmt*> constant_statements_;  // those that are not declarations
};

}  // namespace

std::string submission(const lang::Program& program, const game::Traits& traits, Approach approach) {
  return SubmissionWriter(program, traits, approach).text();
}

}  // namespace whowins::cpp
