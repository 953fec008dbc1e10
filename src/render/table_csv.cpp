#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "base/text.hpp"
#include "game/value.hpp"
#include "render/table.hpp"
#include "render/table_parts.hpp"

namespace whowins::render {
namespace {

// A spreadsheet runs what starts like a formula, and drops the zeros that a number starts with.
bool spreadsheet_would_change(std::string_view text) {
  const std::string_view digits = text.substr(text.starts_with('-') ? 1 : 0);
  const bool is_plain_number =
      !digits.empty() && std::ranges::all_of(digits, is_digit) && (digits[0] != '0' || digits.size() == 1);
  return !is_plain_number && text.find_first_of("=+-@\t\r0") == 0;
}

std::string csv_field(std::string text) {
  if (spreadsheet_would_change(text)) text.insert(0, "'");
  if (text.find_first_of(",;\"\r\n") == std::string::npos) return text;

  std::string quoted = "\"";
  for (const char c : text) {
    if (c == '"') quoted += '"';
    quoted += c;
  }
  return quoted + '"';
}

std::string csv_row(std::vector<std::string> fields) {
  for (std::string& field : fields) field = csv_field(std::move(field));
  return joined(fields, ",") + '\n';
}

// An input has a column for each axis, or else for each place in the rules that reads.
class InputColumns {
 public:
  explicit InputColumns(const OutcomeTable& table) : heads_(table.axes), has_axes_(!table.axes.empty()) {
    if (has_axes_) return;
    for (const Group& group : table.groups) {
      for (const Cell& cell : group.cells) {
        for (const Reading& reading : cell.readings) add_column(reading);
      }
    }
  }

  [[nodiscard]] const std::vector<std::string>& heads() const { return heads_; }

  [[nodiscard]] std::vector<std::string> fields(const Cell& cell) const {
    std::vector<std::string> row(heads_.size());
    if (has_axes_) {
      std::ranges::transform(cell.coordinates, row.begin(), [](Int value) { return std::to_string(value); });
      return row;
    }

    for (const Reading& reading : cell.readings) {
      std::string& field = row[column_of_field_.at(reading.field)];
      if (!field.empty()) field += ' ';
      field += reading.value.kind == Value::Kind::text ? reading.value.text : game::repr(reading.value);
    }
    return row;
  }

 private:
  void add_column(const Reading& reading) {
    const bool is_new = column_of_field_.try_emplace(reading.field, heads_.size()).second;
    if (!is_new) return;

    if (!reading.name.empty() && std::ranges::find(heads_, reading.name) == heads_.end()) {
      heads_.push_back(reading.name);
    } else {
      heads_.push_back(fmt::format("{} {}", reading.name.empty() ? "value" : reading.name, heads_.size() + 1));
    }
  }

  std::vector<std::string> heads_;
  bool has_axes_;
  std::map<std::uint32_t, std::size_t> column_of_field_;
};

}  // namespace

std::string table_csv(const OutcomeTable& table) {
  const InputColumns inputs(table);
  std::vector<std::string> heads = inputs.heads();
  heads.insert(heads.end(), {"winner", "answer"});

  std::string text = csv_row(heads);
  for (const Group& group : table.groups) {
    for (const Cell& cell : group.cells) {
      std::vector<std::string> row = inputs.fields(cell);
      row.push_back(cell.winner ? lowercase(to_string(*cell.winner)) : "unknown");
      row.push_back(cell.answer);
      text += csv_row(std::move(row));
    }
  }
  return text;
}

}  // namespace whowins::render
