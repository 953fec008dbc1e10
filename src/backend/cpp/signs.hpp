#pragma once

#include <span>
#include <vector>

#include "lang/ir/ir.hpp"

namespace whowins::cpp {

/// Finds the ints that cannot be negative. For those, C++'s own `/`, `%` and `[]` do what Python's do.
class Signs {
 public:
  Signs(const ir::Program& program, std::size_t globals, std::span<const std::size_t> functions);

  /// Whether an expression of the function with this index is certainly 0 or more.
  [[nodiscard]] bool is_natural(std::size_t function, const ir::Expr& expr) const;

 private:
  [[nodiscard]] bool has_natural_result(std::size_t function, const ir::Expr& primitive) const;
  [[nodiscard]] bool assigns_natural(std::size_t function, const ir::Stmt& stmt) const;

  // Which variables may be negative.
  std::vector<bool> globals_;
  std::vector<std::vector<bool>> locals_;
};

}  // namespace whowins::cpp
