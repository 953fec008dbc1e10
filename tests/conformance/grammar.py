"""The types, names and forms of random programs.

A form is Python text with holes, which generator.py fills:

    $int $bool $str $T   an expression of that type; T is the type that the form is about
    $list                a list of T
    $place               the same, but where possible one that a variable holds
    $iter                any iterable of T, which may be lazy
    $ints $bools $strs   any iterable of that type
    $pure                an iterable of T without side effects, which a helper may be given
    $truth               a condition
    $small               an int near 0, for counts, steps and exponents
    $index $slice        what may stand in square brackets
    $either              an index of a pair
    $compare             a comparison's operator
    $tag                 a number that is new each time, for `note`
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class ScalarType:
    name: str


@dataclass(frozen=True)
class ListType:
    item: "Type"


@dataclass(frozen=True)
class TupleType:
    items: tuple["Type", ...]


Type = ScalarType | ListType | TupleType

INT = ScalarType("int")
BOOL = ScalarType("bool")
STR = ScalarType("str")
INTS = ListType(INT)
PAIR = TupleType((INT, INT))

# Every program has the first types and a few of the others. With few types, its lists often meet.
COMMON_TYPES: list[Type] = [INT, BOOL, STR, INTS]
OTHER_TYPES: list[Type] = [
    ListType(BOOL),
    ListType(STR),
    ListType(INTS),
    ListType(INTS),
    ListType(ListType(INTS)),
    ListType(ListType(STR)),
    ListType(PAIR),
    ListType(TupleType((INT, STR))),
    ListType(TupleType((INT, INTS))),
    TupleType((INT, INT, INT)),
    TupleType((STR, BOOL)),
    TupleType((INTS, INTS)),
    TupleType((PAIR, STR)),
]

PLAIN_NAMES = "a b c i j k m p q s t u v w x y z row item total count left right size".split()

# Each of these means something in C++, in its library or in the code that `export` writes.
CLASHING_NAMES = """
    auto bitand case catch char compl const default delete do double enum explicit extern float friend goto inline long
    namespace new not_eq operator private register short signed sizeof static struct switch template this throw true
    false typename typeof union unsigned using virtual void volatile asm nullptr concept requires xor_eq
    EOF NULL BUFSIZ EXIT_SUCCESS RAND_MAX INT_MAX SEEK_SET EDOM EINVAL SIGINT WNOHANG BYTE_ORDER INT8_C L_tmpnam errno
    stdin stdout linux unix i386 alloca offsetof htole32 si_pid __LINE__ __cplusplus _Bool __x _GNU_SOURCE
    main std string vector tuple get swap move_ begin end size_t printf exit free index y1 time div rand find sort
    Int List solution run_cases read_int print_line floor_div floor_mod at slice repr text first_position int_ x_ x2 t1
""".split()

SMALL_INTS = ["0", "1", "1", "2", "2", "3", "4", "5", "7", "10", "(-1)", "(-2)", "(-3)", "(-7)"]
LARGE_INTS = [
    *["255", "1000000007", "2147483647", "2147483648", "(-2147483648)", "4294967296", "(10 ** 18)", "(1 << 62)"],
    *["9223372036854775807", "(-9223372036854775807 - 1)", "ALICE", "BOB"],
]
STRINGS = ["", "a", "a", "b", "ab", "ba", "aab", "abab", " ", " a b ", "a,b,,c", "12", "-7", "Z"]
AWKWARD_STRINGS = ["it's", '"', "'\"", "\\", "\t\n", "a\0b", "??/", "%d{}", "\x1c\x7f", "\x011"]

COMPARISONS = ["==", "!=", "<", "<=", ">", ">="]
SMALL_FORMS = ["0", "1", "2", "3", "(-1)", "(-2)", "($int % 4)", "($int % -3)", "note(log, $tag, $int % 3)"]
INDEX_FORMS = ["0", "0", "-1", "-1", "1", "-2", "$small", "$small", "$bool"]
# A constant index outside a tuple is refused even where it is never reached, so these stay inside a pair.
EITHER_FORMS = ["0", "1", "-1", "-2", "$int % 2", "$int % -3", "$bool"]
SLICE_FORMS = [
    *[":", "$small:", ":$small", "$small:$small", "$int:$int", "::-1", "::2"],
    *["$small::$small", ":$small:-1", "$int:$int:$int"],
]
TRUTH_FORMS = ["$bool", "$bool", "$bool", "$T", "($T and $truth)", "($truth or $T)"]

# These forms give a T, whatever it is.
GENERIC_FORMS = [
    "($T if $truth else $T)",
    "($T and $T)",
    "($T or $T)",
    "max($T, $T)",
    "min($T, $T, $T)",
    "same($T)",
    "note(log, $tag, $T)",
    "note(log, $tag, $T)",
    "note(value=$T, tag=$tag, log=log)",
]

# These forms give a T, in a program that has lists of T.
ITEM_FORMS = [
    "$list[$index]",
    "$place[$index]",
    "$place[$index]",
    "$place.pop()",
    "$place.pop($index)",
    "push($place, $T)",
    "exchange($place, $T)",
    "max($iter)",
    "min($iter, default=$T)",
    "max($iter, default=$T)",
    "($T, $T)[$either]",
]

# In the forms of ints, bools and strings, T is the item of any of the program's lists.
INT_FORMS = [
    *[f"($int {operator} $int)" for operator in "+ + - - * * // // % % & | ^".split()],
    *["($int ** $small)", "($int << $small)", "($int >> $small)", "(1 << $int % 65)", "($int >> $int % 70)"],
    *["(-$int)", "(+$int)", "(~$int)", "(-$bool)", "($int + $bool)", "($bool * $int)", "($bool - $bool)"],
    *["abs($int)", "divmod($int, $int)[$either]", "pow($int, $small)", "pow($int, $int, $int)"],
    *["gcd($int, $int)", "gcd($int, $int, $int)", "isqrt($int)", "$int.bit_count()", "$int.bit_length()"],
    *["int($bool)", "int(str($int))", "int($str)", "int(bin($int), 2)", "int($str, 16)", "ord($str[$index])"],
    *["len($list)", "len($place)", "len($str)", "len(range($int, $int))", "len(range($small, $int, $small))"],
    *["sum($ints)", "sum($ints, $int)", "sum($bools)", "xor($ints)", "mex($ints)", "length($pure)"],
    *["$list.count($T)", "$place.count($T)", "$place.index($T)", "$list.index($T, $small)"],
    *["$list.index($T, $small, $int)", "range($small, $int)[$index]", "($int, $int, $int).count($int)"],
    *["$str.count($str)", "$str.count($str, $small, $int)", "$str.find($str)", "$str.find($str, $small)"],
    *["$str.rfind($str)", "$str.rfind($str, $small, $int)", "$str.index($str)"],
]
BOOL_FORMS = [
    *["($int $compare $int)", "($int $compare $int)", "($int $compare $int $compare $int)", "($int $compare $bool)"],
    *["($T $compare $T)", "($T $compare $T $compare $T)", "($list $compare $list)", "($str $compare $str)"],
    *["($T in $iter)", "($T not in $iter)", "($str in $str)", "($int in range($small, $int, $small))"],
    *["(not $truth)", "bool($T)", "bool($list)", "($bool & $bool)", "($bool | $bool)", "($bool ^ $bool)"],
    *["any($bools)", "all($bools)", "any($iter)", "all($iter)", "is_prime($int)"],
    *["$str.startswith($str)", "$str.endswith($str)", "$str.startswith(($str, $str))"],
    *["$str.startswith($str, $small)", "$str.endswith($str, $small, $int)"],
]
STR_FORMS = [
    *["($str + $str)", "($str * $small)", "($small * $str)", "$str[$index]", "$str[$slice]", "$str[$slice]"],
    *["str($T)", "str($list)", "str($bool)", "bin($int)", "chr($int % 128)", "$str.join($strs)"],
    *["$str.strip()", "$str.lstrip()", "$str.rstrip()", "$str.strip($str)", "$str.lstrip($str)", "$str.rstrip($str)"],
    *["$str.replace($str, $str)", "$str.replace($str, $str, $small)"],
]

# These forms give a list of T.
LIST_FORMS = [
    *["[$T]", "[$T, $T, $T]", "($list + $list)", "($list + [])", "($list * $small)", "($small * $list)", "([$T] * 2)"],
    *["$list[$slice]", "$place[$slice]", "$place.copy()", "list($iter)", "list($iter)", "collect($pure)"],
    *["sorted($iter)", "sorted($iter, reverse=$bool)", "sum([$list, $list], $list)"],
]
FORMS_OF_TYPE: dict[Type, list[str]] = {
    INTS: ["divisors($int % 1000)", "divisors($int % 7 * 10 ** 9)[:9]"],
    ListType(STR): ["$str.split()", "$str.split($str)", "$str.split($str, $small)"],
    PAIR: ["divmod($int, $int)", "($int, $int, $int)[1:]", "(($int,) + ($int,))", "(($int,) * 2)"],
}

# These forms give an iterable of T.
ITERABLE_FORMS = ["$list", "$place", "$place", "reversed($place)", "reversed($list)", "($T, $T)"]
ITERABLE_FORMS_OF_TYPE: dict[Type, list[str]] = {
    INT: [
        *["range($small)", "range(4)", "range($small, $int)", "range($int, $int, $int)", "range(5, $small, -2)"],
        *["reversed(range($small, 7, $small))", "range(9223372036854775800, 9223372036854775807, $int)"],
    ],
    STR: ["$str", "$str", "reversed($str)"],
}

# These statements change a list of T.
CHANGE_FORMS = [
    *["$place.append($T)", "$place.append($T)", "$place.extend($iter)", "$place.insert($int, $T)", "$place.pop()"],
    *["$place.remove($T)", "$place.reverse()", "$place.sort()", "$place.sort(reverse=$bool)"],
    *["$place[$index] = $T", "$place[$index] = $T", "$place[$slice] = $list", "$place[$small:$small] = $iter"],
    *["$place[$index], $place[$index] = $T, $T", "$place[$index] = $place[$index] = $T"],
    *["del $place[$index]", "del $place[$slice]"],
]

# These are what follows the target of an augmented assignment.
UPDATE_FORMS_OF_TYPE: dict[Type, list[str]] = {
    INT: [
        *[f"{operator}= $int" for operator in "+ + - * // % & | ^".split()],
        "**= $small",
        "<<= $small",
        ">>= $small",
    ],
    BOOL: ["&= $bool", "|= $bool", "^= $bool"],
    STR: ["+= $str", "*= $small"],
}
LIST_UPDATE_FORMS = ["+= $list", "+= $iter", "*= $small"]

# A form that holds one of these has a side effect.
EFFECTS = ["note(", ".pop(", "push(", "exchange("]

# Forms call these helpers. `note` records when its argument is evaluated.
HELPERS = {
    "same": "def same(value):\n    return value",
    "note": "def note(log, tag, value):\n    log.append(tag)\n    return value",
    "push": "def push(items, value):\n    items.append(value)\n    return items[0]",
    "exchange": "def exchange(items, value):\n    old = items[-1]\n    items[-1] = value\n    return old",
    "length": "def length(items):\n    seen = 0\n    for _ in items:\n        seen += 1\n    return seen",
    "collect": "def collect(items):\n    return [value for value in items]",
}
