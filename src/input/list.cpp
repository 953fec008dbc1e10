#include "input/list.hpp"

#include "base/text.hpp"

namespace whowins::input {

unsigned ListReader::threads() const {
  // This many threads read as fast as memory delivers.
  constexpr unsigned kMostUsefulThreads = 16;
  return std::min(reader_.settings().threads, kMostUsefulThreads);
}

bool ListReader::is_worth_threads() {
  // One thread has read a shorter list before a second has paid for its start.
  constexpr std::uint64_t kLeastValues = 250'000;
  return remaining() >= kLeastValues && threads() > 1 && reader_.settings().kernel &&
         reader_.scanner().cursor().source().size();
}

bool ListReader::try_to_take(const Chunk& chunk) {
  // The last value is left to the reader, which has to know its place.
  if (!chunk.is_usable || chunk.values >= remaining() || reader_.parsed_offset() != chunk.offset) return false;
  if (!reader_.scanner().allows_clean_text()) return false;

  reader_.take_clean_text(chunk.distance, chunk.values);
  count_ += chunk.values;
  return true;
}

bool ListReader::is_at_closing_bracket() {
  if (reader_.next() != Next::close) return false;
  if (length_.value_or(count_) != count_) {
    throw reader_.scanner().error(*opened_, concat("expected a list of ", counted(length_.value_or(0), "value"),
                                                   ", found one of ", grouped(count_)));
  }
  return true;
}

Int ListReader::next_element() {
  if (reader_.next() != Next::value) {
    const std::string which = length_ ? concat(" (", grouped(count_ + 1), " of ", grouped(*length_), ')') : "";
    throw reader_.unexpected(concat(element_.what, which));
  }

  if (const std::string& label = reader_.label(); !label.empty()) {
    const bool is_allowed =
        labels_ == Labels::each && labelled_count_ == count_ && name_for(label, reader_.vocabulary().names).empty();
    if (count_ > 0 && !is_allowed) {
      throw reader_.error_ahead(concat("expected ", element_.what, ", found the label ", in_quotes(label)),
                                "a list has one label, before its first value");
    }
    ++labelled_count_;
  }

  ++count_;
  return reader_.number(element_);
}

}  // namespace whowins::input
