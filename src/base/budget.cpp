#include "base/budget.hpp"

#include <array>
#include <cstdio>
#include <utility>

#include <whowins/error.hpp>

#include "base/text.hpp"

namespace whowins {

Budget::Budget(Options options) : options_(std::move(options)) {}

void Budget::check() const {
  if (options_.cancel != nullptr && options_.cancel->load(std::memory_order_relaxed)) {
    throw Error(ErrorKind::cancelled, "interrupted");
  }
  if (options_.timeout && elapsed() >= *options_.timeout) {
    throw Error(ErrorKind::limit, concat("the time limit of ", duration_text(*options_.timeout), " was reached"));
  }
}

bool Budget::progress_is_due() {
  const Seconds now = elapsed();
  if (now < next_progress_) return false;
  next_progress_ = now + Seconds(0.2);
  return true;
}

std::string duration_text(Seconds duration) {
  std::array<char, 32> text{};
  const double seconds = duration.count();
  const int length = std::snprintf(text.data(), text.size(), seconds < 100 ? "%.3g s" : "%.0f s", seconds);
  return {text.data(), std::min(static_cast<std::size_t>(length), text.size() - 1)};
}

}  // namespace whowins
