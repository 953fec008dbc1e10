#include <whowins/whowins.hpp>

int main() {
  const auto answers = whowins::solve(whowins::Game::named("chocolate"), whowins::Input::text("3\n5 8 3"));
  return answers.winner(0) == whowins::Winner::alice && whowins::chocolate({5, 8, 2}).stop == 2 ? 0 : 1;
}
