#include "base/budget.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <utility>

#include <whowins/error.hpp>

#include "base/text.hpp"

namespace whowins {
namespace {

class ClearOnExit {
 public:
  explicit ClearOnExit(std::atomic_flag& flag) : flag_(flag) {}
  ClearOnExit(const ClearOnExit&) = delete;
  ClearOnExit& operator=(const ClearOnExit&) = delete;
  ~ClearOnExit() { flag_.clear(std::memory_order_release); }

 private:
  std::atomic_flag& flag_;
};

}  // namespace

Budget::Budget(Options options) : options_(std::move(options)) {}

void Budget::check() const {
  if (options_.cancel != nullptr && options_.cancel->load(std::memory_order_relaxed)) {
    throw Error(ErrorKind::cancelled, "interrupted");
  }
  if (options_.timeout && elapsed() >= *options_.timeout) {
    throw Error(ErrorKind::limit, concat("the time limit of ", duration_text(*options_.timeout), " was reached"));
  }
}

void Budget::report_progress(const std::function<std::string()>& describe) {
  // A person can follow about five lines a second.
  constexpr Seconds kBetweenReports{0.2};

  // No thread waits for its turn, since one line is as good as another.
  if (is_reporting_.test_and_set(std::memory_order_acquire)) return;
  const ClearOnExit turn(is_reporting_);

  const Seconds now = elapsed();
  if (now < next_progress_) return;
  next_progress_ = now + kBetweenReports;
  options_.on_progress(describe());
}

std::string duration_text(Seconds duration) {
  std::array<char, 32> text{};
  const double seconds = duration.count();
  // Three significant digits would need an exponent for a long time.
  const int length = std::snprintf(text.data(), text.size(), seconds < 100 ? "%.3g s" : "%.0f s", seconds);
  return {text.data(), std::min(static_cast<std::size_t>(length), text.size() - 1)};
}

}  // namespace whowins
