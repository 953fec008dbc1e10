// The one function that the page's worker calls.
#include <emscripten/bind.h>

#include "session.hpp"

namespace whowins::web {
namespace {

std::string call(const std::string& request, std::string input, const emscripten::val& on_progress) {
  static Session session;
  return session.answer(request, std::move(input), [&](std::string_view line) { on_progress(std::string(line)); });
}

}  // namespace

// NOLINTNEXTLINE(cert-err58-cpp, *-use-anonymous-namespace, *-non-const-global-variables): these are in the macro
EMSCRIPTEN_BINDINGS(playground) { emscripten::function("call", call); }

}  // namespace whowins::web
