// The table of a search whose positions are more than a few ints.
#pragma once

// @Packer
// Writes values in few bits. Two values of one type get the same words only if they are equal, and neither's words are
// the start of the other's.
class Packer {
 public:
  // The result lasts until the next call.
  template <class... T>
  static const vector<unsigned>& pack(const T&... values) {
    words.clear();
    Packer packer;
    (packer.add(values), ...);
    words.push_back(packer.pending_);
    return words;
  }

 private:
  static UInt zigzag(Int x) { return UInt(x) << 1 ^ UInt(x >> 63); }

  void put(UInt bits, int width) {
    if (width > 32) {
      put(bits >> 32, width - 32);
      bits = unsigned(bits), width = 32;
    }
    pending_ |= bits << used_;
    used_ += width;
    if (used_ < 32) return;
    words.push_back(pending_);
    pending_ >>= 32, used_ -= 32;
  }

  // Writes how many bits these are, and returns that.
  int put_width(UInt bits) {
    const int width = 64 - __builtin_clzll(bits | 1);
    put(width - 1, 6);
    return width;
  }

  void add(Int x) { put(zigzag(x), put_width(zigzag(x))); }

  template <class S, class Item = std::decay_t<decltype(*std::declval<S>().begin())>>
  void add(const S& items) {
    add(len(items));
    if constexpr (std::is_integral_v<Item>) {
      UInt any = 0;
      for (Int x : items) any |= zigzag(x);
      const int width = put_width(any);
      for (Int x : items) put(zigzag(x), width);
    } else {
      for (const Item& x : items) add(x);
    }
  }

  template <class D>
  auto add(const D& dict) -> decltype(void(dict.values())) {
    add(dict.keys());
    add(dict.values());
  }

  template <class... T>
  void add(const tuple<T...>& values) {
    std::apply([&](const auto&... x) { (this->add(x), ...); }, values);
  }

  static inline vector<unsigned> words;
  UInt pending_ = 0;
  int used_ = 0;
};

// @PackedTable
// A hash table of packed positions. Each record is an entry and then the words of its key.
template <class Entry>
class PackedTable {
 public:
  using Key = vector<unsigned>;

  Entry get(const Key& key) const {
    Entry entry = kUnknown<Entry>;
    const Slot& slot = slots_[slot_of(key, hash_of(key))];
    if (slot.key != 0) std::memcpy(static_cast<void*>(&entry), &records_[slot.key - kEntryWords], sizeof entry);
    return entry;
  }

  void set(const Key& key, const Entry& entry) {
    if (size_ > slots_.size() / 4 * 3) double_slots();
    const unsigned hash = hash_of(key);
    Slot& slot = slots_[slot_of(key, hash)];
    if (slot.key == 0) slot = {hash, add_record(key)};
    std::memcpy(&records_[slot.key - kEntryWords], &entry, sizeof entry);
  }

  void clear() {
    slots_.assign(kFirstSlots, {});
    size_ = used_ = 0;
  }

 private:
  static constexpr std::size_t kEntryWords = (sizeof(Entry) + 3) / 4, kFirstSlots = 16;
  struct Slot {
    unsigned hash, key;  // where the key starts in the records, or 0
  };

  static unsigned hash_of(const Key& key) {
    UInt hash = 0;
    for (unsigned word : key) hash = (hash ^ hash >> 32 ^ word) * 0x9E3779B97F4A7C15;
    return hash >> 32;
  }

  // No key is the start of another, so a comparison ends within the record.
  std::size_t slot_of(const Key& key, unsigned hash) const {
    for (std::size_t k = hash;; ++k) {
      const Slot& slot = slots_[k &= slots_.size() - 1];
      if (slot.key == 0) return k;
      if (slot.hash == hash && std::mismatch(key.begin(), key.end(), &records_[slot.key]).first == key.end()) return k;
    }
  }

  unsigned add_record(const Key& key) {
    const std::size_t start = used_ + kEntryWords;
    used_ = start + key.size();
    if (used_ > room_) Pages::resize(records_, room_ = used_ + used_ / 4);
    std::copy(key.begin(), key.end(), &records_[start]);
    ++size_;
    return start;
  }

  void double_slots() {
    for (const Slot& slot : std::exchange(slots_, vector<Slot>(2 * slots_.size()))) {
      if (slot.key == 0) continue;
      std::size_t k = slot.hash;
      while (slots_[k &= slots_.size() - 1].key != 0) ++k;
      slots_[k] = slot;
    }
  }

  vector<Slot> slots_ = vector<Slot>(kFirstSlots);
  Pages::Of<unsigned> records_;
  std::size_t size_ = 0, used_ = 0, room_ = 0;
};

// @LastSeen
// Remembers the values for which a table of positions is valid.
class LastSeen {
 public:
  template <class... T>
  bool changes_to(const T&... values) {
    const vector<unsigned>& now = Packer::pack(values...);
    if (now == words_) return false;
    words_ = now;
    return true;
  }

 private:
  vector<unsigned> words_;
};
