const UNPRINTABLE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** Text with its control characters spelled out, so that it cannot steer a terminal. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** Quotes a user's text for a message, shortened to 60 characters and with control characters escaped. */
export function quote(text: string): string {
  return `"${printable(text.length > 60 ? `${text.slice(0, 57)}...` : text)}"`;
}

/** The first few of some names, quoted. */
export function list(names: readonly string[], most = 20): string {
  const shown = names.slice(0, most).map(quote).join(", ");
  return names.length > most ? `${shown} and ${count(names.length - most)} more` : shown;
}

/** A whole number with its thousands marked, whatever the machine's locale. */
export function count(amount: number): string {
  return String(amount).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** `1 row`, `2 rows`. */
export function counted(amount: number, noun: string): string {
  return `${count(amount)} ${noun}${amount === 1 ? "" : "s"}`;
}

/** The message of a caught error, shortened and with control characters escaped. */
export function reasonOf(error: unknown): string {
  return printable(error instanceof Error ? error.message : String(error)).slice(0, 200);
}

const MOST_NOTES = 12;

/** Shortens a long list of notes. `rest` words one note that stands for all those from a position on. */
export function capped(sentences: readonly string[], rest: (from: number) => string): string[] {
  return sentences.length > MOST_NOTES
    ? [...sentences.slice(0, MOST_NOTES), rest(MOST_NOTES)]
    : [...sentences];
}
