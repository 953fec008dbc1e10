#include "input/cases.hpp"

#include "base/text.hpp"

namespace whowins::input {

CaseSequence::CaseSequence(Reader& reader, CaseFormat usual, Cases asked, std::optional<unsigned> header_values)
    : reader_(reader) {
  const CaseFormat format = asked == Cases::usual     ? usual
                            : asked == Cases::counted ? CaseFormat::counted
                                                      : CaseFormat::single;
  if (format != CaseFormat::counted) {
    if (format == CaseFormat::single) count_ = 1;
    reader_.advise_on_count = [format](bool too_few) {
      const bool likely = !too_few || format == CaseFormat::until_end;
      return likely ? Advice::counted_cases() : Advice();
    };
    return;
  }
  // A list, or a value with some other label, cannot be the count.
  const bool is_list = reader_.next() == Next::open;
  if (asked == Cases::usual && (is_list || !(reader_.label().empty() || names_a_count_of_cases(reader_.label())))) {
    count_ = 1;
    reader_.advise_on_count = [](bool too_few) { return too_few ? "" : "for several cases, put their number first"; };
    return;
  }
  if (is_list) throw reader_.unexpected("the number of cases");
  count_ = reader_.number({"the number of cases", 0});
  reader_.advise_on_count = [this, header_values, count = *count_](bool too_few) -> Advice {
    if (header_values && reader_.values_taken() != count + *header_values) {
      return too_few ? concat("the input declares ", counted(count, "case")) : std::string();
    }
    return {"if the input is one case with no count of cases before it, say so", Remedy::single_case};
  };
}

}  // namespace whowins::input
