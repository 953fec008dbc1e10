#include "lang/ir/scopes.hpp"

#include <deque>
#include <utility>

#include "lang/ir/walk.hpp"

namespace whowins::ir {
namespace {

class ScopeFinder {
 public:
  explicit ScopeFinder(Function& function) : function_(function), uses_(function.locals.size()) {}

  void run() {
    visit(function_.body, scopes_.emplace_back());
    for (std::size_t index = function_.parameters; index < uses_.size(); ++index) {
      if (uses_[index].home.scope != nullptr) declare({index});
    }
    // Inner blocks come later in the list. They go first, because adding to a block moves the blocks inside it.
    for (; !scopes_.empty(); scopes_.pop_back()) add_declarations(scopes_.back());
  }

 private:
  struct Scope;

  // A statement of a block.
  struct Place {
    Scope* scope = nullptr;
    std::size_t statement = 0;
  };

  struct Scope {
    Block* block = nullptr;
    Place owner;  // the statement that holds the block
    std::size_t depth = 0;
    bool is_loop_body = false;
    std::vector<std::pair<std::size_t, Variable>> declarations;  // each goes before the statement with that index
  };

  struct Uses {
    // The first statement that mentions the local, in the innermost block that holds all its mentions.
    Place home;
    // The `declares` of the first mention, if that is an assignment in that very block.
    bool* first_assignment = nullptr;
  };

  void visit(Block& block, Scope& scope) {
    scope.block = &block;
    for (std::size_t index = 0; index < block.size(); ++index) visit(block[index], {&scope, index});
  }

  void visit(Stmt& stmt, Place place) {
    for_each_expression(std::as_const(stmt), [&](const Expr& whole) {
      walk(whole, [&](const Expr& expr) {
        if (expr.is(Expr::Kind::variable)) mention(expr.variable, place);
      });
    });
    if (auto* assign = stmt.as<Assign>()) mention(assign->target, place, &assign->declares);

    for_each_block(stmt, [&](Block& block) {
      Scope& inner = scopes_.emplace_back();
      inner.owner = place;
      inner.depth = place.scope->depth + 1;
      inner.is_loop_body = as_loop(stmt) != nullptr;
      if (auto* loop = stmt.as<ForRange>()) mention(loop->variable, {&inner, 0}, &loop->declares);
      if (auto* loop = stmt.as<ForEach>()) mention(loop->variable, {&inner, 0}, &loop->declares);
      visit(block, inner);
    });

    // A counter always belongs to its loop.
    if (const auto* loop = stmt.as<While>(); loop != nullptr && loop->counter) uses_[loop->counter->index] = {};
  }

  void mention(Variable variable, Place place, bool* declares = nullptr) {
    if (variable.is_global) return;
    Uses& uses = uses_[variable.index];
    if (uses.home.scope == nullptr) uses = {place, declares};

    while (uses.home.scope != place.scope) {
      if (uses.home.scope->depth >= place.scope->depth) {
        uses = {uses.home.scope->owner};
      } else {
        place = place.scope->owner;
      }
    }
  }

  void declare(Variable local) {
    const Uses& uses = uses_[local.index];
    if (uses.first_assignment != nullptr) {
      *uses.first_assignment = true;
      return;
    }

    Place place = uses.home;
    if (function_.locals[local.index].outlives_passes) {
      for (const Scope* scope = place.scope; scope != nullptr; scope = scope->owner.scope) {
        if (scope->is_loop_body) place = scope->owner;
      }
    }
    place.scope->declarations.emplace_back(place.statement, local);
  }

  static void add_declarations(Scope& scope) {
    if (scope.declarations.empty()) return;
    std::vector<Block> before(scope.block->size());
    for (const auto& [statement, local] : scope.declarations) before[statement].push_back({Declare{local}});

    Block merged;
    for (std::size_t index = 0; index < before.size(); ++index) {
      for (Stmt& declaration : before[index]) merged.push_back(std::move(declaration));
      merged.push_back(std::move((*scope.block)[index]));
    }
    *scope.block = std::move(merged);
  }

  Function& function_;
  std::deque<Scope> scopes_;
  std::vector<Uses> uses_;
};

}  // namespace

void declare_locals(Function& function) { ScopeFinder(function).run(); }

}  // namespace whowins::ir
