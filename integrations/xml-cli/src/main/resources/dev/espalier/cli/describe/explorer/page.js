// Fills the page, and ties the address, the tree, the search and the two views together.

const PAGE_OF_ENTRIES = 200;
const GENERATED = new Map([
  ["id", "The row's key, in document order."],
  ["parent_id", "The key of the parent row."],
  ["order", "The position among like siblings."],
  ["parent_group", "The group of the parent row."],
  ["path", "The path from the parent row's element."],
  ["type", "The element's xsi:type."],
  ["source", "The file or message."],
  ["shape", "What cells cannot tell, such as nil."],
]);
const searchBox = byId("search");
let entries = [];

function limit(name, used, most, note = `of ${number(most)}`) {
  const fill = html("div", {});
  fill.style.width = `${Math.min(100, 100 * used / most)}%`;
  return html("div", { class: used >= 0.8 * most ? "limit near" : "limit" },
    html("div", { class: "soft" }, name),
    html("b", {}, number(used)), html("span", { class: "soft" }, ` ${note}`),
    html("div", { class: "bar" }, fill));
}

function showHeader() {
  const { counts, limits } = schema;
  document.title = `${schema.root} · schema`;
  byId("root").append(schema.root);
  byId("origin").append([schema.namespace, schema.source.replace("_", " "), `${schema.layout} layout`].filter(Boolean).join(" · "));
  byId("limits").append(
    limit("Elements", counts.elements, limits.elements),
    limit("Fields", counts.fields, limits.fields),
    limit("Groups", counts.groups, limits.groups),
    limit("Depth", counts.depth, limits.depth));
  // Ports have no limit, and bring a warning only together with many groups.
  if (counts.groups > limits.warnGroups) {
    byId("limits").append(limit("Ports", counts.ports, limits.warnPorts, `(warning over ${number(limits.warnPorts)})`));
  }
  byId("warnings").append(...schema.warnings.map(warning => html("p", {}, warning)));
}

function showView(view) {
  for (const name of ["group", "map"]) {
    byId(name).hidden = name !== view;
    byId(`show-${name}`).setAttribute("aria-pressed", name === view);
  }
  document.querySelector("main").scrollTop = 0;
}

function columnRow(column, marked) {
  const generated = column.role !== "data";
  return html("tr", { class: marked ? "marked" : generated ? "generated" : "" },
    html("td", { class: "code" }, ...wrapping(column.name)),
    html("td", { class: "code type" }, typeOf(column)),
    html("td", { class: "code" }, ...wrapping(column.path ?? "")),
    html("td", {}, column.description ?? GENERATED.get(column.role) ?? ""));
}

function showGroup() {
  const { route, column } = parseAddress(location.hash);
  const group = groupOf(route);
  const leavesFocus = document.activeElement.closest("section");
  byId("group-name").textContent = group.name;
  byId("description").textContent = group.description ?? "";
  byId("route").replaceChildren(
    html("a", { href: "#" }, root.path),
    ...route.map((place, index) => html("a", { href: addressOf(route.slice(0, index + 1)) }, ...wrapping(`/${place.path}`))),
    html("span", { class: "soft" }, group.places.length > 1 ? ` · shared by ${number(group.places.length)} places` : ""));
  byId("columns").replaceChildren(...group.columns.map(each => columnRow(each, each === column)));
  drawDiagram(route);
  showView("group");
  selectInTree(route);
  if (leavesFocus) byId("group-name").focus();
  document.querySelector(".marked")?.scrollIntoView({ block: "center" });
}

function entryRow({ route, group, column, path }) {
  return html("tr", { title: (column ?? group).description ?? "" },
    html("td", { class: "code" }, html("a", { href: addressOf(route, column) }, ...wrapping(path))),
    html("td", { class: "code" }, ...wrapping(group.name)),
    html("td", { class: "code" }, ...wrapping(column?.name ?? "")),
    html("td", { class: "code type" }, column ? typeOf(column) : "group"));
}

function showMoreEntries() {
  const shown = byId("entries").children.length;
  byId("entries").append(...entries.slice(shown, shown + PAGE_OF_ENTRIES).map(entryRow));
  byId("more").hidden = shown + PAGE_OF_ENTRIES >= entries.length;
}

function showMap() {
  entries = search(searchBox.value);
  const shared = schema.groups.some(group => group.places.length > 1 && group.below.length);
  byId("found").textContent = searchBox.value.trim()
    ? counted(entries.length, "match", "matches")
    : `${counted(entries.length, "path")}.${shared ? " The groups below a shared group are listed under its first use; search for a full XPath to see any other." : ""}`;
  byId("entries").replaceChildren();
  showMoreEntries();
  showView("map");
}

function go(address, { replace = false } = {}) {
  history[replace || address === (location.hash || "#") ? "replaceState" : "pushState"](null, "", address);
  showGroup();
}

document.querySelector("main").addEventListener("click", event => {
  const link = event.target.closest("a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(link.getAttribute("href"));
});
byId("entries").addEventListener("keydown", event => {
  const row = event.target.closest("tr");
  if (event.key === "ArrowDown") row.nextSibling?.querySelector("a").focus();
  else if (event.key === "ArrowUp") (row.previousSibling?.querySelector("a") ?? searchBox).focus();
  else return;
  event.preventDefault();
});
searchBox.addEventListener("input", () => searchBox.value ? showMap() : showGroup());
searchBox.addEventListener("keydown", event => {
  if (event.key !== "Enter" && event.key !== "ArrowDown") return;
  event.preventDefault();
  showMap();
  const first = byId("entries").querySelector("a");
  if (event.key === "Enter") first?.click();
  else first?.focus();
});
document.addEventListener("keydown", event => {
  if (event.key === "/" && event.target !== searchBox) {
    event.preventDefault();
    searchBox.focus();
    searchBox.select();
  } else if (event.key === "Escape") {
    searchBox.value = "";
    showGroup();
    tree.querySelector("[aria-selected]").focus({ preventScroll: true });
  }
});
byId("show-group").addEventListener("click", showGroup);
byId("show-map").addEventListener("click", showMap);
byId("more").addEventListener("click", showMoreEntries);
window.addEventListener("popstate", showGroup);

showHeader();
plantTree(go);
showGroup();
