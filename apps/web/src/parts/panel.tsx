import type { Panel, Stop } from "@noregret/report/html";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** A stop of one of the panel's charts. */
interface Pointed {
  chart: HTMLElement;
  stops: readonly Stop[];
  at: number;
}

/** Pixels between the cursor and its readout. */
const GAP = 10;

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

/** Where a stop is across its chart, as a share of the width. Each chart has two pictures, of which one is shown. */
function sharesIn(chart: HTMLElement): (stop: Stop) => number {
  const picture = chart.querySelector(".wide")?.getClientRects().length ? "wide" : "narrow";
  return (stop) => stop[picture];
}

function Readout({ chart, stops, at }: Pointed): JSX.Element {
  const { title, values } = stops[at];
  const share = sharesIn(chart)(stops[at]);
  const { offsetLeft, offsetTop, offsetWidth, offsetHeight } = chart;
  const [x, top] = [offsetLeft + share * offsetWidth, offsetTop + 8];
  const box = useRef<HTMLDivElement>(null);
  // The readout stands on the roomier side of the cursor. On a phone it may not fit there, and then covers the cursor.
  useLayoutEffect(() => {
    if (!box.current) return;
    const width = box.current.offsetWidth + 1;
    const beside = share > 0.5 ? x - GAP - width : x + GAP;
    box.current.style.left = `${Math.max(0, Math.min(beside, offsetLeft + offsetWidth - width))}px`;
  });
  return (
    <>
      <div class="cursor" style={{ left: `${x}px`, top: `${top}px`, height: `${offsetHeight - 44}px` }} />
      <div class="readout" role="status" ref={box} style={{ top: `${top}px` }}>
        <b>{title}</b>
        {values.map(({ label, value, colour }) => (
          <div key={label}>
            <span class="key" style={{ color: colour }} />
            <span>{label}</span>
            <b>{value}</b>
          </div>
        ))}
      </div>
    </>
  );
}

/** A part of a report. Its charts show their values under a pointer, a finger or the arrow keys. */
export function PanelView({ panel }: { panel: Panel }): JSX.Element {
  const content = useRef<HTMLDivElement>(null);
  const [pointed, setPointed] = useState<Pointed>();

  useLayoutEffect(() => {
    setPointed(undefined);
    for (const chart of content.current?.querySelectorAll<HTMLElement>("figure .chart") ?? []) {
      const stops = panel.stops[chart.closest("figure")?.id ?? ""];
      if (!stops?.length) continue;
      let at = stops.length - 1;
      const show = (place: number): void => {
        at = Math.max(0, Math.min(stops.length - 1, place));
        setPointed({ chart, stops, at });
      };
      chart.tabIndex = 0;
      chart.onpointerdown = chart.onpointermove = ({ clientX }) => {
        const { left, width } = chart.getBoundingClientRect();
        const distances = stops.map(sharesIn(chart)).map((share) => Math.abs(left + share * width - clientX));
        show(distances.indexOf(Math.min(...distances)));
      };
      chart.onkeydown = (event) => {
        if (!(event.key in STEPS)) return;
        event.preventDefault();
        show(at + STEPS[event.key]);
      };
      chart.onfocus = () => show(at);
      chart.onblur = () => setPointed(undefined);
      // A finger leaves as soon as it lifts, before its owner has read anything.
      chart.onpointerleave = ({ pointerType }) => pointerType === "mouse" && setPointed(undefined);
    }
  }, [panel]);

  return (
    <div class="panel">
      {/* The report has escaped every text of a user's. */}
      <div ref={content} dangerouslySetInnerHTML={{ __html: panel.html }} />
      {pointed && <Readout {...pointed} />}
    </div>
  );
}
