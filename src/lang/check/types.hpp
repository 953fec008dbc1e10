// The types of rule files, and the unification by which they are inferred.
#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <vector>

namespace whowins::lang {

enum class TypeKind : std::uint8_t { unknown, number, string, list, tuple, none };

/// Ints and bools are one kind of value, and differ only in how they print. So a number knows what may flow into it.
inline constexpr std::uint8_t kFromInt = 1;
inline constexpr std::uint8_t kFromBool = 2;
inline constexpr std::uint8_t kFromMixedLogic = 4;  // Only the truth of `a and a[0] > 1` is kept.

struct Type {
  TypeKind kind = TypeKind::unknown;
  /// A number has the `kFrom` bits of all that may flow into it.
  std::uint8_t sources = 0;
  /// A list has one item, and a tuple one for each element.
  std::vector<Type*> items;
  /// During inference, this leads to the type that stands for this one. `TypeSolver::find` follows it.
  Type* merged_into = nullptr;
  /// A range is kept as a list, from which it differs only when it is printed or compared.
  bool may_be_range = false;

  [[nodiscard]] bool is(TypeKind other) const { return kind == other; }
  [[nodiscard]] bool is_bool() const { return sources == kFromBool; }
  [[nodiscard]] bool may_be_int() const { return (sources & kFromInt) != 0; }
  [[nodiscard]] bool may_be_bool() const { return (sources & kFromBool) != 0; }
  [[nodiscard]] bool may_be_mixed_logic() const { return (sources & kFromMixedLogic) != 0; }
  [[nodiscard]] bool is_sequence() const { return is(TypeKind::string) || is(TypeKind::list) || is(TypeKind::tuple); }
  /// Returns the type of the element at `index` of a list or tuple.
  [[nodiscard]] const Type& item(std::size_t index = 0) const { return *items[is(TypeKind::tuple) ? index : 0]; }
};

/// Whether it is a list, or has one anywhere inside it.
bool holds_lists(const Type& type);

/// Writes a type as Python's annotations do, such as `list[tuple[int, str]]`.
std::string type_name(const Type& type);

/// Owns types, and relates them during inference. Every step is monotone, so repeating them all reaches a fixed point.
class TypeSolver {
 public:
  /// This is thrown where two types cannot agree. `endless` means that one would contain itself, or is absurdly large.
  struct Mismatch {
    bool endless = false;
  };

  Type* make(TypeKind kind = TypeKind::unknown, std::uint8_t sources = 0, std::vector<Type*> items = {});
  /// Returns the type that stands for all those with which this one is merged.
  static Type* find(Type* type);

  /// Gives an unknown type this kind, with `items` unknown items, or checks that it has them.
  Type* shape(Type* type, TypeKind kind, std::size_t items = 0);
  Type* list_item(Type* type) { return shape(type, TypeKind::list, 1)->items[0]; }
  void add_sources(Type* type, std::uint8_t sources);
  void mark_as_range(Type* list);

  /// A value of type `from` is stored where `to` is. Lists are shared by that, so their items become one type.
  void flow(Type* from, Type* to) { relate(from, to, Relation::flow, 0); }
  /// The two are compared, so they need one shape.
  void match(Type* a, Type* b) { relate(a, b, Relation::match, 0); }

  /// From now on a value of unknown type takes its shape from where it goes. Holding that back until nothing else
  /// moves puts errors at the use that is wrong.
  void allow_backward_flow() { allows_backward_flow_ = true; }
  /// Says whether anything changed since the last call.
  bool take_progress();

  /// Returns a text that two types share if they are alike, or "" if any part is unknown. Throws for an endless type.
  static std::string signature(Type* type);
  static void refuse_endless(Type* type) { signature(type); }
  /// Makes all that is still unknown an int, and removes the links of merging. Throws for an endless type.
  Type* finish(Type* type);

 private:
  // To merge two types makes them one, and the others are as `flow` and `match` say.
  enum class Relation { flow, match, merge };

  void relate(Type* a, Type* b, Relation relation, int depth);
  void merge_unknown(Type* a, Type* b);

  std::deque<Type> types_;
  bool allows_backward_flow_ = false;
  bool has_progress_ = false;
  int steps_ = 0;  // This counts the parts that the current relation has visited.
};

}  // namespace whowins::lang
