// Reading the input and printing the answers.
#pragma once

// @peek_char
// The next byte of the input, or -1 at its end.
int peek_char(bool takes = false) {
  static unsigned char buffer[1 << 16], *next, *end;
  if (next == end) {
    next = buffer;
    end = next + std::fread(buffer, 1, sizeof buffer, stdin);
  }
  return next == end ? -1 : takes ? *next++ : *next;
}

// @skip_spaces
// False at the end of the input.
bool skip_spaces() {
  while (peek_char() >= 0 && peek_char() <= ' ') peek_char(true);
  return peek_char() >= 0;
}

// @read_int
Int read_int() {
  skip_spaces();
  bool is_negative = peek_char() == '-';
  if (is_negative || peek_char() == '+') peek_char(true);
  UInt x = 0;
  while (peek_char() >= '0') x = x * 10 + (peek_char(true) - '0');
  return is_negative ? 0 - x : x;
}

// @read_word
Text read_word() {
  Chars word;
  for (skip_spaces(); peek_char() > ' ';) word += peek_char(true);
  return word;
}

// @read_list
vector<Int> read_list(Int n) {
  vector<Int> a(std::max(n, 0LL));
  for (Int& x : a) x = read_int();
  return a;
}

// @read_edges
vector<array<Int, 2>> read_edges(Int m) {
  vector<array<Int, 2>> edges(std::max(m, 0LL));
  for (auto& edge : edges) edge = {read_int(), read_int()};
  return edges;
}

// @print_line
void print_line(std::string_view line) {
  std::fwrite(line.data(), 1, line.size(), stdout);
  std::putchar('\n');
}

// @from_utf8
Text from_utf8(View bytes) {
  Chars text;
  for (Int byte : bytes) {
    if (byte >> 6 == 2) {
      text.back() = text.back() << 6 | (byte & 0x3F);
    } else {
      text += byte & (byte < 0x80 ? 0x7F : byte < 0xE0 ? 0x1F : byte < 0xF0 ? 0x0F : 0x07);
    }
  }
  return text;
}

// @read_any_word
Text read_any_word() { return read_word(); }

// @read_choice
// A choice may be several words. One that is the start of a longer one ends its line.
template <class S>
Text read_choice(const S& choices) {
  Chars chosen(View{read_any_word()});
  auto goes_on = [&](View longer) { return longer.substr(0, chosen.size() + 1) == chosen + Char(' '); };
  while (std::any_of(choices.begin(), choices.end(), goes_on)) {
    while (peek_char() == ' ' || peek_char() == '\t') peek_char(true);
    auto is_chosen = [&](View choice) { return choice == View(chosen); };
    if (peek_char() <= ' ' && std::any_of(choices.begin(), choices.end(), is_chosen)) break;
    (chosen += ' ') += View(read_any_word());
  }
  return chosen;
}

// @to_utf8
std::string to_utf8(View text) {
  std::string bytes;
  for (Int code : text) {
    int more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    bytes += more == 0 ? code : (0xFF80 >> more | code >> 6 * more) & 0xFF;
    while (more-- > 0) bytes += 0x80 | (code >> 6 * more & 0x3F);
  }
  return bytes;
}
