#include "backend/cpp/submission.hpp"
#include "commands.hpp"
#include "load/access.hpp"

namespace whowins::cli {

Exit run_export(const Arguments& arguments, Output& output) {
  const Game game = Game::load(arguments.game);
  const auto& state = detail::Access::of(game);
  if (state.program().claim == nullptr) throw state.lacks_claim();
  // Making the rules runs the constants, and so reports a bad CASES or WORDS.
  Budget budget(arguments.options);
  Meter meter(budget);
  state.rules()(meter);
  output.write_data(emit::submission(state.program()));
  return Exit::done;
}

}  // namespace whowins::cli
