// Board games as a strong contestant would solve them: a board is the bits of a word, and a hash table holds one word
// for each position. It knows what the rule files know, which is their order of moves and their symmetries.
// Usage: baseline_bitboards GAME < INPUT, where the input is the numbers of rows and columns.
#include <algorithm>
#include <array>
#include <cstdint>
#include <iostream>
#include <string_view>
#include <vector>

namespace {

using Board = std::uint64_t;

// Remembers for keys of up to 62 bits whether the mover wins. A slot holds the key, a bit for that, and a bit that is
// always set.
class Outcomes {
 public:
  template <class Search>
  bool wins(Board key, const Search& search) {
    if (const Board known = slot_of(key); known != 0) return (known & 2) != 0;

    const bool result = search();
    if (++size_ > slots_.size() / 2) grow();
    slot_of(key) = key << 2 | (result ? 3 : 1);
    return result;
  }

 private:
  Board& slot_of(Board key) {
    auto place = static_cast<std::size_t>(key * 0x9E3779B97F4A7C15 >> (64 - bits_));
    while (slots_[place] != 0 && slots_[place] >> 2 != key) place = (place + 1) & (slots_.size() - 1);
    return slots_[place];
  }
  void grow() {
    std::vector<Board> old(std::size_t{1} << ++bits_);
    old.swap(slots_);
    for (const Board slot : old) {
      if (slot != 0) slot_of(slot >> 2) = slot;
    }
  }

  unsigned bits_ = 10;
  std::vector<Board> slots_ = std::vector<Board>(std::size_t{1} << bits_);
  std::size_t size_ = 0;
};

// Domineering or, where both players may lay a domino either way, Cram.
class Dominoes {
 public:
  Dominoes(int rows, int columns, bool is_impartial) : is_impartial_(is_impartial) {
    const auto square = [&](int row, int column) {
      const int mirrored_row = rows - 1 - row;
      const int mirrored_column = columns - 1 - column;
      const auto bit = [&](int r, int c) { return Board{1} << (r * columns + c); };
      return Images{bit(row, column), bit(mirrored_row, column), bit(row, mirrored_column),
                    bit(mirrored_row, mirrored_column)};
    };
    for (const int right : {0, 1}) {
      const int down = 1 - right;
      for (int row = 0; row + down < rows; ++row) {
        for (int column = 0; column + right < columns; ++column) {
          placings_.at(right == 1 && !is_impartial ? 1 : 0)
              .push_back(joined(square(row, column), square(row + down, column + right)));
        }
      }
    }
  }

  bool alice_wins() { return wins({}, 0); }

 private:
  using Images = std::array<Board, 4>;  // the squares of a board, and of its three mirror images

  static Images joined(const Images& a, const Images& b) {
    return {a[0] | b[0], a[1] | b[1], a[2] | b[2], a[3] | b[3]};
  }

  bool wins(const Images& covered, unsigned side) {
    return outcomes_.wins(std::ranges::min(covered) * 2 + side, [&] {
      return std::ranges::any_of(placings_.at(side), [&](const Images& domino) {
        return (covered[0] & domino[0]) == 0 && !wins(joined(covered, domino), is_impartial_ ? 0 : 1 - side);
      });
    });
  }

  bool is_impartial_;
  std::array<std::vector<Images>, 2> placings_;
  Outcomes outcomes_;
};

// A stone moves onto a neighbouring one of the other colour. The board starts chequered.
class Clobber {
 public:
  Clobber(int rows, int columns) : squares_(rows * columns) {
    for (int from = 0; from < squares_; ++from) {
      const int row = from / columns;
      const int column = from % columns;
      ((row + column) % 2 == 0 ? alices_ : bobs_) |= Board{1} << from;
      for (const auto& [down, right] : {std::array{-1, 0}, std::array{0, -1}, std::array{0, 1}, std::array{1, 0}}) {
        if (row + down < 0 || row + down >= rows || column + right < 0 || column + right >= columns) continue;
        steps_.push_back({Board{1} << from, Board{1} << (from + down * columns + right)});
      }
    }
  }

  bool alice_wins() { return wins(alices_, bobs_); }

 private:
  struct Step {
    Board from;
    Board to;
  };

  bool wins(Board mine, Board theirs) {
    return outcomes_.wins(mine << squares_ | theirs, [&] {
      return std::ranges::any_of(steps_, [&](const Step& step) {
        return (mine & step.from) != 0 && (theirs & step.to) != 0 &&
               !wins(theirs ^ step.to, mine ^ step.from ^ step.to);
      });
    });
  }

  int squares_;
  Board alices_ = 0;
  Board bobs_ = 0;
  std::vector<Step> steps_;
  Outcomes outcomes_;
};

}  // namespace

int main(int argc, char** argv) {
  const std::string_view game = argc == 2 ? argv[1] : "";
  int rows = 0;
  int columns = 0;
  std::cin >> rows >> columns;
  const bool alice_wins =
      game == "clobber" ? Clobber(rows, columns).alice_wins() : Dominoes(rows, columns, game == "cram").alice_wins();
  std::cout << (alice_wins ? "Alice\n" : "Bob\n");
}
