// Every node is made here, and strings become text nodes: nothing from a schema is ever parsed as markup.

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

const html = (name, attributes, ...children) => filled(document.createElement(name), attributes, children);
const svg = (name, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", name), attributes, children);
const byId = id => document.getElementById(id);
const number = value => value.toLocaleString("en");
const counted = (count, one, many = `${one}s`) => `${number(count)} ${count === 1 ? one : many}`;

// Lets a long path or name wrap between its parts.
const wrapping = path => path.split(/(?<=[/_])/).flatMap(step => [step, html("wbr", {})]);
