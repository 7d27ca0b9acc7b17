import { describe, expect, test } from "vitest";
import { displayWidth } from "../../format/terminal.ts";
import { blendText } from "../../index.ts";

const expert = (name, meanLoss, weight, rounds = 100) => ({
  name,
  rounds,
  meanLoss,
  blendMeanLoss: 4,
  weight,
  meanWeight: weight / 2,
});
const EXCEPTIONS = {
  awaiting: 0,
  empty: 0,
  late: 0,
  sorted: 0,
  guarded: [],
  setAside: 0,
  awaitingSetAside: [],
};
const CERTIFICATE = {
  regret: 39,
  linearised: 120,
  bound: 539,
  boundKind: "theorem",
  comparator: "best-convex",
};

function summaryOf(changes = {}) {
  return {
    rule: "ml-poly",
    loss: "square",
    timing: "Each forecast used the outcomes of earlier times.",
    rounds: 100,
    scored: 100,
    meanLoss: 4,
    baselines: { mean: 6.25, median: 9, bestExpert: 4.41, bestConvex: 3.61 },
    experts: [expert("gam", 4.41, 0.75), expert("ar", 16, 0.25), expert("hopeless", 1e6, 0)],
    compared: [],
    certificate: CERTIFICATE,
    exceptions: EXCEPTIONS,
    feedback: true,
    relative: { mean: 0.81, median: 0.25 },
    ...changes,
  };
}

function significanceOf(changes = {}) {
  const mean = {
    name: "mean",
    rounds: 100,
    issues: 100,
    difference: -2.25,
    interval: [-4, -0.49],
    gain: [0.0784, 0.64],
    verdict: "better",
    hindsight: false,
  };
  const bestExpert = {
    ...mean,
    name: "gam",
    interval: [-1, 0.2],
    gain: [-0.05, 0.25],
    verdict: "undecided",
    hindsight: true,
  };
  return {
    level: 0.95,
    mean: { ...mean, ...changes },
    median: { ...mean, name: "median" },
    bestExpert,
    compared: [],
  };
}

/** The summary with its line breaks and padding undone. */
const prose = (report) => blendText(report).replace(/\s+/g, " ");
const withCertificate = (changes, more = {}) =>
  prose({ summary: summaryOf({ certificate: { ...CERTIFICATE, ...changes }, ...more }) });

describe("the scores", () => {
  test("a summary alone is enough, and lists every expert of a small set", () => {
    const text = prose({ summary: summaryOf() });
    expect(text).toContain(
      "scored 20% better than the plain mean of the experts: RMSE 2.0000 against 2.5000.",
    );
    expect(text).toContain("median 3.0000 33% better");
    expect(text).toContain("best fixed weights, in hindsight 1.9000 5.3% worse");
    expect(text).toContain("gam 2.1000 4.8% better 37.5% 75.0%");
    expect(text).toContain("hopeless 1,000.0000 99.8% better 0.0%");
    expect(text).not.toMatch(/chance|NaN|undefined|null/);
  });

  test.each([
    ["absolute", "MAE 4.0000 against 6.2500"],
    ["percentage", "MAPE 400.00% against 625.00%"],
    ["wis", "WIS 4.0000 against 6.2500"],
    ["pinball:0.9", "pinball loss 4.0000 against 6.2500"],
    ["constructor", "constructor loss 4.0000 against 6.2500"],
  ])("%s loss is reported as analysts know it", (loss, words) => {
    expect(prose({ summary: summaryOf({ loss }) })).toContain(words);
  });

  test("an expert with gaps is set against the blend on its own rounds", () => {
    const experts = [expert("gam", 4.41, 1), { ...expert("rare", 1, 0, 7), blendMeanLoss: 0.25 }];
    expect(prose({ summary: summaryOf({ experts }) })).toContain("rare 7 1.0000 50% better");
  });

  test("an infinite loss is explained", () => {
    const text = prose({
      summary: summaryOf({ loss: "log", experts: [expert("sure", Infinity, 0), expert("b", 5, 1)] }),
    });
    expect(text).toContain(
      "The log loss is infinite for sure: probability 0 was given to something that happened.",
    );
    expect(text).not.toContain("NaN");
  });

  test("with nothing scored there is a forecast and no guarantee", () => {
    const summary = summaryOf({
      scored: 0,
      meanLoss: null,
      baselines: { mean: null, median: null, bestExpert: null, bestConvex: null },
      experts: [{ name: "a", rounds: 0, meanLoss: null, blendMeanLoss: null, weight: 1 }],
      exceptions: { ...EXCEPTIONS, awaiting: 1 },
    });
    const rows = {
      target: { kind: "point" },
      awaiting: [{ label: "2024-03-01", forecast: [21] }],
      setAside: [],
      revised: [],
    };
    const text = prose({ summary, rows });
    expect(text).toMatch(/^Forecast awaiting its outcome 2024-03-01 21.00 No forecast has been scored yet./);
    expect(text).not.toContain("Guarantee");
  });
});

describe("is the gain real?", () => {
  test("the interval is given as a change in RMSE, and hindsight is owned up to", () => {
    const text = prose({ summary: summaryOf(), significance: significanceOf() });
    expect(text).toContain("beats the plain mean of the experts by 20%, more than chance would explain");
    expect(text).toContain("plain mean yes 4.0% to 40% better");
    expect(text).toMatch(/gam \* cannot tell.*picked in hindsight/);
  });

  test.each([
    [{ verdict: "undecided", interval: [-5, 1] }, "The data cannot tell the blend from the plain mean"],
    [
      { verdict: "undecided", interval: null, gain: null, reason: "too-few-issues" },
      "too little data to tell the blend from the plain mean",
    ],
    [{ verdict: "better-in-these-windows", basis: "series" }, "other periods may differ"],
    [{ rounds: 30 }, "over the 30 rounds of this run"],
  ])("a gain that the test does not confirm is not claimed: %j", (changes, words) => {
    const text = prose({ summary: summaryOf(), significance: significanceOf(changes) });
    expect(text).toContain(words);
    expect(text).not.toContain("beats");
  });
});

describe("the headline", () => {
  const baselines = (median) => ({ mean: 6.25, median, bestExpert: null, bestConvex: null });

  test("a median or a compared column that did clearly better comes first", () => {
    expect(
      prose({ summary: summaryOf({ baselines: baselines(1), compared: [expert("house", 2.25)] }) }),
    ).toMatch(/^The blend was beaten by the median of the experts \(by 50%\) and house \(by 25%\)\./);
    expect(prose({ summary: summaryOf({ baselines: baselines(3.99) }) })).not.toContain("beaten");
  });

  test("without feedback it says that nothing could be learned", () => {
    expect(prose({ summary: summaryOf({ feedback: false }) })).toMatch(/^Nothing could be learned/);
  });

  test("an expert in other units is named, and the blend is set beside the median", () => {
    const text = prose({ summary: summaryOf({ experts: [{ ...expert("kW", 1e6, 0), timesOff: 0.00102 }] }) });
    expect(text).toContain("beside the median, the blend is 33% better");
    expect(text).toContain("kW is steadily about 980 times too small");
  });
});

describe("the guarantee", () => {
  test("a bound is put in RMSE: sqrt(3.61 + 539/100) is 1.1 above 1.9", () => {
    expect(withCertificate({ bound: 538.9 })).toContain(
      "By theorem, total squared error is at most 538.9 above that of the best fixed weights (1.1 in RMSE); checking this run gives 120.",
    );
  });

  test("without hindsight the bound is a margin, and no regret is stated", () => {
    const text = withCertificate(
      { regret: null, bound: 400 },
      { baselines: { mean: 6.25, median: 9, bestExpert: null, bestConvex: null } },
    );
    expect(text).toContain("(2 in RMSE)");
    expect(text).not.toContain("actual gap");
  });

  test.each([{ bound: null, boundKind: undefined }, { boundKind: "check" }])(
    "no theorem is claimed for %j",
    (changes) => {
      const text = withCertificate(changes);
      expect(text).toContain("No theorem, but a check of this run: total squared error is at most 120 above");
      expect(text).not.toContain("By theorem");
    },
  );

  test("a negative limit is a lead, rounded towards 0", () => {
    expect(withCertificate({ bound: null, reason: "none", linearised: -12.349, regret: -20 })).toContain(
      "at least 12.34 below",
    );
  });

  test.each([{ comparator: "own-rounds" }, { values: "guarded" }])(
    "totals of other rounds or values than those scored are not turned into a limit on the score: %j",
    (changes) => {
      const text = withCertificate(changes);
      expect(text).not.toContain("in RMSE");
      expect(text).toMatch(changes.values ? /as an old guard changed them/ : /any one expert, on its rounds/);
    },
  );

  test("it says what was measured, and keeps to three lines however large its numbers", () => {
    const certificate = {
      ...CERTIFICATE,
      regret: 123456789012,
      linearised: 2e11,
      bound: 3e11,
      measured: 1e11,
      comparator: "own-rounds",
    };
    const series = ["a", "b"].map((name) => ({ ...summaryOf(), name }));
    const [lines] = /^Guarantee:.*(\n {2}.*)*/m.exec(
      blendText({ summary: summaryOf({ certificate, series }) }),
    );
    expect(lines.split("\n")).toHaveLength(3);
    expect(lines.replace(/\s+/g, " ")).toContain("measured on rows changed or left out");
  });
});

describe("one screen", () => {
  const experts = Array.from({ length: 70 }, (_, k) =>
    expert(`予測-team-${"long-".repeat(12)}${k}`, 5 + k, 1 / 70, 30 + k),
  );
  const series = Array.from({ length: 1000 }, (_, s) => ({
    ...summaryOf({ meanLoss: 1 + s / 100 }),
    name: `store ${s}`,
  }));
  const crowded = {
    summary: summaryOf({
      experts,
      series,
      exceptions: {
        ...EXCEPTIONS,
        awaiting: 1000,
        guarded: [4, 9],
        setAside: 3,
        awaitingSetAside: [{ row: 4, experts: ["a", "b"] }],
      },
    }),
    significance: significanceOf(),
    reading: {
      layout: "wide",
      columns: experts.map((_, k) => ({ name: `model ${k}`, role: "expert" })),
      notes: [],
    },
    rows: {
      target: { kind: "point" },
      awaiting: series.slice(0, 100).map(({ name }) => ({ label: name, forecast: [3] })),
      setAside: ["5 May"],
      revised: [],
    },
  };

  test.each([80, 100])(
    "70 experts and 1,000 series fit %i columns and 50 lines, with the rest counted",
    (width) => {
      const text = blendText(crowded, { width });
      const lines = text.split("\n");
      expect(lines.length).toBeLessThanOrEqual(50);
      expect(Math.max(...lines.map(displayWidth))).toBeLessThanOrEqual(width);
      const listed = (pattern) => lines.filter((line) => pattern.test(line)).length;
      const words = text.replace(/\s+/g, " ");
      expect(words).toContain(`Not shown: ${70 - listed(/^ {2}予測/)} more experts`);
      expect(words).toContain(`(${1000 - listed(/^ {2}store.*(better|worse)/)} not shown)`);
      expect(words).toContain("beat the plain mean in 525, lost in 474 and drew in 1");
      expect(words).toContain("set aside 3 forecasts far out of line, in 2 rows");
      expect(words).toContain("not in these blends: a and b at 5 May.");
      expect(words).toContain("the typical series is 10% better, with 525 gaining and 474 losing");
    },
  );

  test("no name can act on the terminal", () => {
    const name = "a\u001b]0;title\u0007\r\nb";
    const text = blendText({
      summary: summaryOf({
        loss: name,
        experts: [expert(name, 5, 1)],
        compared: [expert(name, 5)],
        series: series.slice(0, 2).map((one) => ({ ...one, name })),
      }),
      significance: { ...significanceOf(), bestExpert: { ...significanceOf().mean, name } },
      reading: { layout: name, columns: [{ name, role: "expert" }], notes: [name] },
      written: [name],
    });
    expect(text.replaceAll("\n", "")).not.toMatch(/\p{Cc}/u);
    expect(text).toContain("a\\u001b]0;title\\u0007\\r\\nb");
  });
});

test("the morning's summary leads with the forecasts, who is missing, the last outcome and recent scores", () => {
  const state = {
    resumed: true,
    newRows: 1,
    knownRows: 100,
    arrived: 1,
    changed: 0,
    backfilled: 0,
    expired: 2,
    revisions: [{ row: 3, was: 10, now: 10.5 }],
    joined: [],
    absent: ["ar"],
    lastOutcomeTime: 1,
    lastForecastTime: 4,
    absentAhead: [],
    reblends: [],
    stopped: [],
    worsened: [],
    scale: "calendar",
    week: { scored: 7, meanLoss: 9, baselines: { mean: 4 } },
    month: { scored: 30, meanLoss: 4, baselines: { mean: 16 } },
  };
  const rows = {
    target: { kind: "quantiles", levels: [0.1, 0.5, 0.9] },
    awaiting: [{ label: "4 May", forecast: [10, 20, 30] }],
    setAside: [],
    revised: ["1 May"],
    lastOutcome: { time: "1 May", age: "3 days" },
  };
  const text = prose({ summary: summaryOf({ state, exceptions: { ...EXCEPTIONS, awaiting: 1 } }), rows });
  const opening =
    "Forecast awaiting its outcome 10% median 90% 4 May 10.00 20.00 30.00 Experts missing today: ar. " +
    "Last outcome: 1 May, 3 days before the newest forecast. " +
    "Recently: RMSE 3.000 over the last week (50% worse than the plain mean) and 2.000 over the last month (50% better).";
  expect(text.slice(0, opening.length)).toBe(opening);
  expect(text).toContain("1 May from 10 to 10.5");
  expect(text).toContain("2 forecasts expired");
});
