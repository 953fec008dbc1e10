#include "backend/cpp/copies.hpp"

#include <map>

#include "backend/cpp/representation.hpp"
#include "base/text.hpp"
#include "lang/ir/walk.hpp"

namespace whowins::cpp {
namespace {

// Classes show only where a value is printed.
void append_type(std::string& fingerprint, const ir::Type& type, bool is_printed = false) {
  fingerprint += concat(static_cast<int>(type.kind), is_stored_as_bool(type) ? 'b' : '.', type.items.size(), ' ');
  if (is_printed) fingerprint += concat(type.classes, ' ');
  for (const ir::Type* item : type.items) append_type(fingerprint, *item, is_printed);
}

void append_expression(std::string& fingerprint, const ir::Expr& expr) {
  fingerprint += concat(static_cast<int>(expr.kind), ' ', static_cast<int>(expr.primitive), ' ', expr.number, ' ',
                        expr.variable.index, ' ', expr.operands.size(), ' ', expr.text.size(), ' ', expr.text);
  append_type(fingerprint, *expr.type);
  if (expr.is(ir::Primitive::text_of) || expr.is(ir::Primitive::spaced_text)) {
    append_type(fingerprint, *expr.operands.front().type, /*is_printed=*/true);
  }
  for (const bool effect : {expr.effects.changes_lists, expr.effects.reads_input, expr.effects.changes_game}) {
    fingerprint += effect ? '+' : '-';
  }
}

// Describes all of a function but its callees.
std::string fingerprint(const lang::Function& source, const ir::Function& function) {
  std::string text = concat(source.written, ' ');
  append_type(text, *function.result);
  for (const ir::Local& local : function.locals) append_type(text, *local.type);
  ir::walk_statements(function.body, [&](const ir::Stmt& stmt) {
    text += concat(stmt.node.index(), ';');
    for_each_expression(stmt, [&](const ir::Expr& whole) {
      ir::walk(whole, [&](const ir::Expr& expr) { append_expression(text, expr); });
    });
  });
  return text;
}

// Gives for each text the index of the first that equals it.
std::vector<std::size_t> first_alike(const std::vector<std::string>& texts) {
  std::map<std::string_view, std::size_t> first_with;
  std::vector<std::size_t> firsts;
  firsts.reserve(texts.size());
  for (const std::string& text : texts) firsts.push_back(first_with.emplace(text, firsts.size()).first->second);
  return firsts;
}

}  // namespace

void merge_copies(const lang::Program& checked, ir::Program& program) {
  std::vector<std::string> texts;
  texts.reserve(checked.functions.size());
  for (const lang::Function& source : checked.functions) {
    // The result of the reader is copied as a position is, so it stands for no other.
    texts.push_back(&source == checked.start ? "" : fingerprint(source, program.functions[source.index]));
  }
  // A function that was unfolded is like no other.
  while (texts.size() < program.functions.size()) texts.push_back(concat('#', texts.size()));

  // Copies that call different functions differ too, and so then may their callers.
  std::vector<std::size_t> firsts;
  for (std::vector<std::size_t> finer = first_alike(texts); finer != firsts; finer = first_alike(texts)) {
    firsts = finer;
    for (std::size_t index = 0; index < texts.size(); ++index) {
      texts[index] = concat(firsts[index]);
      ir::walk(program.functions[index].body, [&](const ir::Expr& expr) {
        if (expr.has_callee()) texts[index] += concat(' ', firsts[expr.callee]);
      });
    }
  }

  for (ir::Function& function : program.functions) {
    ir::rewrite(function.body, [&](ir::Expr& expr) {
      if (expr.has_callee()) expr.callee = firsts[expr.callee];
    });
  }
}

}  // namespace whowins::cpp
