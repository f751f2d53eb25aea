/** @param {HTMLElement} element */
export function mountReadout(element) {
  element.replaceChildren();
}
