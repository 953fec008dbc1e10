#include "lang/ir/choices.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <utility>

#include "lang/ir/builder.hpp"
#include "lang/ir/edit.hpp"
#include "lang/ir/offers.hpp"
#include "lang/ir/undoing.hpp"
#include "lang/ir/walk.hpp"

namespace whowins::ir {
namespace {

// A branch that chooses needs its own copy of all that follows, so several in a row double the code each time. Beyond
// this many copied statements a replay is easier to read.
constexpr std::size_t kMostCopiedStatements = 120;

// Each loop nests inside the one before, and compilers limit the depth of blocks to about 256.
constexpr std::size_t kMostNestedChoices = 32;

// Whether no way reaches the end of the block.
bool ends_every_way(const Block& block) {
  if (block.empty()) return false;
  const auto* branch = block.back().as<If>();
  if (branch == nullptr) return block.back().as<Return>() != nullptr || evaluates(block.back(), Primitive::reject);
  return ends_every_way(branch->otherwise) &&
         std::ranges::all_of(branch->arms, [](const If::Arm& arm) { return ends_every_way(arm.body); });
}

// Turns the rejections into a jump that leads where the end of the block does.
void replace_rejections(Block& block, const Stmt& jump) {
  if (!block.empty() && evaluates(block.back(), Primitive::reject)) block.pop_back();
  if (!block.empty() && block.back().as<If>() != nullptr) {
    for_each_block(block.back(), [&](Block& arm) { replace_rejections(arm, jump); });
  }
  replace_statements(block, [&](Stmt stmt) -> Block {
    if (evaluates(stmt, Primitive::reject)) return {jump};
    return {std::move(stmt)};
  });
}

void append_statements(Block& block, Block more) { std::ranges::move(more, std::back_inserter(block)); }

class Unfolder {
 public:
  Unfolder(Program& program, Function& function, const lang::SourceFile& file, std::span<const Expr> globals)
      : program_(program), function_(function), globals_(globals), build_(function, file), changes_(program) {}

  void run() {
    Path path{.undoing = {program_, changes_, build_}};
    for (std::size_t k = 0; k < function_.parameters; ++k) path.assigned.insert(k);

    Block body = std::move(function_.body);
    if (!ends_every_way(body)) body.push_back(rejection({}));

    // No undo reaches the points that a helper scores, nor what an iterator or a function holds. Each way must then
    // start from the very beginning.
    must_start_afresh_ = has_any(body, [](const Expr& expr) { return expr.is(Primitive::points_scored); });
    function_.body = unfold(body, path);
    if (must_start_afresh_) function_.body = replay(std::move(body), path);
    if (function_.result->is(TypeKind::none)) replace_rejections(function_.body, {Return{}});

    refresh_effects(program_, function_);
    function_.effects.changes_lists |=
        has_any(function_.body, [](const Expr& expr) { return expr.is(Primitive::undo_all); });
  }

 private:
  // What is known at one place of the function.
  struct Path {
    Undoing undoing;
    std::set<std::size_t> assigned;  // the locals that may have a value
    std::size_t choices = 0;
    bool is_replayed = false;

    void note(const Block& passed) {
      walk_statements(passed, [&](const Stmt& stmt) {
        if (const std::optional<Variable> target = assigned_by(stmt); target && !target->is_global) {
          assigned.insert(target->index);
        }
      });
    }
  };

  // Whether several ways may go on from it, or it may reject in a place from which no jump leads to the next.
  [[nodiscard]] bool forks(const Expr& expr) const {
    return !expr.is(Primitive::reject) && own_effects(program_, expr).overlap({.chooses = true, .rejects = true});
  }
  template <class Code>
  [[nodiscard]] bool has_fork(const Code& code) const {
    return has_any(code, [&](const Expr& expr) { return forks(expr); });
  }

  [[nodiscard]] bool has_hidden_state(const Type& type) const {
    const auto changes_lists = [&](std::size_t callee) { return program_.functions[callee].effects.changes_lists; };
    return type.is(TypeKind::iterator) || std::ranges::any_of(type.callees, changes_lists) ||
           std::ranges::any_of(type.items, [&](const Type* item) { return has_hidden_state(*item); });
  }

  // `rest` is all that follows some place, so no way reaches its end.
  Block unfold(Block rest, Path path) {
    Block done;
    while (!rest.empty() && !ends_every_way(done)) {
      if (!path.is_replayed && has_open_fork(rest.front())) {
        if (distribute(rest, path)) continue;
        const Expr* value = whole_value(rest.front());
        const bool can_loop = value != nullptr && is_choice(*value) && path.choices < kMostNestedChoices;
        append_statements(done, can_loop ? loop_over_options(std::move(rest), path) : replay(std::move(rest), path));
        break;
      }

      if (auto* branch = rest.front().as<If>()) {
        unfold_arms(*branch, path, done);
      } else {
        path.undoing.prepare_for_first(rest, done);
        path.note({rest.front()});
      }
      done.push_back(std::move(rest.front()));
      rest.erase(rest.begin());
    }
    return done;
  }

  // Whether the ways from a fork in the statement go on to the statements after it.
  [[nodiscard]] bool has_open_fork(const Stmt& stmt) const {
    if (stmt.as<If>() == nullptr) return has_fork(stmt);
    bool found = false;
    for_each_block(stmt, [&](const Block& arm) { found |= has_fork(arm) && !ends_every_way(arm); });
    return found;
  }

  // Copies what follows a branch or a labelled block to the places that lead there. False for any other statement.
  bool distribute(Block& rest, Path path) {
    Stmt& first = rest.front();
    const Block tail(rest.begin() + 1, rest.end());
    auto* labelled = first.as<Labelled>();
    if ((labelled == nullptr && first.as<If>() == nullptr) || copied_ + size_of(tail) > kMostCopiedStatements) {
      return false;
    }

    path.note({first});
    if (labelled == nullptr) {
      for_each_block(first, [&](Block& arm) {
        if (has_fork(arm) && !ends_every_way(arm)) append_statements(arm, copy_of(tail, path));
      });
      return true;
    }

    replace_statements(labelled->body, [&](Stmt stmt) -> Block {
      const auto* exit = stmt.as<Break>();
      if (exit != nullptr && exit->label == labelled->label) return copy_of(tail, path);
      return {std::move(stmt)};
    });
    rest = Block(std::move(labelled->body));
    append_statements(rest, tail);
    return true;
  }

  // A copy has its own labels, and its own locals for those that get their first value in it.
  Block copy_of(Block block, const Path& path) {
    copied_ += size_of(block);
    relabel(block, function_);
    std::map<std::size_t, Variable> twins;
    rename_locals(block, [&](Variable& local) {
      if (path.assigned.contains(local.index)) return;
      if (!twins.contains(local.index)) twins[local.index] = twin_of(local);
      local = twins[local.index];
    });
    return block;
  }

  Variable twin_of(Variable local) {
    function_.locals.push_back(function_.locals[local.index]);
    return {function_.locals.size() - 1};
  }

  // An arm that ends its ways has its undos inside. Those of any other must last beyond the branch.
  void unfold_arms(If& branch, Path& path, Block& done) {
    std::vector<Block*> arms{&branch.otherwise};
    for (If::Arm& arm : branch.arms) {
      path.undoing.prepare_for(arm.condition, done);
      arms.push_back(&arm.body);
    }
    for (const Block* arm : arms) {
      if (!ends_every_way(*arm)) path.undoing.prepare_for(*arm, done);
    }

    const Path before = path;
    for (Block* arm : arms) {
      if (ends_every_way(*arm)) {
        *arm = unfold(std::move(*arm), before);
      } else {
        path.note(*arm);
      }
    }
  }

  // The first statement of the pass is the choice.
  Block loop_over_options(Block pass, Path path) {
    Block done;
    Expr& whole = *whole_value(pass.front());
    for (const Expr& operand : whole.operands) path.undoing.prepare_for(operand, done);
    if (whole.is(Primitive::choose_item)) {
      append_statements(done, build_.capture([&] { name_options(whole.operands.front()); }));
      path.note(done);
    }
    enter_loop(pass, path);

    Expr choice = std::move(*whole_value(pass.front()));
    const std::optional<Variable> target = assigned_by(pass.front());
    For loop{{choice.span, build_.new_label()}, target ? *target : build_.new_local("choice", *choice.type)};
    path.assigned.insert(loop.variable.index);
    pass.erase(pass.begin());
    note_option(pass, build_.read(choice.span, loop.variable));
    loop.body = unfold(std::move(pass), path);
    replace_rejections(loop.body, {Continue{loop.span, loop.label}});

    std::vector<Expr>& options = choice.operands;
    if (choice.is(Primitive::choose_item)) {
      done.push_back({ForEach{std::move(loop), std::move(options[0])}});
    } else {
      done.push_back({ForRange{std::move(loop), std::move(options[0]), std::move(options[1]), std::move(options[2])}});
    }
    done.push_back(rejection(choice.span));
    return done;
  }

  // Options that are written out become a tuple, which needs no memory from the heap.
  void name_options(Expr& options) {
    if (options.is(Primitive::make_list) && !options.operands.empty()) {
      options.primitive = Primitive::make_tuple;
      options.type = add_tuple_type(program_, std::vector(options.operands.size(), options.type->items.front()));
    }
    if (!options.is(Expr::Kind::variable)) options = build_.saved(std::move(options), "options");
  }

  // The ints of an option tell a search which moves of two positions are alike.
  static void note_option(Block& pass, const Expr& option) {
    const Type& type = *option.type;
    for (std::size_t k = 0; type.is(TypeKind::tuple) && k < type.items.size(); ++k) {
      const Expr index = integer(option.span, static_cast<Int>(k));
      note_option(pass, apply(Primitive::field, option.span, type.item(k), {option, index}));
    }
    if (!type.is(TypeKind::number)) return;
    rewrite(pass, [&](Expr& expr) {
      if (expr.is(Primitive::offer)) expr.operands[offered_options].operands.push_back(option);
    });
  }

  Block replay(Block pass, Path path) {
    enter_loop(pass, path);
    replace_statements(pass, [&](Stmt stmt) { return with_test_for_options(std::move(stmt)); });
    path.is_replayed = true;

    While loop{{{}, build_.new_label(), unfold(std::move(pass), path)},
               apply(Primitive::next_way, {}, bool_type(), {})};
    replace_rejections(loop.body, {Continue{loop.span, loop.label}});
    return {{std::move(loop)}, rejection({})};
  }

  // A choice without options rejects. A jump does that far more quickly than a replayed choice can.
  Block with_test_for_options(Stmt stmt) {
    Expr* choice = whole_value(stmt);
    if (choice == nullptr || !is_choice(*choice)) return {std::move(stmt)};

    return build_.capture([&] {
      const Span span = choice->span;
      if (choice->is(Primitive::choose_item)) name_options(choice->operands.front());
      for (Expr& operand : choice->operands) operand = build_.stable(std::move(operand), "bound");
      if (!choice->operands.front().type->is(TypeKind::tuple)) {
        const Primitive size = choice->is(Primitive::choose_item) ? Primitive::length : Primitive::range_size;
        Expr count = apply(size, span, int_type(), choice->operands);
        build_.emit(conditional_statement(apply(Primitive::equal, span, bool_type(), {count, integer(span, 0)}),
                                          {rejection(span)}));
      }
      build_.emit(std::move(stmt));
    });
  }

  // Makes sure that one pass leaves to the next all that it has found.
  void enter_loop(Block& pass, Path& path) {
    ++path.choices;
    for (const Expr& global : globals_) path.undoing.protect(global);
    path.undoing.forget_new_containers();
    for (const std::size_t index : path.assigned) {
      const Variable local{index};
      spare(local, pass);
      if (!has_any(pass, [&](const Expr& expr) { return expr.is(local); })) continue;
      path.undoing.protect(build_.read({}, local));
      must_start_afresh_ |= has_hidden_state(*function_.locals[index].type);
    }
  }

  // From its first assignment to the local on, the pass works on a twin.
  void spare(Variable local, Block& pass) {
    const auto first = std::ranges::find_if(pass, [&](const Stmt& stmt) { return assigns({stmt}, local); });
    if (first == pass.end()) return;

    const Variable twin = twin_of(local);
    auto* assign = first->as<Assign>();
    if (assign != nullptr) assign->target = twin;
    rename_locals(std::span(first + (assign != nullptr ? 1 : 0), pass.end()), [&](Variable& one) {
      if (one == local) one = twin;
    });
    if (assign == nullptr) pass.insert(first, {Assign{twin, build_.read({}, local)}});
  }

  Program& program_;
  Function& function_;
  std::span<const Expr> globals_;
  Builder build_;
  const Changes changes_;
  std::size_t copied_ = 0;
  bool must_start_afresh_ = false;
};

}  // namespace

void unfold_choices(Program& program, Function& function, const lang::SourceFile& file, std::span<const Expr> globals) {
  Unfolder(program, function, file, globals).run();
}

}  // namespace whowins::ir
