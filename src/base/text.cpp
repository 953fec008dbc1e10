#include "base/text.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <charconv>
#include <numeric>
#include <vector>

namespace whowins {
namespace {

// Counts the insertions, deletions, replacements and swaps of neighbours that turn one text into the other.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> two_above(b.size() + 1);
  std::vector<std::size_t> above(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);

  for (std::size_t i = 1; i <= a.size(); ++i) {
    two_above.swap(above);
    above.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      const bool are_swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
      if (are_swapped) row[j] = std::min(row[j], two_above[j - 2] + 1);
    }
  }
  return row.back();
}

// Returns how many bytes the UTF-8 character with this first byte has, or 0 if none starts with it.
std::size_t length_for_lead_byte(unsigned char lead) {
  if (lead < 0x80) return 1;
  if (lead < 0xC2) return 0;
  if (lead < 0xE0) return 2;
  if (lead < 0xF0) return 3;
  return lead < 0xF5 ? 4 : 0;
}

}  // namespace

void TextPart::append_to(std::string& text) const {
  const auto append_number = [&](auto number) {
    std::array<char, std::numeric_limits<UInt>::digits10 + 1> digits{};
    const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr;
    text.append(digits.data(), static_cast<std::size_t>(end - digits.data()));
  };

  switch (kind_) {
    case Kind::text: text += text_; break;
    case Kind::character: text += static_cast<char>(number_); break;
    case Kind::signed_number: append_number(static_cast<Int>(number_)); break;
    case Kind::unsigned_number: append_number(number_); break;
  }
}

std::string concat_parts(std::initializer_list<TextPart> parts) {
  std::string text;
  for (const TextPart& part : parts) part.append_to(text);
  return text;
}

std::string lowercase(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n\v\f";
  const std::size_t first = text.find_first_not_of(kSpace);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(kSpace) - first + 1);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (;;) {
    const std::size_t end = text.find(separator);
    parts.push_back(text.substr(0, end));
    if (end == std::string_view::npos) return parts;
    text.remove_prefix(end + 1);
  }
}

std::string joined(std::span<const std::string> parts, std::string_view separator) {
  std::string text;
  for (std::size_t k = 0; k < parts.size(); ++k) {
    if (k > 0) text += separator;
    text += parts[k];
  }
  return text;
}

std::string listed(std::span<const std::string> parts, std::string_view conjunction) {
  if (parts.size() < 2) return joined(parts, "");
  return concat(joined(parts.first(parts.size() - 1), ", "), ' ', conjunction, ' ', parts.back());
}

void append_utf8(std::string& text, char32_t code) {
  if (code < 0x80) {
    text += static_cast<char>(code);
    return;
  }

  // The first byte starts with a 1 for each byte of the character. Each further byte holds six bits.
  unsigned continuations = 1;
  if (code >= 0x800) ++continuations;
  if (code >= 0x10000) ++continuations;
  text += static_cast<char>(0xFF80U >> continuations | code >> 6 * continuations);
  for (unsigned k = continuations; k > 0; --k) text += static_cast<char>(0x80 | (code >> 6 * (k - 1) & 0x3F));
}

char32_t take_utf8(std::string_view& text) {
  assert(!text.empty());
  const std::size_t length = std::max<std::size_t>(utf8_length(text), 1);
  char32_t code = static_cast<unsigned char>(text[0]) & (length == 1 ? 0xFFU : 0x7FU >> length);
  for (const char c : text.substr(1, length - 1)) code = code << 6 | (static_cast<unsigned char>(c) & 0x3FU);
  text.remove_prefix(length);
  return code;
}

std::vector<std::string> characters_of(std::string_view text) {
  std::vector<std::string> characters;
  while (!text.empty()) append_utf8(characters.emplace_back(), take_utf8(text));
  return characters;
}

std::size_t utf8_length(std::string_view text) {
  if (text.empty()) return 0;
  const auto lead = static_cast<unsigned char>(text[0]);
  const std::size_t length = length_for_lead_byte(lead);
  if (length <= 1) return length;
  if (text.size() < length) return 0;
  if (!std::ranges::all_of(text.substr(1, length - 1), is_utf8_continuation)) return 0;

  const auto second = static_cast<unsigned char>(text[1]);
  const bool overlong = (lead == 0xE0 && second < 0xA0) || (lead == 0xF0 && second < 0x90);
  const bool no_character = (lead == 0xED && second >= 0xA0) || (lead == 0xF4 && second >= 0x90);
  return overlong || no_character ? 0 : length;
}

bool is_control_character(char32_t code) {
  const auto is_within = [&](char32_t first, char32_t last) { return first <= code && code <= last; };
  // After the two sets of controls come the marks of direction, with the separators of lines and paragraphs.
  return code < 0x20 || is_within(0x7F, 0x9F) || code == 0x061C || is_within(0x200E, 0x200F) ||
         is_within(0x2028, 0x202E) || is_within(0x2066, 0x2069);
}

std::string hexadecimal(std::uint32_t number, unsigned count) {
  constexpr std::string_view kDigits = "0123456789ABCDEF";
  std::string digits;
  while (count-- > 0) digits += kDigits[number >> 4 * count & 15];
  return digits;
}

std::string printable(std::string_view text) {
  std::string shown;
  for (;;) {
    // Nearly all text is plain ASCII, which is copied a run at a time.
    std::size_t plain = 0;
    while (plain < text.size() && text[plain] >= ' ' && text[plain] <= '~') ++plain;
    shown += text.substr(0, plain);
    text.remove_prefix(plain);
    if (text.empty()) return shown;

    const std::size_t length = utf8_length(text);
    const std::string_view character = text.substr(0, length);
    const char32_t code = take_utf8(text);
    if (length > 0 && !is_control_character(code)) {
      shown += character;
    } else {
      shown += length > 1 ? "\\u" + hexadecimal(code, 4) : "\\x" + hexadecimal(code, 2);
    }
  }
}

std::string printable_lines(std::string_view text) {
  std::string shown;
  for (;;) {
    std::size_t end = 0;
    while (end < text.size() && text[end] != '\n' && text[end] != '\t') ++end;
    if (end == text.size()) return shown + printable(text);

    const bool ends_in_crlf = end > 0 && text.substr(end - 1, 2) == "\r\n";
    shown += printable(text.substr(0, ends_in_crlf ? end - 1 : end));
    shown += text[end];
    text.remove_prefix(end + 1);
  }
}

std::string on_one_line(std::string_view text) {
  std::string line;
  for (const char c : printable_lines(trimmed(text))) {
    if (c == '\n') {
      line += " / ";
    } else {
      line += c == '\t' ? ' ' : c;
    }
  }
  return line;
}

std::string in_quotes(std::string_view text) {
  // With this much, a message still fits a line.
  constexpr std::size_t kMostBytes = 48;
  // The cut moves back to the start of a character, but broken UTF-8 cannot move it further than this.
  constexpr std::size_t kLeastBytes = 40;

  if (text.size() <= kMostBytes) return concat('\'', printable(text), '\'');
  std::size_t kept = kMostBytes;
  while (kept > kLeastBytes && is_utf8_continuation(text[kept])) --kept;
  return concat('\'', printable(text.substr(0, kept)), "...'");
}

std::string grouped(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

std::string wide_text(Wide number) {
  if (number >= kIntMin && number <= kIntMax) return std::to_string(static_cast<Int>(number));
  return concat(wide_text(number / 10), magnitude(static_cast<Int>(number % 10)));
}

std::string counted(std::uint64_t number, std::string_view noun) {
  return concat(grouped(number), ' ', noun, number == 1 ? "" : "s");
}

std::string byte_size(std::uint64_t bytes) {
  constexpr std::array kUnits{"KiB", "MiB", "GiB", "TiB"};
  if (bytes < 1024) return counted(bytes, "byte");

  // Afterwards `bytes` counts 1,024ths of the unit.
  std::size_t unit = 0;
  for (; unit + 1 < kUnits.size() && bytes >= 1 << 20; ++unit) bytes /= 1024;
  const std::uint64_t tenths = bytes % 1024 * 10 / 1024;
  const bool whole = tenths == 0 || bytes / 1024 >= 10;
  return concat(bytes / 1024, whole ? "" : concat('.', tenths), ' ', kUnits.at(unit));
}

std::string closest(std::string_view word, std::span<const std::string> candidates) {
  // The edit distance takes quadratic time, and nobody misspells a name that is longer than this.
  constexpr std::size_t kLongestName = 100;
  // A shorter word starts too many names to suggest any of them.
  constexpr std::size_t kShortestPrefix = 3;

  if (word.size() > kLongestName) return {};
  const std::string lower = lowercase(word);

  // About one letter in three may be wrong. The start of a name is a weaker match than any misspelling.
  const std::size_t most_edits = (word.size() + 1) / 3;
  const std::size_t distance_of_prefix = most_edits + 1;
  const std::size_t distance_of_stranger = most_edits + 2;

  std::string best;
  std::size_t least = distance_of_stranger;
  for (const std::string& candidate : candidates) {
    if (candidate.size() > kLongestName || candidate == word) continue;

    std::size_t distance = edit_distance(lower, lowercase(candidate));
    if (distance > most_edits) {
      const bool is_prefix = word.size() >= kShortestPrefix && candidate.starts_with(lower);
      distance = is_prefix ? distance_of_prefix : distance_of_stranger;
    }
    if (distance < least) {
      least = distance;
      best = candidate;
    }
  }
  return best;
}

std::string did_you_mean(std::string_view word, std::span<const std::string> candidates) {
  const std::string best = closest(word, candidates);
  return best.empty() ? "" : concat("did you mean '", best, "'?");
}

}  // namespace whowins
