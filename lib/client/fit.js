// Fits a figure whole into a box of fixed size. All its sizes are in em, so that is a choice of type size.

const SMALLEST = 4; // pixels
const LEAST_ROOM = { across: 42, down: 26 }; // in em; type any larger would crowd the plots
const USUAL = 16; // pixels, and more in a box that is over SPACIOUS em wide
const SPACIOUS = 60;
const HALVINGS = 6;

export const overflows = (root) => root.scrollHeight > root.clientHeight + 1 || root.scrollWidth > root.clientWidth + 1;

/** Bisects for the largest type that leaves the panels the room that figure.css asks for while it is "fitting". */
export function fit(root) {
  const fitsAt = (size) => {
    root.style.fontSize = `${size}px`;
    return !overflows(root);
  };
  root.classList.add("fitting");
  const { clientWidth: width, clientHeight: height } = root;
  let low = SMALLEST;
  let high = Math.min(Math.max(USUAL, width / SPACIOUS), width / LEAST_ROOM.across, height / LEAST_ROOM.down);
  if (!fitsAt(high)) {
    for (let count = 0; count < HALVINGS; count++) {
      const middle = (low + high) / 2;
      if (fitsAt(middle)) low = middle;
      else high = middle;
    }
    root.style.fontSize = `${low}px`;
  }
  root.classList.remove("fitting");
}
