// Finds which containers code may change. Inference gives two containers that may be one object the very same type of
// item, so that type identifies a *family* of them, and containers of two families are never one.
#pragma once

#include <set>
#include <vector>

#include "lang/ir/ir.hpp"

namespace whowins::ir {

using Families = std::set<const Type*>;

/// Adds the families of all the containers that a value of this type is or holds.
void add_families(const Type& type, Families& families);

class Changes {
 public:
  explicit Changes(const Program& program);

  /// Whether the call or the primitive itself, apart from its operands, may change a container of these families.
  [[nodiscard]] bool touches(const Expr& expr, const Families& families) const;
  /// The same for the function with this index, and all that it calls.
  [[nodiscard]] bool touches(std::size_t function, const Families& families) const;

 private:
  std::vector<Families> by_function_;
};

}  // namespace whowins::ir
