#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>

#include <whowins/game.hpp>
#include <whowins/input.hpp>
#include <whowins/options.hpp>
#include <whowins/winner.hpp>

namespace whowins {

/// One answer for each case of an input, counted from 0. An answer that only names the winner takes two bits.
class Answers {
 public:
  Answers();
  Answers(Answers&& other) noexcept;
  Answers& operator=(Answers&& other) noexcept;
  ~Answers();

  [[nodiscard]] std::size_t size() const noexcept;
  /// In a rule file with `answer`, the winner is empty where only a `claim` ran or `needs_winners` let it be left out.
  /// Throws `Error` for an index past the end.
  [[nodiscard]] std::optional<Winner> winner(std::size_t index) const;
  /// Returns what a judge expects, without a final line end. The text is valid for as long as these Answers are.
  [[nodiscard]] std::string_view text(std::size_t index) const;
  /// Hands every text, each with a line end, to `write` in large pieces.
  void print(const std::function<void(std::string_view)>& write) const;

 private:
  friend detail::Access;
  struct State;
  std::unique_ptr<State> state_;
};

/// Reads the input to its end and answers every case. Throws `Error` rather than answer an input that is not valid.
[[nodiscard]] Answers solve(const Game& game, Input input, const Options& options = {});

/// Does the same, but where it throws for a limit or a fault in the rules, `answers` has those of the cases before.
void solve_into(Answers& answers, const Game& game, Input input, const Options& options = {});

}  // namespace whowins
