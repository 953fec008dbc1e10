#include "solve/search/retrograde.hpp"

#include <algorithm>
#include <cassert>
#include <limits>
#include <numeric>
#include <queue>

#include "base/text.hpp"

namespace whowins::search {
namespace {

// A move takes two look-ups, twice as many as in alpha-beta.
constexpr UInt kStepsForAnEdge = 8;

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
  void add_points(game::PositionView position, const game::Move& move);
  void minimise_totals(game::PositionView root);

  TreeSearch& search_;
  Memory& memory_;
  game::Player favoured_;       // by endless play, if points count; else nobody
  TranspositionTable indices_;  // keeps 1 more than the node of each position in `Entry::number`
  std::pmr::vector<Node> nodes_;
  std::pmr::vector<Edge> edges_;
  std::pmr::vector<std::size_t> first_parent_;  // where each node's parents start in `parents_`
  std::pmr::vector<Index> parents_;
  std::pmr::vector<Int> gains_;  // of the favoured player: for each edge, and later for each of `parents_`
  std::pmr::vector<Waiting> waiting_;
  ByteBuffer waiting_bytes_;
  game::MoveList moves_;
};

Retrograde::Retrograde(TreeSearch& search)
    : search_(search),
      memory_(search.meter().memory()),
      favoured_(search.rules().traits().scores ? sign(search.endless_worth()) : game::kNobody),
      indices_(memory_),
      nodes_(&memory_),
      edges_(&memory_),
      first_parent_(&memory_),
      parents_(&memory_),
      gains_(&memory_),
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
  if (favoured_ != game::kNobody) {
    minimise_totals(root);
  } else {
    attract(game::kAlice);
    attract(game::kBob);
  }
  for (Index node = 0; node < nodes_.size(); ++node) {
    if (!nodes_[node].is_solved) solve_node(node, search_.endless_worth());
  }
}

Retrograde::Index Retrograde::add_node(const Node& node) {
  if (nodes_.size() == std::numeric_limits<Index>::max()) throw OutOfMemory("the table of positions is full");
  nodes_.push_back(node);
  return static_cast<Index>(nodes_.size() - 1);
}

Retrograde::Index Retrograde::node_of(game::PositionView position, game::Bytes key) {
  // Each mover needs a node, even where the two share an entry in the search.
  Entry& index = indices_.entry_of({key, position.mover == game::kBob});
  if (index.number != 0) return index.number - 1;

  Entry& entry = search_.entry_of(search_.key(key, position.mover));
  const auto [lo, hi] = search_.bounds_of(entry);
  const bool is_solved = lo == hi;
  const Index node =
      add_node({&entry, is_solved ? position.mover * lo : 0, 0, static_cast<std::int8_t>(position.mover), is_solved});
  index.number = node + 1;
  if (!is_solved) {
    waiting_.push_back({node, waiting_bytes_.size()});
    waiting_bytes_.append(position.bytes);
  }
  return node;
}

void Retrograde::expand(Index node, game::PositionView position) {
  // Nearly all moves are needed, so batches are large.
  constexpr std::size_t kBatch = 256;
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
      if (favoured_ != game::kNobody) add_points(position, move);
      ++nodes_[node].moves;
    }
  }

  if (nodes_[node].moves == 0) solve_node(node, search_.checked_value(rules.payoff(position), position.bytes));
}

void Retrograde::add_points(game::PositionView position, const game::Move& move) {
  const Wide gain = Wide{move.points} * position.mover * favoured_;
  if (gain < 0) {
    game::Rules& rules = search_.rules();
    throw rules.fault(concat("a move gains points for ", game::name_of(-favoured_), ", although endless play favours ",
                             game::name_of(favoured_)),
                      rules.show(position.bytes),
                      "with endless() and score(), only that player may gain; score() counts for the mover");
  }
  gains_.push_back(search_.checked_value(gain, position.bytes));
}

void Retrograde::solve_node(Index node, Int value) {
  Node& solved = nodes_[node];
  assert(!solved.is_solved && solved.entry != nullptr);
  solved.value = value;
  solved.is_solved = true;
  search_.record(*solved.entry, {solved.mover * value, solved.mover * value});
}

// Turns the edges into a list of parents for each node, by a counting sort.
void Retrograde::group_edges() {
  first_parent_.assign(nodes_.size() + 1, 0);
  for (const Edge& edge : edges_) ++first_parent_[edge.to];
  std::partial_sum(first_parent_.begin(), first_parent_.end(), first_parent_.begin());
  parents_.resize(edges_.size());
  std::pmr::vector<Int> gains(gains_.size(), &memory_);
  for (std::size_t edge = 0; edge < edges_.size(); ++edge) {
    const std::size_t place = --first_parent_[edges_[edge].to];
    parents_[place] = edges_[edge].from;
    if (!gains.empty()) gains[place] = gains_[edge];
  }
  gains_ = std::move(gains);
  edges_.clear();
  edges_.shrink_to_fit();
}

// Solves the nodes from which this player can force an end that they prefer to endless play. It takes the best payoffs
// first, and goes breadth first from each, so that wins are also short.
void Retrograde::attract(game::Player player) {
  std::pmr::vector<Index> ends(&memory_);
  std::pmr::vector<Index> open_moves(&memory_);  // of each node, those that are not yet known to be forced
  for (Index node = 0; node < nodes_.size(); ++node) {
    if (nodes_[node].is_solved && nodes_[node].value * player > search_.endless_worth() * player) ends.push_back(node);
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

// The player whom endless play does not favour must reach an end, and wants the least total on the way. As no move
// lowers that, this is Dijkstra's algorithm, in which the favoured player's node waits until all its moves are known.
void Retrograde::minimise_totals(game::PositionView root) {
  using Offer = std::pair<Int, Index>;  // a total of the favoured player, and the node that may have it
  std::priority_queue<Offer, std::pmr::vector<Offer>, std::greater<>> offers(&memory_);
  std::pmr::vector<Int> best(&memory_);  // of each node, over the moves that are known
  std::pmr::vector<bool> is_final(nodes_.size(), false, &memory_);
  for (Index node = 0; node < nodes_.size(); ++node) {
    const Node& one = nodes_[node];
    if (one.is_solved && one.value != search_.endless_worth()) offers.emplace(one.value * favoured_, node);
    best.push_back(one.mover == favoured_ ? -kInfinity : kInfinity);
  }

  while (!offers.empty()) {
    const auto [total, child] = offers.top();
    offers.pop();
    if (is_final[child]) continue;
    is_final[child] = true;
    if (!nodes_[child].is_solved) solve_node(child, total * favoured_);

    search_.meter().spend(kStepsForAnEdge * (1 + first_parent_[child + 1] - first_parent_[child]));
    for (std::size_t edge = first_parent_[child]; edge < first_parent_[child + 1]; ++edge) {
      const Index parent = parents_[edge];
      if (nodes_[parent].is_solved) continue;

      const Int offered = search_.checked_value(Wide{total} + gains_[edge], root.bytes);
      if (nodes_[parent].mover == favoured_) {
        best[parent] = std::max(best[parent], offered);
        if (--nodes_[parent].moves == 0) offers.emplace(best[parent], parent);
      } else if (offered < best[parent]) {
        offers.emplace(best[parent] = offered, parent);
      }
    }
  }
}

}  // namespace

void solve_by_retrograde_analysis(TreeSearch& search, game::PositionView root) { Retrograde(search).solve(root); }

}  // namespace whowins::search
