#include "api/access.hpp"
#include "base/text.hpp"
#include "base/threads.hpp"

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

Answers solve(const Game& game, Input input, const Options& options) {
  Budget budget(options);
  Answers answers;
  detail::Access::of(answers) =
      builtin::solve(*detail::Access::of(game).core, detail::Access::take(input), options.cases, budget,
                     {default_kernel(), thread_count(options.threads)});
  return answers;
}

}  // namespace whowins
