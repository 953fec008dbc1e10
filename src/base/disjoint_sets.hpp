#pragma once

#include <cassert>
#include <cstddef>
#include <vector>

namespace whowins {

/// The numbers below a size, in groups that can be joined. Each call takes amortised logarithmic time.
class DisjointSets {
 public:
  explicit DisjointSets(std::size_t size) : parent_(size) {
    for (std::size_t member = 0; member < size; ++member) parent_[member] = member;
  }

  /// Returns the member that stands for the whole group.
  std::size_t find(std::size_t member) {
    assert(member < parent_.size());
    while (parent_[member] != member) {
      parent_[member] = parent_[parent_[member]];
      member = parent_[member];
    }
    return member;
  }

  /// Returns false if the two were in one group already.
  bool join(std::size_t a, std::size_t b) {
    a = find(a);
    b = find(b);
    parent_[a] = b;
    return a != b;
  }

 private:
  std::vector<std::size_t> parent_;
};

}  // namespace whowins
