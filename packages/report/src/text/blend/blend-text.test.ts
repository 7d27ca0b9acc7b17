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
    pValue: 0.012,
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
const prose = (report) => blendText(report, { details: true }).replace(/\s+/g, " ");
const short = (report) => blendText(report).replace(/\s+/g, " ");
const withCertificate = (changes, more = {}) =>
  prose({ summary: summaryOf({ certificate: { ...CERTIFICATE, ...changes }, ...more }) });

describe("the scores", () => {
  test("a summary alone is enough, and lists every expert of a small set", () => {
    const text = prose({ summary: summaryOf() });
    expect(text).toContain("scored 20% better than the plain mean of the experts.");
    expect(text).toContain("median 3.0000 33% better");
    expect(text).toContain("best fixed weights, in hindsight 1.9000 5.3% worse");
    expect(text).toContain("gam 2.1000 4.8% better 37.5% 75.0%");
    expect(text).toContain("hopeless 1,000.0000 99.8% better 0.0%");
    expect(text).not.toMatch(/chance|NaN|undefined|null/);
  });

  test.each([
    ["absolute", "MAE the blend is avg weight latest the blend 4.0000 plain mean 6.2500"],
    ["percentage", "MAPE the blend is avg weight latest the blend 400.00% plain mean 625.00%"],
    ["wis", "WIS the blend is avg weight latest the blend 4.0000 plain mean 6.2500"],
    ["pinball:0.9", "Pinball loss the blend is avg weight latest the blend 4.0000 plain mean 6.2500"],
    ["constructor", "Constructor loss the blend is avg weight latest the blend 4.0000 plain mean 6.2500"],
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
    expect(text).toContain("plain mean yes 4.0% to 40% better 0.012");
    expect(text).toMatch(/gam \* cannot tell.*picked in hindsight/);
  });

  test.each([
    [{ verdict: "undecided", interval: [-5, 1] }, "of the experts so far, but that could be chance"],
    [
      { verdict: "undecided", interval: null, gain: null, reason: "too-few-issues" },
      "too little data to rule out chance",
    ],
    [{ rounds: 30 }, "over the 30 rounds of this run"],
  ])("a gain that the test does not confirm is not claimed: %j", (changes, words) => {
    const text = prose({ summary: summaryOf(), significance: significanceOf(changes) });
    expect(text).toContain(words);
    expect(text).not.toMatch(/beats|Use the blend/);
  });

  test("a verdict on a few windows says so, and an interval that is too wide is not printed", () => {
    const of = (changes) => short({ summary: summaryOf(), significance: significanceOf(changes) });
    const windows = of({ verdict: "better-in-these-windows", basis: "series" });
    expect(windows).toContain("by 20% in these windows (95% confidence: 4.0% to 40% better). Use the blend");
    expect(of({ gain: [0.1, 0.999] })).toContain(
      "more than chance would explain (too little data for a range).",
    );
  });
});

describe("the headline", () => {
  const baselines = (median) => ({ mean: 6.25, median, bestExpert: null, bestConvex: null });

  test("it leads with the better of the mean and the median", () => {
    const text = short({ summary: summaryOf({ baselines: baselines(1) }) });
    expect(text).toMatch(/^The blend scored 100% worse than the median of the experts\./);
  });

  test("an expert or a compared column that did clearly better is named at once", () => {
    const summary = summaryOf({
      experts: [expert("gam", 2.56, 1), expert("ar", 9, 0)],
      compared: [expert("house", 1)],
    });
    const significance = significanceOf();
    significance.bestExpert.verdict = "worse";
    expect(short({ summary, significance })).toContain(
      "better). The blend is 100% behind house. The blend is 25% behind gam (the best expert in hindsight), more than chance would explain. Consider using gam instead.",
    );
  });

  test("a perfect rival is far ahead", () => {
    expect(short({ summary: summaryOf({ compared: [expert("leak", 0)] }) })).toContain(
      "The blend is far behind leak.",
    );
  });

  test("a lead that comes from leaving out a hopeless column is called that", () => {
    const of = (other) =>
      short({
        summary: summaryOf({
          experts: [expert("a", 4, 1), expert("b", other, 0)],
          baselines: { mean: 25, median: 25 },
        }),
      });
    expect(of(90)).toContain("Its 60% lead over the plain mean comes mostly from leaving out b");
    expect(of(30)).not.toContain("leaving out");
  });

  test("with one forecast it says what was done in place of blending", () => {
    const of = (loss) =>
      short({
        summary: summaryOf({ experts: [expert("gam", loss, 1)], baselines: { mean: loss, median: loss } }),
      });
    expect(of(4)).toMatch(
      /^There is nothing to blend, since gam is the only forecast\. It was passed on unchanged\. 100/,
    );
    expect(of(6.25)).toContain("corrected by its own past errors. The blend scored 20% better than gam.");
  });

  test("without feedback it says that nothing could be learned", () => {
    expect(prose({ summary: summaryOf({ feedback: false }) })).toMatch(/^Nothing could be learned/);
  });

  test("an expert in other units is named", () => {
    const text = prose({ summary: summaryOf({ experts: [{ ...expert("kW", 1e6, 0), timesOff: 0.00102 }] }) });
    expect(text).toContain("kW is steadily about 980 times too small");
  });
});

describe("the guarantee", () => {
  test("it is a score, from the tightest limit: sqrt(4 - 120/100) is 1.6733", () => {
    const score =
      "at most 20% behind the best fixed weights in hindsight, which could not have brought the RMSE below 1.673.";
    expect(short({ summary: summaryOf() })).toContain(score);
    expect(short({ summary: summaryOf() })).not.toContain("theorem");
    expect(withCertificate({ bound: 538.9 })).toContain(
      `${score} By theorem, total squared error is at most 538.9 above that of the best fixed weights; checking this run gives 120.`,
    );
    expect(withCertificate({ linearised: -41 })).toMatch(/at least 4\.7% ahead of the best fixed weights/);
    expect(withCertificate({ bound: 76 })).toContain("below 1.8.");
  });

  test("a limit above the blend's whole loss gives no score, and without hindsight no regret is stated", () => {
    expect(withCertificate({ regret: null, linearised: 401 })).not.toMatch(/have brought|actual gap/);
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

  test("with gaps the score is of an expert on its rounds, and totals of other values give none", () => {
    expect(withCertificate({ comparator: "own-rounds" })).toContain(
      "the best expert, used wherever it forecast, which could",
    );
    expect(withCertificate({ values: "guarded" })).toMatch(
      /Guarantee: By theorem.*as an old guard changed them/,
    );
  });

  test("it says what was measured", () => {
    expect(withCertificate({ measured: 11 })).toContain("with 11 measured on rows changed or left out");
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
    "70 experts and 1,000 series fit %i columns and 24 lines, in the order of need",
    (width) => {
      const suspect = ["3 May", "2 May"].map((label) => ({
        label,
        outcome: 900,
        forecast: 9,
        past: [8, 10],
      }));
      const text = blendText({ ...crowded, rows: { ...crowded.rows, suspect, absent: ["late"] } }, { width });
      const lines = text.split("\n");
      expect(lines.length).toBeLessThanOrEqual(24);
      expect(Math.max(...lines.map(displayWidth))).toBeLessThanOrEqual(width);
      expect(text.replace(/\s+/g, " ")).toMatch(
        /^ALERT: The outcome 900 for 3 May.*store 0 3\.000.*Missing today: late.*a and b at 5 May.*The blend beats.*all series alike, it is 10% better\. Do not act on these scores.*of 70 experts.*plain mean 100 2\.500.*Assumed:/,
      );
    },
  );

  test("the long summary counts what it leaves out", () => {
    const text = prose(crowded);
    expect(text).toContain("Not shown: 45 more experts");
    expect(text).toContain("beat the plain mean in 525, lost in 474 and drew in 1");
    expect(text).toContain("(986 not shown)");
    expect(text).toContain("are routinely set aside: 3, in 2 rows");
  });

  test("a long label loses part of its name, and none of its times", () => {
    const label = `${"a very long name ".repeat(5)}, 2024-03-01 18:00:00, 2024-02-29`;
    const text = short({ ...crowded, rows: { ...crowded.rows, awaiting: [{ label, forecast: [3] }] } });
    expect(text).toMatch(/a very.*….*, 2024-03-01 18:00:00, 2024-02-29 3\.000/);
  });

  test("no name can act on the terminal", () => {
    const name = "a\u001b]0;title\u0007\r\nb";
    const report = {
      summary: summaryOf({
        loss: name,
        experts: [expert(name, 5, 1)],
        compared: [expert(name, 5)],
        series: series.slice(0, 2).map((one) => ({ ...one, name })),
      }),
      significance: { ...significanceOf(), bestExpert: { ...significanceOf().mean, name } },
      reading: { layout: name, columns: [{ name, role: "expert" }], notes: [name] },
      written: [name],
    };
    const text = blendText(report) + blendText(report, { details: true });
    expect(text.replaceAll("\n", "")).not.toMatch(/\p{Cc}/u);
    expect(text).toContain("a\\u001b]0;title\\u0007\\r\\nb");
  });
});

test("a daily run gives the forecasts, who is missing, the verdict and its news, and nothing else", () => {
  const state = {
    resumed: true,
    newRows: 1,
    knownRows: 100,
    arrived: 1,
    changed: 0,
    backfilled: 0,
    replayedIssues: 0,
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
    concerns: { overdue: 0, overdueRows: [], stopped: [], suspect: [], biased: [] },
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
  const text = short({ summary: summaryOf({ state, exceptions: { ...EXCEPTIONS, awaiting: 1 } }), rows });
  expect(text).toMatch(
    /^Forecast awaiting its outcome 10% median 90% 4 May 10.00 20.00 30.00 Missing today: ar\..* The blend scored 20% better/,
  );
  expect(text).toContain(
    "Last outcome: 1 May, 3 days before the newest forecast. " +
      "Recently: RMSE 3.000 over the last week (50% worse than the plain mean) and 2.000 over the last month (50% better).",
  );
  expect(text).toContain("1 May from 10 to 10.5");
  expect(text).toContain("2 forecasts expired");
  expect(text).not.toMatch(/Assumed|Guarantee|weight/);
});
