// The lowered form of a rule file, which is all that a back end sees.
//
// Python's meaning is spelt out here once. Generators, comprehensions, unpacking, chained comparisons and `+=` have
// become loops and assignments. Names, loops and expression trees remain, so that exported code still reads well.
//
// A back end may evaluate the operands of a call or a primitive in any order: wherever the order could show, the
// lowering has moved an operand into a temporary. No expression assigns to a variable.
//
// Types between which a value may pass, or which are compared, have the same shape and the same `reserves`. So a back
// end that stores values by those two never has to convert one.
#pragma once

#include <algorithm>
#include <deque>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/integers.hpp"
#include "lang/check/types.hpp"
#include "lang/ir/primitives.hpp"
#include "lang/syntax/source_file.hpp"

namespace whowins::ir {

using lang::Span;
using lang::Type;
using lang::TypeKind;

/// One of the `locals` of the function, or of the `globals` of the checked program.
struct Variable {
  std::size_t index = 0;
  bool is_global = false;

  bool operator==(const Variable& other) const = default;
};

struct Expr {
  enum class Kind : std::uint8_t {
    nothing,  // a value that is not None and is otherwise never read, such as that of a call that does not return
    none,
    integer,
    text,
    variable,
    call,
    closure,  // a value that runs `callee` on the arguments that it is called with, followed by these operands
    primitive,
    // Only these three evaluate their operands in order, and no more of them than they need.
    conditional,  // a bool, the value if it holds, and the value if not
    all_of,       // two or more bools
    any_of,
  };
  /// How a person would write an integer.
  enum class Notation : std::uint8_t { decimal, character, player, infinity };

  Kind kind = Kind::nothing;
  Primitive primitive = Primitive::fail;
  Notation notation = Notation::decimal;
  /// Those of the operands are included.
  Effects effects;
  Span span;
  const Type* type = nullptr;
  std::vector<Expr> operands;
  Int number = 0;
  std::string text;
  Variable variable;
  std::size_t callee = 0;

  [[nodiscard]] bool is(Kind other) const { return kind == other; }
  [[nodiscard]] bool is(Primitive other) const { return kind == Kind::primitive && primitive == other; }
  [[nodiscard]] bool is_any(std::initializer_list<Primitive> group) const {
    return kind == Kind::primitive && std::ranges::find(group, primitive) != group.end();
  }
  [[nodiscard]] bool is(Variable other) const { return kind == Kind::variable && variable == other; }
  [[nodiscard]] bool has_callee() const { return kind == Kind::call || kind == Kind::closure; }
  [[nodiscard]] bool is_integer(Int value) const { return kind == Kind::integer && number == value; }
};

struct Stmt;
using Block = std::vector<Stmt>;

/// Identifies what a jump leaves or continues, within one function.
using Label = std::size_t;

struct Assign {
  Variable target;
  Expr value;
  /// The target is a local that starts to exist here, and ends with the block.
  bool declares = false;
};

/// Makes a local exist until the end of the block, for later statements to assign.
struct Declare {
  Variable local;
};

struct Evaluate {
  Expr value;
};

/// Runs the first arm whose condition holds.
struct If {
  struct Arm {
    Expr condition;
    Block body;
  };

  std::vector<Arm> arms;
  Block otherwise;
};

/// What all loops have.
struct Loop {
  Span span;
  Label label = 0;
  Block body;
};

struct While : Loop {
  Expr condition;
  /// A local that counts the passes from 0. It exists only in the condition and the body, which never assign to it.
  std::optional<Variable> counter;
};

/// A loop that assigns to a local at the start of each pass. The body may assign to it too, with no effect on the loop.
struct For : Loop {
  Variable variable;
  /// The variable exists only in the body.
  bool declares = false;
};

/// The bounds are evaluated once, in any order. It fails if the step is 0.
struct ForRange : For {
  Expr start;
  Expr stop;
  Expr step;
};

/// Takes the item at index 0, 1 and so on for as long as there is one, so it sees what the body does to a list.
struct ForEach : For {
  /// A variable to which the body does not assign.
  Expr sequence;
};

/// Runs its body once, unless a `Break` leaves it early.
struct Labelled {
  Label label = 0;
  Block body;
};

struct Break {
  Span span;
  Label label = 0;
};

struct Continue {
  Span span;
  Label label = 0;
};

struct Return {
  Span span;
  std::optional<Expr> value;
};

/// Gives the generator's next item, and waits until another is wanted.
struct Yield {
  Expr value;
};

struct Stmt {
  std::variant<Assign, Declare, Evaluate, If, While, ForRange, ForEach, Labelled, Break, Continue, Return, Yield> node;

  /// Null if it is another kind of statement.
  template <class Node>
  [[nodiscard]] Node* as() {
    return std::get_if<Node>(&node);
  }
  template <class Node>
  [[nodiscard]] const Node* as() const {
    return std::get_if<Node>(&node);
  }
};

struct Local {
  /// The author's name or a suggestion for one. Several locals may have the same.
  std::string name;
  const Type* type = nullptr;
  /// One pass of a loop may read what an earlier pass assigned, although nothing before the loop assigns to it.
  bool outlives_passes = false;
};

struct Function {
  std::string name;
  /// The first locals are the parameters.
  std::size_t parameters = 0;
  std::vector<Local> locals;
  const Type* result = nullptr;
  /// A call only makes the iterator that is its result, and `advance` runs the body. Its `Return`s have no value.
  bool is_generator = false;
  /// Every way through it ends in a `Return`, or in something that never returns.
  Block body;
  std::size_t labels = 0;
  /// Those of the functions that it calls are included.
  Effects effects;
};

struct Program {
  /// One for each function of the checked program, with the same index. A back end may add its own after them.
  std::vector<Function> functions;
  /// The types that only the lowering needed. All others belong to the checked program, which must outlive this one.
  std::deque<Type> types;
};

/// The comparison that holds exactly when this one does not. Nothing if it is no comparison.
std::optional<Primitive> opposite(Primitive comparison);

/// Whether the two are written alike, wherever they stand.
bool is_same(const Expr& a, const Expr& b);

}  // namespace whowins::ir
