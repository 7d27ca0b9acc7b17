import type { Column } from "../cells/column.ts";

/** A name's words, in lower case and without a unit in brackets: `Real price (EUR)` and `realPrice` are alike. */
export function wordsOf(name: string): string[] {
  return name
    .replace(/\s*[([][^()[\]]{0,30}[)\]]$/, "")
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .toLowerCase()
    .split(/[\s_.:-]+/)
    .filter((word) => word !== "");
}

/** A name with its words run together, as the lists below spell it. */
export function keyOf(name: string): string {
  return wordsOf(name).join("");
}

/** Whether a column's name is in a list. */
export function isNamed(column: Column, names: readonly string[]): boolean {
  return names.includes(keyOf(column.name));
}

/** Whether a word of a column's name is in a list. */
export function mentions(column: Column, words: readonly string[]): boolean {
  return wordsOf(column.name).some((word) => words.includes(word));
}

const split = (text: string): readonly string[] => text.split(" ");

export const OUTCOME = split(
  "y actual actuals observed observation observations obs outcome truth true groundtruth realised realized outturn ist " +
    "ytrue yactual yobs truevalue actualvalue observedvalue oraclevalue",
);
export const OUTCOME_IF_ALONE = split("target result measured real label");
export const OUTCOME_WORDS = split(
  "actual actuals observed real true realised realized outcome outturn measured won",
);
/** Quantities: the outcome if nothing else is, and otherwise more likely a covariate than a forecast. */
export const MEASURES = split(
  "price sales demand load value count cases temperature temp volume revenue quantity qty population " +
    "consumption production humidity weight error residual",
);

export const BOUND = /(?:^|[\s_.-])(?:lower|upper|lo|hi|lwr|upr|se|sd|std|stderr)(?:[\s_.-]?\d\d)?$/i;

/** Quantities that stand beside forecasts, and are not taken for the outcome. */
export const COVARIATES = split(
  "orders shipped shipments returns stock onhand inventory discount promo promotion cost margin generation emissions wind",
);
/** Words that mark a later release of the outcome. `RELEASE_ORDER` does so only if the outcome's name uses it too. */
export const RELEASE_WORDS = split(
  "revised revision revidiert révisé revisado restated release vintage final provisional obs",
);
export const RELEASE_ORDER = split("first second third initial advance flash preliminary latest");
/** The measures of error, which cannot be worked out without the outcome. */
export const ERROR_MEASURES = split("mae mse rmse mape smape wape mase crps ape ae accuracy bias");
/** Words for what is worked out from a forecast. A model may also be named for the score that it was trained on. */
export const SCORE_WORDS = [
  ...ERROR_MEASURES,
  ...split(
    "aic bic loss score diff delta gap variance spread pct rank weight count version runtime confidence",
  ),
];
/** Words that call a column a forecast. */
export const FORECAST_WORDS = split(
  "forecast forecasts forecasted fc fcst fcast pred preds prediction predictions predicted yhat ypred hat nowcast " +
    "estimate estimated projection projected probability prob proba prognose prognoza prognos vorhersage prévision prevision " +
    "previsión previsão previsto prevista pronóstico voorspelling",
);
/** Words that name a model or its maker, whatever else the name says. */
export const MODEL_WORD = new RegExp(
  "^(?:auto|s)?(?:ar|arx|ma|es|ses|ets|hw|rw|rwd|tsb|stl|gam|glm|lm|ols|knn|svr|svm|rf|gbm|nn|dnn|mlp|rnn|gru|tft|lear|" +
    "holt|ridge|lasso|forest|boost|drift|model|expert|forecaster|planner|vendor|provider|baseline|benchmark)$|" +
    "ar[ia]r?ma|na[iï]ve|theta|croston|prophet|adida|imapa|tbats|mstl|garch|nnet|lstm|xgb|lgbm|lightgbm|catboost|" +
    "regress|smoothing|dampe[dn]|nhits|nbeats|deepar|patchtst|chronos|timegpt|timesfm|forecastpro|persistence|" +
    "climatology|ensemble|consensus",
);
/** Words that name a model only where the rest of the name is a setting: `mean` and `moving_average_7`, but not `mean_temp`. */
export const SIMPLE_MODELS = split("zero zeros constant mean average median linear smoothed yesterday");
/** Words that say how a forecast was made, or by whom, and so name no quantity. */
export const MODEL_SETTINGS = split(
  "auto seasonal window historic historical moving rolling simple global local last stat statistical system manual " +
    "marketing finance survey market official own adjusted",
);

/** Names of the time that is forecast, the most telling first. */
export const TARGET_TIME = split("targetenddate targetdate targettime validtime ds target");
export const TIME = split("date datetime timestamp time ts datum");
export const COUNTER = split(
  "t period round timestep timeidx timeindex timeperiod periode période periodo período perioden yyyymm",
);
export const TIME_WORDS = split("date origin issue issued vintage cutoff");
export const CUTOFF = split("cutoff cutoffdate");
export const ISSUED = split("referencedate origindate");
export const HORIZON = split("horizon lead leadtime h step steps stepahead stepsahead ahead fh");
export const HORIZON_WORDS = split("horizon lead");
/** Leads written as text: `D+1`, `+24h`, `7 days ahead`. */
export const LEAD_CELL =
  /^(?:[a-z]{1,5} ?\+ ?\d+[a-z]?|\+\d+ ?[a-z]+|\d+[ _-]?[a-z]+[ _-]ahead|(?:lead|horizon)[ _=-]?\d+)$/i;
const FOLD_WORDS = split("fold window split cv backtest slice resample");
const FOLD_FILLERS = split("id no nr num number index idx test name");

/** Whether a column is named for the folds of a backtest, as `cv_window` and `outer_fold` are, and `WindowAverage` is not. */
export function isFoldName(column: Column): boolean {
  const words = wordsOf(column.name).filter((word) => !FOLD_FILLERS.includes(word));
  return words.at(-1) === "fold" || (words.length > 0 && words.every((word) => FOLD_WORDS.includes(word)));
}

/** Parts of a time, the coarsest first, with how many make a cycle. */
export const CYCLES = new Map(
  Object.entries({ year: 0, quarter: 4, month: 12, week: 53, day: 366, hour: 24, minute: 60 }),
);
const PARTS = new Map(
  [
    "year yr jahr année annee año ano anno jaar",
    "quarter qtr quartal trimestre",
    "month monat mois mes mese maand",
    "week woche kw kalenderwoche semaine semana",
    "day dayofmonth tag jour día dia",
    "hour hr hourofday stunde heure hora",
    "minute",
  ].flatMap((line) => split(line).map((name) => [name, split(line)[0]] as const)),
);

/** The part of a time that a column is named for, as {@link CYCLES} spells it. */
export function timePart(column: Column): string | undefined {
  const key = keyOf(column.name);
  // The US Bureau of Labor Statistics writes M01 or Q01 under "period".
  if (key === "period" && /^[MQ]\d\d?$/.test(column.texts[0] ?? ""))
    return column.texts[0][0] === "M" ? "month" : "quarter";
  // "Tag" is German for day unless its cells hold words, and "kW" is kilowatts, not the German calendar week.
  const other = (key === "tag" && column.texts.some((text) => /\D/.test(text))) || column.name === "kW";
  return other ? undefined : PARTS.get(key);
}

export const WITHIN_DAY = split("hourending he halfhour settlementperiod timeofday");
export const PERIOD_WORDS = split(
  "period periode période periodo período zeitraum fiscal fy month quarter week yearmonth yearweek date fecha",
);
export const CALENDAR = split(
  "weekday dow doy dayofweek dayofyear dayname monthname weekofyear hourending he " +
    "halfhour epiweek yearmonth season holiday weekend settlementperiod timeofday",
);

export const SERIES = split(
  "unique series timeseries ts item location loc region store shop sku product country state county city site " +
    "station zone area market ticker symbol meter sensor agegroup geovalue geo fips target variable",
);
export const ROW_NUMBER = split(
  "index idx row rowname rownames rownumber rownum rowid unnamed0 indexlevel0 level0 # no nr",
);
export const IDENTIFIER = split(
  "id key code zip zipcode postcode fold window split run group lat lon latitude longitude",
);
export const IDENTIFIER_ENDINGS = split("id code key number no nr");
export const REMARK = split("note notes comment comments remark remarks description flag status unit units");

export const MODEL = split(
  "modelid model modelname forecaster forecasterid expert method team variable source",
);
export const VALUE = split(
  "value forecast prediction predicted yhat ypred pred fcst forecastvalue predictedvalue point mean estimate",
);
export const DRAW = split("sampleid sample draw drawid rep");
export const CLASS = split("predictedlabel");
export const LEVEL = split("outputtypeid quantile quantilelevel level tau");
