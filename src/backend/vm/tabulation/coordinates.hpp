#pragma once

#include <optional>
#include <span>

#include "backend/vm/tabulation/point_table.hpp"
#include "backend/vm/values.hpp"

namespace whowins::vm {

inline bool are_plain_numbers(std::span<Type* const> types) {
  return std::ranges::all_of(types, [](const Type* type) { return is_plain_number(*type); });
}

/// The two ways in which a list can be a few integers. Only trying tells which suits a game.
enum class ListsAs : std::uint8_t {
  /// A list or a string is a *stretch* of a base, and only loses its ends. Two coordinates say how much it has lost of
  /// each. It borrows the items of the base, so a move need not copy it, and its address tells which stretch it is.
  stretches,
  /// A list has a few ints. Its coordinates are its length and its items.
  items,
};

/// What the lists of packed values may be, to be found in the bases.
enum class Match : std::uint8_t { whole_bases, stretches };

/// Turns values, such as the parameters of `move`, into the coordinates of a point and back. An int is one coordinate,
/// and a tuple has those of its items.
class Coordinates {
 public:
  /// How many coordinates values of these types have, if they have any and few enough.
  static std::optional<std::size_t> count(std::span<Type* const> types, ListsAs lists_as);

  /// The types must have a `count`.
  Coordinates(std::span<Type* const> types, ListsAs lists_as, Meter& meter);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool has_stretches() const { return lists_as_ == ListsAs::stretches; }

  /// Gives the coordinates of values that a move has made. They are the values themselves where those are ints, and
  /// are otherwise put in `room`. Throws `Unsuitable` for a list that is too long, or is no stretch of its base.
  [[gnu::always_inline]] const Int* of(const Int* values, Point& room) const {
    if (are_ints_) return values;
    flatten_made({values, types_.size()}, room);
    return room.data();
  }
  /// Does the same for the first of the values alone, and leaves the other coordinates as they are.
  void put_first(Int value, Point& point) const { flatten_made({&value, 1}, point); }
  /// The inverse of `of`, which makes its lists and tuples in `heap`.
  [[gnu::always_inline]] void restore(const Int* point, Int* values, Heap& heap) const {
    if (!are_ints_) return restore_all(point, values, heap);
    Heap::copy_words({point, size_}, values);
  }

  /// Finds the coordinates of packed values, by looking for their lists and strings in the bases. Returns false if one
  /// is not there.
  bool locate(std::string_view packed, Match match, Point& point, Heap& heap) const;
  /// Makes the lists and strings of packed values the bases, and gives their coordinates.
  void rebase(std::string_view packed, Point& point);
  [[nodiscard]] std::size_t longest_base() const;

 private:
  template <class OffsetOf>
  bool flatten(Int value, const Type& type, Point& point, std::size_t& axis, const OffsetOf& offset_of) const;
  void flatten_made(std::span<const Int> values, Point& point) const;
  void restore_all(const Int* point, Int* values, Heap& heap) const;
  Int restored(const Type& type, const Int* point, std::size_t& axis, Heap& heap) const;

  std::span<Type* const> types_;
  ListsAs lists_as_;
  Meter& meter_;
  std::size_t size_;
  bool are_ints_;
  std::array<std::span<Int>, kMostAxes> bases_;  // by the first axis of their stretches
  std::optional<Heap> heap_of_bases_;
  Heap::Mark empty_heap_{};
};

}  // namespace whowins::vm
