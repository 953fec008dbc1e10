#include "render/diagnostic.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "render/style.hpp"

namespace whowins::render {

std::string diagnostic_text(const Diagnostic& diagnostic, std::string_view control) {
  const Location& at = diagnostic.location;
  std::string place = at.file.empty() ? "whowins" : printable(at.file);
  if (at.line != 0) place += fmt::format(":{}:{}", at.line, at.column);

  std::vector<std::string> lines{styled(Style::bold, place + ": ") + styled(Style::error, "error: ") +
                                 diagnostic.cause};
  if (!diagnostic.excerpt.empty()) {
    for (const std::string_view line : split(diagnostic.excerpt, '\n')) lines.emplace_back(line);
  }
  lines.insert(lines.end(), diagnostic.notes.begin(), diagnostic.notes.end());

  if (!diagnostic.hint.empty()) {
    lines.push_back("hint: " + diagnostic.hint);
    if (!control.empty()) lines.back() += fmt::format(" with {}", control);
  }

  std::string text = joined(lines, "\n  ") + '\n';
  for (const Diagnostic& other : diagnostic.others) text += diagnostic_text(other, "");
  return text;
}

}  // namespace whowins::render
