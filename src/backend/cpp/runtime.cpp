#include "backend/cpp/runtime.hpp"

#include <algorithm>
#include <vector>

#include "base/text.hpp"

namespace whowins::emit {
namespace {

// Each helper follows a line with its name, and uses only those before it.
constexpr std::string_view kHelpers = R"helpers(
@ALICE
constexpr Int ALICE = 1;
@BOB
constexpr Int BOB = -1;
@DRAW
constexpr Int DRAW = 0;
@first_player
Int first_player = ALICE;
@case_number
Int case_number = 0;
@List
// A list that several names may share, as in Python.
template <class T>
struct List {
  using value_type = T;
  std::shared_ptr<vector<T>> items;
  List(vector<T> values = {}) : items(std::make_shared<vector<T>>(std::move(values))) {}
  List(std::initializer_list<T> values) : List(vector<T>(values)) {}
  auto begin() const { return items->begin(); }
  auto end() const { return items->end(); }
  auto size() const { return items->size(); }
  bool empty() const { return items->empty(); }
  T& operator[](Int i) const { return (*items)[i]; }
  T& back() const { return items->back(); }
  void push_back(const T& x) const { items->push_back(x); }
  template <class... A> void insert(A... a) const { items->insert(a...); }
  template <class... A> void erase(A... a) const { items->erase(a...); }
  bool operator==(const List& b) const { return *items == *b.items; }
  bool operator!=(const List& b) const { return *items != *b.items; }
  bool operator<(const List& b) const { return *items < *b.items; }
  bool operator<=(const List& b) const { return *items <= *b.items; }
  bool operator>(const List& b) const { return *items > *b.items; }
  bool operator>=(const List& b) const { return *items >= *b.items; }
};
@unshare
// Gives every place in a value a list of its own.
inline void unshare(Int&) {}
inline void unshare(string&) {}
template <class T> void unshare(vector<T>& a);
template <class T> void unshare(List<T>& a);
template <class... T> void unshare(tuple<T...>& t) { std::apply([](auto&... x) { (unshare(x), ...); }, t); }
template <class T> void unshare(vector<T>& a) { for (T& x : a) unshare(x); }
template <class T> void unshare(List<T>& a) { a = List<T>(*a.items), unshare(*a.items); }
@peek_char
char input_buffer[1 << 16], *input_next, *input_end;

int peek_char() {
  if (input_next == input_end) {
    input_next = input_buffer;
    input_end = input_next + std::fread(input_buffer, 1, sizeof input_buffer, stdin);
  }
  return input_next == input_end ? EOF : (unsigned char)*input_next;
}
@skip_spaces
// False at the end of the input.
bool skip_spaces() {
  while (peek_char() != EOF && peek_char() <= ' ') ++input_next;
  return peek_char() != EOF;
}
@read_int
Int read_int() {
  skip_spaces();
  bool negative = peek_char() == '-';
  if (negative || peek_char() == '+') ++input_next;
  unsigned long long x = 0;
  while (peek_char() >= '0') x = x * 10 + (*input_next++ - '0');
  return negative ? 0 - x : x;
}
@read_word
string read_word() {
  string word;
  for (skip_spaces(); peek_char() > ' ';) word += *input_next++;
  return word;
}
@read_list
vector<Int> read_list(Int n) {
  vector<Int> a(n);
  for (Int& x : a) x = read_int();
  return a;
}
@read_edges
vector<tuple<Int, Int>> read_edges(Int m) {
  vector<tuple<Int, Int>> edges(m);
  for (auto& [u, v] : edges) u = read_int(), v = read_int();
  return edges;
}
@print_line
void print_line(const string& line) {
  std::fwrite(line.data(), 1, line.size(), stdout);
  std::putchar('\n');
}
@len
template <class S>
Int len(const S& a) { return a.size(); }
@at
// A negative index counts from the end.
template <class S>
auto& at(S&& a, Int i) { return a[i < 0 ? i + len(a) : i]; }
@floor_div
Int floor_div(Int a, Int b) { return a / b - (a % b != 0 && (a < 0) != (b < 0)); }
@floor_mod
Int floor_mod(Int a, Int b) {
  Int r = b == -1 ? 0 : a % b;
  return r != 0 && (r < 0) != (b < 0) ? r + b : r;
}
@div_mod
tuple<Int, Int> div_mod(Int a, Int b) { return {floor_div(a, b), floor_mod(a, b)}; }
@shifted_left
Int shifted_left(Int a, Int bits) { return bits > 63 ? 0 : (unsigned long long)a << bits; }
@shifted_right
Int shifted_right(Int a, Int bits) { return a >> std::min(bits, 63LL); }
@int_pow
Int int_pow(Int base, Int exponent) {
  Int result = 1;
  for (; exponent > 0; exponent /= 2) {
    if (exponent % 2 == 1) result *= base;
    if (exponent > 1) base *= base;
  }
  return result;
}
@mod_pow
Int mod_pow(Int base, Int exponent, Int m) {
  if (exponent < 0) {
    Int a = floor_mod(base, std::abs(m)), b = std::abs(m), x = 1, y = 0;
    while (b != 0) x -= a / b * y, a %= b, std::swap(a, b), std::swap(x, y);
    base = x, exponent = -exponent;
  }
  Int result = 1;
  for (; exponent > 0; exponent /= 2, base = (__int128)base * base % m) {
    if (exponent % 2 == 1) result = (__int128)result * base % m;
  }
  return floor_mod(result, m);
}
@isqrt
Int isqrt(Int n) {
  unsigned long long root = __builtin_sqrt(n), square = n;
  while (root * root > square) --root;
  while ((root + 1) * (root + 1) <= square) ++root;
  return root;
}
@is_prime
// Miller-Rabin, with bases that are enough for 64 bits.
bool is_prime(Int n) {
  const Int bases[] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
  if (n < 2) return false;
  for (Int p : bases) {
    if (n % p == 0) return n == p;
  }
  for (Int p : bases) {
    Int d = (n - 1) >> __builtin_ctzll(n - 1), x = mod_pow(p, d, n);
    if (x == 1) continue;
    for (; x != n - 1 && d < (n - 1) / 2; d *= 2) x = (__int128)x * x % n;
    if (x != n - 1) return false;
  }
  return true;
}
@divisors
vector<Int> divisors(Int n) {
  vector<Int> found;
  for (Int d = 1; d <= n / d; ++d) {
    if (n % d == 0) found.push_back(d);
  }
  for (Int k = len(found) - 1; k >= 0; --k) {
    if (n / found[k] != found[k]) found.push_back(n / found[k]);
  }
  return found;
}
@bit_count
Int bit_count(Int x) { return __builtin_popcountll(x < 0 ? 0ULL - x : x); }
@bit_length
Int bit_length(Int x) { return x == 0 ? 0 : 64 - __builtin_clzll(x < 0 ? 0ULL - x : x); }
@binary_text
string binary_text(Int x) {
  string digits = x < 0 ? "-0b" : "0b";
  for (Int k = std::max(bit_length(x), 1LL); k-- > 0;) digits += '0' + ((x < 0 ? 0ULL - x : x) >> k & 1);
  return digits;
}
@parse_int
Int parse_int(string s, Int base = 10) {
  s.erase(std::remove_if(s.begin(), s.end(), [](char c) { return c == '_' || c <= ' '; }), s.end());
  std::size_t sign = s[0] == '-' || s[0] == '+';
  int letter = s.size() > sign + 2 && s[sign] == '0' ? s[sign + 1] | 32 : 0;
  Int marked = letter == 'b' ? 2 : letter == 'o' ? 8 : letter == 'x' ? 16 : 0;
  if (marked != 0 && (base == 0 || base == marked)) base = marked, s.erase(sign, 2);
  return std::strtoll(s.c_str(), nullptr, base == 0 ? 10 : base);
}
@ascii
string ascii(Int code) {
  if (code > 127) std::fputs("chr() is beyond ASCII\n", stderr), std::exit(1);
  return string(1, code);
}
@range_size
Int range_size(Int from, Int to, Int step) {
  if (step > 0) return from < to ? (to - from - 1) / step + 1 : 0;
  return from > to ? (from - to - 1) / -step + 1 : 0;
}
@in_range
bool in_range(Int x, Int from, Int to, Int step) {
  return (step > 0 ? from <= x && x < to : to < x && x <= from) && (x - from) % step == 0;
}
@copy_of
template <class S>
auto copy_of(const S& a) { return vector<typename S::value_type>(a.begin(), a.end()); }
@items_of
template <class T, class... Parts>
vector<T> items_of(const tuple<Parts...>& t) {
  return std::apply([](const auto&... x) { return vector<T>{x...}; }, t);
}
@letters_of
vector<string> letters_of(const string& s) {
  vector<string> letters;
  for (char c : s) letters.emplace_back(1, c);
  return letters;
}
@extend
template <class S, class More>
void extend(S&& a, const More& more) {
  for (Int i = 0, n = len(more); i < n; ++i) a.push_back(more[i]);
}
@concatenated
template <class S>
auto concatenated(const S& a, const S& b) {
  auto both = copy_of(a);
  extend(both, b);
  return both;
}
@repeated
template <class S>
S repeated(const S& a, Int times) {
  S result;
  while (!a.empty() && times-- > 0) extend(result, a);
  return result;
}
@filled
template <class T>
vector<T> filled(Int n, const T& x) { return vector<T>(std::max(n, 0LL), x); }
@kOpen
constexpr Int kOpen = -9223372036854775807 - 1;  // a bound that is left out
@slice_bounds
// The first index of a slice and its length.
tuple<Int, Int> slice_bounds(Int n, Int from, Int to, Int step) {
  Int low = step > 0 ? 0 : -1, high = low + n;
  auto place = [&](Int i, Int end) { return i == kOpen ? end : std::clamp(i < 0 ? i + n : i, low, high); };
  from = place(from, step > 0 ? low : high);
  return {from, range_size(from, place(to, step > 0 ? high : low), step)};
}
@sliced
template <class S>
S sliced(const S& a, Int from, Int to = kOpen, Int step = 1) {
  auto [first, n] = slice_bounds(len(a), from, to, step);
  S part;
  for (Int k = 0; k < n; ++k) part.push_back(a[first + k * step]);
  return part;
}
@assign_slice
template <class S, class More>
void assign_slice(const More& more, S&& a, Int from, Int to = kOpen, Int step = 1) {
  auto values = copy_of(more);
  auto [first, n] = slice_bounds(len(a), from, to, step);
  if (step == 1) {
    a.erase(a.begin() + first, a.begin() + first + n);
    a.insert(a.begin() + first, values.begin(), values.end());
  } else {
    for (Int k = 0; k < n; ++k) a[first + k * step] = values[k];
  }
}
@erase_slice
template <class S>
void erase_slice(S&& a, Int from, Int to = kOpen, Int step = 1) {
  auto [first, n] = slice_bounds(len(a), from, to, step);
  Int kept = 0;
  for (Int i = 0; i < len(a); ++i) {
    if (!in_range(i, first, first + n * step, step)) std::swap(a[kept++], a[i]);
  }
  a.erase(a.begin() + kept, a.end());
}
@pop_from
template <class S>
auto pop_from(S&& a, Int i = -1) {
  auto x = at(a, i);
  a.erase(a.begin() + (i < 0 ? i + len(a) : i));
  return x;
}
@insert_at
template <class S>
void insert_at(S&& a, Int i, typename std::decay_t<S>::value_type x) {
  a.insert(a.begin() + std::clamp(i < 0 ? i + len(a) : i, 0LL, len(a)), x);
}
@index_of
template <class S>
Int index_of(const S& a, const typename S::value_type& x, Int from = 0) {
  from = std::clamp(from < 0 ? from + len(a) : from, 0LL, len(a));
  return std::find(a.begin() + from, a.end(), x) - a.begin();
}
@contains
template <class S>
bool contains(const S& a, const typename S::value_type& x) { return std::find(a.begin(), a.end(), x) != a.end(); }
@count_of
template <class S>
Int count_of(const S& a, const typename S::value_type& x) { return std::count(a.begin(), a.end(), x); }
@remove_first
template <class S>
void remove_first(S&& a, const typename std::decay_t<S>::value_type& x) { a.erase(a.begin() + index_of(a, x)); }
@reverse_list
template <class S>
void reverse_list(S&& a) { std::reverse(a.begin(), a.end()); }
@sort_list
template <class S>
void sort_list(S&& a, bool descending = false) {
  std::stable_sort(a.begin(), a.end(), [=](const auto& x, const auto& y) { return descending ? y < x : x < y; });
}
@sorted
template <class S>
auto sorted(const S& a, bool descending = false) {
  auto result = copy_of(a);
  sort_list(result, descending);
  return result;
}
@min_of
template <class S>
auto min_of(const S& a, const typename S::value_type& if_empty = {}) {
  return a.empty() ? if_empty : *std::min_element(a.begin(), a.end());
}
@max_of
template <class S>
auto max_of(const S& a, const typename S::value_type& if_empty = {}) {
  return a.empty() ? if_empty : *std::max_element(a.begin(), a.end());
}
@sum_of
template <class S>
Int sum_of(const S& a) {
  Int sum = 0;
  for (Int x : a) sum += x;
  return sum;
}
@xor_of
template <class S>
Int xor_of(const S& a) {
  Int sum = 0;
  for (Int x : a) sum ^= x;
  return sum;
}
@mex
template <class S>
Int mex(const S& a) {
  vector<char> seen(a.size() + 1);
  for (Int x : a) {
    if (0 <= x && x < len(a)) seen[x] = true;
  }
  return index_of(seen, false);
}
@window_of
// Narrows `s` to its part between the bounds. False if that would start after it ends.
bool window_of(std::string_view& s, Int& from, Int to) {
  if (from < 0) from = std::max(from + len(s), 0LL);
  to = to < 0 ? std::max(to + len(s), 0LL) : std::min(to, len(s));
  if (from <= to) s = s.substr(from, to - from);
  return from <= to;
}
@find_text
Int find_text(std::string_view s, const string& part, Int from = 0, Int to = 1LL << 62) {
  Int i = window_of(s, from, to) ? Int(s.find(part)) : -1;
  return i < 0 ? -1 : from + i;
}
@rfind_text
Int rfind_text(std::string_view s, const string& part, Int from = 0, Int to = 1LL << 62) {
  Int i = window_of(s, from, to) ? Int(s.rfind(part)) : -1;
  return i < 0 ? -1 : from + i;
}
@has_text
bool has_text(const string& s, const string& part) { return s.find(part) != string::npos; }
@count_text
Int count_text(std::string_view s, const string& part, Int from = 0, Int to = 1LL << 62) {
  if (!window_of(s, from, to)) return 0;
  Int n = 0;
  for (auto i = s.find(part); i != s.npos; i = s.find(part, i + std::max(len(part), 1LL))) ++n;
  return n;
}
@starts_with
bool starts_with(std::string_view s, const vector<string>& parts, Int from = 0, Int to = 1LL << 62) {
  auto fits = [&](const string& part) { return s.substr(0, part.size()) == part; };
  return window_of(s, from, to) && std::any_of(parts.begin(), parts.end(), fits);
}
@ends_with
bool ends_with(std::string_view s, const vector<string>& parts, Int from = 0, Int to = 1LL << 62) {
  auto fits = [&](const string& part) { return s.size() >= part.size() && s.substr(s.size() - part.size()) == part; };
  return window_of(s, from, to) && std::any_of(parts.begin(), parts.end(), fits);
}
@kSpaces
const string kSpaces = " \t\n\v\f\r\x1c\x1d\x1e\x1f";
@lstrip
string lstrip(string s, const string& chars = kSpaces) { return s.erase(0, s.find_first_not_of(chars)); }
@rstrip
string rstrip(string s, const string& chars = kSpaces) { return s.erase(s.find_last_not_of(chars) + 1); }
@strip
string strip(const string& s, const string& chars = kSpaces) { return lstrip(rstrip(s, chars), chars); }
@replaced
string replaced(const string& s, const string& from, const string& to, Int most = -1) {
  string result;
  std::size_t done = 0;
  for (auto i = s.find(from); i != s.npos && most-- != 0; i = s.find(from, done + from.empty())) {
    result += s.substr(done, i - done) + to;
    done = i + from.size();
  }
  return result + s.substr(done);
}
@split_at
vector<string> split_at(const string& s, const string& separator, Int most = -1) {
  vector<string> parts;
  std::size_t done = 0;
  for (auto i = s.find(separator); i != s.npos && most-- != 0; i = s.find(separator, done)) {
    parts.push_back(s.substr(done, i - done));
    done = i + separator.size();
  }
  parts.push_back(s.substr(done));
  return parts;
}
@split_words
vector<string> split_words(const string& s, Int most = -1) {
  vector<string> words;
  for (auto i = s.find_first_not_of(kSpaces); i != s.npos;) {
    auto end = most-- == 0 ? s.npos : s.find_first_of(kSpaces, i);
    words.push_back(s.substr(i, end - i));
    i = s.find_first_not_of(kSpaces, end);
  }
  return words;
}
@joined
template <class S, class Show>
string joined(const string& separator, const S& a, Show show) {
  string text;
  for (Int i = 0; i < len(a); ++i) (text += i == 0 ? "" : separator) += show(a[i]);
  return text;
}
@join_text
template <class S>
string join_text(const string& separator, const S& a) {
  return joined(separator, a, [](const string& s) { return s; });
}
@int_text
string int_text(Int x) { return std::to_string(x); }
@bool_text
string bool_text(bool x) { return x ? "True" : "False"; }
@quoted_text
string quoted_text(const string& s) {
  char quote = has_text(s, "'") && !has_text(s, "\"") ? '"' : '\'';
  string text(1, quote);
  for (unsigned char c : s) {
    if (c == quote || c == '\\') text += '\\';
    if (c >= ' ' && c != 127) text += c;
    else if (c == '\n' || c == '\r' || c == '\t') text += c == '\n' ? "\\n" : c == '\r' ? "\\r" : "\\t";
    else text += string("\\x") + "01234567"[c / 16] + "0123456789abcdef"[c % 16];
  }
  return text + quote;
}
)helpers";

}  // namespace

bool is_helper(std::string_view name) { return kHelpers.find(concat("\n@", name, '\n')) != std::string_view::npos; }

bool mentions(std::string_view code, std::string_view name) {
  for (std::size_t at = 0; at < code.size();) {
    const std::size_t begin = at++;
    const char first = code[begin];
    if (first == '"' || first == '\'') {
      while (at < code.size() && code[at] != first) at += code[at] == '\\' ? 2U : 1U;
      ++at;
    } else if (code.substr(begin, 2) == "//") {
      at = code.find('\n', at);
    } else if (is_name_character(first)) {
      while (at < code.size() && is_name_character(code[at])) ++at;
      if (code.substr(begin, at - begin) == name && (begin == 0 || code[begin - 1] != '.')) return true;
    }
  }
  return false;
}

std::string helpers_for(std::string_view code) {
  std::string used;
  for (std::string_view rest = kHelpers; rest.size() > 1;) {
    const std::size_t begin = rest.rfind("\n@") + 2;
    const std::size_t end = rest.find('\n', begin);
    const std::string_view name = rest.substr(begin, end - begin);
    if (mentions(code, name) || mentions(used, name)) {
      const bool is_one_of_several = used.starts_with("constexpr") && rest.substr(end + 1).starts_with("constexpr");
      used.insert(0, concat(rest.substr(end + 1), is_one_of_several ? "" : "\n"));
    }
    rest = rest.substr(0, begin - 1);
  }
  return used;
}

}  // namespace whowins::emit
