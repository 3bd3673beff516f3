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

function series({ form, points, name, marker, dashed }) {
  if (form !== "boxes") {
    const type = form === "points" ? "scatter" : "line";
    const areaStyle = form === "area" ? {} : undefined;
    return { type, name, areaStyle, data: points, showSymbol: !!marker, lineStyle: { type: dashed ? "dashed" : "solid" } };
  }
  const data = points.flatMap((corner, index) => (index % 2 ? [] : [[...corner, ...points[index + 1]]]));
  const renderItem = (_, api) => {
    const [[x, y], [right, top]] = [0, 2].map((at) => api.coord([api.value(at), api.value(at + 1)]));
    return { type: "rect", shape: { x, y, width: right - x, height: top - y }, style: { fill: api.visual("color") } };
  };
  return { type: "custom", name, data, renderItem };
}

require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const spec = JSON.parse(line);
  const [panel] = spec.panels;
  const chart = echarts.init(null, null, { renderer: "svg", ssr: true, width: spec.width, height: spec.height });
  chart.setOption({
    animation: false, backgroundColor: "#fff", title: { text: panel.title }, legend: { show: panel.legend },
    xAxis: axis(panel.x, spec, { nameLocation: "middle" }),
    yAxis: [panel.y1, panel.y2].filter(Boolean).map((it) => axis({ ...it, rotation: 0 }, spec, {})),
    series: panel.series.map(series),
  });
  console.log(JSON.stringify(chart.renderToSVGString()));
  chart.dispose();
});
