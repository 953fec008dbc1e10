#include "backend/cpp/unshare.hpp"

#include "base/text.hpp"

namespace whowins::cpp {

void unshare(Unit& unit, const std::string& place, const ir::Type& type, std::vector<std::string>& lines) {
  const Representation& representation = unit.representation;
  if (type.is(ir::TypeKind::tuple)) {
    for (std::size_t k = 0; k < type.items.size(); ++k) unshare(unit, field_of(place, k), type.item(k), lines);
    return;
  }
  if (type.is_table()) lines.push_back(concat(place, " = ", place, ".copy();"));
  if (type.is(ir::TypeKind::list) && representation.is_shared(type)) {
    lines.push_back(concat(place, " = ", unit.helpers.use("copy_of"), '(', place, ");"));
  }

  const bool is_dict = type.is(ir::TypeKind::dict);
  if ((!is_dict && !type.is(ir::TypeKind::list)) || !representation.holds_shared_parts(*type.items.back())) return;
  const Names::Scope scope(unit.names);
  const std::string key = unit.names.for_variable("key");
  const std::string item = unit.names.for_variable("item");
  std::vector<std::string> body;
  if (is_dict) body.push_back(concat("auto ", item, " = ", place, ".at(", key, ");"));
  unshare(unit, item, *type.items.back(), body);
  if (is_dict) body.push_back(concat(place, ".set(", key, ", ", item, ");"));

  const std::string head = concat("for (auto& ", is_dict ? key : item, " : ", place, is_dict ? ".keys())" : ")");
  if (body.size() == 1) return lines.push_back(concat(head, ' ', body.front()));
  lines.push_back(head + " {");
  for (const std::string& line : body) lines.push_back("  " + line);
  lines.emplace_back("}");
}

}  // namespace whowins::cpp
