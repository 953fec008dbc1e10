// Picks the sections of runtime/ that an exported program needs.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace whowins::cpp {

/// The text of runtime/outline.hpp, with that of the headers that it includes. The build generates the definition.
std::string_view runtime_source();

class Helpers {
 public:
  Helpers();

  [[nodiscard]] bool has(std::string_view name) const;
  /// Notes that the program needs this helper, and gives its name.
  std::string_view use(std::string_view name);
  [[nodiscard]] bool is_used(std::string_view name) const;
  /// Gives a helper another definition, which may use those before it.
  void redefine(std::string_view name, std::string_view definition);

  /// One section, without those that it uses.
  [[nodiscard]] std::string_view section(std::string_view name) const;
  /// The start of a program whose rest is `code`, without the headers that this does not need.
  [[nodiscard]] std::string prologue_for(std::string_view code) const;
  /// The helpers that are needed, directly or by each other, each after those that it uses.
  [[nodiscard]] std::string used_definitions() const;

 private:
  struct Section {
    std::string_view name;
    std::string_view code;
    bool is_used = false;
  };

  [[nodiscard]] std::size_t index_of(std::string_view name) const;

  std::vector<Section> sections_;
};

}  // namespace whowins::cpp
