// Finds the values that a function would make anew each time although they are always the same, such as the list in
// `choose([1, 2, 3])`. The machine makes those once.
#pragma once

#include <set>

#include "backend/vm/heap.hpp"
#include "lang/ir/ir.hpp"

namespace whowins::vm {

class Literals {
 public:
  explicit Literals(const ir::Function& function);

  /// Whether this expression of the function is a string, a tuple of constants, or a list of them that is only read.
  [[nodiscard]] bool includes(const ir::Expr& expr) const;

 private:
  std::set<const ir::Expr*> lists_;
};

/// Makes the value of an expression that `Literals` includes.
Int make_literal(const ir::Expr& expr, Heap& heap);

}  // namespace whowins::vm
