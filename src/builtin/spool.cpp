#include "builtin/spool.hpp"

#include <cerrno>
#include <system_error>

#include <whowins/error.hpp>

namespace whowins::builtin {
namespace {

constexpr std::size_t kValuesInMemory = std::size_t{1} << 19;

Error spool_failed() {
  return {ErrorKind::io, "cannot keep the list in a temporary file: " + std::generic_category().message(errno)};
}

}  // namespace

bool Spool::add(std::span<const Int> values) {
  newest_.insert(newest_.end(), values.begin(), values.end());
  if (newest_.size() < kValuesInMemory) return true;
  if (!older_) older_.reset(std::tmpfile());
  if (!older_ || std::fwrite(newest_.data(), sizeof(Int), newest_.size(), older_.get()) != newest_.size()) {
    throw spool_failed();
  }
  newest_.clear();
  return true;
}

void Spool::drain(const std::function<void(std::span<const Int>)>& take) {
  take(newest_);
  if (!older_) return;
  if (std::fseek(older_.get(), 0, SEEK_SET) != 0) throw spool_failed();
  newest_.resize(kValuesInMemory);
  while (const std::size_t count = std::fread(newest_.data(), sizeof(Int), newest_.size(), older_.get())) {
    take(std::span(newest_).first(count));
  }
  if (std::ferror(older_.get()) != 0) throw spool_failed();
}

}  // namespace whowins::builtin
