// This pass finds which reads of `start` are sizes, and what each measures. The reader needs that to take a size from
// the brackets of a pasted example. The pass only sketches what `start` does, so the reader checks what it concludes.
#include <algorithm>
#include <map>
#include <utility>

#include "lang/check/names.hpp"
#include "lang/check/program.hpp"

namespace whowins::lang {
namespace {

/// What is known of an int: the reads on which it depends and, if it is linear, that it is `scale * read + offset`.
struct Amount {
  std::vector<ReadSite*> reads;
  bool is_linear = false;  // A linear amount depends on at most one read.
  Int scale = 0;
  Int offset = 0;

  static Amount constant(Int value) { return {{}, magnitude(value) <= kLargest, 0, value}; }
  static Amount of(ReadSite& site) { return {{&site}, true, 1, 0}; }

  [[nodiscard]] bool is_constant() const { return is_linear && reads.empty(); }
  [[nodiscard]] bool is_one_size() const { return is_linear && scale > 0; }

  /// Returns an unknown function of the same reads.
  [[nodiscard]] Amount made_opaque() const { return {reads}; }

  /// Returns an unknown function of both.
  [[nodiscard]] Amount combined_with(const Amount& other) const {
    Amount both{reads};
    for (ReadSite* site : other.reads) {
      if (std::ranges::find(reads, site) == reads.end()) both.reads.push_back(site);
    }
    return both;
  }

  [[nodiscard]] Amount plus(const Amount& other) const {
    Amount sum = combined_with(other);
    if (!is_linear || !other.is_linear || sum.reads.size() > 1) return sum;
    return sum.made_linear(scale + other.scale, offset + other.offset);
  }

  [[nodiscard]] Amount times(const Amount& other) const {
    Amount product = combined_with(other);
    if (!is_linear || !other.is_linear || (!is_constant() && !other.is_constant())) return product;
    return product.made_linear(scale * other.offset + other.scale * offset, offset * other.offset);
  }

  [[nodiscard]] Amount minus(const Amount& other) const { return plus(other.times(constant(-1))); }

 private:
  // The product of two numbers of this size fits an `Int`.
  static constexpr UInt kLargest = UInt{1} << 30;

  [[nodiscard]] Amount made_linear(Int new_scale, Int new_offset) const {
    return {reads, magnitude(new_scale) <= kLargest && magnitude(new_offset) <= kLargest, new_scale, new_offset};
  }
};

/// One thing that is read: a number, a word, or a repetition of the pieces in `pass`.
struct Piece {
  enum class Kind { number, word, repetition };

  Kind kind = Kind::number;
  ReadSite* site = nullptr;
  Amount count;  // This counts the letters or the passes.
  std::vector<Piece> pass;
  bool is_optional = false;

  /// Says whether a pasted example must have it, which a size that brackets can show need not.
  [[nodiscard]] bool is_required() const {
    return kind != Kind::number || (!is_optional && (site == nullptr || !site->extent));
  }
};
using Pieces = std::vector<Piece>;

// Lists what `start` reads, in order, with the helpers that it calls written out.
class InputSketcher {
 public:
  explicit InputSketcher(Program& program) : program_(program) {}

  Pieces run() {
    Pieces pieces;
    block(program_.start->body, pieces);
    return pieces;
  }

 private:
  using Variables = std::map<std::size_t, Amount>;

  void block(const Block& statements, Pieces& pieces) {
    for (const Stmt& stmt : statements) statement(stmt, pieces);
  }

  void statement(const Stmt& stmt, Pieces& pieces) {
    switch (stmt.kind) {
      case StmtKind::for_loop:
      case StmtKind::while_loop: loop(stmt, pieces); break;
      case StmtKind::branch: branch(stmt, pieces); break;
      case StmtKind::assign: assignment(stmt, pieces); break;
      case StmtKind::augment:
      case StmtKind::expression:
      case StmtKind::remove:
      case StmtKind::return_value:
      case StmtKind::yield_value:
        if (!stmt.exprs.empty()) assign_targets(stmt, value(stmt.value(), pieces));
        break;
      case StmtKind::break_loop:
      case StmtKind::continue_loop:
      case StmtKind::global:
      case StmtKind::nonlocal: break;
    }
  }

  void assignment(const Stmt& stmt, Pieces& pieces) {
    const Expr& source = stmt.value();
    const Expr& first_target = stmt.target();
    if (source.is(ExprKind::tuple) && first_target.is(ExprKind::tuple) && !first_target.has_starred()) {
      const std::vector<Amount> parts = values_of_arguments(source, pieces);
      for (std::size_t k = 0; k < std::min(parts.size(), first_target.args.size()); ++k) {
        assign(first_target.args[k], parts[k]);
      }
      return;
    }

    const Amount amount = value(source, pieces);
    assign_targets(stmt, amount);

    // In `n, m = read_list(2, 1, 9)` the elements may be sizes, though it is unknown which is which.
    const bool is_list = source.is(ir::Primitive::read_list) || source.is(ExprKind::comprehension);
    if (!is_list || !first_target.is(ExprKind::tuple)) return;
    const Amount any = source.is(ir::Primitive::read_list) ? Amount::of(program_.read_sites[source.span.end]) : amount;
    for (const Expr& name : first_target.args) assign(name, any.made_opaque());
  }

  void assign_targets(const Stmt& stmt, const Amount& amount) {
    for (const Expr& target : targets_of(stmt)) assign(target, amount);
  }

  // Nothing is known of the names into which a value is unpacked.
  void assign(const Expr& target, const Amount& amount) {
    for_each_assigned(target, [&](const Expr& name) { variable(name) = &name == &target ? amount : Amount(); });
  }

  Amount& variable(const Expr& name) {
    return name.is(ExprKind::global) ? globals_[name.global] : locals_[name.variable];
  }

  // Only the read in the first condition is sure to happen.
  void branch(const Stmt& stmt, Pieces& pieces) {
    const std::size_t first = pieces.size();
    for (const Expr& condition : stmt.exprs) value(condition, pieces);
    const std::size_t first_optional =
        std::min(pieces.size(), first + (program_.effects_of(stmt.value()).reads_input ? 1 : 0));
    for (const Block& body : stmt.blocks) block(body, pieces);
    for (Piece& piece : std::span(pieces).subspan(first_optional)) piece.is_optional = true;
  }

  void loop(const Stmt& stmt, Pieces& pieces) {
    Piece repetition{Piece::Kind::repetition};
    const bool is_for = stmt.kind == StmtKind::for_loop;
    repetition.count = passes(stmt.value(), is_for ? pieces : repetition.pass);
    if (is_for) assign(stmt.target(), {});
    block(stmt.blocks[0], repetition.pass);

    // In `while x != 0: x = read(...)`, the first x is no size.
    Pieces again;
    if (!is_for && value(stmt.value(), again).reads != repetition.count.reads) repetition.count = {};
    add_repetition(std::move(repetition), pieces);
    if (stmt.blocks.size() > 1) block(stmt.blocks[1], pieces);
  }

  // Says how often a loop with this iterable or condition runs.
  Amount passes(const Expr& header, Pieces& pieces) {
    if (header.is(Builtin::reversed) || header.is(Builtin::enumerate)) return passes(header.operand(), pieces);
    if (!header.is(Builtin::range)) {
      // One pass for each of `n` is the likeliest meaning of `while len(a) < n` or `for row in [0] * n`.
      const Amount any = value(header, pieces).made_opaque();
      return any.reads.size() == 1 ? Amount::of(*any.reads[0]) : any;
    }

    const Amount first = value(header.args[0], pieces);
    const Amount span = value(header.args[1], pieces).minus(first);
    const Amount step = value(header.args[2], pieces);
    return step.is_constant() && magnitude(step.offset) == 1 ? span.times(step) : span.combined_with(step);
  }

  // `parts` holds the clauses that are left, and then the element.
  Amount comprehension(std::span<const Expr> parts, Pieces& pieces) {
    if (parts.size() == 1) return value(parts[0], pieces);
    const Expr& clause = parts[0];
    Piece repetition{Piece::Kind::repetition, nullptr, passes(clause.iterable(), pieces)};
    for (const Expr& condition : clause.conditions()) value(condition, repetition.pass);
    const Amount elements = comprehension(parts.subspan(1), repetition.pass);
    const bool reads = !repetition.pass.empty();
    add_repetition(std::move(repetition), pieces);
    return reads ? elements.made_opaque() : Amount();
  }

  std::vector<Amount> values_of_arguments(const Expr& expr, Pieces& pieces) {
    std::vector<Amount> amounts;
    amounts.reserve(expr.args.size());
    for (const Expr& arg : expr.args) amounts.push_back(value(arg, pieces));
    return amounts;
  }

  // Adds what the expression reads to the pieces, and returns what is known of its value.
  Amount value(const Expr& expr, Pieces& pieces) {
    if (expr.is(ExprKind::integer)) return Amount::constant(expr.value);
    if (expr.is_variable()) return variable(expr);
    if (expr.has_clauses()) return comprehension(expr.args, pieces);

    if (expr.is(ExprKind::assignment)) {
      const Amount assigned = value(expr.assigned(), pieces);
      assign(expr.target(), assigned);
      return assigned;
    }

    const std::vector<Amount> args = values_of_arguments(expr, pieces);
    if (expr.is_read()) return read(expr, args, pieces);
    if (expr.is(ExprKind::call) && program_.functions[expr.callee].effects.reads_input) return call(expr, args, pieces);
    if (expr.is(ExprKind::binary) && expr.type->is(TypeKind::number)) {
      if (expr.op == Operator::add) return args[0].plus(args[1]);
      if (expr.op == Operator::subtract) return args[0].minus(args[1]);
      if (expr.op == Operator::multiply) return args[0].times(args[1]);
    }

    // The length of a list does not depend on the values that were read into it.
    if (expr.is(Builtin::len)) return {};
    Amount any;
    for (const Amount& arg : args) any = any.combined_with(arg);
    return any;
  }

  // What a helper returns is unknown, as a helper such as `number()` reads sizes and other values at one place.
  Amount call(const Expr& expr, const std::vector<Amount>& args, Pieces& pieces) {
    // These bound the work on helpers that recurse. No real input format comes near them.
    constexpr int kDeepestCalls = 8;
    constexpr int kMostCalls = 200;
    if (depth_ == kDeepestCalls || calls_++ >= kMostCalls) {
      pieces.emplace_back();
      return {};
    }

    const Function& helper = program_.functions[expr.callee];
    Variables callers = std::exchange(locals_, {});
    for (std::size_t k = 0; k < args.size(); ++k) assign(helper.parameters[expr.args[k].parameter], args[k]);
    ++depth_;
    block(helper.body, pieces);
    --depth_;
    locals_ = std::move(callers);
    return {};
  }

  Amount read(const Expr& expr, const std::vector<Amount>& args, Pieces& pieces) {
    ReadSite& site = program_.read_sites[expr.span.end];
    if (expr.is(ir::Primitive::read)) {
      pieces.push_back({Piece::Kind::number, &site});
      return Amount::of(site);
    }

    if (expr.is(ir::Primitive::read_choice)) {
      pieces.push_back({Piece::Kind::word, &site});
    } else if (expr.is(ir::Primitive::read_word)) {
      const Amount& shortest = args[1];
      const Amount slack = args[2].minus(shortest);
      const bool is_exact = slack.is_linear && slack.scale == 0 && slack.offset == 0;
      mark_sizes(shortest);
      pieces.push_back({Piece::Kind::word, &site, is_exact ? shortest : Amount()});
    } else if (expr.is(ir::Primitive::read_edges) || expr.is(ir::Primitive::read_tree)) {
      const Amount& vertices = args[0];
      mark_sizes(vertices);
      const Amount count = expr.is(ir::Primitive::read_tree) ? vertices.minus(Amount::constant(1)) : args[1];
      const Pieces both_ends(2);
      add_repetition({Piece::Kind::repetition, nullptr, count, both_ends}, pieces);
    } else {
      add_repetition({Piece::Kind::repetition, nullptr, args[0], {{Piece::Kind::number, &site}}}, pieces);
    }
    return {};
  }

  static void mark_sizes(const Amount& count) {
    for (ReadSite* site : count.reads) site->is_size = true;
  }

  static void add_repetition(Piece repetition, Pieces& pieces) {
    if (repetition.pass.empty()) return;
    mark_sizes(repetition.count);
    for (const Piece& piece : repetition.pass) {
      if (piece.site != nullptr && !repetition.count.is_one_size()) piece.site->is_counted = false;
    }
    pieces.push_back(std::move(repetition));
  }

  Program& program_;
  Variables locals_;
  Variables globals_;
  int depth_ = 0;
  int calls_ = 0;
};

// Goes down through the first item of each list, as the reader will, and returns the shape of the whole piece. It sets
// `extent` if it meets the size on the way.
Extent measure_piece(const Piece& piece, const ReadSite& size, std::optional<Extent>& extent) {
  const bool is_row_of_letters = piece.kind == Piece::Kind::word &&
                                 (piece.count.is_one_size() || (piece.count.is_constant() && piece.count.offset > 1));
  Extent shape{.height = 0, .holds_rows_of_letters = is_row_of_letters};
  if (piece.kind == Piece::Kind::repetition) {
    if (const auto first = std::ranges::find_if(piece.pass, &Piece::is_required); first != piece.pass.end()) {
      shape = measure_piece(*first, size, extent);
    }
    // A pass that has several items has a bracket of its own.
    shape.height += std::ranges::count_if(piece.pass, &Piece::is_required) > 1 ? 2U : 1U;
  }
  if (piece.count.is_one_size() && piece.count.reads[0] == &size) {
    extent = {.height = shape.height, .scale = piece.count.scale, .offset = piece.count.offset};
  }
  return shape;
}

// The size measures the first of the later pieces whose count depends on it.
std::optional<Extent> extent_of(const ReadSite& size, std::span<const Piece> later) {
  std::vector<std::string> numbers_between;
  std::size_t lists_before = 0;
  for (const Piece& piece : later) {
    if (piece.kind == Piece::Kind::number) {
      if (lists_before == 0 && piece.is_required()) {
        numbers_between.push_back(piece.site != nullptr ? piece.site->name : "");
      }
      continue;
    }

    std::optional<Extent> extent;
    const Extent whole = measure_piece(piece, size, extent);
    if (extent) {
      extent->rank = whole.height;
      extent->holds_rows_of_letters = whole.holds_rows_of_letters;
      extent->lists_before = lists_before;
      extent->numbers_between = std::move(numbers_between);
      return extent;
    }
    ++lists_before;
  }
  return std::nullopt;
}

// This goes from the last piece to the first, since whether a size may be left out depends on those after it.
void find_extents(const Pieces& pieces) {
  for (std::size_t k = pieces.size(); k-- > 0;) {
    const Piece& piece = pieces[k];
    find_extents(piece.pass);
    if (piece.kind == Piece::Kind::number && piece.site != nullptr && piece.site->is_size) {
      piece.site->extent = extent_of(*piece.site, std::span(pieces).subspan(k + 1));
    }
  }
}

}  // namespace

void find_sizes(Program& program) {
  const Pieces pieces = InputSketcher(program).run();
  find_extents(pieces);
  for (const Piece& piece : pieces) {
    if (piece.kind == Piece::Kind::number && piece.site != nullptr) piece.site->stands_alone = true;
  }
}

}  // namespace whowins::lang
