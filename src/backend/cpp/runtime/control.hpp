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
