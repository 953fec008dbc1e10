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

// Returns the offset up to which the reader goes alone, to learn how the list separates its values.
std::uint64_t ListReader::start_of_threads() const {
  // Brackets do not say how long their list is. One that has come this far is likely to repay the start of threads.
  constexpr std::uint64_t kBytesInBrackets = 4 * ParallelReader::kChunkBytes;
  return reader_.parsed_offset() + (opened_ ? kBytesInBrackets : kBlockBytes);
}

std::optional<Separators> ListReader::separators_for_threads() {
  if (remaining() == 0) return std::nullopt;
  Scanner& scanner = reader_.scanner();
  const std::optional<Separators> separators = scanner.clean_separators(scanner.cursor().ahead(kBlockBytes));
  // A chunk starts in the middle of a line, and cannot know what that line allows.
  return separators && separators->are_judged_by_line() ? std::nullopt : separators;
}

bool ListReader::try_to_take(const Chunk& chunk) {
  // The value with which a length runs out is left to the reader, which has to know its place.
  if (!chunk.is_usable || chunk.values >= remaining() || reader_.parsed_offset() != chunk.offset) return false;
  // Where the scanner allows any separators, it allows those of the threads: a bracket only ever comes to allow more.
  if (!reader_.scanner().clean_separators()) return false;

  reader_.take_clean_text(chunk.distance, chunk.values);
  count_ += chunk.values;
  return true;
}

// Says whether the list's own bracket closes here, and if so ends the list.
bool ListReader::find_closing_bracket() {
  if (!opened_ || reader_.next() != Next::close) return false;
  if (length_.value_or(count_) != count_) {
    throw reader_.scanner().error(*opened_, concat("expected a list of ", counted(length_.value_or(0), "value"),
                                                   ", found one of ", grouped(count_)));
  }
  end_ = count_;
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
