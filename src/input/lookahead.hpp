#pragma once

#include <optional>
#include <string>

#include "base/cpu.hpp"
#include "base/extent.hpp"
#include "input/scanner.hpp"

namespace whowins::input {

/// Walks through the text ahead of a scanner, and puts the scanner back when it is destroyed.
///
/// It does not know which letters the game's words may hold, so it can be wrong about a word that holds a bracket. What
/// it finds is only a proposal, which reading the text in earnest confirms or refuses.
class Lookahead {
 public:
  /// With a kernel, it steps over long lists on the fast path.
  explicit Lookahead(Scanner& scanner, std::optional<Kernel> kernel = std::nullopt);
  Lookahead(const Lookahead&) = delete;
  Lookahead& operator=(const Lookahead&) = delete;
  ~Lookahead();

  /// Where a game reads words, `#` is more likely a wall in a grid than the start of a comment.
  static const Alphabet* guessed_alphabet(const Vocabulary& vocabulary);

  Next next();
  [[nodiscard]] const Label& label() const { return scanner_.label(); }
  [[nodiscard]] const Place& place() const { return scanner_.place(); }
  /// Says whether the value that `next` found is a word. One of digits is known only by its label or its quotes.
  bool is_at_a_word();
  /// Takes the value that `next` found.
  std::string_view take_value();
  /// Steps over the bracket that `next` found, and all that it holds.
  void skip_list();

  /// What a bracket starts with. A record has labels, or values and then a list, as in `(3, [5, 8, 2])`.
  enum class Contents { values, lists, record };
  /// Takes the bracket that `next` found, and says what it starts with.
  Contents contents();

  /// Steps over any numbers, and counts what the extent measures. Returns nothing if the text has another shape.
  std::optional<std::uint64_t> measure(const Extent& extent);

 private:
  void step();
  std::size_t skip_clean_values();
  bool find_list(std::size_t lists_before);
  std::uint64_t count_items(std::size_t depth);

  Scanner& scanner_;
  Scanner::State before_;
  std::optional<Kernel> kernel_;
  std::uint64_t next_attempt_ = 0;  // Text before this offset is not offered to the kernel again.
};

}  // namespace whowins::input
