// baseline_fread GAME: reads with the usual hand-written loop over a buffer that fread fills.
#include <array>

#include "contest.hpp"

namespace {

class Numbers {
 public:
  contest::Int operator()() {
    int c = next_byte();
    while (c != EOF && c < '-') c = next_byte();
    const bool negative = c == '-';
    contest::Int value = 0;
    for (c = negative ? next_byte() : c; c >= '0'; c = next_byte()) value = value * 10 + (c - '0');
    return negative ? -value : value;
  }

 private:
  int next_byte() {
    if (at_ == end_) {
      at_ = 0;
      end_ = std::fread(buffer_.data(), 1, buffer_.size(), stdin);
      if (end_ == 0) return EOF;
    }
    return buffer_[at_++];
  }

  std::array<unsigned char, 1 << 16> buffer_{};
  std::size_t at_ = 0;
  std::size_t end_ = 0;
};

}  // namespace

int main(int argc, char** argv) { return argc == 2 ? contest::solve(argv[1], Numbers()) : 2; }
