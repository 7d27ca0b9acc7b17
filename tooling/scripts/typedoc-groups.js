import { Comment, CommentTag, Converter, ReflectionKind } from "typedoc";

/** The job that an export serves, by the folder or file of its source. The first match counts, and sets the order. */
const JOBS = Object.entries({
  "Blend a table": /forecasters\/src\/(?:blend|table|schedule)\//,
  "Blend as outcomes arrive, and save the state": /forecasters\/src\/(?:state|log)\//,
  "Read the results": /forecasters\/src\/evaluate\//,
  "Intervals and quantiles": /forecasters\/src\/intervals\//,
  Losses: /forecasters\/src\/losses\//,
  "Rules and learners": /forecasters\/src\/(?:rules|learners|recipes|memory|engine)\//,
  "The best weights in hindsight": /forecasters\/src\/oracles\//,
  "Bounds on regret, and adversaries": /forecasters\/src\/theory\//,
  "Stages after the blend": /forecasters\/src\//,
  "Write results": /tables\/src\/(?:write|output)\//,
  "Read files": /tables\/src\//,
  Settings: /jobs\/src\/settings\//,
  "Sequences and the cost of learning": /jobs\/src\/learning\//,
  "Blend, compare and fit": /jobs\/src\//,
  "Models of sequences": /processes\/src\/(?:models|spec|process|sequence)/,
  "How fast a belief approaches the truth": /processes\/src\//,
  "Predict a sequence": /decisions\/src\/predict\//,
  "Decision problems": /decisions\/src\/problems\//,
  "The cost of learning": /decisions\/src\//,
  Divergences: /core\/src\/divergences\//,
  Inequalities: /core\/src\/inequalities\//,
  "Errors, randomness and numerics": /core\/src\//,
});

/**
 * A typedoc plugin that groups each package's exports by job, where typedoc would group them by kind.
 * @param {import("typedoc").Application} app
 * @returns {void}
 */
export function load(app) {
  app.converter.on(Converter.EVENT_BEGIN, () =>
    app.options.setValue("groupOrder", [...JOBS.map(([job]) => job), "*"]),
  );
  app.converter.on(Converter.EVENT_RESOLVE_BEGIN, (context) => {
    for (const module of context.project.getChildrenByKind(ReflectionKind.Module)) {
      for (const child of module.children ?? []) {
        const source = child.isReference() ? child.getTargetReflectionDeep() : child;
        const file =
          context.getSymbolFromReflection(source)?.declarations?.[0].getSourceFile().fileName ?? "";
        const [job] = JOBS.find(([, place]) => place.test(file)) ?? [];
        if (!job) continue;
        child.comment ??= new Comment();
        child.comment.blockTags.push(new CommentTag("@group", [{ kind: "text", text: job }]));
      }
    }
  });
}
