#include "input/lookahead.hpp"

#include <algorithm>
#include <utility>

#include "base/budget.hpp"
#include "input/kernels/kernels.hpp"
#include "input/spelling.hpp"

namespace whowins::input {

const Alphabet* Lookahead::guessed_alphabet(const Vocabulary& vocabulary) {
  static const Alphabet hash_sign("#");
  return vocabulary.reads_words ? &hash_sign : nullptr;
}

Lookahead::Lookahead(Scanner& scanner, std::optional<Kernel> kernel)
    : scanner_(scanner), before_(scanner.state_), kernel_(kernel) {
  scanner_.cursor().hold();
}

Lookahead::~Lookahead() {
  scanner_.cursor().rewind();
  scanner_.state_ = std::move(before_);
}

Next Lookahead::next() { return scanner_.next(guessed_alphabet(scanner_.vocabulary())); }

std::string_view Lookahead::take_value() {
  const Alphabet* alphabet = guessed_alphabet(scanner_.vocabulary());
  return scanner_.take_value(alphabet, alphabet != nullptr ? std::string_view::npos : kLongestToken);
}

void Lookahead::step() {
  if (next() == Next::value) {
    take_value();
  } else {
    scanner_.take_bracket();
  }
}

// Steps over one run of numbers in the open bracket, and returns how many it has, which is often none.
std::size_t Lookahead::skip_clean_values() {
  if (!kernel_ || place().offset < next_attempt_ || scanner_.depth() == 0) return 0;
  const std::optional<Separators> separators = scanner_.clean_separators();
  if (!separators) return 0;

  const std::string_view text = scanner_.cursor().ahead(kLeastRunBytes);
  const CleanRun run = count_clean(*kernel_, text, *separators);
  if (run.values == 0) {
    next_attempt_ = place().offset + kBlockBytes;
  } else {
    scanner_.take_clean(Distance(text.substr(0, run.bytes), run.line_ends));
  }
  return run.values;
}

void Lookahead::skip_list() {
  const std::size_t outside = scanner_.depth();
  scanner_.take_bracket();
  while (scanner_.depth() > outside) {
    if (skip_clean_values() == 0) step();
  }
}

Lookahead::Contents Lookahead::contents() {
  // No game reads this many single numbers before a list, so a longer run is a list itself.
  constexpr int kMostSingles = 16;

  scanner_.take_bracket();
  for (int values = 0; values <= kMostSingles; ++values) {
    const Next found = next();
    if (!label().name.empty()) return Contents::record;
    if (found == Next::open) return values == 0 ? Contents::lists : Contents::record;
    if (found != Next::value) break;
    take_value();
  }
  return Contents::values;
}

bool Lookahead::is_at_a_word() {
  const Vocabulary& vocabulary = scanner_.vocabulary();
  const std::string_view name = name_for(label().name, vocabulary.names);
  if (!name.empty()) return std::ranges::find(vocabulary.numbers, name) == vocabulary.numbers.end();
  if (scanner_.is_in_quotes()) return true;

  const std::string_view text = scanner_.cursor().ahead(kLongestToken);
  const std::size_t length = length_of_data(text, guessed_alphabet(vocabulary));
  return read_spelling(text.substr(0, length)).spelling == Spelling::no_number;
}

// Stops at the list or word that has this many others before it.
bool Lookahead::find_list(std::size_t lists_before) {
  for (Next found = next(); found == Next::value || found == Next::open; found = next()) {
    if (found == Next::open || is_at_a_word()) {
      if (lists_before == 0) return true;
      --lists_before;
    }

    if (found == Next::open) {
      skip_list();
    } else {
      take_value();
    }
  }
  return false;
}

// Counts the items that are still to come in the open bracket at this depth.
std::uint64_t Lookahead::count_items(std::size_t depth) {
  // The values of this many steps take half a megabyte, which is little beside any limit.
  constexpr std::uint64_t kBetweenChecks = 1 << 16;

  const Memory& memory = scanner_.cursor().budget().memory();
  std::uint64_t items = 0;
  std::uint64_t steps = 0;
  std::uint64_t next_check = kBetweenChecks;
  while (scanner_.depth() >= depth) {
    const bool is_in_the_list_itself = scanner_.depth() == depth;
    if (const std::size_t values = skip_clean_values(); values > 0) {
      if (is_in_the_list_itself) items += values;
      steps += values;
    } else {
      if (next() != Next::close && is_in_the_list_itself) ++items;
      step();
      ++steps;
    }

    // Whoever needs the count first will keep the values, so a list that cannot fit is refused before its end.
    if (steps >= next_check) {
      memory.expect_room(next_check * sizeof(Int));
      next_check += kBetweenChecks;
    }
  }
  return items;
}

std::optional<std::uint64_t> Lookahead::measure(const Extent& extent) {
  if (!find_list(extent.lists_before)) return std::nullopt;

  const std::size_t outside = scanner_.depth();
  while (next() == Next::open) scanner_.take_bracket();
  const std::size_t brackets = scanner_.depth() - outside;
  const bool is_empty = next() != Next::value;
  const std::size_t letters = is_empty ? 0 : take_value().size();

  // A word may be spelt out as a list of its letters, as in `[["X", "O"], ["O", "X"]]`.
  const bool is_spelt_out = extent.holds_rows_of_letters && letters == 1 && brackets > extent.rank;
  const std::size_t height = extent.height + (is_spelt_out ? 1 : 0);
  if (height == 0) return letters;
  if (height > brackets) return is_empty ? std::optional<std::uint64_t>(0) : std::nullopt;

  // Any further brackets around the list are not its own. The way down has passed its first item, if it has one.
  const std::uint64_t passed = is_empty && height == 1 ? 0 : 1;
  return passed + count_items(outside + brackets - height + 1);
}

}  // namespace whowins::input
