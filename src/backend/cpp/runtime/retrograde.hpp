// The search for games with cycles.
#pragma once

// @kEndless
// Where points count, endless play is worth more than any total to the player whom it favours.
constexpr Int kEndless = kMax - 1;

// @Retrograde
// Lists all positions within reach, and solves them backwards from the ends of the game. It shares the table of the
// search that could not do so.
template <class Game, class Search>
class Retrograde {
 public:
  using State = typename Game::State;

  // `endless` is what endless play is worth to Alice.
  Retrograde(Search& search, Int endless) : search_(search), endless_(endless) {}

  Int worth(const State& state, Int mover) {
    const Int outer_player = current_player;
    for (node_of(state, mover); !waiting_.empty();) {
      const auto [node, position] = std::move(waiting_.back());
      waiting_.pop_back();
      expand(node, position);
    }
    current_player = outer_player;

    attract(ALICE);
    attract(BOB);
    for (Node& node : nodes_) {
      if (node.value == kUnknown<Int>) node.value = endless_;
      if (node.mover != 0) search_.record(node.key, node.mover * node.value);
    }
    return mover * nodes_[0].value;
  }

 private:
  using Indices = typename Game::template Table<int>;
  struct Node {
    typename Indices::Key key;
    Int value = 0;     // Alice's
    int mover = 0;     // 0 for the end that a move makes itself
    int moves = 0;     // those that are not yet known to be forced
    int parent = -1;   // the last edge that leads here
    Int worst = kMax;  // of the forced moves, for the opponent
  };
  struct Edge {
    Int points;      // Alice's
    int from, next;  // `next` is another edge to the same node
  };

  int node_of(const State& state, Int mover) {
    const auto& key = Game::key(state, mover);
    Indices& indices = indices_[mover == ALICE];
    if (indices.get(key) != kUnknown<int>) return indices.get(key);

    const int node = nodes_.size();
    const Int known = search_.known(key);
    indices.set(key, node);
    nodes_.push_back({key, known == kUnknown<Int> ? known : mover * known, int(mover)});
    if (known == kUnknown<Int>) waiting_.emplace_back(node, Game::copy(state));
    return node;
  }

  void expand(int node, const State& state) {
    const Int mover = current_player = nodes_[node].mover;
    Game::moves(state, [&](const State& after, Int points = 0, Turn turn = turn_passes,
                           std::initializer_list<Int> /*options*/ = {}) {
      if (turn == game_ends) nodes_.push_back({{}, mover * std::exchange(points, 0), 0});
      const int child = turn == game_ends ? nodes_.size() - 1 : node_of(after, turn * mover);
      edges_.push_back({mover * points, node, std::exchange(nodes_[child].parent, int(edges_.size()))});
      ++nodes_[node].moves;
      return false;
    });
    if (nodes_[node].moves == 0) nodes_[node].value = Game::payoff(state);
  }

  // Solves the nodes from which this player can force an end that they prefer to endless play, the best first. Points
  // on the way can only count against them, so this is Dijkstra's algorithm.
  void attract(Int player) {
    std::priority_queue<std::pair<Int, int>> offers;  // a worth to the player, and the node that may have it
    for (int node = 0; node < len(nodes_); ++node) {
      const Int value = nodes_[node].value;
      if (value != kUnknown<Int> && player * value > player * endless_) offers.emplace(player * value, node);
    }

    for (vector<bool> is_final(nodes_.size()); !offers.empty();) {
      const auto [worth, node] = offers.top();
      offers.pop();
      if (is_final[node]) continue;
      is_final[node] = true;
      nodes_[node].value = player * worth;

      for (int edge = nodes_[node].parent; edge >= 0; edge = edges_[edge].next) {
        Node& parent = nodes_[edges_[edge].from];
        if (parent.value != kUnknown<Int>) continue;
        const Int offered = worth + player * edges_[edge].points;
        if (parent.mover == player) {
          offers.emplace(offered, edges_[edge].from);
        } else {
          // The opponent is forced only once every move is.
          parent.worst = std::min(parent.worst, offered);
          if (--parent.moves == 0) offers.emplace(parent.worst, edges_[edge].from);
        }
      }
    }
  }

  Search& search_;
  Int endless_;
  Indices indices_[2];  // each mover needs a node, even where the two share a key
  std::deque<Node> nodes_;
  std::deque<Edge> edges_;
  vector<std::pair<int, State>> waiting_;  // the nodes whose moves have yet to be listed
};

// @worth_with_cycles
template <class Game, class Search>
Int worth_with_cycles(Search& search, const typename Game::State& state, Int mover, Int endless = 0) {
  const Int known = search.known(Game::key(state, mover));
  return known != kUnknown<Int> ? known : Retrograde<Game, Search>(search, endless).worth(state, mover);
}
