#include "solve/formulas/core_game.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "solve/formulas/buckets.hpp"
#include "solve/formulas/chocolate.hpp"
#include "solve/formulas/multiples.hpp"

namespace whowins::formulas {
namespace {

// Calls `read_case` once each case has been started.
template <class ReadCase>
void read_cases(const CoreGame& game, std::unique_ptr<input::Source> source, Cases cases, Budget& budget,
                input::ReaderSettings settings, const ReadCase& read_case) {
  const input::Vocabulary vocabulary{{game.names.begin(), game.names.end()},
                                     {game.names.begin(), game.names.end() - 1}};
  input::Reader reader(std::move(source), vocabulary, budget, settings);
  input::CaseReader fields(reader, game.format, cases, vocabulary.numbers.size());
  while (fields.next_case()) read_case(fields);
}

}  // namespace

const CoreGame* find_core_game(std::string_view name) {
  for (const CoreGame* game : {&kChocolate, &kBuckets, &kMultiples}) {
    if (game->name == name) return game;
  }
  return nullptr;
}

game::AnswerLog solve(const CoreGame& game, std::unique_ptr<input::Source> source, Cases cases, Budget& budget,
                      input::ReaderSettings settings) {
  game::AnswerLog log;
  read_cases(game, std::move(source), cases, budget, settings,
             [&](input::CaseReader& reader) { game.answer(reader, log); });
  return log;
}

void visit_cases(const CoreGame& game, std::unique_ptr<input::Source> source, Cases cases, Budget& budget,
                 const game::CaseVisitor& visit) {
  std::pmr::vector<game::Numbers> all(&budget.memory());
  read_cases(game, std::move(source), cases, budget, {default_kernel()},
             [&](input::CaseReader& reader) { game.load(reader, all.emplace_back()); });
  Meter meter(budget);
  for (std::size_t k = 0; k < all.size(); ++k) {
    constexpr std::size_t kCopies = 32;  // that an explanation holds at a time
    budget.memory().expect_room(kCopies * all[k].size() * sizeof(Int));
    budget.check();
    visit(*game.strategy({all[k].begin(), all[k].end()}), meter, k + 1, all.size());
  }
}

Error negative_size(std::span<const Int> sizes, std::string_view noun) {
  const auto found = std::ranges::find_if(sizes, [](Int size) { return size < 0; });
  return {ErrorKind::input, concat(noun, ' ', found - sizes.begin(), " has the negative size ", *found)};
}

}  // namespace whowins::formulas
