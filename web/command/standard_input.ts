// Standard input is read here, by Node's own stream, which knows the consoles and pipes of every system.

let pieces: AsyncIterator<Uint8Array> | undefined;
let next: Promise<IteratorResult<Uint8Array>> | undefined;

/** Gives the next bytes, which are empty at the end, or null if none come in this time. A negative time is no limit. */
export async function readInput(milliseconds: number): Promise<Uint8Array | null> {
  pieces ??= process.stdin[Symbol.asyncIterator]();
  next ??= pieces.next();

  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<null>((resolve) => {
    if (milliseconds >= 0) timer = setTimeout(resolve, milliseconds, null);
  });
  const piece = await Promise.race([next, late]).finally(() => clearTimeout(timer));
  if (piece === null) return null;

  next = undefined;
  return piece.done ? new Uint8Array() : piece.value;
}
