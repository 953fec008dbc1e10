#pragma once

#include <cstdio>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "base/integers.hpp"

namespace whowins::builtin {

/// Keeps values for later in constant memory: what does not fit goes to a temporary file.
class Spool {
 public:
  bool add(std::span<const Int> values);
  /// Hands over all values, in no particular order.
  void drain(const std::function<void(std::span<const Int>)>& take);

 private:
  struct Close {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
  };

  std::vector<Int> newest_;
  std::unique_ptr<std::FILE, Close> older_;
};

}  // namespace whowins::builtin
