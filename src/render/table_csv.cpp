#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "render/table_formats.hpp"

namespace whowins::cli {
namespace {

// A spreadsheet runs what starts like a formula, and drops the zeros that a number starts with.
std::string csv_field(std::string text) {
  const std::string_view digits = std::string_view(text).substr(text.starts_with('-') ? 1 : 0);
  const bool is_number =
      !digits.empty() && std::ranges::all_of(digits, is_digit) && (digits[0] != '0' || digits.size() == 1);
  if (!is_number && !text.empty() && std::string_view("=+-@\t\r0").find(text[0]) != std::string_view::npos)
    text.insert(0, "'");
  if (text.find_first_of(",;\"\r\n") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char c : text) quoted += c == '"' ? "\"\"" : std::string(1, c);
  return quoted + '"';
}

std::string csv_row(std::vector<std::string> fields) {
  for (std::string& field : fields) field = csv_field(std::move(field));
  return joined(fields, ",") + '\n';
}

// A column for each axis, or else for each place in the rules that reads.
class InputColumns {
 public:
  explicit InputColumns(const analysis::Table& table) : heads_(table.axes), has_axes_(!table.axes.empty()) {
    if (has_axes_) return;
    for (const analysis::Group& group : table.groups) {
      for (const analysis::Cell& cell : group.cells) {
        for (const analysis::Reading& reading : cell.readings) add_column(reading);
      }
    }
  }

  [[nodiscard]] const std::vector<std::string>& heads() const { return heads_; }

  [[nodiscard]] std::vector<std::string> fields(const analysis::Cell& cell) const {
    std::vector<std::string> row(heads_.size());
    for (std::size_t k = 0; k < cell.coordinates.size(); ++k) row[k] = std::to_string(cell.coordinates[k]);
    if (has_axes_) return row;
    for (const analysis::Reading& reading : cell.readings) {
      std::string& field = row[column_of_.at(reading.field)];
      field += concat(field.empty() ? "" : " ",
                      reading.value.kind == Value::Kind::text ? reading.value.text : game::repr(reading.value));
    }
    return row;
  }

 private:
  void add_column(const analysis::Reading& reading) {
    if (!column_of_.emplace(reading.field, heads_.size()).second) return;
    const bool is_usable = !reading.name.empty() && std::ranges::find(heads_, reading.name) == heads_.end();
    heads_.push_back(is_usable ? reading.name
                               : concat(reading.name.empty() ? "value" : reading.name, ' ', heads_.size() + 1));
  }

  std::vector<std::string> heads_;
  bool has_axes_;
  std::map<std::uint32_t, std::size_t> column_of_;
};

}  // namespace

std::string table_as_csv(const analysis::Table& table) {
  const InputColumns inputs(table);
  std::vector<std::string> heads = inputs.heads();
  heads.insert(heads.end(), {"winner", "answer"});
  std::string text = csv_row(heads);
  for (const analysis::Group& group : table.groups) {
    for (const analysis::Cell& cell : group.cells) {
      std::vector<std::string> row = inputs.fields(cell);
      row.push_back(cell.answer ? lowercase(to_string(cell.winner().value_or(Winner::draw))) : "unknown");
      row.push_back(cell.answer ? cell.answer->text : "");
      text += csv_row(std::move(row));
    }
  }
  return text;
}

}  // namespace whowins::cli
