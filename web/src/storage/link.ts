// A link ends in "#v1." and then a draft as JSON, in raw DEFLATE and base64url. A browser sends that part to no server.
import { type Draft, draftFrom } from "./draft.ts";

const VERSION = 1;

/** The shortest limit on an address among the usual browsers is about twice this. */
const LONGEST_LINK = 500_000;
/** A rule file has up to 1 MiB, and a short link must not unpack into gigabytes. */
const MOST_UNPACKED_BYTES = 8 * 2 ** 20;

/** Its message is for the visitor. */
export class LinkError extends Error {}

export async function fragmentOf(draft: Draft): Promise<string> {
  const json = new Blob([JSON.stringify(draft)]);
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream("deflate-raw"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  if (json.size > MOST_UNPACKED_BYTES || base64.length > LONGEST_LINK) {
    throw new LinkError("This is too large for a link. Shorten the input, or send it as a file.");
  }
  return `#v${VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

async function unpacked(base64url: string): Promise<unknown> {
  const bytes = Uint8Array.from(atob(base64url.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(piece, stream) {
      size += piece.length;
      if (size > MOST_UNPACKED_BYTES) throw new RangeError();
      stream.enqueue(piece);
    },
  });
  return new Response(
    new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate-raw")).pipeThrough(limit),
  ).json();
}

export function holdsDraft(fragment: string): boolean {
  return /^#v\d+\./.test(fragment);
}

/** The fragment must be one that `holdsDraft`. Punctuation after it, as at the end of a sentence, is left out. */
export async function draftIn(fragment: string): Promise<Draft> {
  const [, version, data = ""] = /^#v(\d+)\.([\w-]*)/.exec(fragment) ?? [];
  if (Number(version) !== VERSION) {
    throw new LinkError("This link was made by a newer playground, and cannot be opened here.");
  }

  const draft = data.length > LONGEST_LINK ? null : await unpacked(data).then(draftFrom, () => null);
  if (!draft) throw new LinkError("This link is damaged, cut short or too large, so it could not be opened.");
  return draft;
}
