#include "solve/octal/engine.hpp"

#include <algorithm>
#include <utility>

#include "solve/octal/dense.hpp"
#include "solve/octal/sparse.hpp"

namespace whowins::octal {

Engine::Engine(HeapRules rules, Meter& meter, Tuning tuning)
    : rules_(std::move(rules)), meter_(meter), tuning_(tuning), values_(meter.memory()), next_trial_(kFirstSparseHeap) {
  if (rules_.leaving_two.empty()) tuning_.loop = Loop::dense;
  values_.push_back(0);
}

void Engine::extend(std::size_t count) {
  constexpr std::size_t kTrialHeaps = 8;
  for (std::size_t size = values_.size(); size < count; size = values_.size()) {
    if (size >= next_trial_) {
      run_dense(std::min(count - size, kTrialHeaps));
      next_trial_ = 2 * size;
      lead_ = std::max<Int>(lead_, 0) + dense_steps_ * Int{kBlockHeaps} / 2;  // one hard block should not end it
    } else if (size >= kFirstSparseHeap &&
               (tuning_.loop == Loop::cheaper ? lead_ >= 0 : tuning_.loop == Loop::sparse)) {
      run_sparse(count - size);
    } else {
      run_dense(std::min(count, next_trial_) - size);
    }
  }
}

void Engine::run_dense(std::size_t most) {
  const std::size_t size = values_.size();
  const UInt steps = meter_.steps();
  extend_dense(rules_, values_, most, tuning_.kernel, meter_);
  dense_steps_ = static_cast<Int>((meter_.steps() - steps) / (values_.size() - size));
}

void Engine::run_sparse(std::size_t most) {
  try {
    (census_ ? *census_ : census_.emplace(meter_.memory())).update(rules_, values_, meter_);
  } catch (...) {
    census_.reset();
    throw;
  }
  const std::size_t size = values_.size();
  const UInt steps = meter_.steps();
  extend_sparse(rules_, *census_, values_, most, tuning_.kernel, meter_);
  lead_ += dense_steps_ * static_cast<Int>(values_.size() - size) - static_cast<Int>(meter_.steps() - steps);
  if (lead_ < -dense_steps_ * Int{kBlockHeaps}) next_trial_ = 4 * size;  // so far behind that a trial soon is a waste
}

}  // namespace whowins::octal
