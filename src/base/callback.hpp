#pragma once

#include <concepts>
#include <utility>

namespace whowins {

template <class Signature>
class Callback;

/// A reference to a function, for a parameter that is only called before the callee returns. Unlike `std::function` it
/// never allocates, and it costs the compiler very little.
template <class Result, class... Arguments>
class Callback<Result(Arguments...)> {
 public:
  template <std::invocable<Arguments...> Function>
  Callback(const Function& function)  // NOLINT(*-explicit-*): a lambda stands for it, as for a std::function
      : function_(&function),
        // NOLINTNEXTLINE(performance-unnecessary-value-param): only some functions take an argument over
        call_([](const void* target, Arguments... arguments) -> Result {
          return (*static_cast<const Function*>(target))(std::forward<Arguments>(arguments)...);
        }) {}

  Result operator()(Arguments... arguments) const { return call_(function_, std::forward<Arguments>(arguments)...); }

 private:
  const void* function_;
  Result (*call_)(const void*, Arguments...);
};

}  // namespace whowins
