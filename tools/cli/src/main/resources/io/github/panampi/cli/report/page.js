"use strict";
const $ = (id) => document.getElementById(id);
const profile = JSON.parse($("data").textContent);
const state = { view: profile.views[0], chosen: null, zoom: [], sorts: {} };

// Words and numbers

const sum = (items, value) => items.reduce((total, item) => total + value(item), 0);
const most = (items, value) => items.reduce((top, item) => Math.max(top, value(item)), 0);
const count = (n) => n.toLocaleString("en-US");
const percent = (fraction) => (100 * (fraction || 0)).toFixed(1) + "%";
const span = (first, n) => (n > 1 ? `ranks ${first}–${Math.min(first + n, profile.size) - 1}` : `rank ${first}`);

function scaled(n, step, units) {
  let unit = 0;
  for (; n >= step && unit < units.length - 1; unit++) n /= step;
  return (n >= 100 ? count(Math.round(n)) : Number(n.toPrecision(3))) + units[unit];
}
const time = (nanos) => scaled(nanos, 1000, [" ns", " µs", " ms", " s"]);
const timeIfAny = (nanos) => (nanos ? time(nanos) : "");
const bytes = (n) => scaled(n, 1024, [" B", " KiB", " MiB", " GiB", " TiB", " PiB"]);
const brief = (n) => scaled(n, 1000, ["", "k", "M", "G", "T"]);

function element(tag, ...children) {
  const node = document.createElement(tag);
  node.append(...children);
  return node;
}

// Canvases

const colour = (name) => getComputedStyle(document.body).getPropertyValue("--" + name);

/** Clears a canvas. `describe` gives the tip for a point in it, or nothing. */
function paper(canvas, describe) {
  const { width, height } = canvas.getBoundingClientRect();
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = "12px system-ui, sans-serif";
  pen.textBaseline = "middle";
  canvas.onmouseleave = () => ($("tip").hidden = true);
  canvas.onmousemove = (event) => {
    const tip = $("tip");
    tip.textContent = describe(event.offsetX, event.offsetY) ?? "";
    tip.hidden = !tip.textContent;
    tip.style.left = Math.min(event.clientX + 14, innerWidth - tip.offsetWidth - 20) + "px";
    tip.style.top = Math.min(event.clientY + 14, innerHeight - tip.offsetHeight - 4) + "px";
  };
  const write = (text, x, y, align = "center", ink = colour("quiet")) => {
    pen.fillStyle = ink;
    pen.textAlign = align;
    pen.fillText(text, x, y);
  };
  // Edges on whole device pixels leave no seams between thin cells.
  const snap = (v) => Math.round(v * devicePixelRatio) / devicePixelRatio;
  const fill = (ink, x, y, w, h) => {
    pen.fillStyle = ink;
    pen.fillRect(snap(x), snap(y), snap(x + w) - snap(x), snap(y + h) - snap(y));
  };
  return { pen, width, height, write, fill };
}

const powerOfTwo = (atLeast) => 2 ** Math.max(0, Math.ceil(Math.log2(atLeast)));

function legend(id, series) {
  $(id + "-key").replaceChildren(...series.map(([name, ink]) => {
    const swatch = element("i");
    swatch.style.background = colour(ink);
    return element("span", swatch, name);
  }));
}

const STATES = [
  ["Waiting", "waiting"], ["Transfer", "calls"], ["Own work", "own"], ["Collector", "paused"], ["Computing", "computing"],
];

/** Draws columns of {label, tip, parts}, with the parts stacked or side by side, and the key of their series. */
function columns(id, series, data, { format, stacked, labelWidth, empty }) {
  legend(id, series);
  const left = 56;
  const { width, height, write, fill } = paper($(id), (x) => data[Math.floor((x - left) / pitch)]?.tip);
  const pitch = (width - left - 12) / data.length;
  const top = most(data, (c) => (stacked ? sum(c.parts, Number) : Math.max(...c.parts)));
  if (top === 0) return write(empty, width / 2, height / 2);
  const floor = height - 22;
  const tens = Math.max(1, 10 ** Math.floor(Math.log10(top / 4)));
  const step = tens * [1, 2, 5, 10].find((k) => top / (tens * k) <= 5);
  const scale = (floor - 8) / top;
  for (let value = 0; value <= top; value += step) {
    fill(colour("rule"), left, floor - value * scale, width - left, 1);
    write(value ? format(value) : "0", left - 6, floor - value * scale, "right");
  }
  const bar = pitch > 5 ? Math.min(pitch * 0.8, 90) : pitch;
  const inks = series.map(([, ink]) => colour(ink));
  const every = powerOfTwo(labelWidth / pitch);
  let labelled = -Infinity;
  data.forEach((column, i) => {
    const x = left + i * pitch + (pitch - bar) / 2;
    let base = floor;
    column.parts.forEach((value, part) => {
      const tall = value > 0 ? Math.max(1, value * scale) : 0;
      if (stacked) fill(inks[part], x, (base -= tall), bar, tall);
      else fill(inks[part], x + (part * bar) / 2, floor - tall, bar / 2, tall);
    });
    // Ranks are labelled at round numbers, and sizes where there are messages.
    if (stacked ? i % every === 0 : column.parts.some(Boolean) && x - labelled >= labelWidth) {
      write(column.label, x + bar / 2, floor + 13);
      labelled = x;
    }
  });
}

function drawBars() {
  const { view, chosen } = state;
  const own = new Map(chosen?.ranks.map((row) => [row[0], row[2]]));
  // Where ranks share a column, it shows the one that computed longest, so that a slow rank stays visible.
  const group = powerOfTwo(view.ranks.length / ($("bars").clientWidth / 2.5));
  const data = [];
  for (let i = 0; i < view.ranks.length; i += group) {
    const ranks = view.ranks.slice(i, i + group);
    const [rank, all, inCalls, waiting, ownWork, paused] = ranks.reduce((a, b) => (b[1] - b[2] > a[1] - a[2] ? b : a));
    const computing = Math.max(0, all - inCalls);
    const part = own.get(rank) ?? 0;
    const states = [waiting, Math.max(0, inCalls - waiting - ownWork), ownWork, paused, Math.max(0, computing - paused)];
    data.push({
      label: (view.ranks.length <= 8 ? "rank " : "") + ranks[0][0],
      parts: chosen ? [part, inCalls - part, computing] : profile.sampled ? states : [inCalls, computing],
      tip: `rank ${rank}` + (group > 1 ? `, the busiest of these ${ranks.length}` : "")
        + `\ncomputing ${time(computing)}\nin calls ${time(inCalls)} (${percent(inCalls / all)})`
        + (profile.sampled ? `\nwaiting ${time(waiting)}\ncollector pauses ${time(paused)}` : "")
        + (chosen ? `\n${chosen.total.name} ${time(part)}` : ""),
    });
  }
  const series = chosen ? [[chosen.total.name, "chosen"], ["Other calls", "calls"]] : [["In calls", "calls"]];
  columns("bars", profile.sampled && !chosen ? STATES : [...series, ["Computing", "computing"]], data,
    { format: time, stacked: true, labelWidth: 44, empty: "No time was recorded" });
}

function drawSizes() {
  const totals = (state.chosen ? [state.chosen] : state.view.functions).map((f) => f.total);
  const data = Array.from({ length: 64 }, (_, i) => {
    const parts = ["out", "in"].map((way) => sum(totals, (f) => f[way].sizes[i] ?? 0));
    const label = bytes(i && 2 ** (i - 1));
    const range = i < 2 ? label : `${label} to under ${bytes(2 ** i)}`;
    return { label, parts, tip: `${range}\n${count(parts[0])} out\n${count(parts[1])} in` };
  });
  const used = (column) => column.parts.some(Boolean);
  $("sizes-title").textContent = "Message sizes" + (state.chosen ? " of " + state.chosen.total.name : "");
  columns("sizes", [["Out", "calls"], ["In", "computing"]],
    data.slice(Math.max(0, data.findIndex(used) - 1), data.findLastIndex(used) + 2),
    { format: brief, stacked: false, labelWidth: 42, empty: "No data was moved" });
}

const RAMP = [[198, 226, 240], [107, 174, 214], [43, 108, 184], [52, 40, 130]];

function heat(fraction) {
  const dark = matchMedia("(prefers-color-scheme: dark)").matches;
  const at = (dark ? 1 - fraction : fraction) * (RAMP.length - 1);
  const i = Math.min(Math.floor(at), RAMP.length - 2);
  const rgb = RAMP[i].map((from, c) => Math.round(from + (RAMP[i + 1][c] - from) * (at - i)));
  return { ink: `rgb(${rgb})`, text: at > 1.3 ? "#fff" : "#1c2330" };
}

/** Sums the traffic of the zoomed square in at most 128 by 128 cells. */
function matrixCells() {
  const area = state.zoom.at(-1) ?? { from: 0, to: 0, size: profile.size };
  const block = Math.max(state.view.block, powerOfTwo(area.size / 128));
  const n = Math.ceil(area.size / block);
  const cells = new Map();
  for (const [from, to, messages, size] of state.view.traffic) {
    const row = Math.floor((from - area.from) / block);
    const column = Math.floor((to - area.to) / block);
    if (row < 0 || column < 0 || row >= n || column >= n) continue;
    const cell = cells.get(row * n + column) ?? [row, column, 0, 0];
    cell[2] += messages;
    cell[3] += size;
    cells.set(row * n + column, cell);
  }
  return { area, block, n, cells };
}

function drawMatrix() {
  const { area, block, n, cells } = matrixCells();
  const measure = Number($("measure").value);
  const format = measure === 3 ? bytes : brief;
  const left = 48;
  const top = 38;
  const cellAt = (x, y) => {
    const at = [Math.floor((y - top) / pitch), Math.floor((x - left) / pitch)];
    return at.every((i) => i >= 0 && i < n) ? at : null;
  };
  const { pen, width, write, fill } = paper($("matrix"), (x, y) => {
    const at = cellAt(x, y);
    if (!at) return null;
    const [, , messages, size] = cells.get(at[0] * n + at[1]) ?? [0, 0, 0, 0];
    return `${span(area.from + at[0] * block, block)} → ${span(area.to + at[1] * block, block)}`
      + `\n${count(size)} bytes\n${count(messages)} messages`;
  });
  const side = width - left;
  const pitch = side / n;
  const values = [...cells.values()].map((cell) => cell[measure]);
  const high = most(values, Number);
  // The scale spans a factor of ten at least, so that a small difference does not look like a large one.
  const low = values.reduce((a, b) => Math.min(a, b), Math.floor(high / 10));
  const gap = pitch > 12 ? 1 : 0;
  fill(colour("empty"), left, top, side, side);
  for (const cell of cells.values()) {
    const shade = heat(high > low ? Math.log((cell[measure] + 1) / (low + 1)) / Math.log((high + 1) / (low + 1)) : 0);
    const [x, y] = [left + cell[1] * pitch, top + cell[0] * pitch];
    fill(shade.ink, x, y, pitch - gap, pitch - gap);
    if (pitch > 50) write(format(cell[measure]), x + pitch / 2, y + pitch / 2, "center", shade.text);
  }
  if (!cells.size) write("No traffic between single ranks", left + side / 2, top + side / 2);
  for (let i = 0; i < n; i += powerOfTwo((profile.size > 100 ? 36 : 22) / pitch)) {
    write(area.to + i * block, left + (i + 0.5) * pitch, top - 10);
    write(area.from + i * block, left - 6, top + (i + 0.5) * pitch, "right");
  }
  write("To rank", left + side / 2, 8);
  pen.rotate(-Math.PI / 2);
  write("From rank", -top - side / 2, 7);

  const zoomable = n > 32;
  $("matrix").style.cursor = zoomable ? "zoom-in" : "";
  $("matrix").onclick = (event) => {
    const at = zoomable && cellAt(event.offsetX, event.offsetY);
    if (!at) return;
    const shown = Math.max(16, powerOfTwo(n / 4));
    const first = (i) => Math.max(0, Math.min(n - shown, i - shown / 2)) * block;
    state.zoom.push({ from: area.from + first(at[0]), to: area.to + first(at[1]), size: shown * block });
    drawMatrix();
  };
  $("zoom-out").hidden = !state.zoom.length;
  $("scale").hidden = !cells.size;
  $("scale-low").textContent = format(low);
  $("scale-high").textContent = format(high);
  $("ramp").style.background = `linear-gradient(to right, ${[0, 1 / 3, 2 / 3, 1].map((at) => heat(at).ink)})`;
  $("cells").textContent = "Logarithmic scale." + (block > 1 ? ` A cell sums ${block} × ${block} ranks.` : "")
    + (zoomable ? " Click to zoom." : "");
}

// Tables

const SHOWN_ROWS = 2048;

/** Fills a table from columns of [heading, value, format]. It starts sorted by the column "Time", largest first. */
function table(id, heads, rows, choose) {
  const sort = (state.sorts[id + heads.length] ??= { column: heads.findIndex(([name]) => name === "Time"), sign: -1 });
  const key = heads[sort.column][1];
  const head = element("tr", ...heads.map(([name], column) => {
    const th = element("th", element("button", name));
    if (column === sort.column) th.ariaSort = sort.sign < 0 ? "descending" : "ascending";
    th.onclick = () => {
      sort.sign = column === sort.column ? -sort.sign : column ? -1 : 1;
      sort.column = column;
      table(id, heads, rows, choose);
      $(id).querySelectorAll("button")[column].focus();
    };
    return th;
  }));
  const sorted = rows.toSorted((a, b) => sort.sign * ((key(a) > key(b)) - (key(a) < key(b))));
  const body = sorted.slice(0, SHOWN_ROWS).map((row, index) => {
    const tr = element("tr", ...heads.map(([, value, format]) => {
      const td = element("td", format === bytes && !value(row) ? "" : format(value(row)));
      if (format === bytes) td.title = count(value(row)) + " bytes";
      if (format === percent) {
        td.className = "share";
        td.style.setProperty("--share", Math.min(1, value(row)));
      }
      return td;
    }));
    if (choose) {
      tr.tabIndex = 0;
      tr.className = row === state.chosen ? "chosen" : "";
      tr.onclick = () => {
        choose(row);
        // Choosing has replaced the rows.
        $(id).tBodies[0].rows[index].focus({ preventScroll: true });
      };
      tr.onkeydown = (event) => event.key === "Enter" && tr.click();
    }
    return tr;
  });
  $(id).replaceChildren(element("thead", head), element("tbody", ...body));
  if (rows.length > SHOWN_ROWS) $(id).createCaption().append(`The first ${SHOWN_ROWS} of ${count(rows.length)} rows`);
}

function drawTables() {
  const { view, chosen } = state;
  const all = sum(view.ranks, (rank) => rank[1]) || 1;
  table("functions", [
    ["Function", (f) => f.total.name + (f.total.own ? " (panampi's own work)" : ""), String],
    ["Calls", (f) => f.total.calls, count],
    ["Time", (f) => f.total.nanos, time],
    ["Share of all time", (f) => f.total.nanos / all, percent],
    ...(profile.sampled ? [["Waiting", (f) => f.waiting, timeIfAny]] : []),
    ["Least", (f) => f.total.leastNanos, time],
    ["Mean", (f) => f.total.nanos / (f.total.calls || 1), time],
    ["Most", (f) => f.total.mostNanos, time],
    ["Out", (f) => f.total.out.bytes, bytes],
    ["In", (f) => f.total.in.bytes, bytes],
  ], view.functions, (row) => {
    state.chosen = row === chosen ? null : row;
    draw();
  });
  $("ranks-section").hidden = !chosen;
  if (chosen) {
    $("ranks-title").textContent = chosen.total.name + " by rank";
    const heads = Object.entries({ Rank: String, Calls: count, Time: time, Least: time, Most: time, Out: bytes, In: bytes });
    table("ranks", heads.map(([name, format], i) => [name, (row) => row[i], format]), chosen.ranks);
  }
  $("lines-section").hidden = !view.lines.length;
  table("lines", [
    ["Line", (line) => line.at, String],
    ["Function", (line) => line.function, String],
    ...(view.lines.some((line) => line.calls) ? [["Calls", (line) => line.calls, count]] : []),
    ["Time", (line) => line.nanos, time],
    ["Share of all time", (line) => line.nanos / all, percent],
    ...(profile.sampled ? [
      ["Waiting", (line) => line.waiting, timeIfAny],
      ["Most for", (line) => line.late, (rank) => (rank < 0 ? "" : "rank " + rank)],
    ] : []),
  ], view.lines);
}
