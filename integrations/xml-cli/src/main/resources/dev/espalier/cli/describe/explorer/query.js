// The SQL for one column at one route, as "espalier schema --query" prints it.

const quoted = name => `"${name.replaceAll('"', '""')}"`;
const generatedColumn = (group, role) => group.columns.find(column => column.role === role);

function sqlFor(route, column) {
  const key = (depth, role) => `t${depth + 1}.${quoted(generatedColumn(groupOf(route.slice(0, depth)), role).name)}`;
  const joins = route.map((place, above) =>
    `JOIN ${quoted(place.group.name)} t${above + 2} ON ${key(above + 1, "parent_id")} = ${key(above, "id")}` +
    (generatedColumn(place.group, "path") ? ` AND ${key(above + 1, "path")} = '${place.path.replaceAll("'", "''")}'` : ""));
  const order = [key(0, "id"), ...route.flatMap((place, above) => place.repeats ? [key(above + 1, "id")] : [])];
  return [
    `SELECT t${route.length + 1}.${quoted(column.sqlName ?? column.name)}`,
    `FROM ${quoted(root.name)} t1`,
    ...joins,
    ...(root.above.length ? [`WHERE ${key(0, "parent_id")} IS NULL`] : []),
    `ORDER BY ${order.join(", ")};`,
  ].join("\n");
}

function queryPanel(route, column) {
  const text = html("pre", { id: "sql", class: "code" }, sqlFor(route, column));
  const copy = html("button", { id: "copy", type: "button" }, "Copy SQL");
  copy.addEventListener("click", () => {
    // Unlike navigator.clipboard, this also works where the page is served without TLS.
    getSelection().selectAllChildren(text);
    copy.textContent = document.execCommand("copy") ? "Copied" : "Selected, now copy it";
  });
  return html("div", { class: "query" }, text, copy);
}
