#include "lang/syntax/source_file.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"

namespace whowins::lang {
namespace {

std::size_t characters_in(std::string_view text) {
  return text.size() - static_cast<std::size_t>(std::ranges::count_if(text, is_utf8_continuation));
}

std::size_t line_start(std::string_view text, std::size_t offset) {
  const std::size_t line_end = text.substr(0, offset).rfind('\n');
  return line_end == std::string_view::npos ? 0 : line_end + 1;
}

// A tab becomes one space, so that the caret below the line stands in the right place.
std::string as_shown(std::string_view text) {
  std::string spaced(text);
  std::ranges::replace(spaced, '\t', ' ');
  return printable(spaced);
}

}  // namespace

SourceFile::SourceFile(std::string name, std::string_view text) : name_(std::move(name)) {
  if (text.size() > kLargestRuleFile) {
    throw Error(ErrorKind::rules, concat("a rule file may have up to ", byte_size(kLargestRuleFile)), {name_, 1, 1});
  }

  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());

  text_.reserve(text.size());
  while (!text.empty()) {
    const std::size_t length = text.starts_with("\r\n") ? 2 : utf8_length(text);
    if (length == 0 || text[0] == '\0') {
      const auto here = static_cast<std::uint32_t>(text_.size());
      throw error({here, here}, concat("this is not UTF-8 text (byte ", printable(text.substr(0, 1)), ')'),
                  "save the rule file as UTF-8");
    }
    text_ += text[0] == '\r' ? "\n" : text.substr(0, length);
    text.remove_prefix(length);
  }
}

Location SourceFile::locate(Span span) const {
  const std::string_view before = text().substr(0, span.begin);
  return {name_, 1 + static_cast<std::uint64_t>(std::ranges::count(before, '\n')),
          1 + characters_in(before.substr(line_start(before, span.begin)))};
}

std::string SourceFile::excerpt(Span span) const {
  // Of a very long line, only this many bytes on each side of the place are shown.
  constexpr std::size_t kMargin = 100;

  const std::size_t margin_start = span.begin > kMargin ? span.begin - kMargin : 0;
  std::size_t first = std::max(line_start(text(), span.begin), margin_start);
  std::size_t last = std::min({text().find('\n', span.begin), text_.size(), span.begin + kMargin});
  while (first < span.begin && is_utf8_continuation(text_[first])) ++first;
  while (last < text_.size() && is_utf8_continuation(text_[last])) ++last;

  const auto shown = [&](std::size_t from, std::size_t to) { return as_shown(text().substr(from, to - from)); };
  const std::size_t before = characters_in(shown(first, span.begin));
  const std::size_t marked = characters_in(shown(span.begin, std::clamp<std::size_t>(span.end, span.begin, last)));
  const std::string marks = concat(std::string(before, ' '), '^', std::string(marked > 0 ? marked - 1 : 0, '~'));

  const std::string number = std::to_string(locate(span).line);
  return concat(number, " | ", shown(first, last), '\n', std::string(number.size(), ' '), " | ", marks);
}

Error SourceFile::error(Span span, std::string_view cause, std::string_view hint) const {
  return Error({.kind = ErrorKind::rules,
                .cause = std::string(cause),
                .location = locate(span),
                .end = locate({span.end, span.end}),
                .excerpt = excerpt(span),
                .hint = std::string(hint)});
}

}  // namespace whowins::lang
