#pragma once

#include "solve/search/alpha_beta.hpp"

namespace whowins::search {

/// Solves a game with cycles and no scores: lists all positions within reach, and works back from the ends.
/// A player gets the best payoff whose ends they can force. What neither can force is endless play, worth 0.
class Retrograde {
 public:
  explicit Retrograde(AlphaBeta& search);

  /// Gives the search the exact value of `root`, and of all that it leads to.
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

  AlphaBeta& search_;
  Memory& memory_;
  TranspositionTable indices_;
  std::pmr::vector<Node> nodes_;
  std::pmr::vector<Edge> edges_;
  std::pmr::vector<std::size_t> first_parent_;
  std::pmr::vector<Index> parents_;
  std::pmr::vector<Waiting> waiting_;
  ByteBuffer waiting_bytes_;
  game::MoveList moves_;
};

}  // namespace whowins::search
