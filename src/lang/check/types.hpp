// The types of rule files, and the unification by which they are inferred.
#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace whowins::lang {

/// How a value is stored. The comments give what the `items` of such a type are.
enum class TypeKind : std::uint8_t {
  unknown,
  number,
  string,
  list,      // the element. A deque is one too, and so is a tuple whose size is not known before the program runs
  tuple,     // one for each element
  set,       // the member
  dict,      // the key and the value. A view, such as `d.keys()`, is the dict itself
  function,  // the result and then the parameters, or none if it is never called
  iterator,  // what it yields
  cell,      // the content of a variable that a function shares with those inside it
  none,      // only the lowered form has it, for what gives no value at all
};

/// A set of Python's classes. Several classes share each kind, so a type knows which of them may flow into it. An
/// operation is refused only where those would differ in it, as a bool and an int do when they are printed.
using Classes = std::uint32_t;

inline constexpr Classes kNone = 1U << 0;  // It may join any other.
inline constexpr Classes kInt = 1U << 1;
inline constexpr Classes kBool = 1U << 2;
inline constexpr Classes kInfinity = 1U << 3;
inline constexpr Classes kMixedLogic = 1U << 4;  // Only the truth of `a and a[0] > 1` is kept.
inline constexpr Classes kStr = 1U << 5;
inline constexpr Classes kList = 1U << 6;
inline constexpr Classes kTuple = 1U << 7;
inline constexpr Classes kDeque = 1U << 8;
inline constexpr Classes kRange = 1U << 9;
inline constexpr Classes kSet = 1U << 10;
inline constexpr Classes kFrozenset = 1U << 11;
inline constexpr Classes kDict = 1U << 12;
inline constexpr Classes kDefaultdict = 1U << 13;
inline constexpr Classes kCounter = 1U << 14;
inline constexpr Classes kKeys = 1U << 15;
inline constexpr Classes kValues = 1U << 16;
inline constexpr Classes kItems = 1U << 17;
inline constexpr Classes kFunction = 1U << 18;
inline constexpr Classes kIterator = 1U << 19;

inline constexpr Classes kMappings = kDict | kDefaultdict | kCounter;
inline constexpr Classes kViews = kKeys | kValues | kItems;
/// These are stored as ints that are set aside for them.
inline constexpr Classes kSentinels = kNone | kInfinity;

/// The kind of the classes, which must have one between them. For `tuple` that is the widened one.
TypeKind kind_of(Classes classes);
/// Returns 0 if no class has this name.
Classes class_named(std::string_view name);
/// Writes the names of the classes, as in "list | tuple".
std::string class_names(Classes classes);

struct Type {
  TypeKind kind = TypeKind::unknown;
  Classes classes = 0;
  std::vector<Type*> items;
  /// The sentinels that it may hold, or meet in a variable or a comparison. No int of this type may equal one.
  Classes reserves = 0;
  /// The typed functions that may run when such a value is used: those of a function, an iterator or a defaultdict.
  std::vector<std::size_t> callees;
  /// During inference, this leads to the type that stands for this one. `TypeSolver::find` follows it.
  Type* merged_into = nullptr;

  [[nodiscard]] bool is(TypeKind other) const { return kind == other; }
  [[nodiscard]] bool may_be(Classes some) const { return (classes & some) != 0; }
  /// The classes of its values apart from None.
  [[nodiscard]] Classes own_classes() const { return classes & ~kNone; }
  [[nodiscard]] bool is_bool() const { return classes == kBool; }
  [[nodiscard]] bool is_always_none() const { return classes == kNone; }
  [[nodiscard]] bool is_sequence() const { return is(TypeKind::string) || is(TypeKind::list) || is(TypeKind::tuple); }
  [[nodiscard]] bool is_table() const { return is(TypeKind::set) || is(TypeKind::dict); }
  /// Returns the type of the element at `index` of a list or tuple, or of the keys of a table.
  [[nodiscard]] Type& item(std::size_t index = 0) const { return *items[is(TypeKind::tuple) ? index : 0]; }
  /// Returns the type of the values of a dict.
  [[nodiscard]] Type& mapped() const { return *items[1]; }
};

/// Whether it is something that can be changed, or has that anywhere inside it.
bool holds_lists(const Type& type);

/// Writes a type as Python's annotations do, such as `list[tuple[int, str]]`.
std::string type_name(const Type& type);

/// Owns types, and relates them during inference. Every step is monotone, so repeating them all reaches a fixed point.
///
/// A tuple has a type for each element until it meets one of another size, or a list. Both then *widen* to a list of
/// the class `tuple`, and so does every tuple to which they are related. Related types therefore always end with one
/// shape, and no value is ever converted.
class TypeSolver {
 public:
  /// This is thrown where two types cannot agree. `endless` means that one would contain itself, or is absurdly large.
  struct Mismatch {
    bool endless = false;
  };

  Type* make() { return &types_.emplace_back(); }
  /// Returns the type that stands for all those with which this one is merged.
  static Type* find(Type* type);

  /// Gives an unknown type this kind and unknown items, or checks that it has the kind. It must not be `tuple`.
  Type* shape(Type* type, TypeKind kind);
  /// The same for a tuple of this size, which may turn out to be widened.
  Type* shape_tuple(Type* type, std::size_t size);
  /// The same for a function that takes this many arguments.
  Type* shape_function(Type* type, std::size_t parameters);
  Type* list_item(Type* type) { return shape(type, TypeKind::list)->items[0]; }
  /// Does nothing unless it is a tuple.
  void widen(Type* type);

  /// Says that values of these classes go into the type, which also gives it their kind. Returns the type.
  Type* give(Type* type, Classes classes);
  void add_callees(Type* type, const std::vector<std::size_t>& callees);

  /// A value of type `from` is stored where `to` is, unless its class is `dropped`. Containers are shared by that, so
  /// their items become one type.
  void flow(Type* from, Type* to, Classes dropped = 0) { relate(from, to, Relation::flow, 0, dropped); }
  /// The two are compared, so they need one shape.
  void match(Type* a, Type* b) { relate(a, b, Relation::match, 0); }
  /// The two become one type.
  void merge(Type* a, Type* b) { relate(a, b, Relation::merge, 0); }

  /// Says whether a value of unknown type takes its shape from where it goes. Holding that back until nothing else
  /// moves puts errors at the use that is wrong.
  void allow_backward_flow(bool allows) { allows_backward_flow_ = allows; }
  /// Says whether anything changed since the last call.
  bool take_progress();

  /// Returns a text that two types share if they are alike, or "" if any part is unknown or runs code. Throws for an
  /// endless type.
  static std::string signature(Type* type);
  static void refuse_endless(Type* type) { signature(type); }
  /// Makes all that is still unknown an int, and removes the links of merging. Throws for an endless type.
  Type* finish(Type* type);

 private:
  enum class Relation { flow, match, merge };

  void relate(Type* a, Type* b, Relation relation, int depth, Classes dropped = 0);
  void pass_marks(Type& a, Type& b, Relation relation, Classes dropped);
  void agree_on_shape(Type* a, Type* b);
  void merge_unknown(Type* a, Type* b);
  void add_items(Type& type, std::size_t count);
  void add_bits(Classes& to, Classes bits);

  std::deque<Type> types_;
  bool allows_backward_flow_ = false;
  bool has_progress_ = false;
  int steps_ = 0;  // This counts the parts that the current relation has visited.
};

}  // namespace whowins::lang
