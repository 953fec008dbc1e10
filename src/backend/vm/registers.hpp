#pragma once

#include <cstdint>
#include <vector>

#include "lang/ir/ir.hpp"

namespace whowins::vm {

using Register = std::int32_t;

/// Lays out the frame of one function. Registers come and go like a stack, so that a callee's frame can start at its
/// arguments and a `choose` need save only those below the top. A local's register is used again after its last
/// mention.
class Registers {
 public:
  /// Gives back, when it ends, all the registers that were taken during its life.
  class Scope {
   public:
    explicit Scope(Registers& registers) : registers_(registers), top_(registers.top_) {}
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() { registers_.lower_top_to(top_); }

   private:
    Registers& registers_;
    Register top_;
  };

  /// The parameters get the first registers.
  explicit Registers(const ir::Function& function);

  /// The first of `count` registers in a row, above all that are in use.
  Register take(std::size_t count = 1);
  [[nodiscard]] Register top() const { return top_; }
  [[nodiscard]] Register frame_size() const { return frame_size_; }

  void declare(ir::Variable local);
  [[nodiscard]] Register of(ir::Variable local) const { return locals_[local.index]; }
  /// Frees the register of a local that no code after this point mentions.
  void release(ir::Variable local);

 private:
  void lower_top_to(Register top);

  std::vector<Register> locals_;
  std::vector<Register> free_;  // the gaps below the top
  Register top_ = 0;
  Register frame_size_ = 1;  // a function without a result returns its first register
};

}  // namespace whowins::vm
