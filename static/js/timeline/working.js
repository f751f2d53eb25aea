/** @param {HTMLElement} element */
export function mountWorking(element) {
  element.replaceChildren();
}
