#include "load/heap_games.hpp"

namespace whowins::api {
namespace {

using octal::Code;
using octal::HeapMove;

template <class... Options>
std::vector<UInt> path(Options... options) {
  return {static_cast<UInt>(options)...};
}

class EngineSolver final : public game::HeapSolver {
 public:
  EngineSolver(const HeapGame& game, Meter& meter) : sequence_(game.code, meter), path_of_(game.path_of) {}

  Int value(Int heap) override { return sequence_.value(heap); }

  game::MoveCursor move_to(Int heap, Int value) override {
    const std::optional<HeapMove> move = sequence_.move_to(heap, static_cast<octal::Value>(value));
    return {move ? path_of_(*move) : path(), !move};
  }

 private:
  octal::Sequence sequence_;
  decltype(HeapGame::path_of) path_of_;
};

}  // namespace

std::optional<HeapGame> find_heap_game(std::string_view name) {
  if (name == "kayles") {
    return HeapGame{Code::parse("0.77"), [](const HeapMove& move) { return path(move.taken - 1, move.smaller); }};
  }
  if (name == "dawsons-chess") {
    // Only a cell with a neighbour on each side takes three.
    return HeapGame{Code::parse("0.137"),
                    [](const HeapMove& move) { return path(move.taken == 3 ? move.smaller + 1 : 0); }};
  }
  if (name == "dawsons-kayles") {
    return HeapGame{Code::parse("0.07"), [](const HeapMove& move) { return path(move.smaller); }};
  }
  if (name == "grundys-game") {
    return HeapGame{Code::grundys_game(), [](const HeapMove& move) { return path(move.smaller - 1); }};
  }
  // Only an empty strip: each mark claims its cell and both neighbours, which may lie just past an end.
  if (name == "treblecross") return HeapGame{Code::parse("0.007"), nullptr, 2};
  return std::nullopt;
}

HeapGame heap_game_of(Code code) {
  return {std::move(code), [](const HeapMove& move) { return path(move.taken, move.smaller); }};
}

std::unique_ptr<game::HeapSolver> make_heap_solver(const HeapGame& game, Meter& meter) {
  return std::make_unique<EngineSolver>(game, meter);
}

}  // namespace whowins::api
