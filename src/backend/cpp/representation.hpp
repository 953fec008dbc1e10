// Chooses the C++ types of lists and strings.
//
// Python's are references, so giving one a second name costs nothing, and a change to a list shows under both. A
// std::vector or std::string is a value. It is plainer and quicker, and it is used for every type whose values the
// program never has to copy. The other types get a shared `List` or `SharedText`. Sets, dicts, generators and cells
// are always shared.
#pragma once

#include <set>
#include <span>
#include <string>

#include "lang/check/program.hpp"
#include "lang/ir/ir.hpp"

namespace whowins::cpp {

enum class Passing : std::uint8_t { by_value, by_constant_reference, by_reference };

/// Whether the two are one type in C++, inside which bools are ints.
bool has_same_shape(const ir::Type& a, const ir::Type& b);
/// Whether it is a tuple that can be a std::array, because it has items and they are all alike.
bool is_uniform_tuple(const ir::Type& type);
/// Whether `start` returns the one argument of the claim, rather than a tuple of its arguments.
bool claims_one_value(const lang::Program& checked);
/// Whether a variable of this type is a C++ bool. It is not if None may pass through it.
bool is_stored_as_bool(const ir::Type& type);
/// Whether it is that of a function which nothing calls. An Int stands for such a value.
bool is_never_called(const ir::Type& type);
/// Whether it is that of a generator or of a function that is called, for which None is null.
bool is_pointer(const ir::Type& type);
/// Whether no statement of the block can change a list of this type.
bool leaves_alone(const ir::Block& block, const ir::Type& sequence);
/// Whether the loop's variable can be a reference to each item.
bool can_refer_to_items(const ir::ForEach& loop);

class Representation {
 public:
  /// The locals of the functions must have been declared.
  Representation(const lang::Program& checked, const ir::Program& program, std::span<const std::size_t> functions);

  /// For a list or a string.
  [[nodiscard]] bool is_shared(const ir::Type& type) const { return shared_.contains(&type); }
  /// Whether a change to a value of this type, or to a part of one, could show under another name.
  [[nodiscard]] bool holds_shared_parts(const ir::Type& type) const;
  [[nodiscard]] Passing passing(const ir::Function& function, std::size_t parameter) const;
  /// Whether the value is a local that is not mentioned again, so that it can be moved rather than copied.
  [[nodiscard]] bool moves(const ir::Assign& assign) const { return moves_.contains(&assign); }

 private:
  struct ByShape {
    bool operator()(const ir::Type* a, const ir::Type* b) const;
  };

  void share(const ir::Type& type);
  void share_items(const ir::Type& type);
  void share_inner_lists(const ir::Type& type);
  void keep(const ir::Expr& value);
  void find_moves(const ir::Block& block);
  void visit(const ir::Function& function, const ir::Stmt& stmt);
  void visit(const ir::Expr& expr);
  void visit_call(const ir::Expr& call);
  void visit_primitive(const ir::Expr& expr);

  const ir::Program& program_;
  std::set<const ir::Type*, ByShape> shared_;
  std::set<const ir::Assign*> moves_;
};

}  // namespace whowins::cpp
