#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "backend/cpp/helpers.hpp"

namespace whowins::cpp {

/// The constants that stand for None have this name with a number.
inline constexpr std::string_view kPrefixOfNones = "None_";

/// Gives out the names of an exported program. Each is the author's, changed only if C++, its library, a helper or
/// another name in scope has a claim on it.
class Names {
 public:
  /// The names that are given out during its life are free again when it ends.
  class Scope {
   public:
    explicit Scope(Names& names) : names_(names), size_(names.in_order_.size()) {}
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope();

   private:
    Names& names_;
    std::size_t size_;
  };

  explicit Names(const Helpers& helpers) : helpers_(helpers) {}

  std::string for_variable(std::string_view wanted);
  std::string for_function(std::string_view wanted);

  /// The names given out that some system's headers may define as macros. There are too many of those to list, so the
  /// program undefines any that looks like one.
  [[nodiscard]] const std::set<std::string>& macro_like() const { return macro_like_; }

 private:
  struct Given {
    std::string name;
    std::string stem;
    int earlier_number;
  };

  const Helpers& helpers_;
  std::set<std::string> in_scope_;
  std::vector<Given> in_order_;
  std::map<std::string, int> last_numbers_;  // by stem, so that the search for a free name need not start again
  std::set<std::string> macro_like_;
};

}  // namespace whowins::cpp
