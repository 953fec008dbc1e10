#include "lang/ir/inlining.hpp"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "lang/ir/builder.hpp"
#include "lang/ir/edit.hpp"
#include "lang/ir/hoist.hpp"
#include "lang/ir/walk.hpp"

namespace whowins::ir {
namespace {

// Helpers that each call the next one twice would double the code at every level. No natural move comes near this.
constexpr std::size_t kMostInlinedStatements = 400;

class Inliner {
 public:
  Inliner(const Program& program, const lang::SourceFile& file, Callback<bool(const Expr&)> is_wanted)
      : program_(program), file_(file), is_wanted_(is_wanted) {}

  Function inlined(Function function) {
    hoist(function, file_, is_wanted_);
    replace_statements(function.body, [&](Stmt stmt) -> Block {
      const Expr* call = whole_value(stmt);
      if (call == nullptr || !should_inline(*call)) return {std::move(stmt)};
      statements_ += size_of(program_.functions[call->callee].body);
      return body_for(*call, assigned_by(stmt), function);
    });
    refresh_effects(program_, function);
    return function;
  }

 private:
  [[nodiscard]] bool should_inline(const Expr& call) const {
    if (!call.is(Expr::Kind::call)) return false;
    const Function& callee = program_.functions[call.callee];
    return is_wanted_(call) && !callee.is_generator && std::ranges::count(callers_, call.callee) == 0 &&
           statements_ + size_of(callee.body) <= kMostInlinedStatements;
  }

  // The statements that stand for the call, in the terms of the caller.
  Block body_for(const Expr& call, std::optional<Variable> target, Function& caller) {
    callers_.push_back(call.callee);
    Function callee = inlined(program_.functions[call.callee]);
    callers_.pop_back();
    Builder build(caller, file_);
    Block statements;

    std::vector<Variable> locals;
    for (std::size_t k = 0; k < callee.locals.size(); ++k) {
      const bool is_parameter = k < callee.parameters;
      if (is_parameter && call.operands[k].is(Expr::Kind::variable) && !assigns(callee.body, {k})) {
        locals.push_back(call.operands[k].variable);
        continue;
      }
      locals.push_back({caller.locals.size()});
      caller.locals.push_back(callee.locals[k]);
      if (is_parameter) statements.push_back({Assign{locals.back(), call.operands[k]}});
    }
    rename_locals(callee.body, [&](Variable& local) { local = locals[local.index]; });
    relabel(callee.body, caller);

    const Label end = build.new_label();
    std::size_t jumps = 0;
    replace_statements(callee.body, [&](Stmt stmt) -> Block {
      auto* exit = stmt.as<Return>();
      if (exit == nullptr) return {std::move(stmt)};
      ++jumps;
      return build.capture([&] {
        if (exit->value && target) {
          build.assign(*target, std::move(*exit->value));
        } else if (exit->value) {
          build.evaluate(std::move(*exit->value));
        }
        build.emit({Break{exit->span, end}});
      });
    });

    if (!callee.body.empty() && callee.body.back().as<Break>() != nullptr) {
      callee.body.pop_back();
      --jumps;
    }
    if (jumps > 0) callee.body = {{Labelled{end, std::move(callee.body)}}};
    for (Stmt& stmt : callee.body) statements.push_back(std::move(stmt));
    return statements;
  }

  const Program& program_;
  const lang::SourceFile& file_;
  Callback<bool(const Expr&)> is_wanted_;
  std::vector<std::size_t> callers_;  // the functions whose copies are being made
  std::size_t statements_ = 0;        // copied so far
};

}  // namespace

Function inlined(const Program& program, Function function, const lang::SourceFile& file,
                 Callback<bool(const Expr&)> is_wanted) {
  return Inliner(program, file, is_wanted).inlined(std::move(function));
}

Function with_play_inlined(const Program& program, std::size_t function, const lang::SourceFile& file) {
  return inlined(program, program.functions[function], file, [&](const Expr& expr) {
    return own_effects(program, expr).overlap({.changes_game = true, .chooses = true, .rejects = true});
  });
}

}  // namespace whowins::ir
