#include "lang/syntax/error_list.hpp"

#include <algorithm>
#include <utility>

namespace whowins::lang {
namespace {

// More than this would scroll the first one out of sight.
constexpr std::size_t kMostErrors = 10;

std::pair<std::uint64_t, std::uint64_t> place_of(const Diagnostic& error) {
  return {error.location.line, error.location.column};
}

}  // namespace

void ErrorList::add(const Error& error) {
  const auto place = std::ranges::lower_bound(found_, place_of(error.diagnostic()), {}, place_of);
  if (is_full() || (place != found_.end() && place_of(*place) == place_of(error.diagnostic()))) return;
  found_.insert(place, error.diagnostic());
}

bool ErrorList::is_full() const { return found_.size() == kMostErrors; }

void ErrorList::throw_if_any() const {
  if (found_.empty()) return;
  Diagnostic first = found_.front();
  first.others.assign(found_.begin() + 1, found_.end());
  throw Error(std::move(first));
}

}  // namespace whowins::lang
