import type { GenericSchema } from "valibot";
import { BLEND_JOB, BLEND_JOB_SCHEMA } from "../blend/job.ts";
import { COMPARE_JOB, COMPARE_JOB_SCHEMA } from "../compare/job.ts";
import { FIT_JOB, FIT_JOB_SCHEMA } from "../fit/job.ts";
import { LEARN_JOB, LEARN_JOB_SCHEMA, PREDICT_JOB, PREDICT_JOB_SCHEMA } from "../learning/jobs.ts";
import { FORGET_JOB, FORGET_JOB_SCHEMA } from "../state/forget-job.ts";
import { STATUS_JOB, STATUS_JOB_SCHEMA } from "../state/status-job.ts";

/** The settings of each kind of job, by the name of its command. */
export const JOB_SETTINGS = {
  blend: BLEND_JOB,
  compare: COMPARE_JOB,
  status: STATUS_JOB,
  forget: FORGET_JOB,
  fit: FIT_JOB,
  learn: LEARN_JOB,
  predict: PREDICT_JOB,
};

/** The schema of each kind of job: its settings and its inputs. */
export const JOB_SCHEMAS: Record<keyof typeof JOB_SETTINGS, GenericSchema> = {
  blend: BLEND_JOB_SCHEMA,
  compare: COMPARE_JOB_SCHEMA,
  status: STATUS_JOB_SCHEMA,
  forget: FORGET_JOB_SCHEMA,
  fit: FIT_JOB_SCHEMA,
  learn: LEARN_JOB_SCHEMA,
  predict: PREDICT_JOB_SCHEMA,
};
