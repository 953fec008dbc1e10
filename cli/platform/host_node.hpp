#pragma once

#include <emscripten/val.h>

namespace whowins::cli::platform {

/// Returns the JavaScript object that does what WebAssembly cannot. Its type is `Host` in web/command/host.ts.
inline emscripten::val host() { return emscripten::val::module_property("host"); }

}  // namespace whowins::cli::platform
