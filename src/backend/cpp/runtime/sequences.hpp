// What lists and tuples can do.
#pragma once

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
  if (step == 1) return {place(start), std::max(place(stop) - place(start), 0LL)};
  return {place(start), range_size(place(start), place(stop), step)};
}

// @sliced
template <class S>
auto sliced(const S& a, Int start, Int stop = kMax, Int step = 1) {
  auto [first, n] = slice_bounds(len(a), start, stop, step);
  using Items = vector<typename S::value_type>;
  if (step == 1) return Items(a.begin() + first, a.begin() + first + n);
  Items part;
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
  auto is_before = [=](const auto& x, const auto& y) { return descending ? y < x : x < y; };
  // Equal ints cannot be told apart, so they need no stable sort, which takes memory from the heap.
  if (std::is_integral_v<typename std::decay_t<S>::value_type>) return std::sort(a.begin(), a.end(), is_before);
  std::stable_sort(a.begin(), a.end(), is_before);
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
