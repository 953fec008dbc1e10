#include "render/solve.hpp"

#include <array>
#include <optional>
#include <string>

#include "base/text.hpp"
#include "render/json.hpp"

namespace whowins::render {

// There can be millions of lines, so they are put together as text rather than built as objects.
void write_answers_json(const Answers& answers, const std::function<void(std::string_view)>& write) {
  // A piece of this size fills a pipe.
  constexpr std::size_t kPieceBytes = std::size_t{64} << 10;

  // Most inputs have only a few different answers, so the end of the last line with each winner is kept for the next.
  struct LineEnd {
    std::string winner_json;
    std::string_view answer;
    std::string json;
  };
  std::array<LineEnd, 4> line_ends;  // for Bob, a draw, Alice, and no known winner

  std::string piece;
  for (std::size_t index = 0; index < answers.size(); ++index) {
    const std::optional<Winner> winner = answers.winner(index);
    const std::string_view answer = answers.text(index);
    LineEnd& end = line_ends.at(winner ? static_cast<std::size_t>(static_cast<int>(*winner) + 1) : 3);
    if (end.json.empty()) end.winner_json = json_text(json_of(winner));
    if (end.json.empty() || end.answer != answer) {
      end.answer = answer;
      end.json = concat(R"(,"winner":)", end.winner_json, R"(,"answer":)", json_text(answer), "}\n");
    }

    piece += R"({"case":)";
    append(piece, index + 1);
    piece += end.json;
    if (piece.size() >= kPieceBytes) {
      write(piece);
      piece.clear();
    }
  }
  write(piece);
}

}  // namespace whowins::render
