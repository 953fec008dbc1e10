// Ways of running that C++17 lacks.
#pragma once

// @Suspended
// A generator between two items. Its body goes on from a place, and returns the next place or -1.
template <class T>
struct Suspended {
  std::function<int(int, T&)> body;
  int place = 0;
  T item{};

  bool advance() { return place >= 0 && (place = body(place, item)) >= 0; }
};

// @Generator
template <class T>
using Generator = std::shared_ptr<Suspended<T>>;

// @make_generator
template <class T>
Generator<T> make_generator(std::function<int(int, T&)> body) {
  return std::make_shared<Suspended<T>>(Suspended<T>{std::move(body)});
}

// @Choices
// The options that the current way through the claim takes, each with the number that there are.
struct Choices {
  static inline vector<array<Int, 2>> path;
  static inline Int depth = 0;
};

// @reject
[[noreturn]] void reject() { throw Choices(); }

// @choose_index
Int choose_index(Int options) {
  if (options == 0) reject();
  if (Choices::depth == len(Choices::path)) Choices::path.push_back({0, options});
  return Choices::path[Choices::depth++][0];
}

// @choose_item
template <class S>
auto choose_item(const S& options) {
  return options[choose_index(len(options))];
}

// @choose_number
Int choose_number(Int start, Int stop, Int step = 1) {
  return range_item(start, choose_index(range_size(start, stop, step)), step);
}

// @first_way
// Runs the work again and again, each time with the next options, until nothing rejects them.
template <class Work>
auto first_way(Work work) {
  auto& path = Choices::path;
  for (path.clear();; ++path.back()[0]) {
    try {
      Choices::depth = 0;
      return work();
    } catch (const Choices&) {
      while (path.back()[0] + 1 == path.back()[1]) path.pop_back();
    }
  }
}
