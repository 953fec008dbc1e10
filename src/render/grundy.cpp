#include "render/grundy.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "render/json.hpp"

namespace whowins::render {

std::string grundy_text(const GrundyValues& values) {
  // So many values of one digit fit on a line.
  constexpr Int kShown = 30;
  const auto number = [](Int value) { return grouped(static_cast<UInt>(value)); };

  std::string first;
  for (Int heap = 0; heap < kShown && heap <= values.last_heap(); ++heap) first += concat(' ', values.at(heap));
  if (values.last_heap() >= kShown) first += " ...";

  std::string period = "none proved";
  if (values.period()) {
    period = fmt::format("{} from heap {}, proved", number(*values.period()), number(*values.preperiod()));
  }

  return fmt::format(
      "heaps    0 to {}\n"
      "values  {}\n"
      "largest  {}, first at heap {}\n"
      "period   {}\n",
      number(values.last_heap()), first, number(values.largest()), number(values.largest_at()), period);
}

std::string grundy_json(const GrundyValues& values) {
  return json_line({{"heaps", values.last_heap()},
                    {"preperiod", json_of(values.preperiod())},
                    {"period", json_of(values.period())},
                    {"largest", values.largest()},
                    {"largest_at", values.largest_at()}});
}

void write_grundy_list(const GrundyValues& values, Int last, GrundyList list,
                       const std::function<void(std::string_view)>& write) {
  // A piece of this size fills a pipe.
  constexpr std::size_t kPieceBytes = std::size_t{64} << 10;

  std::string piece = list == GrundyList::csv ? "heap,value\n" : "";
  // The loop ends from within, because `last` may be the largest Int.
  for (Int heap = 0;; ++heap) {
    if (list == GrundyList::csv) {
      append(piece, heap);
      piece += ',';
    }
    append(piece, values.at(heap));
    piece += '\n';
    if (heap == last) break;

    if (piece.size() >= kPieceBytes) {
      write(piece);
      piece.clear();
    }
  }
  write(piece);
}

}  // namespace whowins::render
