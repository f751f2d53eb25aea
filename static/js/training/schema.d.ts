// Generated from /openapi.json by `npm run answer-types`. Do not edit.

/**
 * A model and its certificate: the answer, or one iterate on the way to it.
 */
export interface Snapshot {
  status: "running" | "converged" | "stopped" | "not_separable";
  stop_reason: "epochs" | "deadline" | "precision" | null;
  step: number;
  /**
   * Sorted; of two, the second is positive.
   */
  classes: (number | string)[] | null;
  /**
   * The γ in use, with `scale` resolved.
   */
  gamma: number;
  /**
   * Regression: ε in the user's units.
   */
  tube: number | null;
  /**
   * What standardising divided targets by, or 1.
   */
  target_scale: number;
  /**
   * Points that support at least one machine.
   */
  support_count: number;
  /**
   * The share of all machines' rows that meet KKT.
   */
  kkt_satisfied: number | null;
  /**
   * One, or one a pair; none if not separable.
   */
  machines: Machine[];
  train: Scores | null;
  test: Scores | null;
  /**
   * For X_query; never in a frame.
   */
  query: Predictions | null;
  /**
   * On `grid`; coarser in a frame.
   */
  field: Plane | Curve | null;
  overlap: Overlap | null;
  /**
   * Advice on the result; none in a frame.
   */
  warnings: Notice[];
}
/**
 * One binary or regression SVM. Lists have an entry for each of `rows` unless they say not.
 *
 * With `standardize`, everything but `decision` and `margin` is in standardised units.
 */
export interface Machine {
  /**
   * Indices of the negative and positive class.
   */
  classes: [number, number] | null;
  /**
   * The indices into X that it trained on.
   */
  rows: number[];
  /**
   * The support vectors, as indices into X.
   */
  support: number[];
  /**
   * β: αy, or a − â in regression.
   */
  dual_coef: number[];
  /**
   * The multiplier |β|.
   */
  alpha: number[];
  /**
   * The point's own C; null for the hard margin.
   */
  bound: (number | null)[];
  /**
   * f(x).
   */
  decision: number[];
  /**
   * y·f, or the residual t − f in regression.
   */
  margin: number[];
  /**
   * f/‖w‖; null in regression or if w = 0.
   */
  distance: number[] | null;
  /**
   * ξ.
   */
  slack: number[];
  /**
   * Regression: ξ of points above the tube.
   */
  slack_above: number[] | null;
  /**
   * Regression: ξ of points below it.
   */
  slack_below: number[] | null;
  /**
   * 0: α = 0. 1: free. 2: α = C.
   */
  case: (0 | 1 | 2)[];
  /**
   * By how much the point misses its KKT condition.
   */
  violation: number[];
  /**
   * Whether that is within the tolerance.
   */
  satisfied: boolean[];
  intercept: number;
  /**
   * Linear kernel: one weight for each input.
   */
  w: number[] | null;
  /**
   * ‖w‖.
   */
  norm: number;
  /**
   * 2/‖w‖; null in regression or if w = 0.
   */
  margin_width: number | null;
  /**
   * ½‖w‖².
   */
  regulariser: number;
  /**
   * CΣξ.
   */
  loss: number | null;
  /**
   * Null while an iterate breaks a hard margin.
   */
  primal: number | null;
  dual: number;
  /**
   * Primal minus dual: a bound on the distance from the optimum.
   */
  gap: number | null;
  /**
   * The residual of Σβ = 0.
   */
  balance_residual: number;
  /**
   * The residual of w = Σβφ(x).
   */
  stationarity_residual: number;
  /**
   * The share of rows that meet KKT.
   */
  kkt_satisfied: number;
  /**
   * One entry for each value of `case`.
   */
  kkt_cases: KktCase[];
  converged: boolean;
  method: "sgd" | "plain_sgd" | "smo" | "active_set" | "interior_point";
  /**
   * Epochs, or iterations of the exact method, so far.
   */
  step: number;
  /**
   * SMO's latest pair, as indices into X.
   */
  moved: number[] | null;
  /**
   * Whether α is an estimate, as with the textbook update.
   */
  estimated: boolean;
  /**
   * RMS error of the Fourier features' kernel.
   */
  kernel_error: number | null;
  /**
   * The number of Fourier features.
   */
  n_components: number | null;
}
/**
 * How many points are in one KKT case, and how many of them meet its condition.
 */
export interface KktCase {
  count: number;
  satisfied: number;
}
/**
 * Predictions set against the truth. For training points, `decision` is in the machines.
 */
export interface Scores {
  prediction: (number | string)[];
  /**
   * f(x), where there is one machine.
   *
   * @default null
   */
  decision?: number[] | null;
  /**
   * @default null
   */
  accuracy?: number | null;
  /**
   * Counts, as [true][predicted].
   *
   * @default null
   */
  confusion?: number[][] | null;
  /**
   * @default null
   */
  rmse?: number | null;
  /**
   * Null when the targets do not vary.
   *
   * @default null
   */
  r2?: number | null;
}
/**
 * The model's output on some points.
 */
export interface Predictions {
  prediction: (number | string)[];
  /**
   * f(x), where there is one machine.
   *
   * @default null
   */
  decision?: number[] | null;
}
/**
 * The model on a grid over two inputs. The lines are closer where the kernel is narrow.
 */
export interface Plane {
  x: number[];
  y: number[];
  /**
   * f of machine `pair`: base64 of little-endian float16, [y][x].
   */
  values: string;
  /**
   * Past two classes, the winner's index: base64 of uint8.
   */
  vote: string | null;
}
/**
 * The model along its one input.
 */
export interface Curve {
  x: number[];
  /**
   * f of machine `pair`.
   */
  curve: number[];
  /**
   * Past two classes, the winner's index: base64 of uint8.
   */
  vote: string | null;
}
/**
 * Why no hard margin exists.
 */
export interface Overlap {
  /**
   * Indices of the two classes that clash.
   */
  classes: number[];
  /**
   * The clashing points, as indices into X.
   */
  rows: number[];
  /**
   * Whether they are one point with both labels.
   */
  twins: boolean;
  /**
   * Linear kernel in the plane: each class's convex hull, as indices into X.
   */
  hulls: number[][] | null;
}
/**
 * Something about the result that the user should know.
 */
export interface Notice {
  code: string;
  message: string;
}
