// Texts that are kept for as long as the tab.

const kept = {}; // enough by itself where the browser forbids storage

export function recall(name) {
  try {
    return kept[name] ?? sessionStorage.getItem(`wll-${name}`);
  } catch {
    return null;
  }
}

export function keep(name, text) {
  kept[name] = text;
  try {
    sessionStorage.setItem(`wll-${name}`, text);
  } catch {
    // They last until a reload.
  }
}
