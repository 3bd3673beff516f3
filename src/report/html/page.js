"use strict";
// The records follow this script in the page, so that it also runs on a page that was cut short.
const SCREENFUL = 30;
const SEVERITIES = ["error", "warning", "note"];
const FILTERS = ["name", "rule", "severity", "folder"];
const byId = (id) => document.getElementById(id);
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const rank = (finding) => SEVERITIES.indexOf(finding.severity);

// Strings go in as text nodes only, so nothing from a chart or a file name is ever markup.
function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children.filter(Boolean));
  return made;
}

function link(className, parameters, ...children) {
  return Object.assign(element("a", className, ...children), { href: `#${new URLSearchParams(parameters)}` });
}

// The last record of an interrupted run may be missing or cut short.
function parse(script) {
  try {
    return JSON.parse(script.textContent);
  } catch {
    return null;
  }
}

// Each record's pictures are in the element after it, and are parsed only when they are shown.
function records(kind) {
  return [...document.querySelectorAll(`script.${kind}`)].flatMap((script) => {
    const record = parse(script);
    const folder = record?.path?.replace(/[^/\\]*$/, "") || "./";
    return record ? [{ ...record, folder, pictures: () => parse(script.nextElementSibling) ?? {} }] : [];
  });
}

// As an image, an SVG can neither run nor load anything.
const svgAddress = (svg) => `data:image/svg+xml,${encodeURIComponent(svg)}`;

function picture(src, alt, aspect, ...overlay) {
  const frame = element("span", "", Object.assign(new Image(), { src, alt }), ...overlay);
  const button = Object.assign(element("button", "picture", frame), { title: "Enlarge" });
  if (aspect) button.style.setProperty("--aspect", aspect);
  button.onclick = () => {
    byId("enlarged").replaceChildren(button.cloneNode(true));
    byId("enlarged").showModal();
  };
  return button;
}

// A finding's boxes, and its badge on the rim that is nearest to them. `taken` holds the badges that are placed.
function marks(finding, number, [left, top, width, height], taken) {
  const boxes = (finding.boxes ?? (finding.region ? [finding.region] : [])).map(([x, y, w, h]) => [(x - left) / width, (y - top) / height, w / width, h / height]);
  if (!boxes.length) return [];
  const [x, y, w, h] = boxes[0];
  const gaps = { top: y * height, left: x * width, bottom: (1 - y - h) * height, right: (1 - x - w) * width };
  const side = Object.keys(gaps).sort((a, b) => gaps[a] - gaps[b])[0];
  const isRow = side === "top" || side === "bottom";
  const own = isRow ? x + w / 2 : y + h / 2;
  const neighbours = taken.filter((it) => it.side === side && Math.abs(it.along - own) < 0.2);
  const along = neighbours[0]?.along ?? own;
  taken.push({ side, along });
  const across = side === "top" || side === "left" ? "-14px" : "calc(100% + 14px)";
  const shifted = `calc(${100 * along}% + ${(along > 0.5 ? -24 : 24) * neighbours.length}px)`;
  const badge = element("span", `number ${finding.severity}`, String(number));
  Object.assign(badge.style, isRow ? { left: shifted, top: across } : { left: across, top: shifted });
  const outlines = boxes.map((box) => {
    const [left, top, width, height] = box.map((share) => `${100 * share}%`);
    const mark = element("span", `mark ${finding.severity}`);
    Object.assign(mark.style, { left, top, width, height });
    return mark;
  });
  return [...outlines, badge];
}

function original(record, { jpeg, svg, view }, findings = []) {
  if (!jpeg && !svg) return null;
  const taken = [];
  const overlay = findings.flatMap((finding, index) => marks(finding, index + 1, view, taken));
  return picture(svg ? svgAddress(svg) : `data:image/jpeg;base64,${jpeg}`, record.path, view[2] / view[3], ...overlay);
}

function note(finding, index, rules) {
  const help = (finding.help ?? "").split("`").map((part, at) => (at % 2 ? element("code", "", part) : part));
  const kind = [finding.severity, finding.rule, finding.where, finding.model && "a model's opinion"].filter(Boolean).join(" · ");
  const made = element(
    "div", `finding ${finding.severity}`,
    element("div", "kind", element("span", "number", String(index + 1)), ` ${kind} · `, link("", { finding: finding.id }, "link")),
    element("h3", "", finding.message),
    rules.get(finding.rule)?.why && element("p", "why", rules.get(finding.rule).why),
    ...(finding.evidence ?? []).map((line) => element("p", "", `${line}.`)),
    finding.help && element("p", "help", "To mend it, ", ...help, "."),
  );
  made.dataset.id = finding.id;
  return made;
}

function card(chart, rules) {
  const pictures = chart.pictures();
  const shown = original(chart, pictures, chart.findings);
  const caption = ["Redrawn from the values that were read off the original.", ...(pictures.remarks ?? []).map((it) => `Left out: ${it}.`)];
  return element(
    "article", "",
    element("div", "path", chart.path),
    shown && element("figure", "", shown),
    pictures.redrawn && element("figure", "redrawn", picture(svgAddress(pictures.redrawn), `${chart.path}, redrawn`), element("figcaption", "", caption.join(" "))),
    element(
      "div", "notes",
      ...chart.findings.map((finding, index) => note(finding, index, rules)),
      pictures.refusal && element("p", "aside", `Not redrawn: ${pictures.refusal}.`),
      chart.absent && element("p", "aside", "No picture: the file was not found when this report was made."),
    ),
  );
}

const tile = (record) => element("article", "", element("div", "path", record.path), original(record, record.pictures()), record.text && element("p", "", record.text));

// A section that shows its items a screenful at a time.
function pager(id, draw, noun) {
  const section = byId(id);
  const [list, more, status] = [".list", ":scope > button", ".shown"].map((it) => section.querySelector(it));
  let items = [];
  const extend = (count) => {
    list.append(...items.slice(list.childElementCount, count).map(draw));
    more.hidden = list.childElementCount >= items.length;
  };
  more.onclick = () => extend(list.childElementCount + SCREENFUL);
  addEventListener("beforeprint", () => extend(items.length));
  return (all, matching, least = 0) => {
    items = matching;
    section.hidden = !all.length;
    status.textContent = counted(items.length, noun);
    list.replaceChildren();
    extend(Math.max(SCREENFUL, least));
  };
}

// The deepest folder that holds all the files.
function commonFolder(all) {
  let common = all[0]?.folder ?? "";
  for (const { folder } of all) while (!folder.startsWith(common)) common = common.replace(/[^/\\]*[/\\]$/, "");
  return common === "./" ? "" : common;
}

function summarise({ run, summary, charts, gaps, others, rules }) {
  const [findings, all] = [charts.flatMap((chart) => chart.findings), [...charts, ...gaps, ...others]];
  const date = run && new Date(1000 * run.time).toLocaleString("en-GB", { dateStyle: "long", timeStyle: "short" });
  byId("about").textContent = [commonFolder(all) || run?.root, date].filter(Boolean).join(" · ");
  byId("incomplete").hidden = Boolean(summary);
  const absent = new Set(all.filter((it) => it.absent).map((it) => it.path)).size;
  byId("pictureless").hidden = !absent;
  byId("pictureless").textContent = `The pictures of ${counted(absent, "file")} are missing. Run "chartlint report" in the folder in which "chartlint check" ran, so that it finds them.`;
  byId("lead").textContent = [
    summary && `Of ${counted(summary.charts, "chart")} checked, ${charts.length ? charts.length.toLocaleString("en") : "none"} may mislead.`,
    summary?.allowed && `${counted(summary.allowed, "finding")} allowed by the authors ${summary.allowed === 1 ? "is" : "are"} not shown.`,
  ].filter(Boolean).join(" ");
  for (const severity of SEVERITIES) {
    const count = findings.filter((it) => it.severity === severity).length;
    byId("tally").append(link(severity, { severity, at: "flagged" }, counted(count, severity)));
  }
  if (gaps.length) byId("tally").append(link("", { at: "unchecked" }, `${gaps.length.toLocaleString("en")} not checked`));
  if (others.length) byId("tally").append(link("", { at: "chartless" }, `${counted(others.length, "file")} with no chart`));

  const byRule = new Map();
  for (const finding of findings) byRule.set(finding.rule, { count: 1 + (byRule.get(finding.rule)?.count ?? 0), worst: Math.min(rank(finding), byRule.get(finding.rule)?.worst ?? Infinity) });
  const most = Math.max(...[...byRule.values()].map((it) => it.count));
  for (const [rule, { count, worst }] of [...byRule].sort(([, a], [, b]) => a.worst - b.worst || b.count - a.count)) {
    const bar = element("div", SEVERITIES[worst]);
    bar.style.width = `${(100 * count) / most}%`;
    const cells = [link("", { rule, at: "flagged" }, rules.get(rule)?.summary ?? rule), rule, count.toLocaleString("en"), bar];
    byId("counts").append(element("tr", "", ...cells.map((cell) => element("td", "", cell))));
  }
  const choices = { rule: [...byRule.keys()].sort(), severity: SEVERITIES, folder: [...new Set(all.map((it) => it.folder))].sort() };
  for (const [id, values] of Object.entries(choices)) for (const value of values) byId(id).append(new Option(value, value));
  byId("overview").hidden = !findings.length;
  byId("filters").hidden = !all.length;
  byId("footer").textContent = `Made by chartlint ${run?.version ?? ""}, which measures how a chart is drawn. A finding is not proof of intent.`;
}

addEventListener("DOMContentLoaded", () => {
  const [[run], [summary], charts, gaps, others] = ["run", "summary", "chart", "gap", "other"].map(records);
  const rules = new Map(Object.entries(summary?.rules ?? run?.rules ?? {}));
  const seen = new Map();
  for (const chart of charts) {
    for (const finding of chart.findings) {
      const name = `${chart.path}:${finding.rule}`;
      seen.set(name, 1 + (seen.get(name) ?? 0));
      finding.id = `${name}:${seen.get(name)}`;
    }
    chart.findings.sort((a, b) => rank(a) - rank(b));
  }
  charts.sort((a, b) => rank(a.findings[0]) - rank(b.findings[0]) || b.findings.length - a.findings.length);
  summarise({ run, summary, charts, gaps, others, rules });

  const [showCharts, showGaps, showOthers] = [pager("flagged", (it) => card(it, rules), "chart"), pager("unchecked", tile, "place"), pager("chartless", tile, "file")];
  // The address holds the filters, so that Back, a reload and a shared link all keep them.
  function show() {
    const wanted = new URLSearchParams(location.hash.slice(1));
    const [name, rule, severity, folder] = FILTERS.map((id) => (byId(id).value = wanted.get(id) ?? ""));
    const isInPlace = (it) => it.path.toLowerCase().includes(name.toLowerCase()) && (folder === "./" ? it.folder === folder : it.folder.startsWith(folder));
    const passes = (finding) => (!rule || finding.rule === rule) && (!severity || finding.severity === severity);
    const matching = charts.filter(isInPlace).map((it) => ({ ...it, findings: it.findings.filter(passes) })).filter((it) => it.findings.length);
    const isLinked = (finding) => finding.id === wanted.get("finding");
    showCharts(charts, matching, 1 + matching.findIndex((it) => it.findings.some(isLinked)));
    showGaps(gaps, gaps.filter(isInPlace));
    showOthers(others, others.filter(isInPlace));
    const linked = [...document.querySelectorAll(".finding")].find((it) => isLinked(it.dataset));
    linked?.classList.add("linked");
    (linked ?? byId(wanted.get("at")))?.scrollIntoView();
  }
  byId("filters").oninput = ({ target }) => {
    const address = `#${new URLSearchParams(FILTERS.map((id) => [id, byId(id).value]).filter(([, value]) => value))}`;
    // One search is one step back, however many letters it has.
    const goesOn = target.id === "name" && new URLSearchParams(location.hash.slice(1)).has("name");
    history[goesOn ? "replaceState" : "pushState"](null, "", address);
    show();
  };
  byId("filters").onsubmit = (event) => event.preventDefault();
  byId("enlarged").onclick = () => byId("enlarged").close();
  addEventListener("hashchange", show);
  show();
});
