#include "solve/octal/engine.hpp"

#include <algorithm>
#include <utility>

#include "solve/octal/dense.hpp"
#include "solve/octal/sparse.hpp"

namespace whowins::octal {

Engine::Engine(HeapRules rules, Meter& meter, Tuning tuning)
    : rules_(std::move(rules)), meter_(meter), tuning_(tuning), values_(meter.memory()), next_trial_(kFirstSparseHeap) {
  // The sparse loop saves work only on splits.
  if (rules_.leaving_two.empty()) tuning_.loop = Loop::dense;
  values_.push_back(0);
}

void Engine::extend(std::size_t count) {
  constexpr std::size_t kTrialHeaps = 8;  // enough for an average, and little work if the dense loop is the slower
  for (std::size_t size = values_.size(); size < count; size = values_.size()) {
    if (size >= next_trial_) {
      run_dense(std::min(count - size, kTrialHeaps));
      next_trial_ = 2 * size;
      // The sparse loop starts ahead by half a block, so that one hard block does not end its turn.
      lead_ = std::max<Int>(lead_, 0) + dense_steps_ * Int{kBlockHeaps} / 2;
    } else if (size >= kFirstSparseHeap && prefers_sparse()) {
      run_sparse(count - size);
    } else {
      run_dense(std::min(count, next_trial_) - size);
    }
  }
}

bool Engine::prefers_sparse() const {
  return tuning_.loop == Loop::cheaper ? lead_ >= 0 : tuning_.loop == Loop::sparse;
}

void Engine::run_dense(std::size_t most) {
  const std::size_t size = values_.size();
  const UInt steps = meter_.steps();
  extend_dense(rules_, values_, most, tuning_.kernel, meter_);
  dense_steps_ = static_cast<Int>((meter_.steps() - steps) / (values_.size() - size));
}

void Engine::run_sparse(std::size_t most) {
  try {
    if (!by_value_) by_value_.emplace(meter_.memory());
    by_value_->update(rules_, values_, meter_);
  } catch (...) {
    by_value_.reset();
    throw;
  }

  const std::size_t size = values_.size();
  const UInt steps = meter_.steps();
  extend_sparse(rules_, *by_value_, values_, most, tuning_.kernel, meter_);
  lead_ += dense_steps_ * static_cast<Int>(values_.size() - size) - static_cast<Int>(meter_.steps() - steps);

  // If the sparse loop is a whole block behind, trying it again at twice the size would be a waste.
  if (lead_ < -dense_steps_ * Int{kBlockHeaps}) next_trial_ = 4 * size;
}

}  // namespace whowins::octal
