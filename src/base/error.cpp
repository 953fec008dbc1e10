#include <whowins/error.hpp>

#include <utility>

#include "base/text.hpp"

namespace whowins {
namespace {

std::string with_place(const Location& place, const std::string& message) {
  if (place.file.empty()) return message;
  if (place.line == 0) return concat(place.file, ": ", message);
  return concat(place.file, ':', place.line, ':', place.column, ": ", message);
}

}  // namespace

struct Error::Details {
  ErrorKind kind;
  std::string message;
  Location location;
};

Error::Error(ErrorKind kind, const std::string& message, Location location)
    : std::runtime_error(with_place(location, message)),
      details_(std::make_shared<Details>(Details{kind, message, std::move(location)})) {}

ErrorKind Error::kind() const noexcept { return details_->kind; }
const Location& Error::location() const noexcept { return details_->location; }
const std::string& Error::message() const noexcept { return details_->message; }

}  // namespace whowins
