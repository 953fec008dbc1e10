// What the loops over the options of a choice need.
#pragma once

// @AtExit
// Does something when its block ends.
template <class Action>
struct AtExit {
  Action action;

  AtExit(Action later) : action(later) {}
  ~AtExit() { action(); }
};

// @Undo
// Gives containers their present contents back when its block ends.
class Undo {
 public:
  template <class Pointer>
  void keep(Pointer container) {
    steps_.push_back([container, contents = *container] { *container = contents; });
  }

  ~Undo() {
    for (const auto& step : steps_) step();
  }

 private:
  vector<std::function<void()>> steps_;
};

// @Rejection
struct Rejection {};

// @reject
[[noreturn]] void reject() { throw Rejection(); }

// @GameOver
struct GameOver {
  Int payoff;
};

// @end_game
[[noreturn]] void end_game(Int payoff) { throw GameOver{payoff}; }

// @Replay
// Has a loop run its body once for each way through the choices in it. Each pass takes the next options.
class Replay {
 public:
  ~Replay() { way = std::move(outer_); }

  bool next() {
    auto& [options, depth] = way;
    depth = 0;
    while (!options.empty() && ++options.back().taken == options.back().count) options.pop_back();
    return std::exchange(is_first_, false) || !options.empty();
  }

  static Int choose(Int count) {
    auto& [options, depth] = way;
    if (count == 0) reject();
    if (depth == options.size()) options.push_back({0, count});
    return options[depth++].taken;
  }

 private:
  struct Option {
    Int taken, count;
  };
  struct Way {
    vector<Option> options;
    std::size_t depth;
  };

  static inline Way way{};  // of the innermost loop
  Way outer_ = std::exchange(way, {});
  bool is_first_ = true;
};

// @choose_item
template <class S>
auto choose_item(const S& options) {
  return options[Replay::choose(len(options))];
}

// @choose_number
Int choose_number(Int start, Int stop, Int step = 1) {
  return range_item(start, Replay::choose(range_size(start, stop, step)), step);
}
