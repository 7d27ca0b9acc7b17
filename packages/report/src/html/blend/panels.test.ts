import { parseHTML } from "linkedom";
import { expect, test } from "vitest";
import { inputOf, inSeries, madeUp } from "../../../test/samples.ts";
import { formatNumber } from "../../format/numbers.ts";
import { blendPage, blendPanels } from "../index.ts";

const input = inputOf(inSeries(madeUp({ rows: 90, names: ["a", "b", "c"] }), ["x", "y"]));
const draw = blendPanels(input);

test.each(["finding", "forecasts", "models", "details"])(
  "the panel of %s is a part of the report",
  (name) => {
    const { html, stops } = draw(name);
    expect(html).not.toBe("");
    expect(blendPage(input)).toContain(html);
    const charts = [...parseHTML(`<body>${html}</body>`).document.querySelectorAll("figure")];
    expect(charts.filter(({ id }) => !(stops[id]?.length > 0)).map(({ id }) => id)).toEqual([]);
  },
);

test("the stops of one series' chart hold that series' outcomes, from left to right", () => {
  const { outcomes, series } = input.table;
  const stops = draw("forecasts", "y").stops.forecasts;
  const own = [...outcomes].filter(
    (outcome, row) => series.names[series.index[row]] === "y" && !Number.isNaN(outcome),
  );
  expect(stops.slice(0, own.length).map(({ values }) => values[0].value)).toEqual(
    own.map((outcome) => formatNumber(outcome, 5)),
  );
  expect(stops.every(({ wide }, i) => wide > (stops[i - 1]?.wide ?? 0) && wide < 1)).toBe(true);
});

const textOf = ({ html }) => html.replace(/<[^>]*>/g, "");

test("the finding of one series has that series' own scores", () => {
  const { scored, meanLoss } = input.result.summary.series[1];
  const text = textOf(draw("finding", "y"));
  expect(text).toContain(`was given 3 experts, with ${scored} rounds scored`);
  expect(text).toContain(`RMSE of the blend${formatNumber(Math.sqrt(meanLoss), 5)}`);
  expect(text).not.toContain("all series alike");
});

test("one series' forecasts count only its own rows, and show every quantile that was asked for", () => {
  const table = inSeries(madeUp({ rows: 90, names: ["a", "b"] }), ["x", "y"]);
  const outcomes = table.outcomes.map((outcome, row) => (row < 84 ? outcome : Number.NaN));
  const asked = inputOf({ ...table, outcomes }, { level: [80], quantiles: [0.05, 0.25, 0.75, 0.95] });
  const text = textOf(blendPanels(asked)("forecasts", "y"));
  expect(text).toContain("Forblend5%25%75%95%80% interval");
  expect(text).not.toContain("not shown");
});
