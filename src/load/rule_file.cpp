#include "load/rule_file.hpp"

#include "backend/vm/file_rules.hpp"

namespace whowins::load {

const std::shared_ptr<const vm::Bytecode>& RuleFile::code() const {
  std::call_once(compiled_, [this] { code_ = vm::compile(lang::compile(name_, source_)); });
  return code_;
}

game::RulesMaker RuleFile::rules() const {
  return [compiled = code()](Meter& meter) { return vm::make_rules(compiled, meter); };
}

}  // namespace whowins::load
