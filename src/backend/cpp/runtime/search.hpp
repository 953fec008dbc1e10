// What all searches share, and the two that find exact values depth first. Each takes a `Game`, which the exporter
// writes:
//
//   State, Value, Table   the types of a position, of its worth, and of a table of positions
//   kBest                 no position is worth more to its mover
//   kMayCycle             a position may be reached from itself
//   kStuckLoses           who has no move loses; only alpha-beta asks
//   key, copy             what a position is looked up by; one that shares no list with it
//   moves                 calls `visit(after, points, turn, options)` for each move, until that returns true
//   payoff                Alice's, where the mover has no move
#pragma once

// @Turn
// What a move does. As a number, it is the factor of the next position's worth to its own mover.
enum Turn : signed char { turn_passes = -1, game_ends = 0, turn_stays = 1 };

// @turn_goes_to
Turn turn_goes_to(Int player) { return player == current_player ? turn_stays : turn_passes; }

// @Descent
// Lets a recursive search go to any depth on a small stack. Where it gets too deep it is interrupted, and each level
// leaves a task as it returns. The tasks then run from the deepest up, and find their earlier work in the table.
template <class Task>
struct Descent {
  // A level may take a kilobyte without optimisation, and the smallest stack of a judge has a megabyte.
  static constexpr int kDeepest = 400;

  std::deque<Task> tasks;
  bool is_interrupted = false, has_met_cycle = false;

  // Runs the tasks that are left. False if it gave up at a cycle.
  template <class Search>
  bool catch_up(Search search) {
    for (std::size_t older = 0; !tasks.empty() && !has_met_cycle;) {
      if (std::exchange(is_interrupted, false)) std::reverse(tasks.begin() + older, tasks.end());
      const Task task = std::move(tasks.back());
      tasks.pop_back();
      older = tasks.size();
      search(task);
    }
    if (has_met_cycle) tasks.clear();
    is_interrupted = false;
    return !std::exchange(has_met_cycle, false);
  }
};

// @Minimax
// Finds the exact worth of each position to its mover, and stops at a move that cannot be bettered.
template <class Game>
class Minimax {
 public:
  using State = typename Game::State;
  using Value = typename Game::Value;
  using Table = typename Game::template Table<Value>;

  // Unknown if the search meets a cycle.
  Int worth(const State& state, Int mover) {
    Int found = worth_at(state, mover, 0);
    auto resume = [&](const Task& task) { found = search(task.state, task.mover, 0); };
    return descent_.catch_up(resume) ? found : kUnknown<Int>;
  }

  Int known(const typename Table::Key& key) const { return table_.get(key) > kOpen ? table_.get(key) : kUnknown<Int>; }
  void record(const typename Table::Key& key, Int worth) { table_.set(key, worth); }
  void clear() { table_.clear(); }

 private:
  // The mark of a position whose search has begun.
  static constexpr Value kOpen = kUnknown<Value> + 1;
  struct Task {
    State state;
    Int mover;
  };

  [[gnu::always_inline]] Int worth_at(const State& state, Int mover, int depth) {
    const Value stored = table_.get(Game::key(state, mover));
    if (stored > kOpen) return stored;
    if (stored != kOpen) return search(state, mover, depth);
    descent_.has_met_cycle = descent_.is_interrupted = true;
    return 0;
  }

  // With the moves and their look-ups inlined into this one function, it is twice as fast.
  [[gnu::noinline]] Int search(const State& state, Int mover, int depth) {
    if (Game::kMayCycle) table_.set(Game::key(state, mover), kOpen);
    Int best = kMin;
    auto visit = [&](const State& after, Int points = 0, Turn turn = turn_passes) __attribute__((always_inline)) {
      if (turn != game_ends) points += turn * worth_at(after, turn * mover, depth + 1);
      best = std::max(best, points);
      return best >= Game::kBest || descent_.is_interrupted;
    };

    const Int outer_player = std::exchange(current_player, mover);
    descent_.is_interrupted = depth == descent_.kDeepest;
    if (!descent_.is_interrupted) Game::moves(state, visit);

    if (descent_.is_interrupted) {
      postpone(state, mover);
      best = 0;
    } else {
      if (best == kMin) best = mover * Game::payoff(state);
      table_.set(Game::key(state, mover), best);
    }
    current_player = outer_player;
    return best;
  }

  [[gnu::noinline]] void postpone(const State& state, Int mover) {
    descent_.tasks.push_back({Game::copy(state), mover});
  }

  Table table_;
  Descent<Task> descent_;
};

// @GrundyValues
// Solves a sum of independent parts. A move leads from one part to a list of them.
template <class Game>
class GrundyValues {
 public:
  using State = typename Game::State;

  // 1 if the mover wins, and else -1.
  template <class Parts>
  Int worth(const Parts& parts) {
    int total = 0;
    for (const State& part : parts) {
      int found = grundy_at(part, 0);
      descent_.catch_up([&](const State& task) { found = search(task, 0); });
      total ^= found;
    }
    return total != 0 ? 1 : -1;
  }

  void clear() { table_.clear(); }

 private:
  [[gnu::always_inline]] int grundy_at(const State& part, int depth) {
    const int stored = table_.get(Game::key(part));
    return stored != kUnknown<int> ? stored : search(part, depth);
  }

  [[gnu::noinline]] int search(const State& part, int depth) {
    const std::size_t first = options_.size();
    auto visit = [&](const auto& pieces) {
      int total = 0;
      for (const State& piece : pieces) {
        total ^= grundy_at(piece, depth + 1);
        if (descent_.is_interrupted) return true;
      }
      options_.push_back(total);
      return false;
    };
    descent_.is_interrupted = depth == descent_.kDeepest;
    if (!descent_.is_interrupted) Game::moves(part, visit);

    const int found = mex(vector<int>(options_.begin() + first, options_.end()));
    options_.resize(first);
    if (descent_.is_interrupted) {
      descent_.tasks.push_back(Game::copy(part));
    } else {
      table_.set(Game::key(part), found);
    }
    return found;
  }

  typename Game::template Table<int> table_;
  Descent<State> descent_;
  vector<int> options_;  // the values of the moves so far, for all parts whose search has begun
};
