# `heapq`. A heap is an ordinary list that a file may look into, so each operation leaves the items where Python's does.


def heappush(heap, item):
    heap.append(item)
    _raise(heap, 0, len(heap) - 1, item)


def heappop(heap):
    last = heap.pop()
    return heapreplace(heap, last) if heap else last


def heapreplace(heap, item):
    least = heap[0]
    _settle(heap, 0, item)
    return least


def heappushpop(heap, item):
    return heapreplace(heap, item) if heap and heap[0] < item else item


def heapify(heap):
    for root in reversed(range(len(heap) // 2)):
        _settle(heap, root, heap[root])


def _raise(heap, root, hole, item):
    while hole > root and item < heap[(hole - 1) // 2]:
        heap[hole] = heap[(hole - 1) // 2]
        hole = (hole - 1) // 2
    heap[hole] = item


def _settle(heap, root, item):
    # The hole sinks to a leaf along the lesser children, and the item rises from there.
    hole = root
    while 2 * hole + 1 < len(heap):
        child = 2 * hole + 1
        if child + 1 < len(heap) and not heap[child] < heap[child + 1]:
            child += 1
        heap[hole] = heap[child]
        hole = child
    _raise(heap, root, hole, item)


def nsmallest(n, iterable):
    return sorted(iterable)[: max(n, 0)]


def nsmallest(n, iterable, key):
    return sorted(iterable, key=key)[: max(n, 0)]


def nlargest(n, iterable):
    return sorted(iterable, reverse=True)[: max(n, 0)]


def nlargest(n, iterable, key):
    return sorted(iterable, key=key, reverse=True)[: max(n, 0)]


def merge(*iterables, reverse=False) -> Iterator:
    return merge(*iterables, key=lambda item: item, reverse=reverse)


def merge(*iterables, key, reverse=False):
    sources = [iter(iterable) for iterable in iterables]
    heads = [list(itertools.islice(source, 1)) for source in sources]
    while any(heads):
        open_sources = [k for k, head in enumerate(heads) if head]
        k = _best(open_sources, lambda k: key(heads[k][0]), reverse)[0]
        yield heads[k].pop()
        heads[k].extend(itertools.islice(sources[k], 1))
