# The methods of strings.


def replace(text: str, old: str, new: str, count=-1):
    if old:
        return new.join(text.split(old, count))
    gaps = len(text) + 1 if count < 0 else min(count, len(text) + 1)
    return "".join(new + text[k : k + 1] for k in range(gaps)) + text[gaps:]


def translate(text: str, table):
    return "".join(_translated(table[ord(c)]) if ord(c) in table else c for c in text)


def _translated(text: str):
    return text or ""


def _translated(code):
    return "" if code is None else chr(code)


def removeprefix(text: str, prefix: str):
    return text[len(prefix) :] if text.startswith(prefix) else text


def removesuffix(text: str, suffix: str):
    return text[: len(text) - len(suffix)] if text.endswith(suffix) else text


def rindex(text: str, sub: str, start=0, end=9223372036854775807):
    at = text.rfind(sub, start, end)
    if at < 0:
        _fail(f"{sub!r} is not in the string", "")
    return at


def partition(text: str, sep: str):
    parts = text.split(sep, 1)
    return (parts[0], sep, parts[1]) if len(parts) == 2 else (text, "", "")


def rpartition(text: str, sep: str):
    parts = text.rsplit(sep, 1)
    return (parts[0], sep, parts[1]) if len(parts) == 2 else ("", "", text)


def rsplit(text: str, sep=None, maxsplit=-1):
    backwards = text[::-1].split(maxsplit=maxsplit) if sep is None else text[::-1].split(sep[::-1], maxsplit)
    return [part[::-1] for part in reversed(backwards)]


def splitlines(text: str):
    lines = "".join("\n" if c in "\r\v\f\x1c\x1d\x1e" else c for c in _ascii(text).replace("\r\n", "\n")).split("\n")
    return lines if lines[-1] else lines[:-1]


# Padding.


def ljust(text: str, width, fillchar=" "):
    return _padded(text, chr(ord(fillchar)), "<", width)


def rjust(text: str, width, fillchar=" "):
    return _padded(text, chr(ord(fillchar)), ">", width)


def center(text: str, width, fillchar=" "):
    # Python puts an odd character of padding on the left if the width is odd too.
    room = max(width - len(text), 0)
    return text.rjust(len(text) + room // 2 + (room & width & 1), fillchar).ljust(width, fillchar)


def zfill(text: str, width):
    sign, digits = _leading(text, "+-")
    return sign + digits.rjust(width - len(sign), "0")


# Case.


def lower(text: str):
    return "".join(chr(ord(c) + 32) if "A" <= c <= "Z" else c for c in _ascii(text))


def upper(text: str):
    return "".join(chr(ord(c) - 32) if "a" <= c <= "z" else c for c in _ascii(text))


def swapcase(text: str):
    return "".join(c.lower() if c.isupper() else c.upper() for c in text)


def capitalize(text: str):
    return text[:1].upper() + text[1:].lower()


def title(text: str):
    return "".join(c.lower() if k > 0 and text[k - 1].isalpha() else c.upper() for k, c in enumerate(text))


# Classes of characters.


def isascii(text: str):
    return all(ord(c) < 128 for c in text)


def isdigit(text: str):
    return text != "" and all("0" <= c <= "9" for c in _ascii(text))


def isdecimal(text: str):
    return text.isdigit()


def isnumeric(text: str):
    return text.isdigit()


def isalpha(text: str):
    return text != "" and all("a" <= c <= "z" or "A" <= c <= "Z" for c in _ascii(text))


def isalnum(text: str):
    return text != "" and all(c.isalpha() or c.isdigit() for c in text)


def isspace(text: str):
    return text != "" and text.strip() == ""


def islower(text: str):
    return any("a" <= c <= "z" for c in _ascii(text)) and not any("A" <= c <= "Z" for c in text)


def isupper(text: str):
    return any("A" <= c <= "Z" for c in _ascii(text)) and not any("a" <= c <= "z" for c in text)
