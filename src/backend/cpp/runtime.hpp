// The helpers of an exported program, in C++17. The build embeds this file, and `export` copies the sections that a
// program needs. A section starts at a line `// @NAME`, defines that name, and uses only the sections before it.
//
// Each helper does what the machine does, by an algorithm that is no slower, but trusts its arguments. All must be
// right with a 32-bit size_t and without __int128. None may use a macro in capitals, because a program may undefine
// those.
#pragma once

// The style is that of a contest program, where short code matters and conversions between integers stay implicit.
// NOLINTBEGIN(*-narrowing-conversions, *-identifier-naming, *-non-const-global-variables, *-explicit-*, *-c-arrays)
// NOLINTBEGIN(*-definitions-in-headers, *-implicit-bool-conversion, *-isolate-declaration, *-nodiscard, *-no-malloc)
// NOLINTBEGIN(*-signed-char-misuse, cert-str34-c, cert-err33-c, *-qualified-auto, *-unused-using-decls)
// NOLINTBEGIN(*-string-integer-assignment, *-return-braced-init-list)

// @prologue
#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <numeric>
#include <string>
#include <tuple>
#include <vector>

namespace solution {

using std::array, std::get, std::tuple, std::vector;
using namespace std::string_literals;
using Int = long long;

// @UInt
using UInt = unsigned long long;

// @kMax
constexpr Int kMax = 9223372036854775807;

// @kMin
constexpr Int kMin = -9223372036854775807 - 1;

// @ALICE
constexpr Int ALICE = 1;

// @BOB
constexpr Int BOB = -1;

// @DRAW
constexpr Int DRAW = 0;

// @first_player
Int first_player = ALICE;

// @case_number
Int case_number = 0;

// @Char
using Char = char;

// @Chars
using Chars = std::basic_string<Char>;

// @View
using View = std::basic_string_view<Char>;

// @SharedText
// A string that is copied and cut in constant time. It grows into the spare room of its buffer if it ends there.
class SharedText {
 public:
  SharedText(Chars chars = {}) : buffer_(std::make_shared<Chars>(std::move(chars))), view_(*buffer_) {}
  operator View() const { return view_; }
  auto begin() const { return view_.begin(); }
  auto end() const { return view_.end(); }
  auto size() const { return view_.size(); }
  bool empty() const { return view_.empty(); }
  const Char& operator[](Int i) const { return view_[i]; }
  Char back() const { return view_.back(); }

  SharedText substr(std::size_t from, std::size_t count = View::npos) const {
    SharedText part = *this;
    part.view_ = view_.substr(from, count);
    return part;
  }

  SharedText& operator+=(View more) {
    auto buffer = buffer_;
    std::size_t total = size() + more.size();
    bool ends_buffer = view_.data() + size() == buffer->data() + buffer->size();
    if (!ends_buffer || buffer->capacity() - buffer->size() < more.size()) {
      buffer = std::make_shared<Chars>();
      buffer->reserve(size() + total);
      *buffer += view_;
    }
    *buffer += more;
    view_ = View(*buffer).substr(buffer->size() - total);
    buffer_ = buffer;
    return *this;
  }

  friend SharedText operator+(SharedText a, const SharedText& b) { return a += b; }
  bool operator==(const SharedText& b) const { return view_ == b.view_; }
  bool operator!=(const SharedText& b) const { return view_ != b.view_; }
  bool operator<(const SharedText& b) const { return view_ < b.view_; }
  bool operator<=(const SharedText& b) const { return view_ <= b.view_; }
  bool operator>(const SharedText& b) const { return view_ > b.view_; }
  bool operator>=(const SharedText& b) const { return view_ >= b.view_; }

 private:
  std::shared_ptr<Chars> buffer_;
  View view_;
};

// @Text
using Text = Chars;

// @List
// A list that several names may share, as in Python. Its first items are removed in constant time.
template <class T>
class List {
 public:
  using value_type = T;
  using iterator = typename vector<T>::iterator;

  List(vector<T> items = {}) : store_(std::make_shared<Store>(Store{std::move(items), 0})) {}
  List(std::initializer_list<T> items) : List(vector<T>(items)) {}
  iterator begin() const { return store_->items.begin() + store_->removed; }
  iterator end() const { return store_->items.end(); }
  std::size_t size() const { return end() - begin(); }
  bool empty() const { return begin() == end(); }
  T& operator[](Int i) const { return begin()[i]; }
  T& back() const { return store_->items.back(); }
  void push_back(const T& x) const { store_->items.push_back(x); }

  template <class... Items>
  void insert(iterator place, const Items&... items) const {
    store_->items.insert(place, items...);
  }

  void erase(iterator from, iterator to) const {
    if (from == begin() && to - store_->items.begin() <= end() - to) {
      store_->removed += to - from;
    } else if (from == begin()) {
      store_->items.erase(store_->items.begin(), to);
      store_->removed = 0;
    } else {
      store_->items.erase(from, to);
    }
  }

  bool operator==(const List& b) const { return std::equal(begin(), end(), b.begin(), b.end()); }
  bool operator<(const List& b) const { return std::lexicographical_compare(begin(), end(), b.begin(), b.end()); }
  bool operator!=(const List& b) const { return !(*this == b); }
  bool operator<=(const List& b) const { return !(b < *this); }
  bool operator>(const List& b) const { return b < *this; }
  bool operator>=(const List& b) const { return !(*this < b); }

 private:
  struct Store {
    vector<T> items;
    std::size_t removed;
  };
  std::shared_ptr<Store> store_;
};

// @Unshare
// Gives every place in a value a list of its own.
struct Unshare {
  template <class T>
  static void in(T& /*plain*/) {}

  template <class T>
  static void in(List<T>& a) {
    a = vector<T>(a.begin(), a.end());
    for (T& x : a) in(x);
  }

  template <class T>
  static void in(vector<T>& a) {
    for (T& x : a) in(x);
  }

  template <class T, std::size_t N>
  static void in(array<T, N>& t) {
    for (T& x : t) in(x);
  }

  template <class... T>
  static void in(tuple<T...>& t) {
    std::apply([](auto&... x) { (Unshare::in(x), ...); }, t);
  }
};

// @len
template <class S>
Int len(const S& a) {
  return a.size();
}

// @at
// A negative index counts from the end.
template <class S>
auto& at(S&& a, Int i) {
  return a[i < 0 ? i + len(a) : i];
}

// @ascii
Text ascii(std::string_view s) { return Chars(s.begin(), s.end()); }

// @peek_char
// The next byte of the input, or -1 at its end.
int peek_char(bool takes = false) {
  static unsigned char buffer[1 << 16], *next, *end;
  if (next == end) {
    next = buffer;
    end = next + std::fread(buffer, 1, sizeof buffer, stdin);
  }
  return next == end ? -1 : takes ? *next++ : *next;
}

// @skip_spaces
// False at the end of the input.
bool skip_spaces() {
  while (peek_char() >= 0 && peek_char() <= ' ') peek_char(true);
  return peek_char() >= 0;
}

// @read_int
Int read_int() {
  skip_spaces();
  bool is_negative = peek_char() == '-';
  if (is_negative || peek_char() == '+') peek_char(true);
  UInt x = 0;
  while (peek_char() >= '0') x = x * 10 + (peek_char(true) - '0');
  return is_negative ? 0 - x : x;
}

// @read_word
Text read_word() {
  Chars word;
  for (skip_spaces(); peek_char() > ' ';) word += peek_char(true);
  return word;
}

// @read_list
vector<Int> read_list(Int n) {
  vector<Int> a(std::max(n, 0LL));
  for (Int& x : a) x = read_int();
  return a;
}

// @read_edges
vector<array<Int, 2>> read_edges(Int m) {
  vector<array<Int, 2>> edges(std::max(m, 0LL));
  for (auto& edge : edges) edge = {read_int(), read_int()};
  return edges;
}

// @print_line
void print_line(std::string_view line) {
  std::fwrite(line.data(), 1, line.size(), stdout);
  std::putchar('\n');
}

// @from_utf8
Text from_utf8(View bytes) {
  Chars text;
  for (Int byte : bytes) {
    if (byte >> 6 == 2) {
      text.back() = text.back() << 6 | (byte & 0x3F);
    } else {
      text += byte & (byte < 0x80 ? 0x7F : byte < 0xE0 ? 0x1F : byte < 0xF0 ? 0x0F : 0x07);
    }
  }
  return text;
}

// @to_utf8
std::string to_utf8(View text) {
  std::string bytes;
  for (Int code : text) {
    int more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    bytes += more == 0 ? code : (0xFF80 >> more | code >> 6 * more) & 0xFF;
    while (more-- > 0) bytes += 0x80 | (code >> 6 * more & 0x3F);
  }
  return bytes;
}

// @as_is
// Keeps the compiler from warning of a comparison that always has the same result.
Int as_is(Int x) { return x; }

// @floor_div
Int floor_div(Int a, Int b) { return a / b - (a % b != 0 && (a < 0) != (b < 0)); }

// @floor_mod
Int floor_mod(Int a, Int b) {
  Int r = b == -1 ? 0 : a % b;
  return r != 0 && (r < 0) != (b < 0) ? r + b : r;
}

// @magnitude
UInt magnitude(Int x) { return x < 0 ? 0ULL - x : x; }

// @gcd_of
Int gcd_of(Int a, Int b) { return std::gcd(magnitude(a), magnitude(b)); }

// @shifted_left
Int shifted_left(Int a, Int bits) { return bits > 63 ? 0 : UInt(a) << bits; }

// @shifted_right
Int shifted_right(Int a, Int bits) { return a >> std::min(bits, 63LL); }

// @int_pow
Int int_pow(Int base, Int exponent) {
  Int result = 1;
  for (; exponent > 0; exponent /= 2) {
    if (exponent % 2 == 1) result *= base;
    if (exponent > 1) base *= base;
  }
  return result;
}

// @mod_product
// Both factors are below the modulus, which is at most 2^63.
UInt mod_product(UInt a, UInt b, UInt m) {
  if (m >> 32 == 0) return a * b % m;
#ifdef __SIZEOF_INT128__
  return __uint128_t(a) * b % m;
#else
  UInt product = 0;
  for (; b > 0; b /= 2, a = 2 * a >= m ? 2 * a - m : 2 * a) {
    if (b % 2 == 1) product = product + a >= m ? product + a - m : product + a;
  }
  return product;
#endif
}

// @mod_pow
Int mod_pow(Int base, Int exponent, Int modulus) {
  UInt m = magnitude(modulus), x = (base < 0 ? m - magnitude(base) % m : base) % m;
  if (exponent < 0) {
    // Euclid's algorithm finds the inverse. The factors alternate in sign, so only their sizes are kept.
    UInt a = x, b = m, factor = 1, next = 0;
    bool is_negative = false;
    for (; b != 0; is_negative = !is_negative) {
      factor += a / b * next;
      a %= b;
      std::swap(a, b);
      std::swap(factor, next);
    }
    x = (is_negative ? m - factor : factor) % m;
  }
  UInt power = 1 % m;
  for (UInt e = magnitude(exponent); e > 0; e /= 2, x = mod_product(x, x, m)) {
    if (e % 2 == 1) power = mod_product(power, x, m);
  }
  return modulus < 0 && power != 0 ? power - m : power;
}

// @isqrt
Int isqrt(Int n) {
  UInt root = __builtin_sqrt(n), square = n;
  while (root * root > square) --root;
  while ((root + 1) * (root + 1) <= square) ++root;
  return root;
}

// @is_prime
// The Miller-Rabin test, with bases that decide it for 64 bits. The first four decide it for small numbers.
bool is_prime(Int n) {
  const Int bases[] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
  if (n < 2) return false;
  for (Int p : bases) {
    if (n % p == 0) return n == p;
  }
  for (Int p : bases) {
    if (n < 1681 || (p > 7 && n < 3215031751)) break;
    Int d = (n - 1) >> __builtin_ctzll(n - 1), x = mod_pow(p, d, n);
    if (x == 1) continue;
    for (; x != n - 1 && d < (n - 1) / 2; d *= 2) x = mod_product(x, x, n);
    if (x != n - 1) return false;
  }
  return true;
}

// @prime_factor
// Some prime that divides n, by trial division and then by Pollard's rho.
Int prime_factor(Int n) {
  for (Int d = 2; d < 200; ++d) {
    if (n % d == 0) return d;
  }
  for (UInt offset = 1; !is_prime(n); ++offset) {
    auto step = [&](UInt x) { return (mod_product(x, x, n) + offset) % n; };
    Int factor = 1;
    for (Int slow = 2, fast = 2; factor == 1; factor = gcd_of(slow - fast, n)) {
      slow = step(slow);
      fast = step(step(fast));
    }
    n = factor;
  }
  return n;
}

// @divisors
vector<Int> divisors(Int n) {
  vector<Int> found(n > 0, 1);
  while (n > 1) {
    Int p = prime_factor(n), without_p = len(found);
    for (; n % p == 0; n /= p) {
      for (Int k = 0; k < without_p; ++k) found.push_back(found[len(found) - without_p] * p);
    }
  }
  std::sort(found.begin(), found.end());
  return found;
}

// @bit_count
Int bit_count(Int x) { return __builtin_popcountll(magnitude(x)); }

// @bit_length
Int bit_length(Int x) { return x == 0 ? 0 : 64 - __builtin_clzll(magnitude(x)); }

// @range_size
Int range_size(Int start, Int stop, Int step) {
  if (step > 0 ? start >= stop : start <= stop) return 0;
  return ((step > 0 ? UInt(stop) - start : UInt(start) - stop) - 1) / magnitude(step) + 1;
}

// @range_item
Int range_item(Int start, Int index, Int step) { return start + UInt(index) * step; }

// @Range
// Python's range. It counts its passes, so that a step beyond the stop cannot overflow.
struct Range {
  Int value, stride;
  UInt left;

  Range(Int start, Int stop, Int step) : value(start), stride(step), left(range_size(start, stop, step)) {}
  Range begin() const { return *this; }
  Range end() const { return *this; }
  bool operator!=(const Range& /*end*/) const { return left != 0; }
  Int operator*() const { return value; }
  void operator++() { value = range_item(value, 1, stride), --left; }
};

// @range_list
vector<Int> range_list(Int start, Int stop, Int step = 1) {
  vector<Int> numbers(range_size(start, stop, step));
  for (Int k = 0; k < len(numbers); ++k) numbers[k] = range_item(start, k, step);
  return numbers;
}

// @in_range
bool in_range(Int x, Int start, Int stop, Int step = 1) {
  if (step > 0) return start <= x && x < stop && (UInt(x) - start) % step == 0;
  return stop < x && x <= start && (UInt(start) - x) % magnitude(step) == 0;
}

// @copy_of
template <class S>
auto copy_of(const S& a) {
  return vector<typename S::value_type>(a.begin(), a.end());
}

// @extend
template <class S, class More>
void extend(S&& a, const More& more) {
  for (Int i = 0, n = len(more); i < n; ++i) a.push_back(more[i]);
}

// @concatenated
template <class S>
auto concatenated(const S& a, const S& b) {
  auto both = copy_of(a);
  extend(both, b);
  return both;
}

// @repeated
template <class S>
auto repeated(const S& a, Int times) {
  vector<typename S::value_type> all;
  while (!a.empty() && times-- > 0) extend(all, a);
  return all;
}

// @filled
template <class T>
vector<T> filled(Int n, const T& x) {
  return vector<T>(std::max(n, 0LL), x);
}

// @slice_bounds
// The first index of a slice, and its length.
array<Int, 2> slice_bounds(Int n, Int start, Int stop, Int step) {
  Int low = step > 0 ? 0 : -1;
  auto place = [&](Int i) { return std::clamp(i < 0 ? i + n : i, low, low + n); };
  return {place(start), range_size(place(start), place(stop), step)};
}

// @sliced
template <class S>
auto sliced(const S& a, Int start, Int stop = kMax, Int step = 1) {
  auto [first, n] = slice_bounds(len(a), start, stop, step);
  vector<typename S::value_type> part;
  part.reserve(n);
  for (Int k = 0; k < n; ++k) part.push_back(a[first + k * step]);
  return part;
}

// @set_slice
template <class S, class More>
void set_slice(S&& a, Int start, Int stop, Int step, const More& more) {
  auto items = copy_of(more);
  auto [first, n] = slice_bounds(len(a), start, stop, step);
  if (step != 1 || n == len(items)) {
    for (Int k = 0; k < n; ++k) a[first + k * step] = items[k];
  } else {
    a.erase(a.begin() + first, a.begin() + first + n);
    a.insert(a.begin() + first, items.begin(), items.end());
  }
}

// @erase_slice
template <class S>
void erase_slice(S&& a, Int start, Int stop = kMax, Int step = 1) {
  auto [first, n] = slice_bounds(len(a), start, stop, step);
  if (step == 1) {
    a.erase(a.begin() + first, a.begin() + first + n);
    return;
  }
  Int kept = 0;
  for (Int i = 0; i < len(a); ++i) {
    bool goes = (i - first) % step == 0 && (i - first) / step >= 0 && (i - first) / step < n;
    if (!goes) std::swap(a[kept++], a[i]);
  }
  a.erase(a.begin() + kept, a.end());
}

// @pop_from
template <class S>
auto pop_from(S&& a, Int i = -1) {
  auto place = a.begin() + (i < 0 ? i + len(a) : i);
  auto x = std::move(*place);
  a.erase(place, place + 1);
  return x;
}

// @insert_at
template <class S>
void insert_at(S&& a, Int i, typename std::decay_t<S>::value_type x) {
  a.insert(a.begin() + std::clamp(i < 0 ? i + len(a) : i, 0LL, len(a)), x);
}

// @index_of
template <class S>
Int index_of(const S& a, const typename S::value_type& x, Int start = 0, Int /*end*/ = kMax) {
  start = std::clamp(start < 0 ? start + len(a) : start, 0LL, len(a));
  return std::find(a.begin() + start, a.end(), x) - a.begin();
}

// @contains
template <class S>
bool contains(const S& a, const typename S::value_type& x) {
  return std::find(a.begin(), a.end(), x) != a.end();
}

// @count_of
template <class S>
Int count_of(const S& a, const typename S::value_type& x) {
  return std::count(a.begin(), a.end(), x);
}

// @reverse_list
template <class S>
void reverse_list(S&& a) {
  std::reverse(a.begin(), a.end());
}

// @sort_list
template <class S>
void sort_list(S&& a, bool descending = false) {
  std::stable_sort(a.begin(), a.end(), [=](const auto& x, const auto& y) { return descending ? y < x : x < y; });
}

// @sorted
template <class S>
auto sorted(const S& a, bool descending = false) {
  auto result = copy_of(a);
  sort_list(result, descending);
  return result;
}

// @min_of
template <class S>
auto min_of(const S& a) {
  return *std::min_element(a.begin(), a.end());
}

// @max_of
template <class S>
auto max_of(const S& a) {
  return *std::max_element(a.begin(), a.end());
}

// @sum_of
template <class S>
Int sum_of(const S& a) {
  return std::accumulate(a.begin(), a.end(), 0LL);
}

// @xor_of
template <class S>
Int xor_of(const S& a) {
  Int total = 0;
  for (Int x : a) total ^= x;
  return total;
}

// @mex
template <class S>
Int mex(const S& a) {
  vector<char> seen(a.size() + 1);
  for (Int x : a) {
    if (0 <= x && x < len(a)) seen[x] = true;
  }
  return index_of(seen, false);
}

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

// @epilogue
}  // namespace solution

// @run_on_deep_stack
#ifdef __GLIBC__
#include <sys/resource.h>
#include <ucontext.h>
#endif

// The recursion may be deeper than the usual stack allows. Only the pages that it reaches take memory.
void run_on_deep_stack(void (*run)()) {
#ifdef __GLIBC__
  std::size_t size = 1 << 30;
  rlimit space{}, stack{};
  if (getrlimit(RLIMIT_AS, &space) == 0 && getrlimit(RLIMIT_STACK, &stack) == 0 && space.rlim_cur / 4 < size) {
    // Addresses are scarce, so it is best to let the usual stack grow, which takes none of them ahead of need.
    size = space.rlim_cur / 4;
    stack.rlim_cur = stack.rlim_max;
    if (stack.rlim_max >= size && setrlimit(RLIMIT_STACK, &stack) == 0) size = 0;
  }
  // A 32-bit process has few addresses even without a limit.
  if (sizeof size == 4) size = std::min<std::size_t>(size, 1 << 28);

  static ucontext_t outer, inner;
  static void* memory = size > 0 ? std::malloc(size) : nullptr;
  if (memory != nullptr && getcontext(&inner) == 0) {
    inner.uc_stack.ss_sp = memory;
    inner.uc_stack.ss_size = size;
    inner.uc_link = &outer;
    makecontext(&inner, run, 0);
    swapcontext(&outer, &inner);
    return;
  }
#endif
  run();
}

// @end_of_sections
// NOLINTEND(*-string-integer-assignment, *-return-braced-init-list)
// NOLINTEND(*-signed-char-misuse, cert-str34-c, cert-err33-c, *-qualified-auto, *-unused-using-decls)
// NOLINTEND(*-definitions-in-headers, *-implicit-bool-conversion, *-isolate-declaration, *-nodiscard, *-no-malloc)
// NOLINTEND(*-narrowing-conversions, *-identifier-naming, *-non-const-global-variables, *-explicit-*, *-c-arrays)
