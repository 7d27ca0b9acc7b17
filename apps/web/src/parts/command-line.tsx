import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

interface CommandProps {
  command: string;
  /** The command is about to change, so a copy waits for the new one. */
  isStale?: boolean;
  children?: ComponentChildren;
}

/** A command, folded away, with a button that copies it. */
export function CommandLine({ command, isStale, children }: CommandProps): JSX.Element {
  const text = useRef<HTMLPreElement>(null);
  const [copied, setCopied] = useState<string>();
  const [isWanted, setWanted] = useState(false);
  useEffect(() => {
    if (isWanted && !isStale) copy();
  });
  async function copy(): Promise<void> {
    setWanted(Boolean(isStale));
    if (isStale) return;
    try {
      await navigator.clipboard.writeText(command);
      setCopied(command);
    } catch {
      // Where the browser keeps the clipboard closed, the text is at least ready for the keys.
      if (text.current) getSelection()?.selectAllChildren(text.current);
    }
  }
  return (
    <details class="command">
      <summary>Do the same on the command line</summary>
      <p class="note">
        This is written for the shell bash. On Windows, run it in Git Bash or WSL, since PowerShell and cmd
        quote differently. {children}
      </p>
      <div>
        <pre ref={text}>{command}</pre>
        <button type="button" onClick={copy}>
          {copied === command ? "Copied" : "Copy"}
        </button>
      </div>
    </details>
  );
}
