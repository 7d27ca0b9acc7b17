/// <reference path="./saxen.d.ts" />
import { decode, Parser } from "saxen";

const CHUNK = 1 << 16;

export type Attributes = Record<string, string | undefined>;

/** Names come without their namespace's prefix. */
export interface XmlListener {
  open(name: string, attributes: () => Attributes): void;
  close?(name: string): void;
  text?(text: string): void;
}

function localName(name: string): string {
  return name.slice(name.indexOf(":") + 1);
}

/** Parses XML a piece at a time, and pauses after each. Its text may be longer than a string can be. */
export function* parseXml(bytes: Uint8Array | undefined, listener: XmlListener): Generator<void> {
  if (!bytes) return;
  const parser = new Parser()
    .on("openTag", (name, attributes) => listener.open(localName(name), attributes))
    .on("closeTag", (name) => listener.close?.(localName(name)))
    .on("text", (text) => listener.text?.(decode(text)))
    .on("cdata", (text) => listener.text?.(text));
  const decoder = new TextDecoder();
  for (let at = 0; at < bytes.length; at += CHUNK) {
    parser.write(decoder.decode(bytes.subarray(at, at + CHUNK), { stream: true }));
    yield;
  }
  parser.end();
}

/** The attributes of the elements of a small document, by `parent/name`. */
export function parseElements(bytes: Uint8Array | undefined): (path: string) => Attributes[] {
  const found: [path: string, attributes: Attributes][] = [];
  const parents: string[] = [];
  const open = (name: string, attributes: () => Attributes): void => {
    const entries = Object.entries(attributes()).map(([key, value]) => [localName(key), decode(value ?? "")]);
    found.push([`${parents.at(-1)}/${name}`, Object.fromEntries(entries)]);
    parents.push(name);
  };
  Array.from(parseXml(bytes, { open, close: () => parents.pop() }));
  return (wanted) => found.filter(([path]) => path === wanted).map(([, attributes]) => attributes);
}

/** Gathers the text of a cell or of a shared string: its `v` or its runs of `t`, without a guide to pronunciation. */
export class CellText {
  private gathered = "";
  private inside = false;
  private phonetic = false;

  open(name: string): void {
    this.phonetic ||= name === "rPh";
    this.inside = !this.phonetic && (name === "v" || name === "t");
  }

  close(name: string): void {
    this.phonetic &&= name !== "rPh";
    this.inside = false;
  }

  add(text: string): void {
    if (this.inside) this.gathered += text;
  }

  /** What was gathered since the last call. A workbook writes a control character as `_x000D_`. */
  take(): string {
    const text = this.gathered;
    this.gathered = "";
    if (!text.includes("_x")) return text;
    return text.replace(/_x([\dA-F]{4})_/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
  }
}
