// Makes elements. Strings become text nodes, so nothing that the program says is read as markup.

/**
 * @template {Element} E
 * @param {E} element
 * @param {Object<string, *>} attributes those that are false or undefined are left out
 * @param {(Node|string)[]} children
 * @returns {E}
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== undefined) element.setAttribute(name, value);
  }
  element.append(...children);
  return element;
}

/** @type {(tag: string, attributes?: Object<string, *>, ...children: (Node|string)[]) => HTMLElement} */
export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Object<string, *>, ...children: (Node|string)[]) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => document.getElementById(id);
