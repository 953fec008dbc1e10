#include "backend/vm/registers.hpp"

#include <algorithm>

namespace whowins::vm {

Registers::Registers(const ir::Function& function) : locals_(function.locals.size()) {
  for (std::size_t index = 0; index < function.parameters; ++index) locals_[index] = take();
}

Register Registers::take(std::size_t count) {
  const Register first = top_;
  top_ += static_cast<Register>(count);
  frame_size_ = std::max(frame_size_, top_);
  return first;
}

void Registers::declare(ir::Variable local) {
  if (free_.empty()) {
    locals_[local.index] = take();
  } else {
    locals_[local.index] = free_.back();
    free_.pop_back();
  }
}

void Registers::release(ir::Variable local) { free_.push_back(of(local)); }

void Registers::lower_top_to(Register top) {
  top_ = top;
  std::erase_if(free_, [&](Register gap) { return gap >= top; });
}

}  // namespace whowins::vm
