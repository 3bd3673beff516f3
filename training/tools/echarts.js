// Reads one chart description to a line, and prints its SVG as a JSON string.
const echarts = require("echarts");

function axis({ labels, places, title, rotation }, spec, extra) {
  return {
    type: "value", min: 0, max: 1, name: title, splitLine: { show: !!spec.grid }, axisTick: { customValues: places },
    axisLabel: {
      customValues: places, rotate: rotation, fontSize: spec.font_size,
      formatter: (place) => labels[places.findIndex((it) => Math.abs(it - place) < 1e-6)]?.replace("^", ""),
    },
    ...extra,
  };
}

function series({ form, points, name, marker, dashed }, touching) {
  if (form !== "boxes") {
    const type = form === "points" ? "scatter" : "line";
    const areaStyle = form === "area" ? {} : undefined;
    return { type, name, areaStyle, data: points, showSymbol: !!marker, lineStyle: { type: dashed ? "dashed" : "solid" } };
  }
  const data = points.flatMap((corner, index) => (index % 2 ? [] : [[...corner, ...points[index + 1]]]));
  const renderItem = (_, api) => {
    const [[x, y], [right, top]] = [0, 2].map((at) => api.coord([api.value(at), api.value(at + 1)]));
    const style = { fill: api.visual("color"), stroke: touching ? "#fff" : undefined };
    return { type: "rect", shape: { x, y, width: right - x, height: top - y }, style };
  };
  return { type: "custom", name, data, renderItem };
}

// A chart of real data: with its labels, and with the legend and the axes' names clear of the marks.
function finish(chart, spec) {
  const [panel] = spec.panels;
  const [side, em] = [panel.legend ? spec.finish.legend : "", spec.font_size];
  const places = { right: { right: 8, top: "middle", orient: "vertical" }, top: { top: 3.4 * em }, bottom: {} };
  const room = (at) => (at === side ? spec.finish.room : 0);
  const align = { start: "left", middle: "center", end: "right" };
  const data = panel.labels.map(({ x, y, text, colour, anchor }) => ({
    value: [x, y],
    label: { show: true, formatter: text, color: colour, align: align[anchor], fontSize: em },
  }));
  const name = { nameLocation: "middle", nameTextStyle: { fontSize: em } };
  chart.setOption({
    legend: { ...places[side], textStyle: { fontSize: em }, data: panel.series.map((it) => it.name) },
    grid: { top: 4 * em + room("top"), right: 2 * em + room("right"), bottom: em + 1.3 * room("bottom"), left: em,
      outerBoundsMode: "same" },
    xAxis: { ...name, splitLine: { show: panel.kind === "horizontal-bar" || panel.kind === "scatter" } },
    yAxis: [panel.y1, panel.y2].filter(Boolean).map((_, second) => ({
      ...name, splitLine: { show: !second && panel.kind !== "horizontal-bar" },
    })),
    series: [{ id: "labels", type: "scatter", data, symbolSize: 0, itemStyle: { opacity: 1 }, z: 9 }],
  });
}

require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const spec = JSON.parse(line);
  const [panel] = spec.panels;
  const chart = echarts.init(null, null, { renderer: "svg", ssr: true, width: spec.width, height: spec.height });
  chart.setOption({
    animation: false, backgroundColor: "#fff", title: { text: panel.title }, legend: { show: panel.legend },
    xAxis: axis(panel.x, spec, { nameLocation: "middle" }),
    yAxis: [panel.y1, panel.y2].filter(Boolean).map((it) => axis({ ...it, rotation: 0 }, spec, {})),
    series: panel.series.map((it) => series(it, spec.finish && panel.kind === "histogram")),
  });
  if (spec.finish) finish(chart, spec);
  console.log(JSON.stringify(chart.renderToSVGString()));
  chart.dispose();
});
