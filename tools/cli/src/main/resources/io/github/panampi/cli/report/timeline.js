// The timeline: a strip for each rank, with its sampled states and, if they were recorded, its calls and messages.

const MOST_ARROWS = 400;
const windows = [];

function drawTimeline() {
  const { stretches, pauses, places } = profile.strips;
  const { calls, messages } = profile.events;
  $("timeline-section").hidden = !stretches.length && !calls.length;
  if ($("timeline-section").hidden) return;
  legend("timeline", STATES);
  const last = Math.max(most(stretches, (s) => s[2]), most(pauses, (p) => p[2]), most(calls, (call) => call.end), 1);
  const [from, to] = windows.at(-1) ?? [0, last];
  const left = 56;
  const pitch = Math.min(44, 440 / profile.size);
  const floor = pitch * profile.size;
  $("timeline").style.height = floor + 24 + "px";
  const timeAt = (x) => from + ((x - left) / (width - left)) * (to - from);
  const { pen, width, write, fill } = paper($("timeline"), (x, y) => {
    const [rank, at] = [Math.floor(y / pitch), timeAt(x)];
    if (x < left || rank >= profile.size) return null;
    const here = ([owner, start, end]) => owner === rank && start <= at && at < end;
    const [pause, stretch] = [pauses.find(here), stretches.findLast(here)];
    const call = calls.find((each) => here([each.rank, each.start, each.end]));
    const what = pause ? `collector pause of ${time(pause[2] - pause[1])}`
      : stretch ? places[stretch[3]] + (stretch[4] >= 0 ? `\nwaiting for rank ${stretch[4]}` : "")
        : call ? `${call.name}, ${time(call.end - call.start)}` : "computing, or in a call that was not sampled";
    return `rank ${rank} at ${time(at)}\n${what}`;
  });
  const x = (at) => left + ((at - from) / (to - from)) * (width - left);
  const tall = pitch > 6 ? pitch * 0.62 : pitch;
  const inks = Object.fromEntries(STATES.map(([, ink]) => [ink, colour(ink)]));
  const bar = (ink, rank, start, end) => {
    if (end <= from || start >= to) return;
    const [a, b] = [x(Math.max(start, from)), x(Math.min(end, to))];
    fill(inks[ink], a, rank * pitch, Math.max(1, b - a), tall);
  };
  for (let rank = 0; rank < profile.size; rank++) {
    bar("computing", rank, from, to);
    if (rank % powerOfTwo(16 / pitch) === 0) write("rank " + rank, left - 6, rank * pitch + Math.max(6, tall / 2), "right");
  }
  for (const call of calls) bar("calls", call.rank, call.start, call.end);
  for (const [rank, start, end, , late] of stretches) bar({ "-1": "calls", "-3": "own" }[late] ?? "waiting", rank, start, end);
  for (const [rank, start, end] of pauses) bar("paused", rank, start, end);
  write(time(from), left, floor + 13, "left");
  write(from ? "+" + time(to - from) : time(to), width, floor + 13, "right");

  const shown = messages.filter(([, sent, , arrived]) => arrived > from && sent < to);
  if (shown.length <= MOST_ARROWS) {
    pen.beginPath();
    pen.rect(left, 0, width - left, floor);
    pen.clip();
    const y = (rank) => rank * pitch + tall / 2;
    for (const [sender, sent, receiver, arrived] of shown) arrow(pen, x(sent), y(sender), x(arrived), y(receiver));
  }
  $("timeline-note").textContent = "Click to zoom. " + (shown.length > MOST_ARROWS ? "Arrows for messages show at a closer look."
    : messages.length ? "Arrows are the first messages of each rank." : "Only calls that were under way at a sampled instant show.");
  $("timeline-out").hidden = !windows.length;
  $("timeline").onclick = (event) => {
    const length = Math.max(1000, (to - from) / 8);
    const start = Math.max(0, Math.min(last - length, timeAt(event.offsetX) - length / 2));
    windows.push([start, start + length]);
    drawTimeline();
  };
  $("timeline-out").onclick = () => {
    windows.pop();
    drawTimeline();
  };
}

function arrow(pen, x0, y0, x1, y1) {
  const angle = Math.atan2(y1 - y0, x1 - x0);
  pen.strokeStyle = colour("ink");
  pen.beginPath();
  pen.moveTo(x0, y0);
  pen.lineTo(x1, y1);
  for (const turn of [-0.45, 0.45]) {
    pen.moveTo(x1, y1);
    pen.lineTo(x1 - 7 * Math.cos(angle + turn), y1 - 7 * Math.sin(angle + turn));
  }
  pen.stroke();
}
