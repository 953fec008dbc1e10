// This pass gives the reads and choices of a file the names that its author chose, for labels in inputs and on moves.
#include <algorithm>

#include "lang/check/names.hpp"
#include "lang/check/program.hpp"

namespace whowins::lang {
namespace {

class SiteNamer {
 public:
  SiteNamer(Program& program, const Function& function) : program_(program), function_(function) {}

  void run() {
    walk(function_.body, [&](const Expr& expr) {
      if (expr.is_read()) program_.read_sites.try_emplace(expr.span.end);
      if (expr.is(ExprKind::assignment)) name_after(expr.target(), expr.assigned());
    });
    walk_statements(function_.body, [&](const Stmt& stmt) { statement(stmt); });
  }

 private:
  void statement(const Stmt& stmt) {
    if (stmt.exprs.empty()) return;

    const Expr& value = stmt.value();
    if (stmt.kind == StmtKind::assign) name_after(stmt.target(), value);
    if (stmt.kind == StmtKind::augment) name_reads(value.left(), value.right());
    if (value.is(ir::Primitive::append) || value.is(ir::Primitive::add_member) || value.is(Builtin::extend)) {
      name_reads(value.sequence(), value.args.back());
    }

    // What `start` returns is in effect assigned to the parameters of `move`.
    if (stmt.kind == StmtKind::return_value && &function_ == program_.start) {
      const std::vector<Expr>& parameters = program_.move->parameters;
      name_after(parameters.size() == 1 ? parameters[0] : Expr{.kind = ExprKind::tuple, .args = parameters}, value);
    }
  }

  void name_after(const Expr& target, const Expr& value) {
    if (target.is(ExprKind::tuple) && value.is(ExprKind::tuple) && target.args.size() == value.args.size()) {
      for (std::size_t k = 0; k < value.args.size(); ++k) name_after(target.args[k], value.args[k]);
      return;
    }
    name_reads(target, value);
    if (value.is(Builtin::choose)) name_choice(target, value);
  }

  // Only a name, or a flat tuple of names, can label the parts of a move.
  void name_choice(const Expr& target, const Expr& choice) {
    std::vector<std::string>& names = program_.choice_names[choice.span.end];
    names.clear();
    const bool is_flat = std::ranges::all_of(target.args, &Expr::is_variable) && !target.is(ExprKind::index);
    if (is_flat) for_each_assigned(target, [&](const Expr& name) { names.push_back(name.text); });
  }

  // A read inside the arguments of another, or in a loop's range, gives a length and not the variable's value.
  void name_reads(const Expr& target, const Expr& value) {
    if (target.is(ExprKind::index)) {
      name_reads(target.sequence(), value);
      return;
    }
    if (!target.is_variable() || value.is(Builtin::range)) return;
    if (value.is_read()) {
      program_.read_sites[value.span.end].name = target.text;
      return;
    }
    for (const Expr& arg : value.args) name_reads(target, arg);
  }

  Program& program_;
  const Function& function_;
};

}  // namespace

void name_sites(Program& program) {
  for (const Function& function : program.functions) SiteNamer(program, function).run();
}

}  // namespace whowins::lang
