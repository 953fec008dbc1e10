# What contestants use of `sys`, apart from its streams.

maxsize = 9223372036854775807


def setrecursionlimit(limit):
    pass
