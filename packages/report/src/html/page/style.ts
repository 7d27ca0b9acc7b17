import { paletteVariables } from "./colours.ts";

/** The whole style sheet. Dark mode is for screens only, so print is always on white. */
export const STYLE = `
:root{color-scheme:light;--paper:#fff;--panel:#f4f6f9;--ink:#1a202b;--muted:#596373;--rule:#dde2e9;
--accent:#1f5bd6;--other:#a3abb8;--good:#157a4a;--bad:#bb3a2b;${paletteVariables("light")}}
@media screen and (prefers-color-scheme:dark){
:root{color-scheme:dark;--paper:#12161d;--panel:#1c222c;--ink:#e7ebf1;--muted:#9ca7b7;--rule:#2d3542;
--accent:#6ea4ff;--other:#667183;--good:#58cf92;--bad:#ff8b7a;${paletteVariables("dark")}}}
*{box-sizing:border-box}
body{margin:0;background:var(--paper);color:var(--ink);font:16px/1.5 -apple-system,BlinkMacSystemFont,"Segoe UI",Roboto,"Liberation Sans",sans-serif;
overflow-wrap:anywhere;-webkit-text-size-adjust:100%;print-color-adjust:exact}
main{max-width:928px;margin:0 auto;padding:36px 24px 56px}
h1{font-size:26px;text-wrap:pretty;line-height:1.25;letter-spacing:-.01em;margin:6px 0 10px}
h2{font-size:20px;line-height:1.3;margin:0 0 6px}
h3{font-size:15px;margin:20px 0 4px}
section{margin-top:32px;padding-top:24px;border-top:1px solid var(--rule)}
p{margin:0 0 10px}
ul{margin:0 0 10px;padding-left:20px}
.kicker{color:var(--accent);font-size:14px;font-weight:600;margin:0}
.lead,.note,figcaption,summary{color:var(--muted)}
.note,figcaption,summary{font-size:14px}
.figures{display:grid;grid-template-columns:repeat(auto-fit,minmax(150px,1fr));gap:10px;margin:18px 0 0}
.figures div{background:var(--panel);border-radius:8px;padding:10px 14px}
.figures dt{color:var(--muted);font-size:13px}
.figures dd{margin:0;font-size:21px;font-weight:600}
.facts{display:grid;grid-template-columns:max-content minmax(0,1fr);gap:4px 20px;margin:10px 0}
.facts dt{color:var(--muted)}
.facts dt::first-letter{text-transform:uppercase}
.facts dd{margin:0}
.good{color:var(--good)}
.bad{color:var(--bad)}
figure{margin:14px 0}
figcaption{margin-top:4px}
.chart svg{display:block;width:100%;height:auto;overflow:visible;color:var(--muted);font-size:13px;font-variant-numeric:tabular-nums}
.chart .narrow{display:none;font-size:12px}
.legend{display:flex;flex-wrap:wrap;gap:2px 16px;list-style:none;margin:0 0 8px;padding:0;font-size:13px}
.range{display:block;width:clamp(70px,22vw,240px);overflow:visible}
.key{display:inline-block;width:11px;height:11px;margin-right:6px;border-radius:2px;background:currentColor;vertical-align:-1px}
.key.band{width:16px;opacity:.4}
.key.dot{width:8px;height:8px;border-radius:50%;vertical-align:0}
.key.line,.key.dashed{width:18px;height:0;border-radius:0;background:none;border-top:2.5px solid;vertical-align:3px}
.key.dashed{border-top-style:dashed}
.scroll{overflow-x:auto;margin:10px 0}
table{border-collapse:collapse;width:100%;font-size:14px;font-variant-numeric:tabular-nums}
th,td{padding:5px 8px;border-bottom:1px solid var(--rule);text-align:right;font-weight:400}
td{white-space:nowrap}
thead th{color:var(--muted);font-size:13px;vertical-align:bottom;overflow-wrap:normal}
tr>:first-child{text-align:left;min-width:7.5em}
.words{text-align:left;white-space:normal;overflow-wrap:normal}
.words.roomy{width:50%}
table:has(thead th:nth-child(2):last-child):not(:has(code)){max-width:440px}
.subject>*{background:var(--panel);font-weight:600}
small{color:var(--muted);font-size:12px}
.spark{display:block;margin-left:auto;width:110px;height:18px}
summary{cursor:pointer;margin-bottom:8px}
code{color:var(--muted);font:13px ui-monospace,Menlo,Consolas,monospace}
li code{color:inherit}
pre{background:var(--panel);border-radius:8px;margin:10px 0;padding:12px 14px;white-space:pre-wrap;font:13px/1.5 ui-monospace,Menlo,Consolas,monospace}
@media screen and (max-width:620px){
main{padding:20px 14px 40px}
h1{font-size:21px}
h2{font-size:18px}
.figures dd{font-size:18px}
.chart .wide,.roomy{display:none}
.chart .narrow{display:block}
.facts{grid-template-columns:6em minmax(0,1fr);gap:6px 10px;font-size:14px}
table{font-size:13px}
th,td{padding:5px 4px}}
@media print{
body{font-size:13px}
main{max-width:none;padding:0}
figure,tr,.figures{break-inside:avoid}
h2,h3,h2+p{break-after:avoid}
.scroll{overflow:visible}
details::details-content{content-visibility:visible}}
`;
