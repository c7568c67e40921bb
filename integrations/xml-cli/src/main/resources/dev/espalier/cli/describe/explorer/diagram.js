// An entity-relationship diagram of one group, with its parents to the left and its children to the right.

const BOX_WIDTH = 236, BOX_GAP = 10, LANE_GAP = 76, HEAD = 24, LINE = 17, CHARACTERS = 30;
const FEW_NEIGHBOURS = 6, FEW_COLUMNS = 12;
const KEYS = new Map([["id", "PK"], ["parent_id", "FK"]]);

const clipped = (text, room) => text.length > room ? `${text.slice(0, room - 1)}…` : text;
const heightOf = box => HEAD + 8 + box.lines.length * LINE;

// The keys, then the first few data columns, each as [text, note].
function columnLines(group, most) {
  const data = group.columns.filter(column => column.role === "data" && isShown(column));
  const shown = data.length > most + 1 ? data.slice(0, most) : data;
  const rest = shown.length ? `… ${number(data.length - shown.length)} more` : counted(data.length, "data column");
  return [
    ...group.columns.filter(column => KEYS.has(column.role)).map(column => [column.name, KEYS.get(column.role)]),
    ...shown.map(column => [column.name, column.type]),
    ...(shown.length < data.length ? [[rest, ""]] : []),
  ];
}

// One box for each group at the far end of some places.
function neighbours(links, farEnd, routeTo) {
  return [...new Set(links.map(farEnd))].map(group => {
    const own = links.filter(place => farEnd(place) === group);
    const via = own.length > 1 ? `${own.length} paths` : own[0].path.split("/").at(-1);
    const many = own.length > 1 || own[0].repeats;
    return { group, via, many, route: routeTo(own[0]), hint: own.map(place => place.path) };
  });
}

function drawBox(box) {
  const size = { width: BOX_WIDTH, height: heightOf(box), rx: 5 };
  const parts = [
    svg("title", {}, [box.group.name, ...box.hint ?? []].join("\n")),
    svg("rect", size),
    svg("rect", { ...size, class: "head", height: HEAD }),
    svg("rect", { ...size, class: "frame" }),
    svg("text", { class: "name", x: 9, y: 16 }, clipped(box.group.name, CHARACTERS)),
    ...box.lines.flatMap(([text, note], index) => [
      svg("text", { x: 9, y: HEAD + (index + 1) * LINE - 1 }, clipped(text, CHARACTERS - note.length - 1)),
      svg("text", { class: "note", x: BOX_WIDTH - 9, y: HEAD + (index + 1) * LINE - 1 }, note),
    ]),
  ];
  const transform = `translate(${box.x} ${box.y})`;
  return box.route
    ? svg("a", { href: addressOf(box.route) }, svg("g", { transform }, ...parts))
    : svg("g", { class: "chosen", transform }, ...parts);
}

// A bar at the one parent, and at the child a crow's foot for many or a bar for at most one.
function drawLink(parent, child, many) {
  const [x1, y1, x2, y2] = [parent.x + BOX_WIDTH, parent.y + HEAD / 2, child.x, child.y + HEAD / 2];
  return svg("path", {
    class: many ? "to-many" : "to-one",
    d: `M${x1 + 8} ${y1 - 5}v10 M${x1} ${y1}H${(x1 + x2) / 2}V${y2}H${x2} ` +
      (many ? `M${x2} ${y2 - 5}l-10 5l10 5` : `M${x2 - 8} ${y2 - 5}v10`),
  });
}

function drawDiagram(route, most = FEW_NEIGHBOURS) {
  const group = groupOf(route);
  const cameFrom = route.at(-1)?.parent;
  const parents = neighbours(group.above.filter(isShown), place => place.parent, place => place.parent === cameFrom ? route.slice(0, -1) : place.parent.route)
    .sort((one, other) => (other.group === cameFrom) - (one.group === cameFrom));
  const children = neighbours(group.below.filter(isShown), place => place.group, place => [...route, place]);
  const chosen = { group, lines: columnLines(group, FEW_COLUMNS) };
  const [left, right] = [parents, children].map(side => side.slice(0, most).map(box => ({
    ...box,
    lines: side.length > 2 ? [[`via ${box.via}`, `${box.group.mapped.length} col.`]] : columnLines(box.group, 4),
  })));

  const lanes = [left, [chosen], right].filter(lane => lane.length);
  const width = lanes.length * (BOX_WIDTH + LANE_GAP) - LANE_GAP + 2;
  byId("diagram").style.setProperty("--width", `${width}px`);
  let height = 0;
  lanes.forEach((lane, index) => {
    let y = 1;
    for (const box of lane) {
      Object.assign(box, { x: 1 + index * (BOX_WIDTH + LANE_GAP), y });
      y += heightOf(box) + BOX_GAP;
    }
    height = Math.max(height, y - BOX_GAP + 1);
  });

  const label = `${group.name} with ${counted(parents.length, "parent")} and ${counted(children.length, "child", "children")}`;
  byId("diagram").replaceChildren(svg("svg", { viewBox: `0 0 ${width} ${height}`, role: "group", "aria-label": label },
    ...left.map(box => drawLink(box, chosen, box.many)), ...right.map(box => drawLink(chosen, box, box.many)), ...lanes.flat().map(drawBox)));
  if (parents.length > most || children.length > most) {
    const all = html("button", { type: "button" }, `Show all ${number(parents.length + children.length)} neighbours`);
    all.addEventListener("click", () => {
      drawDiagram(route, Infinity);
      byId("diagram").querySelector("a").focus();
    });
    byId("diagram").append(all);
  }
}
