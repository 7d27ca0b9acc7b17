import { LimitError } from "@noregret/core";
import type { LetterForecast, PredictResult } from "@noregret/decisions";
import { formatCount } from "@noregret/report";
import type { ColumnCells, OutputColumn, OutputTable } from "@noregret/tables";
import { withUniqueNames } from "@noregret/tables/internal";

/** 256 MB of probabilities. */
const MOST_CELLS = 2 ** 25;

/** A column, with the position of each of its rows in the sequence that is predicted. */
export interface Placed {
  column: ColumnCells;
  /** The position in the sequence whose forecast each row shows. It is -1 for rows beyond the next one to come. */
  positions: Int32Array;
}

/** Keeps each forecast of a run, for the table that `out` names. */
export class ForecastLog {
  private readonly given: Float64Array;
  /** The forecast of each position in the sequence, and of the one after its end. Empty when predicting bytes. */
  private readonly probabilities: Float64Array;
  private readonly actions: (string | null)[] = [];

  constructor(
    private readonly letters: ArrayLike<number>,
    private readonly size: number,
  ) {
    if (letters.length * size > MOST_CELLS) {
      throw new LimitError(
        `\`out\` holds at most ${formatCount(MOST_CELLS, "probability", "probabilities")}, and this would take ${formatCount(size, "column")} of ${formatCount(letters.length, "row")}. Use the last part of the file.`,
      );
    }
    this.given = new Float64Array(letters.length);
    this.probabilities = new Float64Array((letters.length + 1) * size);
  }

  readonly add = ({ probability, probabilities, action }: LetterForecast, position: number): void => {
    this.given[position] = probability;
    if (probabilities) this.probabilities.set(probabilities, position * this.size);
    if (action !== null) this.actions[position] = action;
  };

  /** A row for each byte, with the probability that it had. */
  byteTable(): OutputTable {
    const columns: OutputColumn[] = [
      { name: "position", type: "number", at: (row) => row + 1 },
      { name: "byte", type: "number", at: (row) => this.letters[row] },
      { name: "probability", type: "number", at: (row) => this.given[row] },
    ];
    return { length: this.letters.length, columns };
  }

  /** The file's rows in its order, each with what was forecast before it. */
  columnTable({ column, positions }: Placed, { alphabet, next, decision }: PredictResult): OutputTable {
    const { letters, probabilities, actions, size } = this;
    const coming = alphabet.map((name) => next[name]);
    probabilities.set(coming, letters.length * size);
    if (decision) actions[letters.length] = decision.action;
    const read: OutputColumn[] = [
      ...(column.time?.columns ?? []),
      { name: column.name, type: "text", at: (row) => column.cells[row] },
    ];
    const forecast = alphabet.map(
      (name, letter): OutputColumn => ({
        name: `p_${name}`,
        type: "number",
        at: (row) => (positions[row] < 0 ? null : probabilities[positions[row] * size + letter]),
      }),
    );
    if (decision)
      forecast.push({ name: "action", type: "text", at: (row) => actions[positions[row]] ?? null });
    return { length: positions.length, columns: withUniqueNames([...read, ...forecast], forecast) };
  }
}
