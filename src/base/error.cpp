#include <whowins/error.hpp>

#include <utility>

#include "base/text.hpp"

namespace whowins {
namespace {

std::string message_of(const Diagnostic& diagnostic) {
  constexpr std::string_view kNextLine = "\n  ";
  std::string message = diagnostic.cause;
  if (!diagnostic.excerpt.empty()) {
    for (const std::string_view line : split(diagnostic.excerpt, '\n')) message += concat(kNextLine, line);
  }
  for (const std::string& note : diagnostic.notes) message += concat(kNextLine, note);
  if (!diagnostic.hint.empty()) message += concat(kNextLine, "hint: ", diagnostic.hint);
  return message;
}

std::string with_place(const Location& place, const std::string& message) {
  if (place.file.empty()) return message;
  if (place.line == 0) return concat(place.file, ": ", message);
  return concat(place.file, ':', place.line, ':', place.column, ": ", message);
}

}  // namespace

struct Error::Details {
  std::string message;
  Diagnostic diagnostic;
};

Error::Error(Diagnostic diagnostic)
    : std::runtime_error(with_place(diagnostic.location, message_of(diagnostic))),
      details_(std::make_shared<Details>(Details{message_of(diagnostic), std::move(diagnostic)})) {}

Error::Error(ErrorKind kind, const std::string& message, Location location)
    : Error(Diagnostic{.kind = kind, .cause = message, .location = std::move(location)}) {}

const Diagnostic& Error::diagnostic() const noexcept { return details_->diagnostic; }
ErrorKind Error::kind() const noexcept { return details_->diagnostic.kind; }
const Location& Error::location() const noexcept { return details_->diagnostic.location; }
const std::string& Error::message() const noexcept { return details_->message; }

}  // namespace whowins
