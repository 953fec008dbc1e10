#pragma once

#include <cstddef>
#include <numeric>
#include <vector>

namespace whowins {

/// The numbers below a size, in groups that can be joined.
class DisjointSets {
 public:
  explicit DisjointSets(std::size_t size) : above_(size) { std::iota(above_.begin(), above_.end(), 0); }

  std::size_t find(std::size_t member) {
    while (above_[member] != member) member = above_[member] = above_[above_[member]];
    return member;
  }

  /// False if the two were in one group already.
  bool join(std::size_t a, std::size_t b) {
    a = find(a);
    b = find(b);
    above_[a] = b;
    return a != b;
  }

 private:
  std::vector<std::size_t> above_;
};

}  // namespace whowins
