#include "solve/search/retrograde.hpp"

#include <algorithm>
#include <cassert>
#include <limits>
#include <numeric>

namespace whowins::search {
namespace {

// The graph of the positions that a root leads to.
class Retrograde {
 public:
  explicit Retrograde(TreeSearch& search);

  void solve(game::PositionView root);

 private:
  using Index = std::uint32_t;

  // A position with its mover, or a payoff that a move gives at once.
  struct Node {
    Entry* entry = nullptr;
    Int value = 0;  // Alice's
    Index moves = 0;
    std::int8_t mover = game::kNobody;
    bool is_solved = false;
  };

  struct Edge {
    Index from;
    Index to;
  };

  // A node whose moves have yet to be listed. Its position runs from `offset` to the next one's, in `waiting_bytes_`.
  struct Waiting {
    Index node;
    std::size_t offset;
  };

  Index add_node(const Node& node);
  Index node_of(game::PositionView position, game::Bytes key);
  void expand(Index node, game::PositionView position);
  void solve_node(Index node, Int value);
  void group_edges();
  void attract(game::Player player);

  TreeSearch& search_;
  Memory& memory_;
  TranspositionTable indices_;  // keeps the node of each position in `Entry::lo`
  std::pmr::vector<Node> nodes_;
  std::pmr::vector<Edge> edges_;
  std::pmr::vector<std::size_t> first_parent_;  // where each node's parents start in `parents_`
  std::pmr::vector<Index> parents_;
  std::pmr::vector<Waiting> waiting_;
  ByteBuffer waiting_bytes_;
  game::MoveList moves_;
};

Retrograde::Retrograde(TreeSearch& search)
    : search_(search),
      memory_(search.meter().memory()),
      indices_(memory_),
      nodes_(&memory_),
      edges_(&memory_),
      first_parent_(&memory_),
      parents_(&memory_),
      waiting_(&memory_),
      waiting_bytes_(memory_),
      moves_(memory_) {
  moves_.with_keys = search.uses_canonical();
}

void Retrograde::solve(game::PositionView root) {
  node_of(root, search_.entry_of(root).key());
  for (std::string position; !waiting_.empty();) {
    const Waiting next = waiting_.back();
    waiting_.pop_back();
    position = waiting_bytes_.from(next.offset);
    waiting_bytes_.truncate(next.offset);
    expand(next.node, {position, nodes_[next.node].mover});
  }

  group_edges();
  attract(game::kAlice);
  attract(game::kBob);
  for (Index node = 0; node < nodes_.size(); ++node) {
    if (!nodes_[node].is_solved) solve_node(node, 0);
  }
}

Retrograde::Index Retrograde::add_node(const Node& node) {
  if (nodes_.size() == std::numeric_limits<Index>::max()) throw OutOfMemory("the table of positions is full");
  nodes_.push_back(node);
  return static_cast<Index>(nodes_.size() - 1);
}

Retrograde::Index Retrograde::node_of(game::PositionView position, game::Bytes key) {
  // Each mover needs a node, even where the two share an entry in the search.
  const Key with_mover(key, position.mover == game::kBob);
  if (const Entry* known = indices_.find(with_mover)) return static_cast<Index>(known->lo);

  Entry& entry = search_.entry_of(search_.key(key, position.mover));
  const bool is_solved = entry.lo == entry.hi;
  const Index node = add_node(
      {&entry, is_solved ? position.mover * entry.lo : 0, 0, static_cast<std::int8_t>(position.mover), is_solved});
  indices_.add(with_mover, node, 0);
  if (!is_solved) {
    waiting_.push_back({node, waiting_bytes_.size()});
    waiting_bytes_.append(position.bytes);
  }
  return node;
}

void Retrograde::expand(Index node, game::PositionView position) {
  // Nearly all moves are needed, so batches are large. A move takes two look-ups, twice as many as in alpha-beta.
  constexpr std::size_t kBatch = 256;
  constexpr UInt kStepsForAnEdge = 8;
  game::Rules& rules = search_.rules();
  const auto wins_outright = [&](const game::Move& move) {
    return move.next == game::kNobody && move.payoff == position.mover * search_.largest_value();
  };

  for (game::MoveCursor cursor; !cursor.done;) {
    moves_.clear();
    rules.expand(position, cursor, kBatch, moves_);
    search_.meter().spend(kStepsForAnEdge * moves_.moves.size());
    if (search_.largest_value() == 1 && std::ranges::any_of(moves_.moves, wins_outright)) {
      solve_node(node, position.mover);
      return;
    }

    for (const game::Move& move : moves_.moves) {
      const Index child =
          move.next == game::kNobody
              ? add_node({.value = search_.checked_value(move.payoff, position.bytes), .is_solved = true})
              : node_of(moves_.position(move), moves_.key(move));
      edges_.push_back({node, child});
      ++nodes_[node].moves;
    }
  }

  if (nodes_[node].moves == 0) solve_node(node, search_.checked_value(rules.payoff(position), position.bytes));
}

void Retrograde::solve_node(Index node, Int value) {
  Node& solved = nodes_[node];
  assert(!solved.is_solved && solved.entry != nullptr);
  solved.value = value;
  solved.is_solved = true;
  search_.record(*solved.entry, solved.mover * value, solved.mover * value);
}

// Turns the edges into a list of parents for each node, by a counting sort.
void Retrograde::group_edges() {
  first_parent_.assign(nodes_.size() + 1, 0);
  for (const Edge& edge : edges_) ++first_parent_[edge.to];
  std::partial_sum(first_parent_.begin(), first_parent_.end(), first_parent_.begin());
  parents_.resize(edges_.size());
  for (const Edge& edge : edges_) parents_[--first_parent_[edge.to]] = edge.from;
  edges_.clear();
  edges_.shrink_to_fit();
}

// Solves the nodes from which this player can force an end that they like. It takes the best payoffs first, and goes
// breadth first from each, so that wins are also short.
void Retrograde::attract(game::Player player) {
  std::pmr::vector<Index> ends(&memory_);
  std::pmr::vector<Index> open_moves(&memory_);  // of each node, those that are not yet known to be forced
  for (Index node = 0; node < nodes_.size(); ++node) {
    if (nodes_[node].is_solved && nodes_[node].value * player > 0) ends.push_back(node);
    open_moves.push_back(nodes_[node].moves);
  }
  const auto worth = [&](Index node) { return nodes_[node].value * player; };
  std::ranges::sort(ends, {}, [&](Index node) { return std::pair(-worth(node), node); });

  std::pmr::vector<Index> forced(&memory_);
  for (auto first = ends.begin(); first != ends.end();) {
    const auto last = std::find_if(first, ends.end(), [&](Index end) { return worth(end) != worth(*first); });
    forced.assign(std::exchange(first, last), last);
    for (std::size_t k = 0; k < forced.size(); ++k) {
      const Index child = forced[k];
      search_.meter().spend(1 + (first_parent_[child + 1] - first_parent_[child]) / 2);
      for (std::size_t edge = first_parent_[child]; edge < first_parent_[child + 1]; ++edge) {
        const Index parent = parents_[edge];
        // The player needs one forced move, and the opponent must have no other.
        if (nodes_[parent].is_solved || (nodes_[parent].mover != player && --open_moves[parent] > 0)) continue;
        solve_node(parent, nodes_[child].value);
        forced.push_back(parent);
      }
    }
  }
}

}  // namespace

void solve_by_retrograde_analysis(TreeSearch& search, game::PositionView root) { Retrograde(search).solve(root); }

}  // namespace whowins::search
