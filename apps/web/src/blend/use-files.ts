import { InputError } from "@noregret/core";
import { useLayoutEffect, useState } from "preact/hooks";
import { requireSize } from "../limits.ts";

/** The type of a file that is not on the user's disk under its name, and has to be saved before a command can read it. */
export const UNSAVED = { type: "application/x-unsaved" };

export function pasted(cells: string): File {
  return new File([cells], "pasted-cells.tsv", UNSAVED);
}

export function isPasted({ name }: File): boolean {
  return /^pasted-cells(-\d+)?\.tsv$/.test(name);
}

/** The files under names that no other has, since errors and commands know a file only by its name. */
export function namedApart(files: readonly File[], others: readonly File[]): File[] {
  const taken = new Set(others.map(({ name }) => name));
  return files.map((file) => {
    let { name } = file;
    for (let count = 2; taken.has(name); count++) name = file.name.replace(/(?=\.)|$/, `-${count}`);
    taken.add(name);
    return name === file.name ? file : new File([file], name, UNSAVED);
  });
}

/** A file that was given as the outcomes. It may be the workbook of the forecasts, whose other sheet holds them. */
export function truthAmong(file: File, forecasts: readonly File[]): File {
  const isSame = ({ name, size }: File): boolean =>
    name === file.name && size === file.size && /\.xlsx$/i.test(name);
  return forecasts.find(isSame) ?? namedApart([file], forecasts)[0];
}

/** Copies of files, which stay as they are when a user saves the originals again. */
export async function copiesOf(files: readonly File[]): Promise<File[]> {
  requireSize(files);
  return Promise.all(
    files.map(async (file) => {
      const bytes = await file.arrayBuffer().catch(() => {
        throw new InputError(
          `"${file.name}" cannot be opened. If it is a folder, choose the files in it. A forecast hub needs the command line.`,
        );
      });
      return new File([bytes], file.name, { type: file.type });
    }),
  );
}

/** Takes files that are dropped anywhere on the page, and cells that are pasted. True while files hover over it. */
export function useDrop(isOn: boolean, onFiles: (files: File[]) => void): boolean {
  const [isOver, setOver] = useState(false);
  useLayoutEffect(() => {
    const listening = new AbortController();
    const on = <Name extends keyof WindowEventMap>(
      name: Name,
      listener: (event: WindowEventMap[Name]) => void,
    ): void => addEventListener(name, listener, { signal: listening.signal });
    on("dragover", (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      // Left to itself, the browser would open the file in place of the page.
      event.preventDefault();
      setOver(isOn);
    });
    on("dragleave", ({ relatedTarget }) => relatedTarget ?? setOver(false));
    on("drop", (event) => {
      setOver(false);
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      if (isOn) onFiles([...event.dataTransfer.files]);
    });
    on("paste", ({ target, clipboardData }) => {
      const isTyping = target instanceof HTMLTextAreaElement || target instanceof HTMLInputElement;
      if (!isOn || !clipboardData || (isTyping && target.type !== "file")) return;
      // A spreadsheet puts a picture of the cells on the clipboard too, so the text comes first.
      const text = clipboardData.getData("text/plain");
      if (text.trim().includes("\n")) onFiles([pasted(text)]);
      else if (clipboardData.files.length > 0) onFiles([...clipboardData.files]);
    });
    return () => listening.abort();
  }, [isOn, onFiles]);
  return isOver;
}
