// The schema as a graph. A route is the list of places that leads from the root to one use of a group.

const schema = JSON.parse(document.getElementById("schema").textContent);
const root = schema.groups[0];
const groupsByName = new Map(schema.groups.map(group => [group.name, group]));
const places = [];

for (const group of schema.groups) {
  group.below = [];
  group.above = [];
  group.mapped = group.columns.filter(column => column.path);
}
for (const group of schema.groups) {
  for (const { parent, path } of group.places.filter(place => place.parent !== null)) {
    const place = { id: places.length, parent: groupsByName.get(parent), group, path };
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

function typeOf({ type, length, precision, scale }) {
  const size = precision === undefined ? [length] : [precision, scale];
  return size[0] === undefined ? type : `${type}(${size.filter(part => part !== undefined)})`;
}

// An address holds only numbers, such as #3.17:5 for the sixth column at the end of places 3 and 17.
function addressOf(route, column) {
  return `#${route.map(place => place.id).join(".")}${column ? `:${groupOf(route).columns.indexOf(column)}` : ""}`;
}

function parseAddress(address) {
  const [ids, index] = address.slice(1).split(":");
  const route = [];
  for (const id of ids.match(/\d+/g) ?? []) {
    if (places[id]?.parent !== groupOf(route)) break;
    route.push(places[id]);
  }
  return { route, column: groupOf(route).columns[Number(index)] };
}
