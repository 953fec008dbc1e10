// What strings can do, and values as text.
#pragma once

// @letter
Text letter(Int code) { return Chars(1, code); }

// @letters_of
vector<Text> letters_of(View s) {
  vector<Text> letters;
  for (Char c : s) letters.push_back(letter(c));
  return letters;
}

// @repeated_text
Text repeated_text(View s, Int times) {
  Chars all;
  while (!s.empty() && times-- > 0) all += s;
  return all;
}

// @sliced_text
Text sliced_text(const Text& s, Int start, Int stop = kMax, Int step = 1) {
  auto [first, n] = slice_bounds(len(s), start, stop, step);
  if (step == 1) return s.substr(first, n);
  Chars part;
  for (Int k = 0; k < n; ++k) part += s[first + k * step];
  return part;
}

// @narrow_to
// Narrows `s` to its part between the bounds. False if that would start after it ends.
bool narrow_to(View& s, Int& start, Int end) {
  if (start < 0) start = std::max(start + len(s), 0LL);
  end = end < 0 ? std::max(end + len(s), 0LL) : std::min(end, len(s));
  if (start <= end) s = s.substr(start, end - start);
  return start <= end;
}

// @find_text
Int find_text(View s, View part, Int start = 0, Int end = kMax) {
  auto i = narrow_to(s, start, end) ? s.find(part) : View::npos;
  return i == View::npos ? -1 : start + Int(i);
}

// @rfind_text
Int rfind_text(View s, View part, Int start = 0, Int end = kMax) {
  auto i = narrow_to(s, start, end) ? s.rfind(part) : View::npos;
  return i == View::npos ? -1 : start + Int(i);
}

// @has_text
bool has_text(View s, View part) { return s.find(part) != View::npos; }

// @count_text
Int count_text(View s, View part, Int start = 0, Int end = kMax) {
  if (!narrow_to(s, start, end)) return 0;
  Int n = 0;
  for (auto i = s.find(part); i != View::npos; i = s.find(part, i + part.size() + part.empty())) ++n;
  return n;
}

// @starts_with
bool starts_with(View s, View part, Int start = 0, Int end = kMax) {
  return narrow_to(s, start, end) && s.substr(0, part.size()) == part;
}

// @ends_with
bool ends_with(View s, View part, Int start = 0, Int end = kMax) {
  return narrow_to(s, start, end) && s.size() >= part.size() && s.substr(s.size() - part.size()) == part;
}

// @is_space
bool is_space(Int c) {
  if (c < 0x80) return (c >= '\t' && c <= '\r') || (c >= 0x1C && c <= ' ');
  return c == 0x85 || c == 0xA0 || c == 0x1680 || (c >= 0x2000 && c <= 0x200A) || c == 0x2028 || c == 0x2029 ||
         c == 0x202F || c == 0x205F || c == 0x3000;
}

// @is_stripped
bool is_stripped(Char c) { return is_space(c); }
bool is_stripped(Char c, View chars) { return chars.find(c) != View::npos; }

// @lstrip
template <class... Optional>
Text lstrip(const Text& s, const Optional&... chars) {
  Int i = 0;
  while (i < len(s) && is_stripped(s[i], chars...)) ++i;
  return s.substr(i);
}

// @rstrip
template <class... Optional>
Text rstrip(const Text& s, const Optional&... chars) {
  Int n = len(s);
  while (n > 0 && is_stripped(s[n - 1], chars...)) --n;
  return s.substr(0, n);
}

// @strip
template <class... Optional>
Text strip(const Text& s, const Optional&... chars) {
  return lstrip(rstrip(s, chars...), chars...);
}

// @split_at
vector<Text> split_at(const Text& s, View separator, Int most = -1) {
  vector<Text> parts;
  Int done = 0;
  for (Int i = 0; len(parts) != most && (i = find_text(s, separator, done)) >= 0; done = i + len(separator)) {
    parts.push_back(s.substr(done, i - done));
  }
  parts.push_back(s.substr(done));
  return parts;
}

// @split_words
vector<Text> split_words(const Text& s, Int most = -1) {
  vector<Text> words;
  for (Int i = 0, end = 0; i < len(s); i = end + 1) {
    for (end = i; end < len(s) && !is_space(s[end]);) ++end;
    if (end == i) continue;
    if (len(words) == most) end = len(s);
    words.push_back(s.substr(i, end - i));
  }
  return words;
}

// @joined
template <class S, class Show>
Text joined(View separator, const S& a, Show show) {
  Chars text;
  for (Int i = 0; i < len(a); ++i) (text += i == 0 ? View() : separator) += View(show(a[i]));
  return text;
}

// @join_text
template <class S>
Text join_text(View separator, const S& a) {
  return joined(separator, a, [](View s) { return s; });
}

// @parse_int
Int parse_int(View text, Int base = 10) {
  if (text.size() == 1 && text[0] <= '9') return text[0] - '0';

  std::string s;
  for (Char c : text) {
    if (c != '_' && !is_space(c)) s += c;
  }
  std::size_t sign = s[0] == '-' || s[0] == '+';
  bool is_binary = base == 2 && s.size() > sign + 2 && (s[sign + 1] | 32) == 'b';
  bool is_octal = base == 8 && s.size() > sign + 2 && (s[sign + 1] | 32) == 'o';
  if (is_binary || is_octal) s.erase(sign, 2);
  return std::strtoll(s.c_str(), nullptr, base);
}

// @binary_text
Text binary_text(Int x) {
  std::string digits = x < 0 ? "-0b" : "0b";
  for (Int k = std::max(bit_length(x), 1LL); k-- > 0;) digits += '0' + (magnitude(x) >> k & 1);
  return ascii(digits);
}

// @int_text
Text int_text(Int x) { return ascii(std::to_string(x)); }

// @extended_text
Text extended_text(Int x) { return x == kInf ? ascii("inf") : x == -kInf ? ascii("-inf") : int_text(x); }

// @bool_text
Text bool_text(bool x) { return ascii(x ? "True" : "False"); }

// @is_printable
// False for controls, format characters, spaces other than ' ', and the ranges that Unicode keeps private or empty.
bool is_printable(Int c) {
  const Int hidden[][2] = {{0, 0x1F},          {0x7F, 0xA0},       {0xAD, 0xAD},       {0x600, 0x605},
                           {0x61C, 0x61C},     {0x6DD, 0x6DD},     {0x70F, 0x70F},     {0x890, 0x891},
                           {0x8E2, 0x8E2},     {0x1680, 0x1680},   {0x180E, 0x180E},   {0x2000, 0x200F},
                           {0x2028, 0x202F},   {0x205F, 0x206F},   {0x3000, 0x3000},   {0xD800, 0xF8FF},
                           {0xFDD0, 0xFDEF},   {0xFEFF, 0xFEFF},   {0xFFF0, 0xFFFB},   {0xFFFE, 0xFFFF},
                           {0x110BD, 0x110BD}, {0x110CD, 0x110CD}, {0x13430, 0x1343F}, {0x1BCA0, 0x1BCA3},
                           {0x1D173, 0x1D17A}, {0x40000, 0xE00FF}, {0xE01F0, 0x10FFFF}};
  return std::none_of(std::begin(hidden), std::end(hidden), [&](const Int* run) { return run[0] <= c && c <= run[1]; });
}

// @append_escape
void append_escape(Chars& text, Int c) {
  text += '\\';
  if (auto named = std::string_view("\n\r\t").find(c); c < ' ' && named != View::npos) {
    text += "nrt"[named];
    return;
  }
  int width = int(c >= 0x100) + int(c >= 0x10000);
  text += "xuU"[width];
  for (int k = 2 << width; k-- > 0;) text += "0123456789abcdef"[c >> 4 * k & 15];
}

// @quoted_text
// As Python's repr.
Text quoted_text(View s) {
  Char quote = s.find('\'') != View::npos && s.find('"') == View::npos ? '"' : '\'';
  Chars text(1, quote);
  for (Char c : s) {
    if (c == quote || c == '\\') text += '\\';
    if (is_printable(c)) {
      text += c;
    } else {
      append_escape(text, c);
    }
  }
  return text + quote;
}
