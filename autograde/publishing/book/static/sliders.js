// A notebook's slider, laid out for a page. plotly draws each panel; the titles, the legend and the
// control are HTML, so that they wrap on a phone and work from a keyboard or a screen reader.
function element(parent, tag, className = "", text = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { className, textContent: text }));
}

function drawLegend(parent, traces) {
  const legend = element(parent, "div", "legend");
  for (const trace of traces.filter(({ showlegend }) => showlegend)) {
    const entry = element(legend, "span");
    const kind = trace.fill || trace.type === "bar" ? "area" : (trace.line?.dash ?? "dots");
    const { color } = trace.line ?? trace.marker;
    Object.assign(element(entry, "i", kind).style, { color, opacity: trace.opacity });
    entry.append(trace.name);
  }
}

function drawSlider(slider) {
  const { data, layout, config } = JSON.parse(slider.dataset.figure);
  const [{ steps, active, currentvalue }] = layout.sliders;
  const live = element(slider, "div", "live");
  drawLegend(live, data);
  const row = element(live, "div", "panels");
  const panels = layout.annotations.map((_, i) => {
    const panel = element(row, "div");
    return { n: i ? i + 1 : "", title: element(panel, "div", "title"), plot: element(panel, "div", "plot") };
  });
  const label = element(live, "label");
  const value = element(label, "span");
  const input = element(label, "input");
  Object.assign(input, { type: "range", max: steps.length - 1, value: active });
  input.ariaLabel = currentvalue.prefix.replace(" = ", "");
  const ends = element(live, "div", "ends");
  for (const step of [steps[0], steps.at(-1)]) element(ends, "span", "", step.label);

  function show() {
    const step = steps[input.value];
    const [{ x, y }, titles, moving] = step.args;
    moving.forEach((trace, i) => Object.assign(data[trace], { x: x[i], y: y[i] }));
    panels.forEach(({ n, title, plot }, i) => {
      title.textContent = titles[`annotations[${i}].text`];
      const traces = data.filter(({ xaxis }) => xaxis === `x${n}`);
      const { scaleanchor, ...yaxis } = layout[`yaxis${n}`];
      Plotly.react(
        plot,
        traces.map((trace) => ({ ...trace, xaxis: "x", yaxis: "y" })),
        structuredClone({
          font: { ...layout.font, size: 12 },
          barmode: layout.barmode,
          showlegend: false,
          margin: { l: 58, r: 12, t: 8, b: 48 },
          xaxis: { ...layout[`xaxis${n}`], domain: [0, 1], anchor: "y", automargin: true },
          yaxis: { ...yaxis, anchor: "x", automargin: true, ...(scaleanchor && { scaleanchor: "x" }) },
        }),
        { ...config, staticPlot: true },
      );
    });
    value.textContent = currentvalue.prefix + step.label;
    input.ariaValueText = [step.label, ...panels.map(({ title }) => title.textContent)].join(". ");
  }

  input.addEventListener("input", show);
  show();
  const refit = new ResizeObserver(() => {
    for (const { plot } of panels) if (plot.clientWidth) Plotly.relayout(plot, { autosize: true });
  });
  refit.observe(row);
}

// plotly is large, so only a page that has a slider loads it.
const slidersDrawn = new Promise((done) => {
  const sliders = document.querySelectorAll(".slider");
  if (!sliders.length) return done();
  const script = document.createElement("script");
  script.src = new URL("plotly.min.js", document.currentScript.src);
  script.onload = () => done(sliders.forEach(drawSlider));
  document.head.append(script);
});
