import { report, result } from "./lanes";
import { addOuter, solveRidge } from "./normal-equations";
import { FORECASTS, issue, MEAN } from "./stretch";

// Regressor 0 is the intercept, the next `used` are the experts', and then comes the target.

export function fitCorrection(
  coefficients: usize,
  work: usize,
  equations: usize,
  used: usize,
  stride: usize,
  penalty: f64,
  rows: f64,
  rowWeight: f64,
): void {
  let trace: f64 = 0;
  for (let i: usize = 1; i <= used; i++) trace += load<f64>(equations + i * (stride + 8));
  if (trace > 1e-250) {
    const rest = (penalty * trace) / (f64(used) * rows);
    solveRidge(coefficients, work, equations, used + 1, stride, (penalty * rowWeight) / rows, rest);
  } else memory.fill(coefficients, 0, stride);
}

export function correct(
  regressors: usize,
  coefficients: usize,
  slots: usize,
  activity: usize,
  x: usize,
  size: usize,
  used: usize,
  mean: f64,
): void {
  for (let i: usize = 0; i < size; i += 8) {
    const slot = usize(load<f64>(slots + i));
    if (slot > 0) store<f64>(regressors + (slot << 3), load<f64>(activity + i) * (load<f64>(x + i) - mean));
  }
  let fitted = mean;
  for (let i: usize = 0; i <= used << 3; i += 8)
    fitted += load<f64>(coefficients + i) * load<f64>(regressors + i);
  report(0, fitted);
}

export function correctionStretch(
  first: usize,
  end: usize,
  size: usize,
  work: usize,
  regressors: usize,
  coefficients: usize,
  equations: usize,
  slots: usize,
  ones: usize,
  stride: usize,
  penalty: f64,
  discount: f64,
  rows: f64,
  rowWeight: f64,
  error: f64,
): void {
  const used = size >> 3;
  for (let row = first, x = first + FORECASTS; row < end; row += 8, x += size) {
    const outcome = load<f64>(row);
    const mean = load<f64>(row + MEAN);
    fitCorrection(coefficients, work, equations, used, stride, penalty, rows, rowWeight);
    correct(regressors, coefficients, slots, ones, x, size, used, mean);
    error = error * discount + abs(inline.always(issue(row, result(0))) - outcome);
    rows = rows * discount + 1;
    rowWeight = rowWeight * discount + 1;
    store<f64>(regressors + size + 8, outcome - mean);
    addOuter(equations, regressors, used + 1, stride, 1, discount);
  }
  report(0, rows);
  report(1, rowWeight);
  report(2, error);
}
