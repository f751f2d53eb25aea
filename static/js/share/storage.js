/** The browser's storage for small things. It may be full or forbidden, and then keeps nothing. */

const PREFIX = "svm-playground.";

/** @param {"sessionStorage" | "localStorage"} name even naming one throws where it is forbidden */
function storage(name) {
  /** @type {<T>(use: (area: Storage) => T, otherwise: T) => T} */
  const attempt = (use, otherwise) => {
    try {
      return use(window[name]);
    } catch {
      return otherwise;
    }
  };
  return {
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
      attempt((area) => {
        area.removeItem(PREFIX + slot);
        if (text !== null) area.setItem(PREFIX + slot, text);
      }, undefined);
    },
  };
}

/** Outlasts a reload, and is this tab's alone. */
export const tabStorage = storage("sessionStorage");

/** Outlasts the tab, and is shared with the others. */
export const lastingStorage = storage("localStorage");
