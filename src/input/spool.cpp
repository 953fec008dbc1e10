#include "input/spool.hpp"

#include <cassert>
#include <system_error>

#include <whowins/error.hpp>

#include "base/integers.hpp"

namespace whowins::input {
namespace {

Error spool_failed(const std::system_error& error) {
  return {ErrorKind::io, "cannot keep the list in a temporary file: " + error.code().message()};
}

}  // namespace

void Spool::keep(std::uint64_t offset, std::string_view text) {
  if (offset < begin_ || offset > end_) begin_ = end_ = offset;
  const std::size_t already_kept = at_most(end_ - offset, text.size());
  text.remove_prefix(already_kept);

  try {
    if (!file_) file_ = std::make_unique<platform::TemporaryFile>();
    file_->write(end_ - begin_, text);
  } catch (const std::system_error& error) {
    throw spool_failed(error);
  }
  end_ += text.size();
}

std::size_t Spool::read(std::uint64_t offset, std::span<char> bytes) {
  assert(holds(offset));
  const std::size_t count = at_most(end_ - offset, bytes.size());
  try {
    file_->read(offset - begin_, bytes.first(count));
  } catch (const std::system_error& error) {
    throw spool_failed(error);
  }
  return count;
}

}  // namespace whowins::input
