// A rule file in its typed form, from which the lowering and the search for formulas start.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/callback.hpp"
#include "base/extent.hpp"
#include "lang/syntax/error_list.hpp"
#include "lang/syntax/tree.hpp"

namespace whowins::lang {

class Prelude;

/// A call of one of the `read` built-ins.
struct ReadSite {
  /// The variable that gets the value or, where `start` returns it as it reads it, the parameter of `move`. May be "".
  std::string name;
  /// Whether the value says how many others follow, how long a word is, or how many vertices a graph has.
  bool is_size = false;
  /// What such a size measures, if brackets can show it.
  std::optional<Extent> extent;
  /// Whether it reads one number outside all loops.
  bool stands_alone = false;
  /// False if it reads a run of values whose length is not one of the input's sizes.
  bool is_counted = true;
};

struct Program {
  explicit Program(SourceFile source) : file(std::move(source)) {}
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;

  SourceFile file;
  std::string docstring;
  TypeSolver types;
  std::vector<Global> globals;
  /// A typed copy of each function for each way in which it is called. A call's `callee` refers to these.
  std::deque<Function> functions;

  // These are the entry points, which are null where the file defines none. `move` may be the file's `part_move`.
  Function* constants = nullptr;
  Function* start = nullptr;
  Function* move = nullptr;
  Function* result = nullptr;
  Function* canonical = nullptr;
  Function* answer = nullptr;
  Function* claim = nullptr;
  /// This is the function that is given to `show_as`.
  Function* drawing = nullptr;

  /// The file defines `part_move`, so a position is a sum of independent parts.
  bool is_sum = false;
  /// A tuple with a type for each parameter of `move`. In a sum the first is the list of parts.
  Type* position = nullptr;

  /// If the claim names variables of `start` instead of the position, this is a tuple with their types. Else it is
  /// null.
  Type* claimed = nullptr;

  /// The rules call `score`.
  bool scores = false;
  /// The rules treat both players alike, so a position is worth the same to whoever moves.
  bool symmetric = false;
  /// Every value of the game is -1, 0 or 1.
  bool unit_values = false;
  /// What is printed depends on the value of the first position. It does not where `answer` ignores its first
  /// parameter.
  bool needs_first_value = true;
  bool sets_endless = false;
  bool reads_words = false;
  bool ends_its_lines = false;
  bool numbers_its_cases = false;
  /// Some name that `start` declares `global` may keep its value from before the case.
  bool carries_constants = false;
  /// A cached function uses such a name, so its results hold for one case only.
  bool caches_depend_on_case = false;

  /// The key is the offset at which the call ends, which all typed copies of a function share.
  std::map<std::uint32_t, ReadSite> read_sites;
  /// The names that a `choose` is assigned to, with the same kind of key.
  std::map<std::uint32_t, std::vector<std::string>> choice_names;

  [[nodiscard]] const Global* find_global(std::string_view name) const;

  /// Whether it is one of the functions that the engine calls for a value.
  [[nodiscard]] bool is_entry_point(const Function& function) const;

  /// Returns `root` and every function that it may call, each once.
  [[nodiscard]] std::vector<const Function*> reachable_from(const Function& root) const;
  /// Whether `root`, or any function that it may call, uses the primitive.
  [[nodiscard]] bool reaches(const Function& root, ir::Primitive primitive) const;
  /// Whether what it does may depend on the constants of the case.
  [[nodiscard]] bool depends_on_case(const Function& root) const;
  /// Says what running it may do, also through the functions that it calls.
  [[nodiscard]] ir::Effects effects_of(const Expr& whole) const;
  [[nodiscard]] ir::Effects effects_of(const Block& block) const;
  /// Says what the functions behind a closure, an iterator or a defaultdict may do.
  [[nodiscard]] ir::Effects effects_of(const Type& type) const;
};

/// Visits the typed functions that the expression itself may run, directly or through the values that it uses.
void for_each_callee(const Expr& expr, Callback<void(std::size_t)> visit);

/// Parses and checks a rule file. Throws an `Error` that shows the place, and has any others that were found.
std::unique_ptr<const Program> compile(std::string name, std::string_view text);

// These are the steps of `compile` after name resolution.
void infer_types(Module& module, Prelude& prelude, Program& program, ErrorList& errors);
void check_contexts(const Module& module, const Program& program, ErrorList& errors);
void find_effects(Program& program);
void find_traits(const Module& module, Program& program);
void name_sites(Program& program);
void find_sizes(Program& program);
void find_links_between_cases(Program& program);

/// Whether answer() does no more with the value of the game than to scale it, shift it and compare it.
bool is_plain_answer(const Function& answer);

}  // namespace whowins::lang
