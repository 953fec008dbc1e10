#include "commands/discover/pieces.hpp"

#include <algorithm>
#include <set>

#include "commands/discover/equations.hpp"

namespace whowins::commands::discover {
namespace {

// With more pieces than these, or with an equation on fewer rows, nearly anything fits.
constexpr std::size_t kMostPieces = 4;
constexpr std::size_t kLeastRowsOfAnEquation = 12;
// Each piece also needs a branch that selects it, which costs about this much.
constexpr int kCostOfSelecting = 6;

// A term plus a constant, with the rows on which that is what is wanted.
struct Piece {
  Rows rows;
  int cost = 0;
  TermId term = 0;
  Cell offset = 0;
  // These say whether it bounds what is wanted on all rows, as an operand of `min` or `max` does.
  bool is_never_less = false;
  bool is_never_more = false;
};

// The pieces, by their indices, that between them are right on every row.
using Cover = std::vector<std::size_t>;

class PieceFitter {
 public:
  PieceFitter(const Column& wanted, const Rows& rows, const Workbench& bench, int limit)
      : wanted_(wanted),
        rows_(rows),
        bench_(bench),
        terms_(bench.terms),
        limit_(limit),
        pieces_(&bench.meter.memory()),
        by_rows_(bench.meter.memory()) {}

  std::optional<NumberFormula> run() {
    const std::size_t breadth = bench_.effort.breadth;
    const Reach whole{terms_.enumerated(), 2 * std::size_t{terms_.enumerated()}, bench_.effort.tried_pairs / 12};
    offer_term(solve_for(wanted_, rows_, terms_, whole, limit_, bench_.meter));
    if (limit_ <= 2 + kCheapestSplit) return best_;

    add_constants();
    add_terms();
    add_solutions_under_conditions();
    extend({}, rows_, breadth);

    std::vector<Cover> covers(covers_.begin(), covers_.end());
    std::ranges::sort(covers, {}, [&](const Cover& cover) {
      return std::pair(cost_of(cover) + kCostOfSelecting * static_cast<int>(cover.size()), cover);
    });
    for (const Cover& cover : covers) try_extremes(cover);
    covers.resize(std::min(covers.size(), breadth));
    for (const Cover& cover : covers) try_tree(cover);
    return best_;
  }

 private:
  void add_constants() {
    std::set<Cell> values;
    for (const std::size_t row : rows_.list()) values.insert(wanted_[row]);

    // Where there are many values, a constant is only a special case, and those are small.
    Cover all;
    for (const Cell value : values) {
      if (values.size() <= kMostPieces || terms_.cost_of_constant(value) <= 2)
        all.push_back(add_piece(terms_.constant(value), 0));
    }
    if (values.size() <= kMostPieces) covers_.insert(all);
  }

  void add_terms() {
    constexpr UInt kStepsForAMatch = 8;
    constexpr int kDearestWithAnOffset = 5;

    for (TermId term = 0; term < terms_.enumerated() && terms_[term].cost + kCheapestSplit < limit_; ++term) {
      if (terms_[term].is_constant()) continue;
      for (const Cell offset : {0, 1, -1, 2, -2}) {
        if (offset != 0 && terms_[term].cost > kDearestWithAnOffset) break;
        bench_.meter.spend(kStepsForAMatch);
        if (8 * (rows_where_equal(wanted_, terms_.values(term), offset) & rows_).size() >= rows_.size())
          add_piece(term, offset);
      }
    }
  }

  // A piece that is too dear to have been enumerated may still be the solution on one side of a cheap condition.
  void add_solutions_under_conditions() {
    constexpr std::size_t kTermsOfASide = 1200;

    const std::size_t count = std::min(bench_.conditions.size(), bench_.effort.kept_pairs / 100);
    for (const Condition& condition : bench_.conditions.first(count)) {
      for (const Rows& side : {condition.rows, ~condition.rows})
        add_solution(side & rows_, {.terms = kTermsOfASide, .rank_product = 60}, condition.cost + kBranchCost + 1);
    }
  }

  std::optional<std::size_t> add_solution(const Rows& rows, Reach reach, int spent) {
    // A piece that is dearer than this fits by luck.
    constexpr int kDearestPiece = 16;

    if (rows.size() < kLeastRowsOfAnEquation) return std::nullopt;
    const std::optional<TermId> term =
        solve_for(wanted_, rows, terms_, reach, std::min(limit_ - spent, kDearestPiece), bench_.meter);
    return term ? std::optional(add_piece(*term, 0)) : std::nullopt;
  }

  // Of the pieces that are right on the same rows, and bound what is wanted alike, only the cheapest is kept.
  std::size_t add_piece(TermId term, Cell offset) {
    constexpr UInt kSteps = 30;
    bench_.meter.spend(kSteps);

    const Column& values = terms_.values(term);
    Column shifted{};
    for (std::size_t row = 0; row < kRows; ++row) shifted[row] = static_cast<Cell>(Int{values[row]} + offset);
    const Piece piece{rows_where_equal(wanted_, shifted) & rows_,
                      terms_[term].cost + (offset == 0 ? 0 : 2),
                      term,
                      offset,
                      (rows_where_greater(wanted_, shifted) & rows_).empty(),
                      (rows_where_greater(shifted, wanted_) & rows_).empty()};

    const UInt hash = piece.rows.hash() + (piece.is_never_less ? 1 : 0) + (piece.is_never_more ? 2 : 0);
    if (by_rows_.insert(hash, pieces_.size())) pieces_.push_back(piece);
    const std::size_t index = *by_rows_.find(hash);
    if (piece.cost < pieces_[index].cost) pieces_[index] = piece;
    return index;
  }

  [[nodiscard]] int cost_of(const Cover& cover) const {
    int cost = 0;
    for (const std::size_t index : cover) cost += pieces_[index].cost;
    return cost;
  }

  // Collects covers that add a few pieces to these, greedily but for the breadth.
  void extend(const Cover& chosen, const Rows& open, std::size_t breadth) {
    const auto with = [&](std::size_t index) {
      Cover cover = chosen;
      cover.insert(std::ranges::lower_bound(cover, index), index);
      return cover;
    };
    const int spent = cost_of(chosen) + 2 * static_cast<int>(chosen.size());
    if (chosen.size() == kMostPieces || spent >= limit_) return;

    if (!chosen.empty() && chosen.size() + 1 < kMostPieces)
      add_solution(open, {.terms = terms_.enumerated() / 3, .rank_product = 400}, spent);
    for (const std::size_t index : promising(open, breadth)) {
      const Rows rest = open & ~pieces_[index].rows;
      if (rest.empty()) {
        covers_.insert(with(index));
      } else {
        extend(with(index), rest, std::max<std::size_t>(breadth / 3, 1));
      }
    }
  }

  // The pieces that settle the most open rows for their cost, the best bound of each kind, and the cheapest piece that
  // settles them all.
  std::set<std::size_t> promising(const Rows& open, std::size_t breadth) {
    bench_.meter.spend(2 * pieces_.size());
    std::vector<std::pair<double, std::size_t>> ranked;
    std::optional<std::size_t> last;
    for (std::size_t k = 0; k < pieces_.size(); ++k) {
      const Piece& piece = pieces_[k];
      const auto settled = static_cast<double>((piece.rows & open).size());
      if (settled > 0) ranked.emplace_back(-settled / (piece.cost + 2 * kCostOfSelecting), k);
      if (piece.rows.includes(open) && (!last || piece.cost < pieces_[*last].cost)) last = k;
    }

    std::set<std::size_t> chosen;
    if (last) chosen.insert(*last);
    for (const auto is_bound : {&Piece::is_never_less, &Piece::is_never_more}) {
      std::optional<std::pair<double, std::size_t>> best;
      for (const auto& entry : ranked) {
        if (pieces_[entry.second].*is_bound && (!best || entry < *best)) best = entry;
      }
      if (best && breadth > 1) chosen.insert(best->second);
    }
    const auto end = ranked.begin() + static_cast<std::ptrdiff_t>(std::min(breadth, ranked.size()));
    std::partial_sort(ranked.begin(), end, ranked.end());
    for (auto entry = ranked.begin(); entry != end; ++entry) chosen.insert(entry->second);
    return chosen;
  }

  std::optional<TermId> term_of(std::size_t index) { return terms_.plus(pieces_[index].term, pieces_[index].offset); }

  // Tries `min` and `max` of the pieces, nested in each way. The outermost operand must be a bound.
  void try_extremes(const Cover& cover) {
    if (cover.size() > 3 || cost_of(cover) + 2 * (std::ssize(cover) - 1) >= limit_) return;
    for (std::size_t k = 0; k < cover.size(); ++k) {
      const Piece outer = pieces_[cover[k]];
      if (!outer.is_never_less && !outer.is_never_more) continue;

      for (const Basic inner : {Basic::least, Basic::greatest}) {
        std::optional<TermId> rest = term_of(cover[(k + 1) % cover.size()]);
        if (cover.size() == 3) rest = combined(inner, rest, term_of(cover[(k + 2) % 3]));
        offer_term(combined(outer.is_never_less ? Basic::least : Basic::greatest, term_of(cover[k]), rest));
      }
    }
  }

  std::optional<TermId> combined(Basic basic, std::optional<TermId> left, std::optional<TermId> right) {
    return left && right ? terms_.combine(operation(basic), *left, *right) : std::nullopt;
  }

  void try_tree(const Cover& cover) {
    std::vector<Leaf> leaves;
    for (const std::size_t index : cover) {
      const std::optional<TermId> term = term_of(index);
      if (!term) return;
      leaves.push_back({pieces_[index].rows, *term});
    }

    // All the covers together get about the effort of two trees.
    Effort effort = bench_.effort;
    const auto is_constant = [&](const Leaf& leaf) { return terms_[leaf.label].is_constant(); };
    if (!std::ranges::all_of(leaves, is_constant)) {
      effort.tried_pairs /= effort.breadth;
      effort.breadth = std::max<std::size_t>(effort.breadth / 2, 2);
    }
    const TreePointer tree =
        fit_tree(leaves, {terms_, bench_.conditions, effort, bench_.meter}, limit_ - cost_of(cover));
    if (tree) offer({tree, tree->cost + cost_of(cover)});
  }

  void offer_term(std::optional<TermId> term) {
    if (term && rows_where_equal(wanted_, terms_.values(*term)).includes(rows_))
      offer({leaf_tree({rows_, *term}), terms_[*term].cost});
  }

  void offer(const NumberFormula& formula) {
    if (formula.cost >= limit_) return;
    best_ = formula;
    limit_ = formula.cost;
  }

  const Column& wanted_;
  Rows rows_;
  const Workbench& bench_;
  Terms& terms_;
  int limit_;

  std::pmr::vector<Piece> pieces_;
  HashIndex by_rows_;
  std::set<Cover> covers_;
  std::optional<NumberFormula> best_;
};

}  // namespace

std::optional<NumberFormula> fit_number(const Column& wanted, const Rows& rows, const Workbench& bench, int limit) {
  return PieceFitter(wanted, rows, bench, limit).run();
}

}  // namespace whowins::commands::discover
