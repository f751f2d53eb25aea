/** @param {HTMLElement} _slot */
export function mount(_slot) {}
