// Python's lists are references, and a std::vector is a value. The two differ only for a list that is both changed and
// known by two names, so the types of list for which both may happen get a shared representation.
#pragma once

#include "backend/cpp/facts.hpp"

namespace whowins::emit {

enum class Passing : std::uint8_t { by_value, by_constant_reference, by_reference };

struct Effects {
  bool any = false;
  bool on_lists = false;
};

class Sharing {
 public:
  explicit Sharing(const lang::Program& program);

  [[nodiscard]] const Facts& facts(const Function& function) const { return facts_[function.index]; }
  [[nodiscard]] bool is_shared(const Type& type) const { return shared_.contains(shape(type)); }
  [[nodiscard]] bool holds_shared(const Type& type) const;
  [[nodiscard]] Passing passing(const Function& function, std::size_t parameter) const;
  /// What evaluating it may do that another expression could notice.
  [[nodiscard]] Effects effects(const Expr& whole) const;

 private:
  void alias(const Type& type);
  void alias_items(const Type& type);
  void keep(const Expr& value);
  void walk_over(const Function& function, const Expr& iterable);
  void visit_call(const Expr& expr);
  void visit_builtin(const Function& function, const Expr& expr);
  void visit(const Function& function, const Expr& expr);
  void visit(const Function& function, const Stmt& stmt);

  const lang::Program& program_;
  std::vector<Facts> facts_;
  std::set<std::pair<std::size_t, std::size_t>> gets_other_than_variables_;  // function and parameter
  Shapes aliased_;
  Shapes shared_;
};

}  // namespace whowins::emit
