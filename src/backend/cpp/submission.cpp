#include "backend/cpp/submission.hpp"

#include <algorithm>

#include "backend/cpp/runtime.hpp"
#include "backend/cpp/translator.hpp"

namespace whowins::emit {
namespace {

constexpr std::string_view kMain = "int main() { solution::run_cases(); }\n";

constexpr std::string_view kMainWithDeepStack = R"(#ifdef __linux__
#include <ucontext.h>
#endif

int main() {
#ifdef __linux__
  // The recursion may be deeper than the usual stack allows. Only the pages that it reaches take memory.
  for (std::size_t size = 1 << 30; size >= 1 << 24; size /= 2) {
    static ucontext_t outer, inner;
    getcontext(&inner);
    inner.uc_stack.ss_sp = std::malloc(size);
    inner.uc_stack.ss_size = size;
    inner.uc_link = &outer;
    if (inner.uc_stack.ss_sp == nullptr) continue;
    makecontext(&inner, solution::run_cases, 0);
    return swapcontext(&outer, &inner);
  }
#endif
  solution::run_cases();
}
)";

class Submission {
 public:
  explicit Submission(const lang::Program& program) : program_(program), unit_(program) {}

  std::string text() {
    const std::string cases = run_cases();
    unit_.used_functions = {program_.start->index, program_.claim->index};
    do {
      translate_used_functions();
    } while (keep_more_constants());
    const std::string variables = globals();
    const std::string code =
        concat(variables, variables.empty() ? "" : "\n", functions(),
               indented(concat("void run_cases() {\n", sets_constants_ ? "set_constants();\n" : "", cases, "}\n")));
    const std::string body = helpers_for(code) + code;
    return concat("// Exported by whowins. It trusts its input to be valid.\n#include <algorithm>\n#include <cstdio>\n",
                  "#include <cstdlib>\n", mentions(body, "List") ? "#include <memory>\n" : "",
                  mentions(body, "gcd") ? "#include <numeric>\n" : "",
                  "#include <string>\n#include <tuple>\n#include <vector>\n\nnamespace solution {\n\n",
                  "using std::get, std::string, std::tuple, std::vector;\nusing namespace std::string_literals;\n",
                  "using Int = long long;\n\n", body, "\n}  // namespace solution\n\n",
                  recurses_ ? kMainWithDeepStack : kMain);
  }

 private:
  // The value of a setting such as CASES: its literal if it has one, or else the global itself.
  [[nodiscard]] std::optional<Expr> setting(std::string_view name) const {
    const lang::Global* global = program_.find_global(name);
    if (global == nullptr) return std::nullopt;
    Expr variable{.kind = ExprKind::global,
                  .index = static_cast<std::size_t>(global - program_.globals.data()),
                  .type = global->type};
    const auto is_it = [&](const Expr& expr) { return expr.is(ExprKind::global) && expr.index == variable.index; };
    int uses = 0;
    walk(program_.constants->body, [&](const Expr& expr) { uses += is_it(expr) ? 1 : 0; });
    for (const Stmt& stmt : program_.constants->body) {
      if (uses != 1 || stmt.kind != StmtKind::assign || !is_it(stmt.exprs[1])) continue;
      const Expr& value = stmt.exprs[0];
      const auto is_word = [](const Expr& word) { return word.is(ExprKind::string); };
      if (value.is(ExprKind::boolean) || (is_unpacking(value) && std::ranges::all_of(value.args, is_word)))
        return value;
    }
    return variable;
  }

  std::string run_cases() {
    Translator constants(unit_, *program_.constants);
    const std::optional<Expr> cases = setting("CASES");
    const bool is_single = !cases || (cases->is(ExprKind::boolean) && cases->value == 0);
    const auto counts = [&](const Function* function) {
      bool found = false;
      walk(function->body, [&](const Expr& expr) { found |= expr.is(Builtin::case_number); });
      return found;
    };
    bool sets_turn = false;
    for (const Function* function : program_.reachable_from(*program_.start))
      walk(function->body, [&](const Expr& expr) { sets_turn |= expr.is(Builtin::set_turn); });

    std::string text;
    if (cases && cases->type->is(TypeKind::string)) {
      text = "while (skip_spaces()) {\n";
    } else if (!is_single) {
      const std::string count =
          cases->is(ExprKind::boolean) ? "read_int()" : constants.value(*cases).text + " ? read_int() : 1";
      text = concat("for (Int cases_left = ", count, "; cases_left > 0; --cases_left) {\n");
    }
    if (std::ranges::any_of(program_.reachable_from(*program_.claim), counts)) text += "++case_number;\n";
    if (sets_turn && !is_single) text += "first_player = ALICE;\n";
    text += "auto first_position = start();\n";
    if (unit_.sharing.holds_shared(*program_.position)) text += "unshare(first_position);\n";
    const std::string claim =
        program_.position->items.size() == 1 ? "claim(first_position)" : "std::apply(claim, first_position)";
    text += program_.claim->returns_text ? concat("print_line(", claim, ");\n") : print_winner(claim, constants);
    return is_single ? text : text + "}\n";
  }

  std::string print_winner(const std::string& claim, Translator& constants) {
    std::vector<std::string> words{literal("Alice"), literal("Bob"), literal("Draw")};
    std::string text = concat("Int outcome = ", claim, ";\n");
    if (const std::optional<Expr> given = setting("WORDS"); given && is_unpacking(*given)) {
      for (std::size_t k = 0; k < given->args.size(); ++k) words.at(k) = literal(given->args[k].text);
    } else if (given) {
      text += concat("auto outcome_words = ", constants.items(*given).text, ";\n");
      words = {"outcome_words[0]", "outcome_words[1]", R"(len(outcome_words) > 2 ? outcome_words[2] : "Draw")"};
    }
    return concat(text, "print_line(outcome > 0 ? ", words[0], " : outcome < 0 ? ", words[1], " : ", words[2], ");\n");
  }

  void translate_used_functions() {
    while (definitions_.size() < unit_.used_functions.size()) {
      for (const std::size_t index : std::set(unit_.used_functions)) {
        if (definitions_.contains(index)) continue;
        const Function& function = program_.functions[index];
        check_ascii(function.body, function.returns_text);
        definitions_[index] = Translator(unit_, function).definition(function.body);
      }
    }
  }

  // A C++ string counts bytes, so other characters may stand only where they go straight to the output.
  void check_ascii(const Expr& expr, bool is_printed) const {
    const auto is_wide = [](char c) { return static_cast<unsigned char>(c) > 127; };
    if (!is_printed && expr.is(ExprKind::string) && std::ranges::any_of(expr.text, is_wide)) {
      throw program_.file.error(expr.span, "text that is not ASCII can be exported only where it is printed",
                                "write it in WORDS, or in a return statement of answer() or claim()");
    }
    const bool passes_on =
        expr.is(ExprKind::format) || expr.is(ExprKind::conditional) || is_unpacking(expr) || expr.is(ExprKind::binary);
    for (const Expr& arg : expr.args) check_ascii(arg, is_printed && passes_on);
  }

  void check_ascii(const Block& body, bool returns_text) const {
    walk_statements(body, [&](const Stmt& stmt) {
      for (const Expr& expr : stmt.exprs) check_ascii(expr, returns_text && stmt.kind == StmtKind::return_value);
    });
  }

  // Finds the statements outside all functions on which a used global depends. False if there are no new ones.
  bool keep_more_constants() {
    const Function& constants = *program_.constants;
    const bool changes_lists = !unit_.sharing.facts(constants).changed.empty();
    Block kept;
    for (const Stmt& stmt : constants.body) {
      const bool only_defines = stmt.kind == StmtKind::assign && stmt.exprs.size() == 2 && !changes_lists;
      const Block alone{stmt};
      bool is_needed = false;
      const auto look = [&](const Expr& expr) {
        is_needed |= expr.is(ExprKind::global) && unit_.used_globals.contains(expr.index);
        is_needed |= expr.is(ExprKind::call) && changes_lists && !unit_.used_globals.empty();
      };
      only_defines ? walk(stmt.exprs[1], look) : walk(alone, look);
      if (is_needed) kept.push_back(stmt);
    }
    if (kept.size() == constants_.size()) return false;
    constants_ = std::move(kept);
    check_ascii(constants_, false);
    set_constants_ = Translator(unit_, constants).definition(constants_);
    return true;
  }

  // Constants that need no statements are initialised where they are declared.
  std::string globals() {
    std::set<std::size_t> defined;
    for (const Stmt& stmt : constants_) {
      sets_constants_ |= stmt.kind != StmtKind::assign || stmt.exprs.size() != 2 ||
                         !stmt.exprs[1].is(ExprKind::global) || !defined.insert(stmt.exprs[1].index).second ||
                         program_.globals[stmt.exprs[1].index].of_case;
    }
    walk(constants_, [&](const Expr& expr) { sets_constants_ |= expr.is(ExprKind::call); });
    sets_constants_ |= set_constants_.find("[&]") != std::string::npos;
    const auto declaration = [&](std::size_t index) {
      return concat(unit_.variable_type(*program_.globals[index].type), ' ', unit_.global_names[index]);
    };
    std::string text;
    for (const Stmt& stmt : sets_constants_ ? Block() : constants_) {
      const std::size_t index = stmt.exprs[1].index;
      text += concat(holds_lists(*program_.globals[index].type) ? "" : "const ", declaration(index), " = ",
                     Translator(unit_, *program_.constants).value(stmt.exprs[0]).text, ";\n");
    }
    for (const std::size_t index : unit_.used_globals) {
      if (sets_constants_ || !defined.contains(index)) text += declaration(index) + ";\n";
    }
    return text;
  }

  // Each function follows those that it calls, and one that cannot is declared ahead.
  std::string functions() {
    std::string ahead;
    std::string text;
    std::set<std::size_t> begun;
    std::set<std::size_t> declared;
    const auto add = [&](const auto& self, const Function& function) -> void {
      begun.insert(function.index);
      walk(function.body, [&](const Expr& expr) {
        if (!expr.is(ExprKind::call)) return;
        const std::size_t callee = unit_.representative.at(expr.index);
        if (!definitions_.contains(callee)) return;
        if (!begun.contains(callee)) return self(self, program_.functions[callee]);
        if (declared.contains(callee)) return;
        recurses_ = true;
        if (callee == function.index) return;
        const std::string& definition = definitions_.at(callee);
        ahead += definition.substr(0, definition.find(" {\n")) + ";\n\n";
        declared.insert(callee);
      });
      declared.insert(function.index);
      if (&function != program_.constants) text += definitions_.at(function.index) + '\n';
    };
    add(add, *program_.constants);
    if (sets_constants_) text += set_constants_ + '\n';
    for (const Function* root : {program_.start, program_.claim}) {
      if (!begun.contains(root->index)) add(add, *root);
    }
    return ahead + text;
  }

  const lang::Program& program_;
  Unit unit_;
  std::map<std::size_t, std::string> definitions_;
  Block constants_;
  std::string set_constants_;
  bool sets_constants_ = false;
  bool recurses_ = false;
};

}  // namespace

std::string submission(const lang::Program& program) { return Submission(program).text(); }

}  // namespace whowins::emit
