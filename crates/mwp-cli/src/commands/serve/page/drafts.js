// Keeps what was typed for as long as the tab lives.

export function recall(name, otherwise) {
  try {
    return JSON.parse(sessionStorage.getItem(`mwp.${name}`)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function remember(name, value) {
  try {
    sessionStorage.setItem(`mwp.${name}`, JSON.stringify(value));
  } catch {
    // The storage is full or switched off. The page works without it.
  }
}
