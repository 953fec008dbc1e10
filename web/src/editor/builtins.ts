// What the editor says of the names that rule files have beyond Python's. docs/rule-files.md is the full account, and a
// test holds this list to it.

export interface Entry {
  name: string;
  /** This is empty for a constant. */
  parameters: string;
  help: string;
}

function entries(table: Record<string, string>): Entry[] {
  return Object.entries(table).map(([signature, help]) => {
    const name = signature.replace(/\(.*/, "");
    return { name, parameters: signature.slice(name.length), help };
  });
}

export const BUILT_INS = entries({
  "read(lo, hi)": "In start: reads an int from lo to hi.",
  "read_list(n, lo, hi, distinct=False)": "In start: reads a list of n ints, each from lo to hi.",
  "read_permutation(n)": "In start: reads the numbers 1 to n, in any order.",
  "read_word(letters, min_len, max_len)": "In start: reads a string of these ASCII characters.",
  "read_choice(words)": "In start: reads one of these strings.",
  "read_edges(n, m)": "In start: reads a list of m pairs of vertices from 1 to n.",
  "read_tree(n)": "In start: reads the n - 1 edges of a tree, as pairs.",
  "end_line()": "In start: ends a line in the inputs that whowins writes.",
  "stop()": 'In start, with CASES = "eof": what was just read ends the input.',
  "limit_sum(n, most)": "In start: rejects the input if n, summed over all cases, is more than most.",
  "endless(payoff)": "In start: sets Alice's payoff for play that never ends.",
  "show_as(function)": "In start: names a function that takes a position and returns the rows of its board.",
  "choose(options)": "Gives each option in turn. Every way through the choices of move is one move.",
  "require(condition)": "Rejects the move, or in start the input, unless the condition holds.",
  "set_turn(player)": "Says who moves next. set_turn(turn()) gives the mover another move.",
  "score(k)": "In a move: gives the mover k points. More points win.",
  "win()": "In a move: ends the game, and the mover wins.",
  "lose()": "In a move: ends the game, and the mover loses.",
  "finish(payoff)": "In a move: ends the game with this payoff for Alice.",
  "turn()": "The player who is to move: ALICE or BOB.",
  "case_number()": "In answer or claim: the number of the case, from 1.",
  "value_of(*position, mover=ALICE)": "In answer: searches for the value of any position.",
  "gcd(a, b)": "The greatest common divisor.",
  "isqrt(n)": "The square root, rounded down.",
  "is_prime(n)": "Whether n is a prime number.",
  "divisors(n)": "The divisors of n in ascending order, and none for 0.",
  "xor(values)": "The exclusive or of all the values.",
  "mex(values)": "The least natural number that is not among the values.",
  ALICE: "The first player, and the outcome in which she wins. It is 1.",
  BOB: "The second player, and the outcome in which he wins. It is -1.",
  DRAW: "The outcome in which nobody wins. It is 0.",
  CASES: 'Set it to True if a count of cases comes first, to a range such as 1, 100, or to "eof".',
  WORDS: 'What to print for Alice, for Bob and for a draw, as in WORDS = "First", "Second".',
});

/** The functions that a rule file defines, and whowins calls. */
export const DEFINITIONS = entries({
  "start()": "Reads a case, and returns its first position.",
  "move(*position)": "Makes its choices, and returns the next position.",
  "part_move(part, *rest)": "A move in one of several independent parts. It returns the list of parts that replace it.",
  "result(*position)": "Alice's payoff when the mover has no move. For misère play, return turn().",
  "canonical(*position)": "An equal position under which this one is stored, such as sorted(heaps).",
  "answer(value, *first_position)": "What to print for a case, if that is more than the winner.",
  "claim(*first_position)": "A solution without search, which Check tests and Export writes as C++.",
});

/** These are as in Python, and need no help. */
export const PYTHON_NAMES =
  `abs all any bin bool chr dict divmod enumerate filter frozenset int iter len list map max min
  next ord pow range reversed set sorted str sum tuple zip`.split(/\s+/);

export const KEYWORDS =
  `and break continue def del elif else False for from global if import in lambda None nonlocal not
  or pass return True while yield`.split(/\s+/);
