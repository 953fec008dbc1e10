// Puts the file together: the helpers, the constants, the functions, and the loop over the cases.
#include "backend/cpp/submission.hpp"

#include "backend/cpp/function_writer.hpp"
#include "base/text.hpp"
#include "lang/ir/walk.hpp"

namespace whowins::cpp {
namespace {

class SubmissionWriter {
 public:
  SubmissionWriter(const lang::Program& checked, const game::Traits& traits)
      : checked_(checked), traits_(traits), unit_(checked), program_(unit_.submitted.program) {}

  std::string text() {
    // The helpers and the macros stand first, but are known only once all else is written.
    std::string code = globals();
    code += functions();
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

  // A position is a value, so each list, set and dict in it becomes one of its own.
  void unshare(const std::string& place, const ir::Type& type, const std::string& indent,
               std::vector<std::string>& lines) {
    const Representation& representation = unit_.representation;
    if (type.is(ir::TypeKind::tuple)) {
      for (std::size_t k = 0; k < type.items.size(); ++k)
        unshare(concat("get<", k, ">(", place, ')'), type.item(k), indent, lines);
      return;
    }
    if (type.is_table()) lines.push_back(concat(indent, place, " = ", place, ".copy();"));
    if (type.is(ir::TypeKind::list) && representation.is_shared(type)) {
      lines.push_back(concat(indent, place, " = ", unit_.helpers.use("copy_of"), '(', place, ");"));
    }

    const bool is_dict = type.is(ir::TypeKind::dict);
    if ((!is_dict && !type.is(ir::TypeKind::list)) || !representation.holds_shared_parts(*type.items.back())) return;
    const Names::Scope scope(unit_.names);
    const std::string key = unit_.names.for_variable("key");
    const std::string item = unit_.names.for_variable("item");
    lines.push_back(concat(indent, "for (auto& ", is_dict ? key : item, " : ", place, is_dict ? ".keys()) {" : ") {"));
    if (is_dict) lines.push_back(concat(indent, "  auto ", item, " = ", place, ".at(", key, ");"));
    unshare(item, *type.items.back(), indent + "  ", lines);
    if (is_dict) lines.push_back(concat(indent, "  ", place, ".set(", key, ", ", item, ");"));
    lines.push_back(indent + '}');
  }

  // Adds the lines that prepare the arguments, and returns the call.
  std::string call_claim(const std::string& given, const std::string& indent, std::vector<std::string>& lines) {
    const ir::Type& whole = checked_.claimed != nullptr ? *checked_.claimed : *checked_.position;
    const bool is_one_value = claims_one_value(checked_);
    unshare(given, is_one_value ? whole.item() : whole, indent, lines);

    const std::string& claim = unit_.function_names[checked_.claim->index];
    return is_one_value ? concat(claim, '(', given, ')') : concat("std::apply(", claim, ", ", given, ')');
  }

  // The same for a claim that chooses, where each way starts from a copy of the arguments.
  std::string first_way(const std::string& given, std::vector<std::string>& lines) {
    const std::string copy = unit_.names.for_variable("copy");
    const std::string one_way = unit_.names.for_variable("one_way");
    lines.push_back(concat("auto ", one_way, " = [&] {"));
    lines.push_back(concat("  auto ", copy, " = ", given, ';'));
    const std::string call = call_claim(copy, "  ", lines);
    lines.push_back(concat("  return ", call, ';'));
    lines.emplace_back("};");
    return concat(unit_.helpers.use("first_way"), '(', one_way, ')');
  }

  std::vector<std::string> one_case() {
    Helpers& helpers = unit_.helpers;
    std::vector<std::string> lines;
    if (helpers.is_used("case_number")) lines.emplace_back("++case_number;");
    const bool sets_turn = helpers.is_used("next_player");
    if (sets_turn) lines.emplace_back("next_player = ALICE;");

    const std::string given = unit_.names.for_variable(checked_.claimed != nullptr ? "variables" : "position");
    lines.push_back(concat("auto ", given, " = ", unit_.function_names[checked_.start->index], "();"));
    if (sets_turn) lines.push_back(concat(helpers.use("first_player"), " = next_player;"));

    std::string answer = checked_.claim->effects.chooses ? first_way(given, lines) : call_claim(given, "", lines);
    if (!checked_.claim->returns_text) {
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
  std::vector<const ir::Stmt*> constant_statements_;  // those that are not declarations
};

}  // namespace

std::string submission(const lang::Program& program, const game::Traits& traits) {
  return SubmissionWriter(program, traits).text();
}

}  // namespace whowins::cpp
