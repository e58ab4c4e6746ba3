// The page as a whole

function drawFigures() {
  const { view } = state;
  const totals = view.functions.map((f) => f.total);
  const all = sum(view.ranks, (rank) => rank[1]);
  const share = sum(view.ranks, (rank) => rank[2]) / all;
  $("figures").replaceChildren(...[
    ["Time", time(most(view.ranks, (rank) => rank[1])), "on the longest rank"],
    ["In calls", percent(Math.min(1, share)), `${count(sum(totals, (f) => (f.own ? 0 : f.calls)))} calls on all ranks`],
    ...(profile.sampled ? [["Waiting", percent(sum(view.ranks, (rank) => rank[3]) / all), "of all time, for other ranks"]] : []),
    ["Imbalance", percent(view.imbalance), `rank ${view.busiest} computed longest`],
    ["Data out", bytes(sum(totals, (f) => f.out.bytes)), `${count(sum(totals, (f) => sum(f.out.sizes, Number)))} messages`],
  ].map(([name, value, note]) => {
    const figure = element("div", name, element("b", value), element("span", note));
    figure.lastChild.className = "quiet";
    return figure;
  }));
}

function draw() {
  $("findings").replaceChildren(...state.view.findings.map((finding) => element("li", finding)));
  drawFigures();
  drawTimeline();
  drawTables();
  drawMatrix();
  drawBars();
  drawSizes();
}

document.title = profile.program + " – panampi profile";
$("program").textContent = $("program").title = profile.program;
$("job").textContent = `${count(profile.size)} rank${profile.size > 1 ? "s" : ""} · ${profile.library} · ${profile.started}`;
$("warnings").append(...profile.warnings.map((warning) => element("p", warning)));
$("region").append(...profile.views.map((view) => element("option", view.name)));
$("region-label").hidden = profile.views.length === 1;
$("region").onchange = () => {
  Object.assign(state, { view: profile.views[$("region").selectedIndex], chosen: null, zoom: [] });
  draw();
};
$("measure").onchange = drawMatrix;
$("zoom-out").onclick = () => {
  state.zoom.pop();
  drawMatrix();
};
onresize = matchMedia("(prefers-color-scheme: dark)").onchange = draw;
draw();
