#pragma once

#include <algorithm>
#include <memory_resource>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/integers.hpp"
#include "input/field.hpp"

namespace whowins::game {

using input::Field;

/// The least and the greatest number that is allowed.
struct Bounds {
  Int lo = 0;
  Int hi = 0;
};

/// The events of the loops that read, and the calls of `end_line()`. They decide where a written input ends its lines,
/// and how a pasted one may be bracketed.
enum class Layout { loop_start, next_pass, loop_end, line_end };

using Numbers = std::pmr::vector<Int>;

/// Whether some choice starts with these words and has more.
inline bool has_longer_choice(std::span<const std::string> choices, const std::string& words) {
  return std::ranges::any_of(choices, [&](const std::string& choice) { return choice.starts_with(words + ' '); });
}

/// Answers the reads of a game's `start`: from a text when it validates an input, and by choice when it generates one.
class Feed {
 public:
  Feed() = default;
  Feed(const Feed&) = delete;
  Feed& operator=(const Feed&) = delete;
  virtual ~Feed() = default;

  virtual Int number(const Field& field, Bounds bounds) = 0;
  virtual void list(const Field& field, UInt length, Bounds bounds, bool distinct, Numbers& values) = 0;
  virtual std::string word(const Field& field, std::string_view letters, Bounds length) = 0;
  /// Gives the index of one of the choices, each of which is one or more words with a space between them.
  virtual std::size_t choice(const Field& field, std::span<const std::string> words) = 0;
  /// Appends both ends of each edge, over the vertices 1..n.
  virtual void edges(const Field& field, Int vertices, UInt count, bool tree, Numbers& ends) = 0;
  /// Adds a value to the sum that this place in the rules keeps over all the cases of an input, and limits that.
  virtual void limit_sum(std::uint32_t place, Int value, Int most) = 0;
  /// Tells the feed where in the layout of the input the next read stands.
  virtual void note(Layout layout) = 0;
};

}  // namespace whowins::game
