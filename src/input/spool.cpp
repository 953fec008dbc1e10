#include "input/spool.hpp"

#include <algorithm>
#include <cerrno>
#include <system_error>

#include <whowins/error.hpp>

namespace whowins::input {
namespace {

Error spool_failed() {
  return {ErrorKind::io, "cannot keep the list in a temporary file: " + std::generic_category().message(errno)};
}

}  // namespace

void Spool::keep(std::uint64_t offset, std::string_view text) {
  if (offset < begin_ || offset > end_) begin_ = end_ = offset;
  text.remove_prefix(std::min<std::uint64_t>(end_ - offset, text.size()));

  if (!file_) file_.reset(std::tmpfile());
  if (!file_) throw spool_failed();
  seek(end_);
  if (std::fwrite(text.data(), 1, text.size(), file_.get()) != text.size()) throw spool_failed();
  end_ += text.size();
}

std::size_t Spool::read(std::uint64_t offset, std::span<char> bytes) {
  const std::size_t count = std::min<std::uint64_t>(bytes.size(), end_ - offset);
  seek(offset);
  if (std::fread(bytes.data(), 1, count, file_.get()) != count) throw spool_failed();
  return count;
}

void Spool::seek(std::uint64_t offset) {
  if (fseeko(file_.get(), static_cast<off_t>(offset - begin_), SEEK_SET) != 0) throw spool_failed();
}

}  // namespace whowins::input
