// The schema as a graph. A route is the list of places that leads from the root to one use of a group.

const schema = JSON.parse(document.getElementById("schema").textContent);
const root = schema.groups[0];
const groupsByName = new Map(schema.groups.map(group => [group.name, group]));
const places = [];
const hasCounts = root.rows !== undefined;

for (const group of schema.groups) {
  group.below = [];
  group.above = [];
  group.mapped = group.columns.filter(column => column.path);
}
for (const group of schema.groups) {
  for (const described of group.places.filter(place => place.parent !== null)) {
    const place = { ...described, parent: groupsByName.get(described.parent), group };
    places.push(place);
    place.parent.below.push(place);
    group.above.push(place);
  }
  // Each group comes after the parent through which it is first reached.
  const reached = group.above.filter(place => place.parent.route);
  const first = reached.find(place => `${place.parent.path}/${place.path}` === group.path) ?? reached[0];
  group.route = first ? [...first.parent.route, first] : [];
}

const groupOf = route => route.at(-1)?.group ?? root;
const isRecursive = route => route.some(place => place.parent === groupOf(route));
const pathOf = route => [root.path, ...route.map(place => place.path)].join("/");
const columnPath = (path, column) => /^\.($|\[)/.test(column.path) ? path + column.path.slice(1) : `${path}/${column.path}`;

const descriptionAt = route => route.at(-1)?.description ?? groupOf(route).description ?? "";

// What the documents leave empty can be hidden. A place counts its rows, and a column its filled cells.
let hidesUnused = false;
const isShown = part => !hidesUnused || (part.rows ?? part.filled) > 0;

function typeOf({ type, length, precision, scale }) {
  const size = precision === undefined ? [length] : [precision, scale];
  return size[0] === undefined ? type : `${type}(${size.filter(part => part !== undefined)})`;
}

// An address is a path, so it outlasts changes to the schema. A group's own text is told from the group by text().
const TEXT = "/text()";
const addressPath = (path, column) => column?.path === "." ? path + TEXT : column ? columnPath(path, column) : path;
const addressOf = (route, column) => `#${encodeURI(addressPath(pathOf(route), column)).replaceAll("#", "%23")}`;
const searchAddress = query => `#?${new URLSearchParams({ q: query })}`;

// Returns the route and column at an address. If the schema has neither, it gives the nearest group and what is missing.
function parseAddress(address) {
  const wanted = decoded(address.slice(1)) || root.path;
  const route = [];
  const leadsThere = place => `${wanted}/`.startsWith(`${pathOf([...route, place])}/`);
  for (let place; place = groupOf(route).below.find(leadsThere);) route.push(place);
  const path = pathOf(route);
  const column = groupOf(route).mapped.find(each => addressPath(path, each) === wanted);
  return { route, column, missing: column || path === wanted ? "" : wanted };
}

function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text; // A mail program has cut the link in the middle of an escape.
  }
}
