/**
 * An element of `index.html`.
 * @param {string} id
 */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * Whether an event is meant for one of the page's own buttons or links.
 * @param {Event} event
 */
export const isOnButton = ({ target }) => target instanceof Element && target.closest("button, a") !== null;
