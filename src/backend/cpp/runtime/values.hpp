// The constants and the types that all else builds on.
#pragma once

// @UInt
using UInt = unsigned long long;

// @kMax
constexpr Int kMax = 9223372036854775807;

// @kMin
constexpr Int kMin = -9223372036854775807 - 1;

// @kInf
constexpr Int kInf = kMax;

// @None
// Where an int may be None, it is this one, which no real computation gives.
constexpr Int None = -0x7FFFFFFF4E6F6E65;

// @ALICE
constexpr Int ALICE = 1;

// @BOB
constexpr Int BOB = -1;

// @DRAW
constexpr Int DRAW = 0;

// @current_player
Int current_player = ALICE;

// @next_player
Int next_player = ALICE;

// @move_points
Int move_points = 0;

// @endless_payoff
Int endless_payoff = 0;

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
// A list that several names may share, as in Python. At both ends, it grows and shrinks in constant time.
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
  auto store() const { return store_; }

  void insert(iterator place, iterator from, iterator to) const { store_->items.insert(place, from, to); }

  void insert(iterator place, const T& x) const {
    auto& [items, removed] = *store_;
    if (place != begin()) return void(items.insert(place, x));
    if (removed == 0) items.insert(place, removed = size() / 2 + 1, x);
    items[--removed] = x;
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
