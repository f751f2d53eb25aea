/** The plots that Export offers besides the plane. */

/**
 * @typedef {object} Offer
 * @property {string} name goes in the file's name
 * @property {string} title
 * @property {HTMLElement} element the plot is on offer while this is in sight
 * @property {() => import("./caption.js").Figure} [figure] unless Plotly draws in the element
 * @property {() => string[]} [caption] lines of plain text; by default, the model on show
 */

/** @type {Map<string, Offer>} */
const offers = new Map();

/** @param {Offer} offer */
export function offerFigure(offer) {
  offers.set(offer.name, offer);
}

export const figuresInSight = () =>
  [...offers.values()].filter(
    ({ element, figure }) => (figure || "data" in element) && element.offsetWidth > 0,
  );
