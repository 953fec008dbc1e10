// Sets and dicts. Several names may share one, as in Python.
#pragma once

// @Set
template <class T>
class Set {
 public:
  using value_type = T;

  Set(std::initializer_list<T> members = {}) : members_(std::make_shared<std::set<T>>(members)) {}
  auto begin() const { return members_->begin(); }
  auto end() const { return members_->end(); }
  std::size_t size() const { return members_->size(); }
  vector<T> keys() const { return vector<T>(begin(), end()); }
  T first_key() const { return *begin(); }
  bool has(const T& x) const { return members_->count(x) != 0; }
  void add(const T& x) const { members_->insert(x); }
  void erase(const T& x) const { members_->erase(x); }
  void clear() const { members_->clear(); }
  Set copy() const { return of(*this); }
  auto store() const { return members_; }

  template <class S>
  static Set of(const S& items) {
    Set made;
    made.members_->insert(items.begin(), items.end());
    return made;
  }

  bool operator==(const Set& b) const { return *members_ == *b.members_; }
  bool operator!=(const Set& b) const { return !(*this == b); }
  // This only orders the members of a set of sets. It is no test for a subset.
  bool operator<(const Set& b) const { return *members_ < *b.members_; }

 private:
  std::shared_ptr<std::set<T>> members_;
};

// @Hasher
struct Hasher {
  UInt hash = 1;

  void add(Int x) {
    hash = (hash ^ x) * 0x9E3779B97F4A7C15;
    hash ^= hash >> 32;
  }

  template <class S, class = decltype(std::declval<S>().begin())>
  void add(const S& items) {
    add(len(items));
    for (const auto& x : items) add(x);
  }

  template <class... T>
  void add(const tuple<T...>& t) {
    std::apply([&](const auto&... x) { (this->add(x), ...); }, t);
  }
};

// @Dict
// A hash table that keeps the order of insertion. The entries with one hash are chained by their indices.
template <class K, class V>
class Dict {
 public:
  Dict() = default;
  explicit Dict(std::function<V()> factory) { store_->factory = std::move(factory); }
  std::size_t size() const { return store_->size; }
  bool has(const K& key) const { return link_to(key) != kEnd; }
  V at(const K& key) const { return store_->entries[link_to(key)].value; }
  K first_key() const { return store_->entries[store_->first].key; }
  K last_key() const { return store_->entries.back().key; }
  vector<K> keys() const { return column(&Entry::key); }
  vector<V> values() const { return column(&Entry::value); }
  void clear() const { *store_ = Store{store_->factory}; }
  auto store() const { return store_; }

  V get(const K& key, const V& fallback) const {
    int i = link_to(key);
    return i == kEnd ? fallback : store_->entries[i].value;
  }

  V get_or_make(const K& key) const {
    if (int i = link_to(key); i != kEnd) return store_->entries[i].value;
    return set(key, store_->factory());
  }

  V set(const K& key, V value) const {
    auto& entries = store_->entries;
    if (entries.size() == store_->heads.size()) rebuild();
    int& link = link_to(key);
    if (link != kEnd) return entries[link].value = value;
    link = entries.size();
    entries.push_back({key, value, kEnd});
    ++store_->size;
    return value;
  }

  void erase(const K& key) const {
    auto& [factory, entries, heads, first, size] = *store_;
    int& link = link_to(key);
    if (link == kEnd) return;
    link = std::exchange(entries[link].next, kErased);
    if (--size <= entries.size() / 4) return rebuild();
    while (entries.back().next == kErased) entries.pop_back();
    while (entries[first].next == kErased) ++first;
  }

  static Dict of(const K& key) {
    Dict made;
    made.set(key, V());
    return made;
  }

  Dict copy() const {
    Dict twin;
    *twin.store_ = *store_;
    return twin;
  }

  bool operator!=(const Dict& b) const { return !(*this == b); }
  bool operator==(const Dict& b) const {
    auto is_in_both = [&](const Entry& e) { return e.next == kErased || (b.has(e.key) && b.at(e.key) == e.value); };
    return size() == b.size() && std::all_of(store_->entries.begin(), store_->entries.end(), is_in_both);
  }

 private:
  static constexpr int kEnd = -1, kErased = -2;
  struct Entry {
    K key;
    V value;
    int next;
  };
  struct Store {
    std::function<V()> factory;
    vector<Entry> entries{};
    vector<int> heads{kEnd};
    std::size_t first = 0, size = 0;
  };

  // The link that leads to the key's entry, or would.
  int& link_to(const K& key) const {
    Hasher hasher;
    hasher.add(key);
    int* link = &store_->heads[hasher.hash & (store_->heads.size() - 1)];
    while (*link != kEnd && store_->entries[*link].key != key) link = &store_->entries[*link].next;
    return *link;
  }

  // Drops the erased entries, and makes room for as many again as are left.
  void rebuild() const {
    auto& [factory, entries, heads, first, size] = *store_;
    auto is_erased = [](const Entry& e) { return e.next == kErased; };
    entries.erase(std::remove_if(entries.begin(), entries.end(), is_erased), entries.end());
    std::size_t room = 4;
    while (room < 2 * size) room *= 2;
    heads.assign(room, kEnd);
    first = 0;
    for (std::size_t i = 0; i < size; ++i) entries[i].next = std::exchange(link_to(entries[i].key), i);
  }

  template <class T>
  vector<T> column(T Entry::* part) const {
    vector<T> all;
    for (const Entry& e : store_->entries) {
      if (e.next != kErased) all.push_back(e.*part);
    }
    return all;
  }

  std::shared_ptr<Store> store_ = std::make_shared<Store>();
};
