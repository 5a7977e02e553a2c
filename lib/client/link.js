// The address bar. Everything reads and writes the address here, and the browser's history follows.

const LONGEST_VALUE = 1200; // more than any valid value, and little enough to be sent and refused by name
// WebKit throws at the 101st change of history in 30 seconds. A token bucket keeps under that.
const BURST = 30;
const REFILL = 500; // milliseconds for each further change

let root, suffix, openPage;
let url = new URL(location.href);
let allowance = BURST;
let counted = 0;
let unwritten = null;

/** Fires "move" when the address is changed by anything but `rewrite`. */
export const address = new EventTarget();

/** The course's pages are at `base` + address + `ending`. `onpage()` must show the page that is named. */
export function startLinks(base, ending, onpage) {
  [root, suffix, openPage] = [base, ending, onpage];
  window.addEventListener("popstate", ({ isTrusted }) => {
    if (!isTrusted) return;
    const before = currentPage();
    clearTimeout(unwritten?.timer);
    [url, unwritten] = [new URL(location.href), null];
    if (currentPage() !== before) openPage();
    address.dispatchEvent(new Event("move"));
  });
}

/** The address of the page that a URL names, or null if it is outside the course. */
export function pageOf({ origin, pathname }) {
  if (origin !== root.origin || !`${pathname}/`.startsWith(root.pathname)) return null;
  return pathname.slice(root.pathname.length).replace(/\/?(index\.html)?$/, "");
}

export const currentPage = () => pageOf(url);
export const parameter = (name) => url.searchParams.get(name);
export const fragment = () => url.hash;
export const parameters = () => Object.fromEntries(url.searchParams);

export function readLink(names) {
  const given = names.filter((name) => parameter(name) !== null);
  return Object.fromEntries(given.map((name) => [name, parameter(name).length > LONGEST_VALUE ? "" : parameter(name)]));
}

/** Null and undefined values are left out. */
export function urlOf(page, values) {
  const query = new URLSearchParams(Object.entries(values).filter(([, value]) => value != null));
  const made = new URL(page ? page + suffix : "", root);
  made.search = String(query).replaceAll("%3A", ":").replaceAll("%2C", ",");
  return made;
}

function write() {
  allowance = Math.min(BURST, allowance + (performance.now() - counted) / REFILL);
  counted = performance.now();
  clearTimeout(unwritten.timer);
  if (allowance < 1) {
    unwritten.timer = setTimeout(write, REFILL);
    return;
  }
  allowance--;
  const [{ isNew }, isOtherPage] = [unwritten, pageOf(location) !== currentPage()];
  unwritten = null;
  if (isNew) history.pushState(null, "", url);
  else history.replaceState({ visited: true }, "", url);
  if (isOtherPage) openPage();
}

function change(to, isNew) {
  url = to;
  unwritten = { ...unwritten, isNew: isNew || unwritten?.isNew };
  write();
}

/** Takes the address bar back from anything else that has written to it. */
export const restoreAddress = () => history.replaceState(history.state, "", url);

/** Whether this entry of the history has been here before, and is not a link that has just been opened. */
export const isRevisit = () => Boolean(history.state?.visited);

/** Records the state that the page is already in. */
export function rewrite(values) {
  const to = Object.assign(urlOf(currentPage(), values), { hash: url.hash });
  if (to.href !== url.href || !isRevisit()) change(to, false);
}

/** Goes to another state or page. Back returns from it only if it `isNew`. */
export function go(to, { isNew = false } = {}) {
  change(to, isNew);
  address.dispatchEvent(new Event("move"));
}
