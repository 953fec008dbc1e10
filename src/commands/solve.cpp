#include <whowins/solve.hpp>

#include <utility>

#include "base/text.hpp"
#include "load/access.hpp"

namespace whowins {
namespace {

void expect_answer_at(std::size_t index, std::size_t size) {
  if (index >= size) throw Error(ErrorKind::usage, concat("there is no answer ", index, " among ", size));
}

}  // namespace

Answers::Answers() : state_(std::make_unique<State>()) {}
Answers::Answers(Answers&& other) noexcept = default;
Answers& Answers::operator=(Answers&& other) noexcept = default;
Answers::~Answers() = default;

// Answers that were moved from have no state, and count as empty.
std::size_t Answers::size() const noexcept { return state_ ? state_->log.size() : 0; }

std::optional<Winner> Answers::winner(std::size_t index) const {
  expect_answer_at(index, size());
  return state_->log.winner(index);
}

std::string_view Answers::text(std::size_t index) const {
  expect_answer_at(index, size());
  return state_->log.text(index);
}

void Answers::print(const std::function<void(std::string_view)>& write) const {
  if (state_) state_->log.print(write);
}

void solve_into(Answers& answers, const Game& game, Input input, const Options& options) {
  answers = Answers();
  Budget budget(options);
  const game::Solver& solver = detail::Access::of(game).solver(options.method);
  solver.solve(detail::Access::take(input), options, budget, detail::Access::of(answers));
}

Answers solve(const Game& game, Input input, const Options& options) {
  Answers answers;
  solve_into(answers, game, std::move(input), options);
  return answers;
}

}  // namespace whowins
