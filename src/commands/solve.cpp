#include "base/text.hpp"
#include "load/access.hpp"

namespace whowins {
namespace {

void check_index(std::size_t index, std::size_t size) {
  if (index >= size) throw Error(ErrorKind::usage, concat("there is no answer ", index, " among ", size));
}

}  // namespace

Answers::Answers() : state_(std::make_unique<State>()) {}
Answers::Answers(Answers&& other) noexcept = default;
Answers& Answers::operator=(Answers&& other) noexcept = default;
Answers::~Answers() = default;

std::size_t Answers::size() const noexcept { return state_ ? state_->log.size() : 0; }

std::optional<Winner> Answers::winner(std::size_t index) const {
  check_index(index, size());
  return state_->log.winner(index);
}

std::string_view Answers::text(std::size_t index) const {
  check_index(index, size());
  return state_->log.text(index);
}

void Answers::print(const std::function<void(std::string_view)>& write) const {
  if (state_) state_->log.print(write);
}

void solve_into(Answers& answers, const Game& game, Input input, const Options& options) {
  const auto& state = detail::Access::of(game);
  answers = Answers();
  game::AnswerLog& log = detail::Access::of(answers);
  Budget budget(options);
  state.solver(options.method).solve(detail::Access::take(input), options, budget, log);
}

Answers solve(const Game& game, Input input, const Options& options) {
  Answers answers;
  solve_into(answers, game, std::move(input), options);
  return answers;
}

}  // namespace whowins
