"""The names and forms of random programs. Those of sets, dicts and other compounds are in compounds.py.

A form is Python text with holes, which expressions.py fills:

    $int $bool $str $T   an expression of that type; T is the type that the form is about
    $list                a list of T
    $place               the same, but where possible one that a variable holds
    $iter                any iterable of T, which may be lazy
    $ints $bools $strs   any iterable of that type
    $pure                one without side effects, where versions of Python differ on when they happen
    $lazy                an iterator over T, from a built-in or a module
    $any                 an iterable of U, which is another type of the program, and the same throughout the form
    $map                 a function from U to T
    $key $test           a function from T to something with an order, or to a condition
    $rank                a key that reads no variable, since Python empties a list while it sorts it
    $fold                a function from two of T to T
    $truth               a condition
    $small               an int near 0, for counts, steps and exponents
    $index $slice        what may stand in square brackets
    $either              an index of a pair
    $compare             a comparison's operator
    $relation            one that T allows
    $specifier           a format for an int
    $tag                 a number that is new each time, for `note`
"""

from value_types import BOOL, COST, INT, INTS, PAIR, STR, ListType, TupleType, Type


def where(traits: str, *forms: str) -> list[str]:
    """Marks forms as only for a T that has these traits of value_types.py."""
    return [f"{traits}@{form}" for form in forms]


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
# A program with infinity cannot have the ints at the ends of the range, whose literals all start like this.
EDGE_OF_INTS = "92233720368547758"
INFINITIES = ["math.inf", "math.inf", "float('inf')", "(-math.inf)", "float('-inf')"]
SPECIFIERS = ["d", "3", "03d", "<4", "*^7", "+d", " 5d", "b", "08b", "#x", "#06X", "o", ",", "_b", "=+6", "010,d"]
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
    *where("ordered", "max($T, $T)", "min($T, $T, $T)"),
    "max($T, $T, key=$key)",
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
    *where("ordered", "max($iter)", "min($iter, default=$T)", "max($iter, default=$T)", "min(*$iter, $T, $T)"),
    "($T, $T)[$either]",
    *["min($iter, key=$key)", "max($iter, key=$key, default=$T)", "next(iter($iter), $T)", "next($lazy)"],
    *["functools.reduce($fold, [*$iter, $T])", "functools.reduce($fold, $iter, $T)", "op.itemgetter($index)($place)"],
    *where("ordered", "heapq.heappop($place)", "heapq.heappushpop($place, $T)", "heapq.heapreplace($place, $T)"),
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
    *["sum($ints)", "sum($ints, $int)", "sum($bools)", "xor($ints)", "mex($ints)", "length($iter)"],
    *where("data", "$list.count($T)", "$place.count($T)", "$place.index($T)", "$list.index($T, $small)"),
    *where("data", "$list.index($T, $small, $int)", "op.countOf($list, $T)"),
    *["range($small, $int)[$index]", "($int, $int, $int).count($int)", "gcd(*$ints)"],
    *where("hashable", "len(set($iter))", "len({*$iter, $T})"),
    *where("ordered", "bisect.bisect_left(sorted($iter), $T)", "bisect.bisect_right($place, $T)"),
    *["bisect.bisect_left(range($small, 50), $int, key=lambda e: e * e)", "functools.reduce(op.xor, $ints, $int)"],
    *["math.comb($int % 70, $int % 40)", "math.perm($int % 25, $small)", "math.factorial($int % 23)"],
    *["math.lcm($int, $int)", "math.prod([$int, $int])", "op.sub($int, $int)", "op.floordiv(*($int, $int))"],
    *["$str.count($str)", "$str.count($str, $small, $int)", "$str.find($str)", "$str.find($str, $small)"],
    *["$str.rfind($str)", "$str.rfind($str, $small, $int)", "$str.index($str)"],
]
BOOL_FORMS = [
    *["($int $compare $int)", "($int $compare $int)", "($int $compare $int $compare $int)", "($int $compare $bool)"],
    *where("data", "($T $relation $T)", "($T $relation $T $relation $T)", "($list $relation $list)"),
    *where("data", "($T in $iter)", "($T not in $iter)"),
    *["($str $compare $str)", "($str in $str)", "($int in range($small, $int, $small))", "($bool is True)"],
    *["$str.isdigit()", "$str.islower()", "($str in letters.ascii_lowercase)", "op.lt($int, $int)"],
    *["(not $truth)", "bool($T)", "bool($list)", "($bool & $bool)", "($bool | $bool)", "($bool ^ $bool)"],
    *["any($bools)", "all($bools)", "any($iter)", "all($iter)", "is_prime($int)"],
    *["$str.startswith($str)", "$str.endswith($str)", "$str.startswith(($str, $str))"],
    *["$str.startswith($str, $small)", "$str.endswith($str, $small, $int)"],
]
STR_FORMS = [
    *["($str + $str)", "($str * $small)", "($small * $str)", "$str[$index]", "$str[$slice]", "$str[$slice]"],
    *where(
        "printable", "str($T)", "str($list)", "('%r' % ($T,))", "('%s|%3d' % ($T, $int))", "'{}:{:02}'.format($T, $int)"
    ),
    *["format($int, '$specifier')", "hex($int)", "$str.zfill($small)", "$str.center($int % 9, '*')", "$str.upper()"],
    *["$str.partition($str)[$either]", "$str.removeprefix($str)", "letters.digits[$slice]"],
    *["str($bool)", "bin($int)", "chr($int % 128)", "$str.join($strs)"],
    *["$str.strip()", "$str.lstrip()", "$str.rstrip()", "$str.strip($str)", "$str.lstrip($str)", "$str.rstrip($str)"],
    *["$str.replace($str, $str)", "$str.replace($str, $str, $small)"],
]
COST_FORMS = [
    *["$int", "($T + $int)", "($int - $T)", "($T + $T)", "($T - $T)", "(-$T)", "abs($T)", "($T * $small)"],
    *["min($T, $int)", "min($ints, default=math.inf)", "max($iter, default=-math.inf)", "sum($iter)"],
    "($int if math.isinf($T) else $T)",
]

# These forms give a list of T.
LIST_FORMS = [
    *["[$T]", "[$T, $T, $T]", "($list + $list)", "($list + [])", "($list * $small)", "($small * $list)", "([$T] * 2)"],
    *["$list[$slice]", "$place[$slice]", "$place.copy()", "list($iter)", "list($iter)", "collect($iter)"],
    *where("ordered", "sorted($iter)", "sorted($iter, reverse=$bool)", "heapq.nsmallest($small, $list)"),
    *["sum([$list, $list], $list)", "[*$iter, $T, *$iter]", "gather($T, *$iter)", "list($lazy)"],
    *["sorted($iter, key=$key)", "sorted($iter, key=$key, reverse=$bool)", "heapq.nlargest(2, $list, key=$key)"],
    *where("ordered", "sorted($iter, key=functools.cmp_to_key(lambda e, f: (e < f) - (e > f)))"),
    *where("hashable", "list(dict.fromkeys($iter))"),
    *where("hashable ordered", "sorted(set($iter))"),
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

# These forms give an iterator over T.
LAZY_FORMS = [
    *["map($map, $any)", "map($map, $any)", "map($fold, $iter, $iter)", "filter($test, $iter)", "filter(None, $iter)"],
    *["iter($iter)", "map(same, $iter)", "alternate($iter, $iter)", "map($place.__getitem__, [0, -1])"],
    *["itertools.chain($iter, $iter)", "itertools.chain.from_iterable([$list, $place])", "itertools.chain(*[$list])"],
    *["itertools.islice($iter, $int % 4)", "itertools.islice($iter, $int % 3, None, 2)", "itertools.tee($iter)[1]"],
    *["itertools.islice(itertools.cycle($iter), 5)", "itertools.repeat($T, $small)", "itertools.compress($iter, $any)"],
    *["itertools.takewhile($test, $iter)", "itertools.dropwhile($test, $iter)", "itertools.filterfalse($test, $iter)"],
    *["itertools.accumulate($iter, $fold)", "itertools.starmap($fold, itertools.pairwise($iter))"],
    *["itertools.starmap($fold, itertools.product($iter, $list[:2]))"],
    *["itertools.starmap($fold, itertools.zip_longest($iter, $iter, fillvalue=$T))"],
    *["itertools.starmap(lambda f, g: g, itertools.combinations($list[:4], 2))"],
    *["itertools.chain.from_iterable(itertools.permutations($list[:3]))"],
    *["(next(f) for _, f in itertools.groupby($iter, $key))"],
    *where("ordered", "heapq.merge(sorted($iter), sorted($iter))"),
]
LAZY_FORMS_OF_TYPE: dict[Type, list[str]] = {
    INT: [
        *["map(abs, $ints)", "map(int, $bools)", "map(len, $strs)", "map(op.add, $ints, $ints)"],
        *["map(max, $ints, $ints)", "itertools.accumulate($ints)", "itertools.accumulate($ints, initial=$int)"],
        *["itertools.islice(itertools.count($small, $small), 3)", "map(sum, zip($ints, $ints))"],
    ],
    STR: ["map(str, $ints)", "map(str.upper, $strs)", "map(''.join, zip($strs, $strs))"],
}

# These statements change a list of T.
CHANGE_FORMS = [
    *["$place.append($T)", "$place.append($T)", "$place.extend($iter)", "$place.insert($int, $T)", "$place.pop()"],
    *[*where("data", "$place.remove($T)"), "$place.reverse()", "$place.sort(key=$rank, reverse=$bool)"],
    *where("ordered", "$place.sort()", "$place.sort(reverse=$bool)", "bisect.insort($place, $T)"),
    *where("ordered", "heapq.heappush($place, $T)", "heapq.heapify($place)"),
    *["$place[$index] = $T", "$place[$index] = $T", "$place[$slice] = $list", "$place[$small:$small] = $pure"],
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
    COST: ["+= $int", "-= $T", "= $T"],
}
LIST_UPDATE_FORMS = ["+= $list", "+= $iter", "*= $small"]

# A form that holds one of these has a side effect.
EFFECTS = ["note(", ".pop(", "push(", "exchange("]

# A form that holds one of these makes a closure, or may keep a generator expression as one.
SIGNS_OF_CLOSURES = ["$key", "$fold", "$lazy", "iter(", "fromkeys(", "cmp_to_key(", "length(", "collect("]

# Forms call these helpers. `note` records when its argument is evaluated.
HELPERS = {
    "same": "def same(value):\n    return value",
    "note": "def note(log, tag, value):\n    log.append(tag)\n    return value",
    "push": "def push(items, value):\n    items.append(value)\n    return items[0]",
    "exchange": "def exchange(items, value):\n    old = items[-1]\n    items[-1] = value\n    return old",
    "length": "def length(items):\n    seen = 0\n    for _ in items:\n        seen += 1\n    return seen",
    "collect": "def collect(items):\n    return [value for value in items]",
    "gather": "def gather(head, *rest):\n    return [*rest, head]",
    "call": "def call(function, value):\n    return function(value)",
    "first": "def first(items):\n    for value in items:\n        return value",
    "otherwise": "def otherwise(value, other):\n    if value is None:\n        return other\n    return value",
    "alternate": (
        "def alternate(these, those):\n    rest = iter(those)\n    for value in these:\n        yield value\n"
        "        for other in rest:\n            yield other\n            break"
    ),
}
