import { Reading } from "./metrics.js";

const HISTORY_SECONDS = 300;
const SMOOTHING_READINGS = 3;

const byId = (id) => document.getElementById(id);
const colour = (name) => getComputedStyle(document.body).getPropertyValue(`--${name}`).trim();
const whole = (number) => (number === null ? "–" : Math.round(number).toLocaleString("en"));
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 }).format;

function duration(seconds) {
  if (seconds === null) return "–";
  if (seconds < 1) return `${Math.round(seconds * 1000)} ms`;
  if (seconds < 120) return `${Number(seconds.toFixed(1))} s`;
  return seconds < 7200 ? `${Math.round(seconds / 60)} min` : `${Math.round(seconds / 3600)} h`;
}

/** Creates a chart, and returns a function that appends one point to each of its lines. */
function chart(id, format, emptyMax, lines) {
  const box = byId(id);
  const size = () => ({ width: box.clientWidth, height: 190 });
  const axis = { stroke: () => colour("faint"), ticks: { show: false }, font: "11px system-ui, sans-serif" };
  const clock = (time) => new Date(time * 1000).toLocaleTimeString("en-GB");
  const data = [[], ...lines.map(() => [])];
  const options = {
    ...size(),
    padding: [10, 8, 0, 0],
    legend: { show: false },
    cursor: { show: false },
    scales: {
      x: { range: (_, first, last) => [Math.min(first, last - 30), last] },
      y: { range: (_, _min, max) => [0, max > 0 ? max * 1.2 : emptyMax] },
    },
    axes: [
      { ...axis, size: 26, space: 80, grid: { show: false }, values: (_, times) => times.map(clock) },
      { ...axis, size: 54, grid: { stroke: () => colour("line"), width: 1 }, values: (_, ticks) => ticks.map(format) },
    ],
    series: [{}, ...lines.map((line) => ({
      stroke: () => colour(line),
      fill: () => `${colour(line)}18`,
      width: 2,
      points: { show: false },
    }))],
  };
  const plot = new uPlot(options, data, box);
  new ResizeObserver(() => plot.setSize(size())).observe(box);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => plot.redraw());
  return (...values) => {
    for (const [column, value] of [Date.now() / 1000, ...values].entries()) data[column].push(value);
    while (data[0].at(-1) - data[0][0] > HISTORY_SECONDS) {
      for (const column of data) column.shift();
    }
    plot.setData(data);
  };
}

/** Fills a table with [name, number] rows. Bars are scaled to the largest number, or to `fullBar` if that is larger. */
function table(id, rows, whenEmpty, fullBar = 1) {
  const body = byId(id);
  const largest = Math.max(fullBar, ...rows.map(([, number]) => number));
  body.replaceChildren();
  for (const [name, number] of rows) {
    const row = body.insertRow();
    row.insertCell().textContent = name;
    row.insertCell().appendChild(document.createElement("div")).style.width = `${(100 * number) / largest}%`;
    row.insertCell().textContent = whole(number);
  }
  if (rows.length === 0) body.insertRow().insertCell().textContent = whenEmpty;
}

const plotRate = chart("rate-chart", compact, 10, ["first"]);
const plotLatency = chart("latency-chart", duration, 0.1, ["first", "second"]);
const plotLag = chart("lag-chart", compact, 10, ["first"]);

/** Returns the total lag, or null with the reason. A partition that was not measured has no series. */
function lagOf(now) {
  const assigned = now.sum("treegame_assigned_partitions");
  const measured = now.all("treegame_lag_records").length;
  if (assigned === 0) return { lag: null, why: "no partitions" };
  if (measured < assigned) return { lag: null, why: measured ? `unknown for ${assigned - measured} of ${assigned} partitions` : "unknown" };
  return { lag: now.sum("treegame_lag_records") };
}

/** A figure that is null is unknown. It shows as a dash, and as a gap in its chart. */
function showCharts({ rate = null, bytes = null, median = null, tail = null, lag = null, catchUp = "" }) {
  byId("rate").textContent = whole(rate);
  byId("megabytes").textContent = bytes === null ? "" : `${(bytes / 1e6).toFixed(2)} MB/s`;
  byId("latency").textContent = duration(median);
  byId("tail").textContent = duration(tail);
  byId("lag").textContent = whole(lag);
  byId("lag-unit").textContent = lag === null ? "" : lag === 1 ? "record" : "records";
  byId("catch-up").textContent = catchUp;
  plotRate(rate);
  plotLatency(median, tail);
  plotLag(lag);
}

function figuresOf(now, earlier) {
  const [median, tail] = [0.5, 0.99].map((q) => now.quantileSince(earlier, "treegame_latency_seconds_bucket", q));
  const recordRate = now.rateSince(earlier, "treegame_records_total");
  const { lag, why } = lagOf(now);
  return {
    rate: now.rateSince(earlier, "treegame_queries_total"),
    bytes: now.rateSince(earlier, "treegame_input_bytes_total"),
    median,
    tail,
    lag,
    catchUp: why ?? (lag === 0 ? "caught up" : recordRate > 0 ? `${duration(lag / recordRate)} behind` : ""),
  };
}

function showTables(now) {
  const lags = now.all("treegame_lag_records").sort((a, b) => a.labels.partition - b.labels.partition);
  byId("partitions-title").textContent = `Lag by partition${lags.length ? ` of ${lags[0].labels.topic}` : ""}`;
  const whenEmpty = now.sum("treegame_assigned_partitions") ? "Unknown: the brokers do not answer." : "No partitions are assigned.";
  table("partitions", lags.map((one) => [one.labels.partition, one.value]), whenEmpty, 1000);

  const idle = now.sum("treegame_idle_workers");
  byId("idle").hidden = idle === 0;
  byId("idle").textContent =
    `${idle} ${idle === 1 ? "worker has" : "workers have"} no partition: the group has more workers than the input has partitions.`;

  const outcomes = { blue_wins: "Blue wins", red_wins: "Red wins", draw: "Draws", rejected: "Rejected", tombstone: "Tombstones" };
  table("totals", Object.entries(outcomes).map(([outcome, name]) => [name, now.sum("treegame_queries_total", { outcome })]));

  const rejections = now.all("treegame_rejections_total").filter((one) => one.value > 0);
  table("rejections", rejections.sort((a, b) => b.value - a.value).map((one) => [one.labels.code, one.value]), "None.");

  const transactions = (result) => `${whole(now.sum("treegame_transactions_total", { result }))} ${result}`;
  byId("process").textContent =
    `Up for ${duration(Math.round(now.sum("process_uptime_seconds")))}. ` +
    `Transactions: ${transactions("committed")}, ${transactions("aborted")}. ` +
    `Heap in use: ${whole(now.sum("jvm_memory_used_bytes", { area: "heap" }) / 2 ** 20)} MB.`;
}

let shownJob = "";

/** Messages quote what producers sent, so everything here is set as text, never as HTML. */
function showJob(json) {
  // Redrawing would clear the selection of someone who is copying a message.
  if (json === shownJob) return;
  shownJob = json;
  const job = JSON.parse(json);
  byId("version").textContent = `${job.version}, commit ${job.commit}`;
  for (const id of ["group", "inputTopic", "outputTopic", "dlqTopic"]) byId(id).textContent = job[id];
  const element = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });
  byId("latest").replaceChildren(...job.rejections.map(({ time, code, source, message }) => {
    const item = element("li", "");
    const when = new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "medium" });
    item.append(element("time", when), element("b", code), element("code", source), element("span", message));
    return item;
  }));
}

function showState(state, reason) {
  document.body.dataset.state = byId("state").textContent = state;
  document.title = `${state} · treegame`;
  byId("reason").textContent = reason;
}

async function get(route) {
  const reply = await fetch(route, { signal: AbortSignal.timeout(3000) });
  return { ok: reply.ok, text: await reply.text() };
}

let recent = [];
let answeredAt = new Date();

async function refresh() {
  const [metrics, ready, job] = await Promise.all([get("metrics"), get("readyz"), get("status.json")]).catch(() => []);
  setTimeout(refresh, 1000);
  if (!metrics?.ok) {
    showState("Not answering", `No reply since ${answeredAt.toLocaleTimeString("en-GB")}. The figures below are old.`);
    showCharts({ catchUp: "unknown" });
    recent = [];
    return;
  }
  const now = new Reading(metrics.text);
  // Counters reset when the process restarts, so drop the readings from before a restart.
  recent = recent.filter((old) => old.sum("process_start_time_seconds") === now.sum("process_start_time_seconds"));
  answeredAt = new Date();
  showState(ready.ok ? "Ready" : "Not ready", ready.ok ? "In the group, and the broker answers." : ready.text.trim());
  showCharts(figuresOf(now, recent[0]));
  showTables(now);
  if (job.ok) showJob(job.text);
  recent = [...recent, now].slice(-SMOOTHING_READINGS);
}

refresh();
