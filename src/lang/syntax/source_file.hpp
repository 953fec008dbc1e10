#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <whowins/error.hpp>

namespace whowins::lang {

/// No rules come near this size, and with it every offset fits a `Span`.
inline constexpr std::size_t kLargestRuleFile = std::size_t{1} << 20;

/// A range of bytes in a rule file.
struct Span {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
};

/// The text of a rule file, and the errors that point into it.
class SourceFile {
 public:
  /// Drops a byte-order mark and makes every line end a line feed. Throws if the text is too large or not UTF-8.
  SourceFile(std::string name, std::string_view text);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] std::string_view text() const { return text_; }
  [[nodiscard]] std::string_view text(Span span) const { return text().substr(span.begin, span.end - span.begin); }
  [[nodiscard]] Location locate(Span span) const;

  /// Makes an error of the kind `rules` that shows the span.
  [[nodiscard]] Error error(Span span, std::string_view cause, std::string_view hint = {}) const;
  /// Returns the source line, and below it a line with a caret under the span.
  [[nodiscard]] std::string excerpt(Span span) const;

 private:
  std::string name_;
  std::string text_;
};

}  // namespace whowins::lang
