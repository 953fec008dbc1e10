# The methods of lists and deques.


def remove(items: list | deque, x):
    del items[items.index(x)]


def sort(items: list, *, key, reverse=False):
    items[:] = sorted(items, key=key, reverse=reverse)


def sort(items: list, *, _order, reverse=False):
    items[:] = sorted(items, _order=_order, reverse=reverse)


def appendleft(queue: deque, x):
    queue.insert(0, x)


def popleft(queue: deque):
    return queue.pop(0)


def extendleft(queue: deque, iterable):
    for x in list(iterable):
        queue.insert(0, x)


def rotate(queue: deque, n=1):
    if not queue:
        return
    steps = n % len(queue)
    if 2 * steps <= len(queue):
        for _ in range(steps):
            queue.insert(0, queue.pop())
    else:
        for _ in range(len(queue) - steps):
            queue.append(queue.pop(0))


def __getitem__(container, index):
    return container[index]


def __contains__(container, x):
    return x in container
