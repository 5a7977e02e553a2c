// A teacher's own slides as a stored format: the same JSON in the browser's storage, in a file and, packed, in a link.
// docs/reference.md describes it. A slide is { link, caption }, and its link is a page's address with its parameters.

const FORMAT = "why-log-loss-slides";
const VERSION = 1;
const MOST_SLIDES = 100;
export const LONGEST_CAPTION = 300;
const LONGEST_LINK = 2000;
const MOST_BYTES = 500_000; // more than the fullest deck

/** Its message names the cause, and is fit to show. */
export class DeckError extends Error {}

export function partsOf({ link }) {
  const [, page, query] = link.match(/^([^?]*)\??(.*)$/s);
  return { page, values: Object.fromEntries(new URLSearchParams(query)) };
}

function checked(slide, index, pages) {
  const { link, caption } = slide ?? {};
  const refuse = (fault) => {
    throw new DeckError(`Slide ${index + 1} ${fault}.`);
  };
  if (typeof link !== "string" || typeof caption !== "string") refuse("needs a link and a caption, both text");
  if (caption.length > LONGEST_CAPTION) refuse(`has a caption of more than ${LONGEST_CAPTION} characters`);
  if (link.length > LONGEST_LINK) refuse(`has a link of more than ${LONGEST_LINK} characters`);
  if (!pages.includes(partsOf(slide).page)) refuse("links to no lesson of this course");
  return { link, caption };
}

/** The slides in some JSON. `pages` are the addresses that have figures. */
export function parse(text, pages) {
  let deck;
  try {
    deck = JSON.parse(text);
  } catch {
    throw new DeckError("It is damaged, cut short, or not a deck of slides.");
  }
  if (deck?.format !== FORMAT) throw new DeckError("It is not a deck of slides from Why Log Loss.");
  if (deck.version > VERSION) throw new DeckError("It was made by a later release of Why Log Loss.");
  if (deck.version !== VERSION) throw new DeckError("Its version is missing or damaged.");
  if (!Array.isArray(deck.slides)) throw new DeckError("Its list of slides is missing or damaged.");
  checkCount(deck.slides);
  return deck.slides.map((slide, index) => checked(slide, index, pages));
}

export function checkCount({ length }) {
  if (length > MOST_SLIDES) throw new DeckError(`That makes ${length} slides, and a deck holds ${MOST_SLIDES}.`);
}

export const serialise = (slides) => JSON.stringify({ format: FORMAT, version: VERSION, slides }, null, 1);

/** A stream's text. It stops at the limit, because a short link can unpack to gigabytes. */
function textOf(stream) {
  let size = 0;
  const transform = (piece, output) => {
    size += piece.length;
    if (size > MOST_BYTES) output.terminate();
    else output.enqueue(piece);
  };
  return new Response(stream.pipeThrough(new TransformStream({ transform }))).text();
}

export async function fromFile(file, pages) {
  if (file.size > MOST_BYTES) throw new DeckError(`It is over ${MOST_BYTES / 1000} kB, so it is not a deck of slides.`);
  return parse(await file.text(), pages);
}

/** The deck in gzip, whose checksum finds any damage, written in base64url. */
export async function pack(slides) {
  const zipped = new Blob([serialise(slides)]).stream().pipeThrough(new CompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(zipped).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export async function unpack(packed, pages) {
  let text;
  try {
    const bytes = Uint8Array.from(atob(packed.replaceAll("-", "+").replaceAll("_", "/")), (each) => each.charCodeAt(0));
    text = await textOf(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
  } catch {
    throw new DeckError("It is damaged or cut short. Ask for the whole link, or for the deck as a file.");
  }
  return parse(text, pages);
}
