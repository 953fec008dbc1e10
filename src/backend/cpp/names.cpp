#include "backend/cpp/names.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace whowins::cpp {
namespace {

// In these lists every name has a space on both sides.
constexpr std::string_view kKeywords =
    " alignas alignof and_eq asm auto bitand bitor bool case catch char char8_t char16_t char32_t co_await co_return"
    " co_yield compl concept const const_cast consteval constexpr constinit contract_assert decltype default delete do"
    " double dynamic_cast enum explicit export extern false float friend goto inline int long mutable namespace new"
    " noexcept not_eq nullptr operator or_eq private protected public register reinterpret_cast requires short signed"
    " sizeof static static_assert static_cast struct switch template this thread_local throw true typedef typeid"
    " typename typeof union unsigned using virtual void volatile wchar_t xor xor_eq ";

// The macros that the program itself needs or that cannot be undefined, and the other names that it declares.
constexpr std::string_view kTakenByProgram =
    " stdin stdout stderr NULL std array get tuple vector Int solution Position Game Visit turn_passes turn_stays"
    " game_ends ";

// The macros in small letters of the common C libraries and compilers, apart from those with the prefixes below.
constexpr std::string_view kSmallMacros =
    " alloca assert errno environ far getc getchar getwc getwchar i386 linux major makedev max min minor mips near"
    " offsetof putc putchar putwc putwchar sparc strdupa strndupa sun unix ";
constexpr std::array<std::string_view, 17> kMacroPrefixes{"be16",  "be32",  "be64", "le16",     "le32",   "le64",
                                                          "htobe", "htole", "hton", "pthread_", "sched_", "ntoh",
                                                          "sa_",   "si_",   "va_",  "timer",    "st_"};

// Argument-dependent lookup would find these templates of the library beside a function of the rules.
constexpr std::string_view kLibraryFunctions =
    " accumulate addressof adjacent_difference adjacent_find advance all_of any_of apply as_const begin binary_search"
    " bind bind1st bind2nd bind_front bind_back mem_fn mem_fun mem_fun_ref not1 not2 not_fn ptr_fun get_deleter"
    " cbegin cend clamp copy copy_backward copy_if copy_n count count_if crbegin cref crend data destroy destroy_at"
    " distance empty end equal equal_range erase erase_if exchange fill fill_n find find_end find_first_of find_if"
    " for_each format forward forward_as_tuple gcd generate getline includes inner_product inserter invoke iota"
    " is_heap is_partitioned is_permutation is_sorted iter_swap lcm lerp lower_bound make_heap make_pair make_tuple max"
    " max_element merge midpoint min min_element minmax minmax_element mismatch move next next_permutation none_of"
    " nth_element partial_sort partial_sum partition pop_heap prev prev_permutation print push_heap quoted rbegin "
    "reduce"
    " ref remove remove_if rend replace reverse rotate sample search set_difference set_intersection set_union"
    " shift_left shift_right shuffle size sort sort_heap ssize stable_sort stod stof stoi stol stoll stoul stoull swap"
    " tie to_array to_string transform tuple_cat unique upper_bound visit ";

bool is_listed(std::string_view list, std::string_view name) {
  return list.find(concat(' ', name, ' ')) != std::string_view::npos;
}

bool looks_like_macro(std::string_view name) {
  // No system defines a macro of one or two capitals in the headers that the program includes.
  constexpr std::size_t kShortestMacro = 3;
  const bool is_capitalised = name.front() >= 'A' && name.front() <= 'Z';
  const auto is_prefix = [&](std::string_view prefix) { return name.starts_with(prefix); };
  return (is_capitalised && name.size() >= kShortestMacro) || is_listed(kSmallMacros, name) ||
         std::ranges::any_of(kMacroPrefixes, is_prefix) || name.ends_with("_l") || name.ends_with("_unlocked");
}

}  // namespace

Names::Scope::~Scope() {
  for (; names_.in_order_.size() > size_; names_.in_order_.pop_back()) {
    const Given& given = names_.in_order_.back();
    names_.in_scope_.erase(given.name);
    names_.last_numbers_[given.stem] = given.earlier_number;
  }
}

std::string Names::for_variable(std::string_view wanted) {
  std::string stem(wanted);
  // The names that the compiler makes up have a mark that no author can write.
  std::erase_if(stem, [](char c) { return c == '\'' || c == '.' || c == '<' || c == '>'; });
  std::ranges::replace_if(stem, [](char c) { return !is_name_character(c); }, 'x');
  // A leading underscore may belong to the implementation.
  if ((stem.size() > 1 && stem.front() == '_') || stem.starts_with(kPrefixOfNones)) stem.insert(0, "v");

  const auto is_reserved = [&](std::string_view name) {
    return is_listed(kKeywords, name) || is_listed(kTakenByProgram, name) || helpers_.has(name);
  };
  if (is_reserved(stem)) stem += '_';

  int& number = last_numbers_[stem];
  const int earlier_number = number;
  std::string name;
  do {
    name = ++number == 1 ? stem : concat(stem, number);
  } while (in_scope_.contains(name) || is_reserved(name));

  in_scope_.insert(name);
  in_order_.push_back({name, stem, earlier_number});
  if (looks_like_macro(name)) macro_like_.insert(name);
  return name;
}

std::string Names::for_function(std::string_view wanted) {
  return for_variable(is_listed(kLibraryFunctions, wanted) ? concat(wanted, '_') : wanted);
}

}  // namespace whowins::cpp
