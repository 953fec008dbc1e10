#include "input/cases.hpp"

#include "base/text.hpp"

namespace whowins::input {
namespace {

CaseFormat chosen_format(CaseFormat usual, Cases asked) {
  switch (asked) {
    case Cases::usual: return usual;
    case Cases::counted: return CaseFormat::counted;
    case Cases::single: return CaseFormat::single;
  }
  return usual;  // A caller of the library has cast some other number to `Cases`.
}

}  // namespace

CaseSequence::CaseSequence(Reader& reader, CaseFormat usual, Cases asked, std::optional<unsigned> header_values,
                           CaseCount allowed)
    : reader_(reader) {
  const CaseFormat format = chosen_format(usual, asked);
  if (format != CaseFormat::counted) {
    if (format == CaseFormat::single) count_ = 1;
    // No count would show that `1,500` is one case and not two.
    if (format == CaseFormat::until_end) reader_.follow_grouped_numbers();
    reader_.advise_on_count = [format](Miscount miscount) {
      const bool may_have_count = miscount == Miscount::too_many || format == CaseFormat::until_end;
      return may_have_count ? Advice::counted_cases() : Advice();
    };
    return;
  }

  // A list, or a value with some other label, cannot be the count.
  const bool is_list = reader_.next() == Next::open;
  const bool has_other_label = !reader_.label().empty() && !names_a_count_of_cases(reader_.label());
  if (asked == Cases::usual && (is_list || has_other_label)) {
    count_ = 1;
    reader_.advise_on_count = [](Miscount miscount) {
      return miscount == Miscount::too_many ? "for several cases, put their number first" : "";
    };
    return;
  }

  if (is_list) throw reader_.unexpected("the number of cases");
  count_ = reader_.number({"the number of cases", allowed.least, allowed.most});
  reader_.advise_on_count = [this, header_values, count = *count_](Miscount miscount) -> Advice {
    const bool may_be_one_case = !header_values || reader_.values_taken() == count + *header_values;
    if (may_be_one_case) {
      return {"if the input is one case with no count of cases before it, say so", Remedy::single_case};
    }
    return miscount == Miscount::too_few ? concat("the input declares ", counted(count, "case")) : std::string();
  };
}

}  // namespace whowins::input
