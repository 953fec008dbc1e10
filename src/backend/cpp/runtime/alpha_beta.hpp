// The search for positions that are more than a few ints. It takes the same `Game` as the other searches.
#pragma once

// @AlphaBeta
// Narrows the bounds on the worth of each position to its mover, only as far as the answer needs. It tries first the
// moves whose options have most often ended a search, and near the root those that leave the fewest replies.
template <class Game>
class AlphaBeta {
 public:
  using State = typename Game::State;
  using Value = typename Game::Value;
  using Key = vector<unsigned>;

  // Exact within the limit on either side of 0, and else a bound. Unknown if the search meets a cycle.
  Int worth(const State& state, Int mover, Int limit = Game::kBest) {
    Int found = worth_at(state, {mover, -limit, limit, 0}, true);
    auto resume = [&](const Task& task) {
      found = search(task.state, Game::key(task.state, task.node.mover), task.node);
    };
    return descent_.catch_up(resume) ? found : kUnknown<Int>;
  }

  Int known(const Key& key) const {
    const Bounds bounds = table_.get(key);
    return bounds.low == bounds.high ? bounds.low : kUnknown<Int>;
  }
  void record(const Key& key, Int worth) { table_.set(key, {Value(worth), Value(worth)}); }
  void clear() { table_.clear(); }

 private:
  // Scores can bring a position up under ever new windows. After this many it is solved once and for all.
  static constexpr int kMostSearches = 5;
  // Moves are ranked in batches. One holds all those of most boards, yet an early win among millions is soon seen.
  static constexpr std::size_t kBatch = 64;
  // With this many counters, few of a board's moves share one.
  static constexpr int kHistoryBits = 12;
  // To count the replies to a move costs about as much as to search one position. It is done only at a depth where the
  // search of a move takes this many times as many positions as there are moves, so that little is lost if it fails.
  static constexpr double kWorthOfReplies = 32;
  // Where every move leaves more replies than this, their number tells little.
  static constexpr int kMostReplies = 256;

  struct Bounds {
    Value low = -Game::kBest, high = Game::kBest;
    char searches = 0;
    bool is_open = false;
  };
  struct Node {
    Int mover = 0, alpha = 0, beta = 0;
    int depth = 0;
    Int best = kMin;
  };
  struct Task {
    State state;
    Node node;
  };
  // How often moves with some options were searched, and how often that ended the search. It starts at one in two.
  struct History {
    double cuts = 1, tries = 2;
  };
  struct Move {
    State after;
    Int points = 0;
    Turn turn = turn_passes;
    History* history = nullptr;
    int replies = 0;
  };
  // How many moves were searched at some depth, and how many positions that took.
  struct Effort {
    double moves = 0, positions = 0;
  };

  // A bound less some points. An infinite one stays so.
  static Int lowered(Int bound, Int points) {
    Int difference = 0;
    if (std::abs(bound) == kMax) return bound;
    if (__builtin_sub_overflow(bound, points, &difference)) return bound < 0 ? -kMax : kMax;
    return std::max(difference, -kMax);
  }

  History* history_of(Int mover, std::initializer_list<Int> options) {
    UInt hash = mover;
    for (Int option : options) hash = (hash ^ hash >> 32) * 0x9E3779B97F4A7C15 + option;
    return &history_[hash * 0x9E3779B97F4A7C15 >> (64 - kHistoryBits)];
  }

  Int worth_at(const State& state, const Node& node, bool may_search) {
    const Key& key = Game::key(state, node.mover);
    const Bounds bounds = table_.get(key);
    if (bounds.low == bounds.high || bounds.low >= node.beta) return bounds.low;
    if (bounds.high <= node.alpha) return bounds.high;
    if (!may_search) return kUnknown<Int>;
    if (!bounds.is_open) return search(state, key, node);
    descent_.has_met_cycle = descent_.is_interrupted = true;
    return kUnknown<Int>;
  }

  // False if what the move is worth remains unknown.
  bool count_move(Node& node, const State& after, Int points, Turn turn, bool may_search) {
    const Int alpha = lowered(std::max(node.alpha, node.best), points), beta = lowered(node.beta, points);
    const bool stays = turn == turn_stays;
    const Node next{turn * node.mover, stays ? alpha : -beta, stays ? beta : -alpha, node.depth + 1};
    const Int found = turn == game_ends ? 0 : worth_at(after, next, may_search);
    if (found != kUnknown<Int>) node.best = std::max(node.best, points + turn * found);
    return found != kUnknown<Int>;
  }

  bool is_done(const Node& node) const { return node.best >= node.beta || descent_.is_interrupted; }

  void count_replies(Move& move, Int mover) {
    if (move.turn != turn_passes) return;
    current_player = -mover;
    Game::moves(move.after,
                [&](const State& /*after*/, Int /*points*/ = 0, Turn /*turn*/ = turn_passes,
                    std::initializer_list<Int> /*options*/ = {}) { return ++move.replies == kMostReplies; });
    current_player = mover;
  }

  void search_batch(Node& node, vector<Move>& batch) {
    Effort& effort = efforts_[node.depth];
    const bool is_costly = effort.positions >= kWorthOfReplies * batch.size() * effort.moves;
    if (Game::kStuckLoses && is_costly && batch.size() > 1 && !is_done(node)) {
      for (Move& move : batch) count_replies(move, node.mover);
    }

    auto is_worse = [](const Move& a, const Move& b) {
      if (a.replies != b.replies) return a.replies > b.replies;
      return a.history->cuts * b.history->tries < b.history->cuts * a.history->tries;
    };
    for (auto move = batch.begin(); move != batch.end() && !is_done(node); ++move) {
      const auto best = std::max_element(move, batch.end(), is_worse);
      std::rotate(move, best, best + 1);
      const double before = positions_;
      count_move(node, move->after, move->points, move->turn, true);
      effort.moves += 1;
      effort.positions += positions_ - before;
      move->history->tries += 1;
      move->history->cuts += node.best >= node.beta;
    }
    batch.clear();
  }

  // A move that the table settles often ends the search, so the others wait until it has been asked about all.
  void search_moves(const State& state, Node& node) {
    vector<Move> batch;
    Game::moves(state, [&](const State& after, Int points = 0, Turn turn = turn_passes,
                           std::initializer_list<Int> options = {}) {
      if (!count_move(node, after, points, turn, false)) {
        batch.push_back({Game::copy(after), points, turn, history_of(node.mover, options)});
      }
      if (batch.size() == kBatch) search_batch(node, batch);
      return is_done(node);
    });
    search_batch(node, batch);
  }

  // The key is a copy, because the next one that is packed overwrites it.
  Int search(const State& state, const Key key, Node node) {
    ++positions_;
    Bounds bounds = table_.get(key);
    const bool is_last = bounds.searches == kMostSearches;
    node.alpha = is_last ? bounds.low : std::max<Int>(node.alpha, bounds.low);
    node.beta = is_last ? bounds.high : std::min<Int>(node.beta, bounds.high);
    bounds.is_open = true;
    if (Game::kMayCycle) table_.set(key, bounds);

    const Int outer_player = std::exchange(current_player, node.mover);
    descent_.is_interrupted = node.depth == descent_.kDeepest;
    if (!descent_.is_interrupted) search_moves(state, node);
    const bool is_over = node.best == kMin && !descent_.is_interrupted;
    if (is_over) node.best = node.mover * Game::payoff(state);
    current_player = outer_player;

    if (descent_.is_interrupted) {
      descent_.tasks.push_back({Game::copy(state), {node.mover, node.alpha, node.beta, 0}});
      return kUnknown<Int>;
    }
    if (is_over || node.best > node.alpha) bounds.low = node.best;
    if (is_over || node.best < node.beta) bounds.high = node.best;
    table_.set(key, {bounds.low, bounds.high, char(bounds.searches + 1)});
    return node.best;
  }

  PackedTable<Bounds> table_;
  Descent<Task> descent_;
  array<History, 1 << kHistoryBits> history_{};
  array<Effort, Descent<Task>::kDeepest> efforts_{};
  double positions_ = 0;  // those searched so far
};
