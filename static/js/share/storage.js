/** The browser's storage, which may be full or forbidden. */

const PREFIX = "svm-playground.";

/** @param {"sessionStorage" | "localStorage"} name even naming one throws where it is forbidden */
function storage(name) {
  /** @type {Set<string>} */
  const refused = new Set();
  /** @type {<T>(use: (area: Storage) => T, otherwise: T) => T} */
  const attempt = (use, otherwise) => {
    try {
      return use(window[name]);
    } catch {
      return otherwise;
    }
  };
  return {
    /** Whether the last write to some slot failed. */
    isLosing: () => refused.size > 0,

    slots: () =>
      attempt(Object.keys, [])
        .filter((key) => key.startsWith(PREFIX))
        .map((key) => key.slice(PREFIX.length)),

    /** @param {string} slot */
    recall: (slot) => attempt((area) => area.getItem(PREFIX + slot), null),

    /**
     * @param {string} slot
     * @param {string | null} text null empties the slot
     */
    remember(slot, text) {
      if (text === null) refused.delete(slot);
      else refused.add(slot);
      attempt((area) => {
        if (text === null) area.removeItem(PREFIX + slot);
        else area.setItem(PREFIX + slot, text);
        refused.delete(slot);
      }, undefined);
    },
  };
}

/** Outlasts a reload, and is this tab's alone. */
export const tabStorage = storage("sessionStorage");

/** Outlasts the tab, and is shared with the others. */
export const lastingStorage = storage("localStorage");
