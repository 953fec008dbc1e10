#pragma once

#include <memory>
#include <mutex>
#include <string>

#include "backend/vm/bytecode.hpp"
#include "game/rules.hpp"

namespace whowins::load {

/// The text of a rule file, which is compiled when it is first needed. A core game that is answered by its formula thus
/// starts without that cost. Threads may share it.
class RuleFile {
 public:
  /// `name` stands for the file in errors.
  RuleFile(std::string name, std::string source) : name_(std::move(name)), source_(std::move(source)) {}

  [[nodiscard]] const std::string& source() const { return source_; }

  // Each of these throws `Error` if the file is not valid.
  [[nodiscard]] const std::shared_ptr<const vm::Bytecode>& code() const;
  [[nodiscard]] const lang::Program& program() const { return *code()->program; }
  [[nodiscard]] bool has_claim() const { return program().claim != nullptr; }
  /// The maker may outlive the file.
  [[nodiscard]] game::RulesMaker rules() const;

 private:
  std::string name_;
  std::string source_;
  mutable std::once_flag compiled_;
  mutable std::shared_ptr<const vm::Bytecode> code_;
};

}  // namespace whowins::load
