// The page as a tree of plain objects, and the patch that makes the document match it.
// Text only ever becomes text nodes, so nothing that a user wrote can be markup.

/** @typedef {string | number | boolean | undefined | null | ((event: any) => unknown)} Attribute */
/** @typedef {Record<string, Attribute>} Attributes */
/** @typedef {{tag: string, attributes: Attributes, children: (Tree | string)[]}} Tree */
/** @typedef {Tree | string | false | null | undefined} Child */

/** These belong to the element's state, which its attributes only start. */
const PROPERTIES = ["value", "checked"];

/** @type {WeakMap<Node, Tree>} */
const drawn = new WeakMap();

/**
 * @param {string} tag
 * @param {Attributes} attributes a function listens for the event of its name; an element with a
 *   `key` is kept only for another with the same
 * @param {(Child | Child[])[]} children
 * @returns {Tree}
 */
export function h(tag, attributes = {}, ...children) {
  return { tag, attributes, children: children.flat().flatMap((child) => child || []) };
}

/** @param {Event} event */
function dispatch(event) {
  const listener = drawn.get(/** @type {Node} */ (event.currentTarget))?.attributes[event.type];
  if (typeof listener === "function") listener(event);
}

/**
 * @param {Element} element
 * @param {Tree} tree
 */
function update(element, tree) {
  const old = drawn.get(element);
  if (old === tree) return;
  drawn.set(element, tree);
  patch(element, tree.children);
  for (const name of Object.keys({ ...old?.attributes, ...tree.attributes })) {
    const value = tree.attributes[name];
    if (PROPERTIES.includes(name) && element.tagName !== "PROGRESS") {
      if (Reflect.get(element, name) !== value) Reflect.set(element, name, value ?? "");
    } else if (typeof value === "function") element.addEventListener(name, dispatch);
    else if (name === "key" || value === old?.attributes[name]) continue;
    else if (value === false || value === undefined || value === null)
      element.removeAttribute(name);
    // The content security policy lets a script set styles, but no attribute.
    else if (name === "style") /** @type {HTMLElement} */ (element).style.cssText = String(value);
    else element.setAttribute(name, value === true ? "" : String(value));
  }
}

/** @param {Tree | string | undefined} tree */
function identity(tree) {
  if (typeof tree !== "object") return "";
  return `${tree.tag} ${tree.attributes.key ?? tree.attributes.name ?? ""}`;
}

/**
 * Elements that stay are kept, and with them the focus, the selection and the scrolling.
 * @param {Element} parent
 * @param {(Tree | string)[]} children
 */
export function patch(parent, children) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of [...parent.childNodes].reverse()) {
    const own = identity(drawn.get(node));
    if (!spare.get(own)?.push(node)) spare.set(own, [node]);
  }
  const nodes = children.map((child) => spare.get(identity(child))?.pop() ?? create(parent, child));
  for (const node of [...spare.values()].flat()) node.remove();
  let next = parent.firstChild;
  for (const [index, node] of nodes.entries()) {
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
    const child = children[index];
    if (typeof child !== "string") update(/** @type {Element} */ (node), child);
    else if (node.nodeValue !== child) node.nodeValue = child;
  }
}

/**
 * @param {Element} parent
 * @param {Tree | string} child
 * @returns {ChildNode}
 */
function create(parent, child) {
  if (typeof child === "string") return document.createTextNode(child);
  const space = child.tag === "svg" ? "http://www.w3.org/2000/svg" : parent.namespaceURI;
  return document.createElementNS(space, child.tag);
}

/**
 * Makes a function remember its result for each object, so that a large tree is built once.
 * @template {object} K
 * @template V
 * @param {(key: K) => V} make
 * @returns {(key: K) => V}
 */
export function remembered(make) {
  /** @type {WeakMap<K, V>} */
  const made = new WeakMap();
  return (key) => made.get(key) ?? /** @type {V} */ (made.set(key, make(key)).get(key));
}
