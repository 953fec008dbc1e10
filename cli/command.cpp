#include "command.hpp"

#include <algorithm>
#include <utility>

namespace whowins::cli {
namespace {

// NOLINTNEXTLINE(*-non-const-global-variables): the registrations link themselves into a list before `main`
constinit const Registration* last_registration = nullptr;

}  // namespace

Registration::Registration(const CommandHelp& help, Factory factory) noexcept
    : help_(help), factory_(factory), previous_(std::exchange(last_registration, this)) {}

std::vector<const Registration*> Registration::all() {
  std::vector<const Registration*> all;
  for (const Registration* one = last_registration; one != nullptr; one = one->previous_) all.push_back(one);

  std::ranges::sort(all, {}, [](const Registration* one) { return one->help_.rank; });
  return all;
}

}  // namespace whowins::cli
