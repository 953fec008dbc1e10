#include "backend/cpp/helpers.hpp"

#include <algorithm>
#include <cassert>
#include <set>

#include "base/text.hpp"

namespace whowins::cpp {
namespace {

// Adds the names that a section refers to. Comments and members, as in `a.size()`, refer to no helper.
void add_names(std::string_view code, std::set<std::string_view>& names) {
  for (std::string_view line : split(code, '\n')) {
    line = line.substr(0, line.find("//"));
    for (std::size_t begin = 0; begin < line.size();) {
      std::size_t end = begin;
      while (end < line.size() && is_name_character(line[end])) ++end;
      if (end > begin && (begin == 0 || line[begin - 1] != '.')) names.insert(line.substr(begin, end - begin));
      begin = end + 1;
    }
  }
}

bool is_one_line(std::string_view code) { return code.find('\n') == std::string_view::npos; }

}  // namespace

Helpers::Helpers() {
  constexpr std::string_view kMark = "\n// @";
  const std::string_view source = runtime_source();
  for (std::size_t mark = source.find(kMark); mark != std::string_view::npos;) {
    const std::size_t name = mark + kMark.size();
    const std::size_t code = source.find('\n', name);
    mark = source.find(kMark, code);
    sections_.push_back({source.substr(name, code - name), trimmed(source.substr(code, mark - code))});
  }
}

std::size_t Helpers::index_of(std::string_view name) const {
  const auto found = std::ranges::find(sections_, name, &Section::name);
  assert(found != sections_.end());
  return static_cast<std::size_t>(found - sections_.begin());
}

bool Helpers::has(std::string_view name) const {
  return std::ranges::find(sections_, name, &Section::name) != sections_.end();
}

std::string_view Helpers::use(std::string_view name) {
  sections_.at(index_of(name)).is_used = true;
  return name;
}

bool Helpers::is_used(std::string_view name) const { return sections_.at(index_of(name)).is_used; }

void Helpers::redefine(std::string_view name, std::string_view definition) {
  sections_.at(index_of(name)).code = definition;
}

std::string_view Helpers::section(std::string_view name) const { return sections_.at(index_of(name)).code; }

std::string Helpers::prologue_for(std::string_view code) const {
  constexpr std::string_view kComment = "  // ";
  std::string text;
  for (const std::string_view line : split(section("prologue"), '\n')) {
    const std::size_t comment = line.find(kComment);
    const bool is_needed = comment == std::string_view::npos ||
                           code.find(line.substr(comment + kComment.size())) != std::string_view::npos;
    if (is_needed) text += concat(trimmed(line.substr(0, comment)), '\n');
  }
  return text;
}

std::string Helpers::used_definitions() const {
  // A section uses only earlier ones, so one pass from the end finds them all.
  std::set<std::string_view> mentioned;
  std::vector<std::string_view> needed;
  for (std::size_t index = index_of("epilogue"); index-- > 0;) {
    const Section& section = sections_[index];
    if (!section.is_used && !mentioned.contains(section.name)) continue;
    add_names(section.code, mentioned);
    needed.push_back(section.code);
  }
  std::ranges::reverse(needed);

  std::string text;
  for (std::size_t k = 0; k < needed.size(); ++k) {
    const bool joins_the_next = k + 1 < needed.size() && is_one_line(needed[k]) && is_one_line(needed[k + 1]);
    text += concat(needed[k], joins_the_next ? "\n" : "\n\n");
  }
  return text;
}

}  // namespace whowins::cpp
