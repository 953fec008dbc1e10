// These are the instructions of the machine, which are compiled from the lowered form of a rule file.
#pragma once

#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "backend/vm/constant_use.hpp"
#include "lang/check/program.hpp"
#include "lang/ir/ir.hpp"

namespace whowins::vm {

// The comments say what each does with the operands of its `Instruction`. Those are registers unless they are called a
// number. Every jump skips the number c of instructions, which is negative for one that goes back.
enum class Op : std::uint8_t {
  move,          // a = b
  constant,      // a = the number with the low half b and the high half c
  literal,       // a = literal number b
  load_global,   // a = global number b
  store_global,  // global number b = a

  // a = b OP c
  add,
  subtract,
  multiply,
  floor_divide,
  modulo,
  power,
  bit_and,
  bit_or,
  bit_xor,
  shift_left,
  shift_right,
  minimum,
  maximum,
  add_number,  // a = b + the number c
  negate,      // a = -b
  invert,      // a = ~b
  checked,     // a = b, after the primitive of this name with the sentinels number c
  unreserved,  // likewise

  jump,
  loop,           // a jump backwards, which counts a step
  loop_counting,  // the same, after a += 1
  // Jump if a OP b.
  jump_equal,
  jump_not_equal,
  jump_less,
  jump_less_equal,
  jump_past_end,  // if a >= len(b)
  // Jump if a OP the number b.
  jump_equal_number,
  jump_not_equal_number,
  jump_less_number,
  jump_less_equal_number,
  jump_greater_number,
  jump_greater_equal_number,

  make,          // a = a sequence of the number c of registers from b
  make_result,   // the same, where the next instruction returns it
  length,        // a = len(b)
  element,       // a = b[c]
  field,         // a = b[the number c], which is known to exist
  character,     // a = chr(b)
  set_element,   // a[b] = c
  append,        // a.append(b)
  check_length,  // fails unless len(a) is the number b

  start_range,   // turns the start, stop and step from b on into a range: see `kRangeNext`
  next_number,   // if that range at b has a next number, a = that number and jump
  next_element,  // if b has an element at index b + 1, which then goes up, a = that element and jump

  call,          // a = function number c, whose frame starts at b
  call_closure,  // the same for the closure in the link register, which adds its values to the number c of arguments
  return_value,  // a
  native,        // a = native call number c, on the registers from b

  make_iterator,  // a = an iterator that holds all the number b of registers, and starts where a jump by c leads
  resume,         // a = whether the iterator below the link register gave an item, when run in the frame at b
  suspend,        // that iterator gets the item a and the first b registers, and will go on likewise
  exhaust,        // that iterator has no more items

  choose_number,   // a = each of the range at b. The registers below the number c are live
  choose_element,  // a = each element of b, likewise
  reject,
  finish,  // with the payoff a
  stop,
  note_layout,  // tells the feed of the game::Layout number a
  score,        // a
  set_turn,     // a
  turn,         // a = the mover
  value_of,     // a = the value of the position in the registers from b, with c to move
};
inline constexpr std::size_t kOps = static_cast<std::size_t>(Op::value_of) + 1;

struct Instruction {
  Op op;
  std::int32_t a;
  std::int32_t b;
  std::int32_t c;
};

/// The register below each frame says which instruction called it.
inline constexpr std::int32_t kLinkRegisters = 1;

/// A range that is being walked takes three registers in a row. Before `start_range`, the second holds its stop.
inline constexpr std::int32_t kRangeNext = 0;
inline constexpr std::int32_t kRangeCount = 1;
inline constexpr std::int32_t kRangeStep = 2;

/// A sequence that is being walked takes two, the second of which holds the next index.
inline constexpr std::int32_t kNextIndex = 1;

/// An iterator is a sequence of these two, and then the registers of its generator.
inline constexpr std::int32_t kResumesAt = 0;  // the index of an instruction, or one of the two states below
inline constexpr std::int32_t kCurrentItem = 1;
inline constexpr std::int32_t kSavedRegisters = 2;
inline constexpr Int kRunning = -1;
inline constexpr Int kExhausted = -2;

class Machine;
struct NativeCall;
/// A native is a C++ function that does the work of a primitive that is too large for an instruction.
using Native = Int (*)(Machine&, const Int* arguments, const NativeCall&);

struct NativeCall {
  Native function = nullptr;
  /// The type of the values that the function compares or prints.
  const lang::Type* type = nullptr;
  /// How many arguments it gets, for a function that takes an optional one.
  std::size_t arguments = 0;
  /// This tells the calls in the file apart. For a read, it is its key in the program's `read_sites`.
  std::uint32_t site = 0;
};

/// What a `choose` takes.
struct OptionType {
  const lang::Type* type = nullptr;
  bool is_plain_data = false;
};

struct CompiledFunction {
  std::int32_t entry = 0;  // the index of its first instruction
  std::int32_t registers = 0;
};

struct Bytecode {
  std::unique_ptr<const lang::Program> program;
  std::deque<std::deque<lang::Type>> lowered_types;  // the types that the program does not own
  std::vector<Instruction> instructions;
  std::vector<lang::Span> spans;  // one for each instruction
  std::vector<CompiledFunction> functions;
  std::vector<NativeCall> natives;
  /// These strings, tuples and lists never change, so each machine makes them only once.
  std::vector<ir::Expr> literals;
  std::vector<OptionType> option_types;  // up to the last instruction that chooses, by the index of the instruction
  std::int32_t most_registers = 0;       // of any one function

  /// Where a case can be read for its claim alone, a pruned copy of each function has an index that is this much
  /// higher. Otherwise this is 0.
  std::size_t offset_for_claim = 0;
  ConstantUse constant_use;
};

/// Throws an `Error` that shows the place if the program cannot be lowered.
std::shared_ptr<const Bytecode> compile(std::unique_ptr<const lang::Program> program);

}  // namespace whowins::vm
