import type { ErrorPlace } from "@noregret/core";
import { formatCount, safeText } from "@noregret/report";
import type { Excerpt } from "@noregret/tables/portable";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { capitalised, ROLES } from "../words.ts";
import type { ChosenRole } from "./session.ts";

interface SheetProps {
  label: string;
  excerpt: Excerpt;
  /** The cell, row or column to mark. */
  place?: ErrorPlace;
  /** With these two, each column shows its role, and offers the others. */
  roles?: readonly ChosenRole[];
  onRole?(column: string, role: ChosenRole): void;
}

const MOST_COLUMNS = 200;

interface RoleProps extends Pick<SheetProps, "onRole"> {
  column: Excerpt["columns"][number];
  roles: readonly ChosenRole[];
}

export function RolePicker({ column: { name, role, reason }, roles, onRole }: RoleProps): JSX.Element {
  return (
    <select
      class={`role ${role ?? ""}`}
      aria-label={`Role of ${name}`}
      title={reason && capitalised(reason)}
      value={role ?? ""}
      onChange={({ currentTarget }) => onRole?.(name, currentTarget.value as ChosenRole)}
    >
      {!roles.includes(role as ChosenRole) && (
        <option value={role ?? ""}>{role ? ROLES[role] : "Not settled"}</option>
      )}
      {roles.map((each) => (
        <option key={each} value={each}>
          {ROLES[each]}
        </option>
      ))}
    </select>
  );
}

/** A few rows of a table, as a spreadsheet would show them. */
export function Sheet({ label, excerpt, place, roles: all = [], onRole }: SheetProps): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const marked = excerpt.columns.findIndex(({ name }) => name === place?.column);
  const first = marked < MOST_COLUMNS ? 0 : marked - MOST_COLUMNS + 1;
  const columns = excerpt.columns.slice(first, first + MOST_COLUMNS);
  // A long table has one column of forecasts, and its models are in the rows.
  const isLong = excerpt.columns.some(({ role }) => role === "model");
  const roles = all.filter((role) => !(isLong ? ["expert", "compared"] : ["value"]).includes(role));
  const hidden = excerpt.columns.length - columns.length;
  const isMarked = (line: number, column: string): boolean =>
    place?.line === line && (place.column ?? column) === column;
  useEffect(() => {
    const cell = frame.current?.querySelector<HTMLElement>(".marked");
    if (cell)
      frame.current?.scrollTo(cell.offsetLeft + (cell.offsetWidth - frame.current.offsetWidth) / 2, 0);
  }, [place]);
  return (
    <>
      <div class="sheet" ref={frame}>
        <table aria-label={label}>
          <thead>
            <tr>
              <th scope="col">{capitalised(excerpt.unit)}</th>
              {columns.map((column) => (
                <th scope="col" key={column.name}>
                  <span title={column.name}>{safeText(column.name)}</span>
                  {onRole && <RolePicker column={column} roles={roles} onRole={onRole} />}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {excerpt.rows.map(({ line, cells }) => (
              <tr key={line}>
                <th scope="row">{line}</th>
                {columns.map(({ name, role }, i) => (
                  <td key={name} class={isMarked(line, name) ? "marked" : role}>
                    <span>{safeText(cells[first + i])}</span>
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {hidden > 0 && <p class="note">Not shown: {formatCount(hidden, "other column")}.</p>}
    </>
  );
}
