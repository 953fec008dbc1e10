// What all tables of positions share, and the one for a few ints.
#pragma once

// @kUnknown
// What a table gives for a key that it lacks.
template <class Entry>
constexpr Entry kUnknown = std::numeric_limits<Entry>::min();

// @Pages
// An array from the C library, which takes memory only where it is written and can grow without being copied.
struct Pages {
  void operator()(void* memory) const { std::free(memory); }

  template <class T>
  using Of = std::unique_ptr<T[], Pages>;

  template <class T>
  static Of<T> zeros(std::size_t count) {
    return Of<T>(static_cast<T*>(std::calloc(count, sizeof(T))));
  }

  template <class T>
  static void resize(Of<T>& items, std::size_t count) {
    items.reset(static_cast<T*>(std::realloc(items.release(), count * sizeof(T))));
  }
};

// @IntTable
// Maps N ints to a signed int. It is an array that widens itself to hold its keys, or a hash table while that array
// would be mostly empty. A cell holds its entry xor kUnknown, so that new memory is an empty table.
template <int N, class Entry>
class IntTable {
 public:
  using Key = array<Int, N>;

  Entry get(const Key& key) const {
    const Entry* cell = cell_of(key);
    return (cell != nullptr ? *cell : 0) ^ kUnknown<Entry>;
  }

  [[gnu::always_inline]] void set(const Key& key, Entry entry) {
    Entry* cell = cell_of(key);
    if (cell == nullptr || (keys_ && size_ > capacity_ / 4 * 3)) {
      make_room_for(key);
      cell = cell_of(key);
    }
    if (keys_) keys_[cell - cells_.get()] = key;
    size_ += *cell == 0;
    *cell = entry ^ kUnknown<Entry>;
  }

  // A small array stays, so that many small cases need not each build it again.
  void clear() {
    if (keys_ || capacity_ * sizeof(Entry) > kSmallBytes) *this = IntTable();
    std::fill_n(cells_.get(), capacity_, 0);
    size_ = 0;
  }

 private:
  // An array of this size costs less to wipe than a few positions cost to search.
  static constexpr double kSmallBytes = 1 << 13;
  // Up to this size, which leaves room within 256 MB, speed is worth several times the memory of a hash table.
  static constexpr double kLargeBytes = 180e6, kWorthOfSpeed = 8;

  // Null if the key lies outside the array.
  Entry* cell_of(const Key& key) const {
    std::size_t cell = 0;
#pragma GCC unroll 8
    for (int k = 0; k < N; ++k) {
      const UInt offset = UInt(key[k]) - low_[k];
      if (offset >= extent_[k]) return keys_ ? slot_of(key) : nullptr;
      cell = cell * extent_[k] + offset;
    }
    return &cells_[cell];
  }

  [[gnu::noinline]] Entry* slot_of(const Key& key) const {
    UInt hash = 0;
    for (Int x : key) hash = (hash ^ hash >> 32 ^ x) * 0x9E3779B97F4A7C15;
    std::size_t slot = (hash >> 32) * capacity_ >> 32;
    while (cells_[slot] != 0 && keys_[slot] != key) slot = slot + 1 == capacity_ ? 0 : slot + 1;
    return &cells_[slot];
  }

  // Visits each key with its cell, from the last to the first.
  template <class Visit>
  void for_each(Entry* cells, Visit visit) const {
    Key key = low_;
    for (std::size_t cell = capacity_; cell-- > 0;) {
      for (int k = N - 1; !keys_ && k >= 0 && --key[k] < low_[k]; --k) key[k] += extent_[k];
      if (cells[cell] != 0) visit(keys_ ? keys_[cell] : key, cells[cell]);
    }
  }

  // The corners of an array for the old keys and this one. A side that must grow gains this fraction of the extent,
  // but does not pass 0 without need.
  array<Key, 2> corners_with(const Key& key, Int fraction) const {
    Key low = key, high = key;
    auto include = [&](const Key& other, Entry /*cell*/) {
      for (int k = 0; k < N; ++k) low[k] = std::min(low[k], other[k]), high[k] = std::max(high[k], other[k]);
    };
    if (keys_) for_each(cells_.get(), include);

    for (int k = 0; k < N && !keys_ && size_ > 0; ++k) {
      const Int gain = extent_[k] / fraction, top = low_[k] + extent_[k] - 1;
      const Int lower = key[k] < 0 ? low_[k] - gain : std::max(low_[k] - gain, 0LL);
      low[k] = key[k] < low_[k] ? std::min(key[k], lower) : low_[k];
      high[k] = key[k] > top ? std::max(key[k], top + gain) : top;
    }
    return {low, high};
  }

  // Makes this empty table an array with these corners, unless that would take more than so many bytes.
  bool span(const array<Key, 2>& corners, double most_bytes) {
    const auto& [low, high] = corners;
    double cells = 1;
    for (int k = 0; k < N; ++k) {
      // Keys near the ends of the ints are always hashed, so that no side of an array overflows as it grows.
      if (low[k] < kMin / 4 || high[k] > kMax / 4) return false;
      cells *= high[k] - low[k] + 1;
    }
    if (cells * sizeof(Entry) > most_bytes) return false;

    for (int k = 0; k < N; ++k) extent_[k] = high[k] - low[k] + 1;
    low_ = low;
    capacity_ = cells;
    return true;
  }

  [[gnu::noinline]] void make_room_for(const Key& key) {
    const std::size_t slots = 2 * size_ + 16;
    const double hashed_bytes = double(slots) * (sizeof(Key) + sizeof(Entry));
    const double most_bytes =
        std::max({kSmallBytes, hashed_bytes, std::min(kWorthOfSpeed * hashed_bytes, kLargeBytes)});

    // A side doubles if there is room for that, and else gains an eighth.
    IntTable wider;
    const bool is_array = wider.span(corners_with(key, 1), most_bytes) || wider.span(corners_with(key, 8), most_bytes);
    if (!is_array) wider.keys_ = Pages::zeros<Key>(wider.capacity_ = slots);

    // An array grows where it is. No entry moves towards the start, so none lands on one that has yet to move.
    if (is_array && !keys_ && size_ > 0) {
      Pages::resize(wider.cells_ = std::move(cells_), wider.capacity_);
      std::fill(wider.cells_.get() + capacity_, wider.cells_.get() + wider.capacity_, 0);
    } else {
      wider.cells_ = Pages::zeros<Entry>(wider.capacity_);
    }
    for_each((cells_ ? cells_ : wider.cells_).get(),
             [&](const Key& old, Entry& cell) { wider.set(old, std::exchange(cell, 0) ^ kUnknown<Entry>); });
    *this = std::move(wider);
  }

  Key low_{};
  array<UInt, N> extent_{};  // all 0 in a hash table
  Pages::Of<Entry> cells_;
  Pages::Of<Key> keys_;  // null in an array
  std::size_t capacity_ = 0, size_ = 0;
};

// @offset_in
// Where the items of `part` stand in a row in `whole`, or -1.
template <class S>
Int offset_in(const S& whole, const S& part) {
  const auto found = std::search(whole.begin(), whole.end(), part.begin(), part.end());
  return found == whole.end() && !part.empty() ? -1 : found - whole.begin();
}
