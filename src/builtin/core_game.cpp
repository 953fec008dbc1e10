#include "builtin/core_game.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "builtin/buckets.hpp"
#include "builtin/chocolate.hpp"
#include "builtin/multiples.hpp"

namespace whowins::builtin {

const CoreGame* find_core_game(std::string_view name) {
  for (const CoreGame* game : {&kChocolate, &kBuckets, &kMultiples}) {
    if (game->name == name) return game;
  }
  return nullptr;
}

game::AnswerLog solve(const CoreGame& game, std::unique_ptr<input::Source> source, Cases cases, Budget& budget,
                      input::ReaderSettings settings) {
  input::Reader reader(std::move(source), {.names = {game.labels.begin(), game.labels.end()}}, budget, settings);
  input::CaseSequence sequence(reader, game.format, cases, game.header_values);
  game::AnswerLog log;
  while (sequence.next()) game.answer(reader, sequence, log);
  return log;
}

void visit_cases(const CoreGame& game, std::unique_ptr<input::Source> source, Cases cases, Budget& budget,
                 const game::CaseVisitor& visit) {
  input::Reader reader(std::move(source), {.names = {game.labels.begin(), game.labels.end()}}, budget,
                       {default_kernel()});
  input::CaseSequence sequence(reader, game.format, cases, game.header_values);
  std::pmr::vector<game::Numbers> all(&budget.memory());
  while (sequence.next()) game.load(reader, sequence, all.emplace_back());
  Meter meter(budget);
  for (std::size_t k = 0; k < all.size(); ++k) {
    constexpr std::size_t kCopies = 32;  // that an explanation holds at a time
    budget.memory().expect_room(kCopies * all[k].size() * sizeof(Int));
    budget.check();
    visit(*game.strategy({all[k].begin(), all[k].end()}), meter, k + 1, all.size());
  }
}

std::optional<std::uint64_t> read_length(input::Reader& reader, const input::Wanted& wanted) {
  if (reader.next_after_brackets() == input::Next::open) return std::nullopt;
  if (reader.label().empty() || input::names_a_length(reader.label())) return reader.number(wanted);
  if (input::names_a_count_of_cases(reader.label())) {
    throw reader.error_ahead(concat("expected ", wanted.what, ", found the label ", in_quotes(reader.label())),
                             "if the input starts with the number of cases, pass --cases");
  }
  // In `piles = 2, 5, 3` the 2 may be a length or a pile.
  const input::Label label = reader.scanner().label();
  const Int length = reader.number(wanted);
  input::Scanner& scanner = reader.scanner();
  if (scanner.next() == input::Next::value && reader.label().empty() && scanner.place().line == label.place.line) {
    throw scanner.error(label.place, concat("cannot tell whether ", in_quotes(label.name), " is a length or a list"),
                        "put a list in brackets, or call its length N");
  }
  return length;
}

void check_length_after(input::Reader& reader, const input::CaseSequence& cases, std::uint64_t length) {
  if (cases.remaining() > 0) return;  // an N would be the next case's
  if (reader.next_after_brackets() != input::Next::value || !input::names_a_length(reader.label())) return;
  const auto known = static_cast<Int>(length);
  reader.number({"a length", known, known});
}

Error negative_size(std::span<const Int> sizes, std::string_view noun) {
  const auto found = std::ranges::find_if(sizes, [](Int size) { return size < 0; });
  return {ErrorKind::input, concat(noun, ' ', found - sizes.begin(), " has the negative size ", *found)};
}

}  // namespace whowins::builtin
