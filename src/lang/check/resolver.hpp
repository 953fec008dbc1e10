// Resolves the names of one rule file, or of one function of the prelude.
#pragma once

#include <map>
#include <optional>

#include "lang/check/names.hpp"
#include "lang/check/prelude.hpp"

namespace whowins::lang {

class Resolver {
 public:
  /// `home` is the module of the prelude to which the text belongs, if it does.
  Resolver(const SourceFile& file, Module& module, Prelude& prelude, ErrorList& errors, std::string_view home = {})
      : file_(file), module_(module), prelude_(prelude), errors_(errors), home_(home) {}

  void resolve_file();
  /// Resolves a function that is inside no other, and all those inside it.
  void resolve_family(std::size_t root);

 private:
  // This says whether the elements of an expression are taken one by one, right where it stands.
  enum class Use : std::uint8_t { as_value, iterated };

  // What a name, or a chain of names with dots, stands for.
  struct Meaning {
    enum class Kind : std::uint8_t {
      unknown,
      local,     // `index` is its slot
      global,    // `index` is among the globals
      outer,     // a function has declared it `global`, so it means what it does outside all functions
      function,  // `index` is among the written functions
      module,
      member,       // `name` in `module`, which may turn out to lack it
      method,       // `name` is that of the method, with its dot
      annotation,   // it comes from `typing`
      cache_clear,  // `name` is that of the variable with the cache
      refused,      // an error has been reported about it
    };

    Kind kind = Kind::unknown;
    std::size_t index = 0;
    std::string module;
    std::string name;

    [[nodiscard]] bool is(Kind other) const { return kind == other; }
    [[nodiscard]] bool is(std::string_view of, std::string_view member) const {
      return kind == Kind::member && module == of && name == member;
    }
  };

  struct Named {
    std::string name;  // "*" stands for all the members of a module
    Meaning meaning;
  };

  // names.cpp: what each scope declares.
  void declare_imports(const Function& function, std::vector<Named>& into);
  void declare_top_level();
  void declare_globals();
  void return_claimed_variables();
  void refuse_late_imports() const;
  Family resolve_members(std::size_t root);
  void separate_members(Family& family);
  void resolve_function(std::size_t index);
  void declare_parameters(Function& function);
  void declare_outer_names(const Function& function);
  void declare_locals(const Function& function, std::size_t scope_start);
  std::size_t add_local(const Expr& name);
  void statement(Stmt& stmt);
  void note_named_number(const Stmt& stmt);
  [[nodiscard]] bool is_type_alias(const Stmt& stmt) const;
  [[nodiscard]] Meaning meaning_of(const std::string& name) const;
  [[nodiscard]] Meaning meaning_of(const Expr& expr) const;
  [[nodiscard]] Meaning meaning_after_dot(const Expr& owner, const std::string& name) const;

  // resolve_definitions.cpp
  std::vector<Named> take_definitions(Block& body, const std::map<std::string, int>& bindings);
  void take_definition(Stmt& stmt, std::vector<Named>& defined);
  [[nodiscard]] bool asks_for_cache(const Function& function);
  std::size_t add_cache(std::size_t index, const Expr& cache);
  void resolve_inner_function(Expr& use, std::size_t index);
  void lift_generator(Expr& generator);

  // resolve_expressions.cpp
  void expression(Expr& expr, Use use = Use::as_value);
  void resolve(Expr& expr, Use use);
  void resolve_parts(Expr& expr, Use use);
  void target(Expr& expr);
  void replace_named_number(Expr& subscript) const;
  void comprehension(Expr& expr);
  void reference(Expr& expr);
  void member(Expr& expr, const Meaning& meaning);
  void call(Expr& expr, Use use);
  void call_library(Expr& call, const Meaning& meaning, Use use);
  bool take_drawing(Expr& argument);
  void aim_at_function(Expr& use, std::size_t function);
  void aim_at_library(Expr& use, const Meaning& meaning);
  [[nodiscard]] static const BuiltinInfo* builtin_for(const Meaning& meaning);
  [[nodiscard]] static bool exists(const Meaning& meaning);
  [[nodiscard]] Error unknown(const Expr& expr, const Meaning& meaning) const;
  [[nodiscard]] bool is_local_of_start(const Expr& expr) const;
  [[nodiscard]] std::vector<std::string> candidates(const Expr& expr, const Meaning& meaning) const;

  // shorthands.cpp
  bool expand_shorthand(Expr& call, const Meaning& meaning);
  bool expand_mapping(Expr& call, bool is_filter);
  bool expand_starmap(Expr& call);
  bool expand_item_getter(Expr& call);
  [[nodiscard]] bool is_known_function(const Expr& function) const;
  void fix_keywords_in_lambda(Expr& call);
  void simplify_keywords(Expr& call, const Meaning& meaning);

  [[nodiscard]] Function& function() const { return module_.functions[current_]; }

  const SourceFile& file_;
  Module& module_;
  Prelude& prelude_;
  ErrorList& errors_;
  std::string_view home_;

  std::map<std::string, Meaning> top_level_;
  std::vector<Named> top_level_imports_;
  std::map<std::string, int> assignments_;  // This counts those to each global.
  std::map<std::string, Int> named_numbers_;

  Family family_;
  std::size_t current_ = 0;
  std::vector<Named> scope_;  // The innermost names come last.
  // The body of a `for` runs between the items of its iterable.
  bool is_in_loop_header_ = false;
};

/// Counts how often the block itself binds each name, apart from the variables of comprehensions.
std::map<std::string, int> count_bindings(const Block& block);

/// Each turns a literal format and its arguments into an f-string. They throw if it is wrong or not supported.
Expr expand_percent_format(const SourceFile& file, Module& module, const Expr& operation);
Expr expand_format_method(const SourceFile& file, const Expr& call);

}  // namespace whowins::lang
