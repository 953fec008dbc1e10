#include "lang/check/types.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace whowins::lang {
namespace {

struct ClassName {
  Classes bit;
  std::string_view name;
};

constexpr auto kClassNames = std::to_array<ClassName>({
    {kInt, "int"},           {kBool, "bool"},           {kInfinity, "inf"},       {kStr, "str"},
    {kList, "list"},         {kTuple, "tuple"},         {kDeque, "deque"},        {kRange, "range"},
    {kSet, "set"},           {kFrozenset, "frozenset"}, {kDict, "dict"},          {kDefaultdict, "defaultdict"},
    {kCounter, "Counter"},   {kKeys, "dict_keys"},      {kValues, "dict_values"}, {kItems, "dict_items"},
    {kFunction, "Callable"}, {kIterator, "Iterator"},   {kNone, "None"},
});

void append_type_name(std::string& name, const Type* type);

void append_container_name(std::string& name, std::string_view usual_class, const Type& type) {
  // A name is for a message, and one that fills a line is cut short.
  constexpr std::size_t kLongestName = 120;

  const std::string classes = class_names(type.own_classes());
  name += concat(classes.empty() ? usual_class : std::string_view(classes), '[');
  for (std::size_t k = 0; k < type.items.size(); ++k) {
    if (k > 0) name += ", ";
    if (name.size() > kLongestName) {
      name += "...";
      break;
    }
    append_type_name(name, type.items[k]);
  }
  name += type.is(TypeKind::list) && type.own_classes() == kTuple ? ", ...]" : "]";
}

void append_type_name(std::string& name, const Type* type) {
  while (type->merged_into != nullptr) type = type->merged_into;
  if (type->is_always_none()) {
    name += "None";
    return;
  }

  switch (type->kind) {
    case TypeKind::unknown: name += "..."; break;
    case TypeKind::number: name += type->own_classes() == kBool ? "bool" : "int"; break;
    case TypeKind::string: name += "str"; break;
    case TypeKind::list: append_container_name(name, "list", *type); break;
    case TypeKind::tuple: append_container_name(name, "tuple", *type); break;
    case TypeKind::set: append_container_name(name, "set", *type); break;
    case TypeKind::dict: append_container_name(name, "dict", *type); break;
    case TypeKind::iterator: append_container_name(name, "Iterator", *type); break;
    case TypeKind::function: name += "function"; break;
    case TypeKind::cell: append_type_name(name, type->items.front()); break;
    case TypeKind::none: name += "None"; break;
  }
  if (type->may_be(kNone)) name += " | None";
}

}  // namespace

TypeKind kind_of(Classes classes) {
  if ((classes & (kInt | kBool | kInfinity | kMixedLogic)) != 0) return TypeKind::number;
  if ((classes & kStr) != 0) return TypeKind::string;
  if ((classes & (kList | kTuple | kDeque | kRange)) != 0) return TypeKind::list;
  if ((classes & (kSet | kFrozenset)) != 0) return TypeKind::set;
  if ((classes & (kMappings | kViews)) != 0) return TypeKind::dict;
  if ((classes & kFunction) != 0) return TypeKind::function;
  return (classes & kIterator) != 0 ? TypeKind::iterator : TypeKind::unknown;
}

Classes class_named(std::string_view name) {
  const auto found = std::ranges::find(kClassNames, name, &ClassName::name);  // NOLINT(*-qualified-auto)
  return found == kClassNames.end() ? 0 : found->bit;
}

std::string class_names(Classes classes) {
  std::vector<std::string> names;
  for (const ClassName& entry : kClassNames) {
    if ((classes & entry.bit) != 0) names.emplace_back(entry.name);
  }
  return joined(names, " | ");
}

bool holds_lists(const Type& type) {
  if (type.is(TypeKind::number) || type.is(TypeKind::string) || type.is(TypeKind::none)) return false;
  return !type.is(TypeKind::tuple) ||
         std::ranges::any_of(type.items, [](const Type* item) { return holds_lists(*item); });
}

std::string type_name(const Type& type) {
  std::string name;
  append_type_name(name, &type);
  return name;
}

}  // namespace whowins::lang
