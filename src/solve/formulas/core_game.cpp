#include "solve/formulas/core_game.hpp"

#include <algorithm>
#include <cassert>

#include "base/text.hpp"
#include "solve/formulas/buckets.hpp"
#include "solve/formulas/chocolate.hpp"
#include "solve/formulas/multiples.hpp"

namespace whowins::formulas {
namespace {

// Calls `read_case` once each case has been started.
template <class ReadCase>
void for_each_case(const CoreGame& game, std::unique_ptr<input::Source> source, Cases cases, Budget& budget,
                   input::ReaderSettings settings, const ReadCase& read_case) {
  // Every name but the last stands for one number.
  const input::Vocabulary vocabulary{{game.names.begin(), game.names.end()},
                                     {game.names.begin(), game.names.end() - 1}};
  input::Reader reader(std::move(source), vocabulary, budget, settings);
  input::CaseReader fields(reader, game.format, cases, vocabulary.numbers.size());
  while (fields.next_case()) read_case(fields);
}

class FormulaCases final : public game::CaseList {
 public:
  FormulaCases(const CoreGame& game, std::unique_ptr<input::Source> source, Cases cases, Budget& budget)
      : game_(game), all_(&budget.memory()), meter_(budget) {
    for_each_case(game, std::move(source), cases, budget, {default_kernel()},
                  [&](input::CaseReader& reader) { game.load(reader, all_.emplace_back()); });
  }

  [[nodiscard]] std::size_t size() const override { return all_.size(); }
  Meter& meter() override { return meter_; }

  std::unique_ptr<game::Strategy> strategy(std::size_t index) override {
    // An explanation holds up to this many copies of a case at a time.
    constexpr std::size_t kCopies = 32;

    const game::Numbers& values = all_[index];
    meter_.memory().expect_room(kCopies * values.size() * sizeof(Int));
    meter_.budget().check();
    return game_.strategy({values.begin(), values.end()});
  }

 private:
  const CoreGame& game_;
  std::pmr::vector<game::Numbers> all_;
  Meter meter_;
};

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
  for_each_case(game, std::move(source), cases, budget, settings,
                [&](input::CaseReader& reader) { game.answer(reader, log); });
  return log;
}

std::unique_ptr<game::CaseList> read_cases(const CoreGame& game, std::unique_ptr<input::Source> source, Cases cases,
                                           Budget& budget) {
  return std::make_unique<FormulaCases>(game, std::move(source), cases, budget);
}

Error negative_size(std::span<const Int> sizes, std::string_view noun) {
  const auto found = std::ranges::find_if(sizes, [](Int size) { return size < 0; });
  assert(found != sizes.end());
  return {ErrorKind::input, concat(noun, ' ', found - sizes.begin(), " has the negative size ", *found)};
}

}  // namespace whowins::formulas
