#include "backend/cpp/resumable.hpp"

#include <utility>

#include "lang/ir/builder.hpp"
#include "lang/ir/walk.hpp"

namespace whowins::cpp {
namespace {

bool yields(const ir::Block& block) {
  bool found = false;
  ir::walk_statements(block, [&](const ir::Stmt& stmt) { found |= stmt.as<ir::Yield>() != nullptr; });
  return found;
}

class LoopFlattener {
 public:
  LoopFlattener(ir::Function& function, const lang::SourceFile& file) : build_(function, file) {}

  void flatten(ir::Block& block) {
    ir::Block statements = std::move(block);
    block = build_.capture([&] {
      for (ir::Stmt& stmt : statements) {
        for_each_block(stmt, [&](ir::Block& inner) { flatten(inner); });
        if (auto* range = stmt.as<ir::ForRange>(); range != nullptr && yields(range->body)) {
          over_range(*range);
        } else if (auto* items = stmt.as<ir::ForEach>(); items != nullptr && yields(items->body)) {
          over_items(*items);
        } else {
          build_.emit(std::move(stmt));
        }
      }
    });
  }

 private:
  static ir::Expr number(ir::Primitive primitive, ir::Span span, std::vector<ir::Expr> operands) {
    return ir::apply(primitive, span, ir::int_type(), std::move(operands));
  }

  ir::Expr kept(ir::Expr bound, std::string_view name) {
    if (bound.is(ir::Expr::Kind::integer)) return bound;
    bound.type = &ir::int_type();
    return build_.saved(std::move(bound), name);
  }

  void over_range(ir::ForRange& loop) {
    const ir::Expr start = kept(std::move(loop.start), "first");
    const ir::Expr step = kept(std::move(loop.step), "step");
    const ir::Expr size = kept(number(ir::Primitive::range_size, loop.span, {start, loop.stop, step}), "size");
    count(loop, size,
          [&](const ir::Expr& index) { return number(ir::Primitive::range_item, loop.span, {start, index, step}); });
  }

  void over_items(ir::ForEach& loop) {
    const ir::Type& item = *build_.local(loop.variable).type;
    count(loop, number(ir::Primitive::length, loop.span, {loop.sequence}), [&](const ir::Expr& index) {
      return ir::apply(ir::Primitive::element, loop.span, item, {loop.sequence, index});
    });
  }

  void count(ir::For& loop, const ir::Expr& size, Callback<ir::Expr(const ir::Expr& index)> item_at) {
    const ir::Expr index = build_.read(loop.span, build_.new_local("k", ir::int_type()));
    loop.body.insert(loop.body.begin(), ir::Stmt{ir::Assign{loop.variable, item_at(index)}});
    build_.emit({ir::While{{loop.span, loop.label, std::move(loop.body)},
                           ir::apply(ir::Primitive::less, loop.span, ir::bool_type(), {index, size}),
                           index.variable}});
  }

  ir::Builder build_;
};

}  // namespace

void make_resumable(ir::Function& generator, const lang::SourceFile& file) {
  LoopFlattener(generator, file).flatten(generator.body);
}

}  // namespace whowins::cpp
