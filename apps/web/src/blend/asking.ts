interface Wording {
  /** Heads a fault whose first remedy is this setting. */
  question: string;
  /** Offers the setting as one way among several. */
  offer?: string;
  hint?: string;
}

const TIMING = "When did each outcome become known?";
const ENCODING = {
  offer: "It has another encoding",
  hint: "Such as windows-1250 for Central Europe, windows-1251 for Cyrillic, or shift_jis for Japanese.",
};

/** How the page asks for a setting. One that is not here is asked for by its label. */
export const ASKING: Record<string, Wording | undefined> = {
  sheet: { question: "Which sheet holds the forecasts?" },
  truthSheet: { question: "Which sheet holds the outcomes?" },
  encoding: { question: "How was the text of this file saved?", ...ENCODING },
  truthEncoding: { question: "How was the text of the outcomes saved?", ...ENCODING },
  chances: { question: "Are these forecasts chances?" },
  dates: { question: "Which comes first, the day or the month?" },
  decimal: { question: "Is the decimal mark a point or a comma?" },
  missing: { question: "What does this cell mean?", offer: "It marks a missing value" },
  outcome: {
    question: "Which column says what really happened?",
    offer: "One of the columns is the outcome",
  },
  time: { question: "What puts the rows in order of time?", offer: "One of the columns is the time" },
  series: {
    question: "Does the table hold several series?",
    offer: "It holds several series",
    hint: "Tick what tells them apart, such as the shop or the product.",
  },
  ignore: { question: "Is every column a forecast?", offer: "Let me leave some out" },
  experts: { question: "Which are the forecasts?", offer: "Let me pick the forecasts" },
  value: { question: "Which column holds the forecasts?" },
  target: { question: "Which target do you want to blend?" },
  classes: {
    question: "What do the codes stand for?",
    hint: "Tick the class of code 0 first, then that of 1, and so on.",
  },
  issued: { question: TIMING, offer: "A column says when each forecast was made" },
  cutoff: { question: TIMING, offer: "A column says up to when outcomes were known" },
  delay: {
    question: TIMING,
    offer: "Outcomes came a fixed number of steps late",
    hint: "How many of the latest outcomes were still unknown at each forecast. For daily forecasts a week ahead, it is 6.",
  },
  block: {
    question: TIMING,
    offer: "Several rows were forecast at once",
    hint: "Type day, week, a number of rows, or the name of a column that marks them.",
  },
};
